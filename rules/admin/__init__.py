"""The Django admin's pages for editing rulebooks."""

from rules.admin import catalogue, pages, rulebooks, statistics, uses

__all__ = ["catalogue", "pages", "rulebooks", "statistics", "uses"]
