"""Words for what a change did to a sheet, or why it did not fit."""

import re
from collections.abc import Mapping
from typing import Any

from rules.engine.changes import Change, Step
from rules.engine.levels.gains import working_of
from rules.engine.names import name_of
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import WHOLE, Sheet
from rules.engine.statistics import number_label
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import trait_name
from rules.engine.wording import number, signed

_LABELS = {
    "level": "Level",
    "attributes": "{}",
    "skills": "{}",
    "tagged": "Tagged",
    "secondary": "Secondary",
    "support": "Support skills",
    "evade_bonus": "Weapon Guard’s Evade bonus",
    "guard_equipped": "Weapon Guard’s weapon equipped",
    "growth": "{} growth",
    "level_rolls": "Level {} roll",
    "job": "Job",
    "race": "Race",
    "affinities": "Affinities",
    "ambidextrous": "Ambidextrous",
    "traits": "Traits",
    "taught": "{}, taught",
    "stat_points": "Attribute points granted",
    "bonus_points": "Extra {} points",
    "awards": "{} award",
    "carried": "{}, carried over",
    "hp": "HP",
    "max_hp": "Maximum HP",
    "mp": "MP",
    "max_mp": "Maximum MP",
    "gil": "Gil",
    "parts": "Spare parts",
    "statuses": "{}",
    "notes": "Notes",
}
NOTES_REWRITTEN = "Notes rewritten"
AMOUNT_LINE = re.compile(r"(?P<what>.+ [+−][\d,]+) \((?P<before>[−\d,]+) → (?P<after>[−\d,]+)\)")
"""Takes apart what `describe` says of a number that moved."""

_WORKED_OUT = ("max_hp", "max_mp", "gil")
_KEYED_BY_SKILL = frozenset({"skills", "growth", "taught", "awards", "carried"})
_OF_A_MONSTER = (
    "monster",
    "category",
    "abilities",
    "reward_xp",
    "reward_gil",
    "drops",
    "drop_dice",
)
_BOOKKEEPING = frozenset(
    {"starting_mag", "level_ups", "stats_counted", "level_dice", "starting_gil", "xp_unspent"}
)


def describe(book: Rulebook, step: Step, before: Sheet, after: Sheet) -> str:
    """A line for the history, or nothing for a change that no reader would miss."""
    change, found, left = step.change, step.found, step.left
    label = _label(book, change)
    if change.field == "skills":
        unbought = SYSTEMS[book.system].unbought
        found = found or unbought(book, before, change.key) or None
        left = left or unbought(book, after, change.key) or None
    if change.field == "attributes" and (added := book.attributes.get(change.key)):
        found, left = (added.start if score is None else score for score in (found, left))
    if found == left or _goes_unsaid(change, before, after):
        return f"HP stay at {found}" * (change.field == "hp")
    if change.field == "notes":
        return NOTES_REWRITTEN
    if change.field == "items":
        return _moved_line(found, left, before, after)
    if change.field == "actions":
        return f"{label} {'edited' if found and left else 'added' if left else 'removed'}"
    if change.amount is not None:
        return f"{label} {signed(left - found)} ({number(found)} → {number(left)})"
    if change.field in ("statuses", "timers"):
        return _status_line(step, before, after)
    if left is None:
        return f"{label} removed"
    if change.field in _WORKED_OUT and (working := working_of(book, change.field, before, after)):
        return f"{label}: {number(found)} → {number(left)} ({working})"
    if found in (None, "", []):
        return f"{label}: {_value(book, change, left)}"
    return f"{label}: {_value(book, change, found)} → {_value(book, change, left)}"


def _goes_unsaid(change: Change, before: Sheet, after: Sheet) -> bool:
    if change.field == "taught":
        # The skill's own line tells of a lesson.
        return before.skills.get(change.key) != after.skills.get(change.key)
    return change.field in _BOOKKEEPING or change.field in _OF_A_MONSTER


