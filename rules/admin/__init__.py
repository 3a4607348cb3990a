"""The Django admin's pages for editing rulebooks."""

from rules.admin import catalogue, levels, pages, rulebooks, statistics, uses

__all__ = ["catalogue", "levels", "pages", "rulebooks", "statistics", "uses"]
