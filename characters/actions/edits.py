"""Adds, replaces and removes the actions of a sheet and of its items."""

from dataclasses import asdict, replace
from uuid import uuid4

from characters.items.inventory import swap
from characters.sheet.edits import Edit
from characters.web.ids import stamp_of
from rules.engine.actions.action import Action
from rules.engine.actions.repertoire import ITEM
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.sheet import Sheet

MOST_ACTIONS = 200


class Overtaken(Refused):
    """An action has changed since its form was shown."""


def written(sheet: Sheet, key: str) -> Action | None:
    """What is stored under a key, which is an item's or the sheet's own."""
    if not key.startswith(ITEM):
        return sheet.actions.get(key)
    item = sheet.items.get(key.removeprefix(ITEM))
    return item.action if item else None


def put(key: str, action: Action | None, seen: str) -> Edit:
    """Adds one if `key` is empty, and removes one if `action` is None."""

    def changes(sheet: Sheet) -> list[Change]:
        after, item = action and asdict(action), sheet.items.get(key.removeprefix(ITEM))
        if key and not (item if key.startswith(ITEM) else key in sheet.actions):
            raise Refused("That is no longer on the sheet.")
        if key and seen != stamp_of(written(sheet, key)):
            raise Overtaken("Someone has changed this since. Save again to replace their change.")
        if item:
            return [swap(key.removeprefix(ITEM), item, replace(item, action=action))]
        others = (each.name for other, each in sheet.actions.items() if other != key)
        if action and fold(action.name) in map(fold, others):
            raise Refused(f"{action.name} is on the sheet already.", "name")
        if key:
            return [Change("actions", key, before=asdict(sheet.actions[key]), after=after)]
        if len(sheet.actions) >= MOST_ACTIONS:
            raise Refused(f"A sheet holds at most {MOST_ACTIONS} actions.")
        return [Change("actions", str(uuid4()), after=after)]

    return changes
