"""Every stored format, with its upgrades.

A new field with a default needs no step. Renaming or removing a field, a ruling or a kind of use
does: add a function from the old record to the new one after the format's type, and a test. Checks
and verdicts hold changes, and changes name a sheet's fields, so one rename can need several steps.
A query that looks inside the JSON sees it as stored, before any step.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator

from characters.models.stored import Format, Record
from rules.engine.changes import Change
from rules.engine.checks import Check, Verdict
from rules.engine.dicebox import Total
from rules.engine.rulebook import Reward, Task
from rules.engine.sheet import Item, Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Term


@dataclass(frozen=True)
class Amendment:
    """Something that a GM did to a roll. `was` is the verdict that a re-judging replaced."""

    what: str
    by: str
    at: datetime
    reason: str = ""
    was: str = ""


RELEASED_NUMBERS: dict[str, dict[str, int]] = {
    "zodiac-d12": {"usual_target": 8, "seen_per_point": 10, "trap_base": 5},
    "frogg": {
        "growth_margin": 20,
        "growth_points": 1,
        "great_growth_margin": 40,
        "great_growth_points": 2,
        "natural_growth_die": 1,
        "natural_growth_points": 3,
        "level_roll_bonus": 1,
        "alchemy_easy_penalty": 1,
        "alchemy_difficult_bonus": 1,
        "alchemy_very_difficult_bonus": 2,
        "very-easy_step": -40,
        "easy_step": -20,
        "difficult_step": 20,
        "very-difficult_step": 40,
    },
}
"""What judged every check of version 1, which held no numbers of its own. These never change."""


def _with_released_numbers(check: Record) -> Record:
    check["numbers"] = RELEASED_NUMBERS.get(check["system"], {}) | check.get("numbers", {})
    if check.get("second"):
        check["second"] = _with_released_numbers(check["second"])
    return check


KINDS_NOW_ROWS = (
    *("halve_damage", "cancel_damage", "first_aid", "revive", "poison", "scan", "make_item"),
    *("alchemy", "perform", "compete", "forge"),
)


def _as_a_plain_check(check: Record) -> Record:
    """A check of one of these kinds holds its own effects, so its kind decides nothing."""
    if check.get("kind") == "forge":
        effects = (effect for branch in check["branches"] for effect in branch["effects"])
        changes = (change for effect in effects for change in effect["changes"])
        check["lasting"] = list({change["key"] for change in changes if change["field"] == "items"})
    if check.get("kind") in KINDS_NOW_ROWS:
        check["kind"] = "check"
    return check


def _of_a_known_system(check: Check) -> Check:
    if check.system not in SYSTEMS:
        raise ValueError(f"There is no system {check.system}.")
    return check


SHEET: Format[Sheet] = Format("sheet", Sheet)
ITEM: Format[Item] = Format("item", Item)
CHANGE: Format[Change] = Format("change", Change)
CHECK: Format[Check] = Format(
    "roll",
    Annotated[Check, AfterValidator(_of_a_known_system)],
    _with_released_numbers,
    _as_a_plain_check,
)
VERDICT: Format[Verdict] = Format("roll", Verdict)
AMENDMENT: Format[Amendment] = Format("roll", Amendment)
DIFFICULTY: Format[Task] = Format("request", Task)
MODIFIER: Format[Term] = Format("request", Term)
STAKE: Format[Reward] = Format("request", Reward)
POSTED_DICE: Format[Total] = Format("post", Total)
