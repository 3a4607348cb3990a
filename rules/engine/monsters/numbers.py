"""The constants of a fight's rewards, for the systems that have them."""

from rules.engine.numbers import Number

EJECTED = Number(
    "ejected_percent",
    "An Ejected monster is worth",
    "Monsters",
    0,
    100,
    "Percent, in XP and gil",
)