def _status_line(step: Step, before: Sheet, after: Sheet) -> str:
    name = step.change.key
    if step.change.field == "timers":
        kept = name in before.statuses and name in after.statuses
        return f"{name} timer: {step.found or '∞'} → {step.left or '∞'}" if kept else ""
    if step.left is None:
        return f"{name} removed"
    parts = {"level": step.left, "timer": after.timers.get(name)}
    numbers = ", ".join(f"{part} {value}" for part, value in parts.items() if value)
    return f"{name} ({numbers}) added" if numbers else f"{name} added"


def misfit(book: Rulebook, step: Step) -> str:
    """Why a change cannot be made as written."""
    change, found = step.change, step.found
    label = _label(book, change)
    if change.field == "items" and found is not None and change.amount is not None:
        return f"Only {found['quantity']} of {-change.amount} {label} can be taken."
    if change.field == "items" and found is not None and change.before is not None:
        return f"{label} has changed since ({item_line(change.before, found)})."
    if found is None:
        return f"{label} is no longer on the sheet."
    if change.amount is not None:
        return (
            f"{label} is now {number(found)}, so only {abs(step.left - found)} of "
            f"{abs(change.amount)} can be {'added' if change.amount > 0 else 'taken'}."
        )
    if change.before is None:
        return f"{label} is already on the sheet."
    if change.field == "actions":
        return f"{label} has been edited since."
    if change.field == "notes":
        return "The notes have been rewritten since."
    return f"{label} has changed since, and is now {_value(book, change, found)}."


def _label(book: Rulebook, change: Change) -> str:
    if change.field in WHOLE:
        return str((change.before or change.after)["name"])
    if change.field == "numbers":
        return number_label(book, change.key)
    key = name_of(book.skills, change.key) if change.field in _KEYED_BY_SKILL else change.key
    return _LABELS.get(change.field, "The level-up").format(key)


def _value(book: Rulebook, change: Change, value: Any) -> str:
    tables: dict[str, Mapping[str, Row]] = {
        "support": book.supports,
        "job": book.jobs,
        "race": book.races,
        "affinities": book.categories,
    }
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return number(value)
    refs = value if isinstance(value, list) else [value]
    if change.field == "traits":
        return ", ".join(trait_name(book, ref) for ref in refs) or "none"
    return ", ".join(name_of(tables.get(change.field, book.skills), r) for r in refs) or "none"


def _moved_line(
    old: Mapping[str, Any] | None, new: Mapping[str, Any] | None, before: Sheet, after: Sheet
) -> str:
    """Equipping splits a pile and unequipping joins one, which no reader needs to be told."""
    name = (old or new or {})["name"]
    piles = [[i for i in sheet.items.values() if i.name == name] for sheet in (before, after)]
    had, has = (sum(item.quantity for item in pile) for pile in piles)
    was, now = (bool(side and side["equipped"]) for side in (old, new))
    if had != has or (old and new and old["quantity"] == new["quantity"]):
        return item_line(old, new)
    return "" if was == now else f"{name} {'equipped' if now else 'unequipped'}"


def item_line(old: Mapping[str, Any] | None, new: Mapping[str, Any] | None) -> str:
    if old and new:
        name = old["name"]
        lines = [f"{name} renamed to {new['name']}"] if name != new["name"] else []
        lines += [
            f"{new['name']}: {part} {old[part]} → {new[part]}"
            for part in ("charges", "quantity")
            if old[part] != new[part]
        ]
        if old["equipped"] != new["equipped"]:
            lines.append(f"{new['name']} {'equipped' if new['equipped'] else 'unequipped'}")
        elif old["off_hand"] != new["off_hand"]:
            lines.append(f"{new['name']} moved to the {'off' if new['off_hand'] else 'main'} hand")
        return "; ".join(lines) or f"{name} edited"
    item = old or new or {}
    name = f"Failed work on {item['name']}" if item["failed"] else item["name"]
    quantity = f" × {item['quantity']}" if item["quantity"] > 1 else ""
    return f"{name}{quantity} {'added' if new else 'removed'}"
