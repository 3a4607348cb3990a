"""The Django admin's pages for editing rulebooks."""

from rules.admin import pages, rulebooks, statistics, uses

__all__ = ["pages", "rulebooks", "statistics", "uses"]
