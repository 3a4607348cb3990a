"""The Django admin's pages for editing rulebooks."""

from rules.admin import (
    alterations,
    catalogue,
    levels,
    monsters,
    pages,
    rulebooks,
    statistics,
    traits,
    uses,
)

__all__ = [
    "alterations",
    "catalogue",
    "levels",
    "monsters",
    "pages",
    "rulebooks",
    "statistics",
    "traits",
    "uses",
]
