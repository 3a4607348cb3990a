"""The numbers of an FFRPG check that belong to no skill."""

from rules.engine.numbers import Number

CERTAIN = Number(
    "certain_cos", "A check is certain from a CoS of", "Checks", 1, 999, "No die can fail it."
)
GROUPWORK = tuple(
    Number(f"{size}_groupwork_bonus", f"Groupwork: {size} help", "Checks", 0, 100)
    for size in ("ordinary", "major", "exceptional")
)
NUMBERS = (CERTAIN, *GROUPWORK)
