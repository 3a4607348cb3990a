"""One of a monster's values, as a rulebook holds it."""

from dataclasses import dataclass

from rules.engine.row import Row

DROPS = "monster-drops"
"""The key of the choice table of drops. Each row has a column, "Up to", for its highest roll."""
POINTS = "attribute-points"
"""The key of the value that a monster's attributes share."""


@dataclass(frozen=True, kw_only=True)
class MonsterValue(Row):
    """Named like a statistic, or HP, MP, XP or Gil, it gives that. Any other serves formulas."""

    formula: str = ""
    table: str = ""
    """In place of a formula, the key of a choice table. A monster has its first row at first."""
