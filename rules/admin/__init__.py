"""The Django admin's pages for editing rulebooks."""

from rules.admin import alterations, catalogue, levels, monsters, pages, rulebooks, statistics, uses

__all__ = [
    "alterations",
    "catalogue",
    "levels",
    "monsters",
    "pages",
    "rulebooks",
    "statistics",
    "uses",
]
