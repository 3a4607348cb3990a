"""Changes to a sheet, as data that can be applied, reversed and replayed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.engine.sheet import (
    HIGHEST_AMOUNT,
    HIGHEST_LEVEL,
    HIGHEST_SCORE,
    WHOLE,
    Sheet,
    dump_sheet,
    load_sheet,
    whole,
)

_FIELDS = frozenset(field.name for field in fields(Sheet))
_TALLIES = frozenset({"growth", "awards", "bonus_points"})
"""The fields in which a missing key means zero."""

_BOUNDS = {
    "level": (1, HIGHEST_LEVEL),
    "attributes": (1, HIGHEST_SCORE),
    "awards": (-HIGHEST_SCORE, HIGHEST_SCORE),
    "bonus_points": (-HIGHEST_AMOUNT, HIGHEST_AMOUNT),
    "stat_points": (-HIGHEST_AMOUNT, HIGHEST_AMOUNT),
    "numbers": (-HIGHEST_AMOUNT, HIGHEST_AMOUNT),
}
_MAXIMUMS = {"hp": "max_hp", "mp": "max_mp"}
_RUNNING = frozenset({*_MAXIMUMS, *_MAXIMUMS.values(), "level_ups"})
"""The numbers that a build sets, and that go on moving in play."""


@dataclass(frozen=True)
class Change:
    """Adds `amount` to a number or, without one, replaces `before` with `after`.

    `key` picks an entry of a mapping, and None stands for an entry that is absent.
    An item's `amount` adds to its quantity, and `before` or `after` says what a new pile is like.
    """

    field: str
    key: str = ""
    amount: int | None = None
    before: Any = None
    after: Any = None
    tally: bool = False
    """Whether an amount creates its entry if that is absent, and removes it on reaching zero."""

    def __post_init__(self) -> None:
        if self.field not in _FIELDS:
            raise ValueError(f"A sheet has no {self.field}.")
        if self.field in WHOLE:
            # An item stored before `Item` gained a field must still equal the one on the sheet.
            for side in ("before", "after"):
                if (item := getattr(self, side)) is not None:
                    object.__setattr__(self, side, whole(self.field, item))

    def inverse(self) -> "Change":
        amount = None if self.amount is None else -self.amount
        return replace(self, amount=amount, before=self.after, after=self.before)


def moved(changes: Iterable[Change], field: str = "hp") -> int:
    own = (each for each in changes if each.field == field)
    return sum(each.after - each.before if each.amount is None else each.amount for each in own)


def quantity(item: Mapping[str, Any] | None) -> int:
    return int(item["quantity"]) if item else 0


@dataclass(frozen=True)
class Step:
    """What became of one change."""

    change: Change
    found: Any
    left: Any

    @property
    def clean(self) -> bool:
        """Whether the change happened exactly as written. A timer runs on, so any fits."""
        if self.change.field == "timers":
            return True
        if self.change.amount is None:
            return bool(self.found == self.change.before)
        return self.made.amount == self.change.amount

    @property
    def made(self) -> Change:
        """The change that did happen, which will replay cleanly."""
        if self.change.amount is not None and self.change.field == "items":
            count = quantity(self.left) - quantity(self.found)
            return replace(self.change, amount=count, before=self.found, after=self.left)
        if self.change.amount is not None and self.found is not None:
            return replace(self.change, amount=self.left - self.found)
        return replace(self.change, amount=None, before=self.found, after=self.left)


def apply(sheet: Sheet, changes: Iterable[Change]) -> tuple[Sheet, list[Step]]:
    """Makes as much of each change as fits. The caller decides what a misfit means."""
    data, changes = dump_sheet(sheet), list(changes)
    # Undoing a lowered maximum gives the HP back first, and only then the room for them.
    peaks = {current: _peak(data, maximum, changes) for current, maximum in _MAXIMUMS.items()}
    steps = [_step(data, change, peaks) for change in changes]
    for current, maximum in _MAXIMUMS.items():
        if data[current] > data[maximum]:
            excess = Change(current, amount=data[maximum] - data[current])
            steps.append(_step(data, excess, peaks))
    spare = [each for each in data["timers"].items() if each[0] not in data["statuses"]]
    steps += [_step(data, Change("timers", name, before=timer), peaks) for name, timer in spare]
    return load_sheet(data), steps


def _peak(data: dict[str, Any], field: str, changes: list[Change]) -> int:
    """The highest that a number stands at any point in a run of changes."""
    alone = {field: data[field]}
    values = [_step(alone, change, {}).left for change in changes if change.field == field]
    return int(max([data[field], *values]))


def _step(data: dict[str, Any], change: Change, peaks: dict[str, int]) -> Step:
    holder, name = (data[change.field], change.key) if change.key else (data, change.field)
    tally = (change.tally or change.field in _TALLIES) and change.amount is not None
    found = holder.get(name, 0 if tally else None)
    if change.amount is None:
        # An entry that has since been removed is not brought back by an edit of it.
        gone = bool(change.key) and found is None and change.before is not None
        left = None if gone else change.after
    elif change.field == "items":
        count = quantity(found) + change.amount
        left = (found or change.before or change.after) | {"quantity": count} if count > 0 else None
    elif found is None:
        left = None
    else:
        lowest, highest = _BOUNDS.get(change.field, (0, HIGHEST_AMOUNT))
        if change.field in peaks and change.amount > 0:
            highest = max(peaks[change.field], found)
        left = min(max(found + change.amount, lowest), highest)
    if change.key and (left is None or (tally and left == 0)):
        holder.pop(name, None)
    else:
        holder[name] = left
    return Step(change, found, left)


def undoing(sheet: Sheet, changes: Sequence[Change]) -> list[Change]:
    """The changes that take `changes` back, and leave what has happened in play since."""
    changed = {change.field for change in changes}
    items = dump_sheet(sheet)["items"] if "items" in changed else {}
    undone: list[Change] = []
    for change in (change.inverse() for change in reversed(changes)):
        if change.field in _RUNNING:
            amount = moved([change], change.field)
            if _MAXIMUMS.get(change.field) in changed:
                # What came with a maximum may have been spent, and losing it fells nobody.
                spare = getattr(sheet, change.field) - (change.field == "hp")
                amount = max(amount, -max(spare, 0))
            undone.append(Change(change.field, amount=amount))
        elif change.field == "items" and change.amount is None:
            piled = [
                each.after for each in undone if (each.field, each.key) == ("items", change.key)
            ]
            undone.append(by_count(change, (piled or [items.get(change.key)])[-1]))
        elif not _raised_since(sheet, change, undone):
            undone.append(change)
    return undone


def by_count(change: Change, now: dict[str, Any] | None) -> Change:
    """Fits a change of an item's count or charges to the item as it now is. Any other is kept."""
    was, wanted = change.before, change.after
    if now and was and wanted and was | {"charges": wanted["charges"]} == wanted:
        charges = min(now["charges"] + wanted["charges"] - was["charges"], now["max_charges"])
        return (
            replace(change, before=now, after=now | {"charges": charges})
            if charges >= 0
            else change
        )
    piles = (change.before, change.after, now)
    first, *others = (pile | {"quantity": 0} for pile in piles if pile)
    if (first["roll"] and not now) or any(other != first for other in others):
        return change
    before, after, found = (pile["quantity"] if pile else 0 for pile in piles)
    left = found + after - before
    if left < 0:
        # It does not fit, and going ahead takes what there is.
        return replace(change, after=None)
    return replace(change, before=now, after=first | {"quantity": left} if left else None)


def _raised_since(sheet: Sheet, change: Change, undone: Sequence[Change]) -> bool:
    """An award put an added attribute on the sheet, and it has to stay for what came later."""
    if change.field != "attributes" or change.amount is not None or change.after is not None:
        return False
    taken = sum(c.amount or 0 for c in undone if (c.field, c.key) == (change.field, change.key))
    return bool(taken) and sheet.attributes.get(change.key, 0) + taken != change.before


def diff(before: Sheet, after: Sheet) -> list[Change]:
    """The changes that turn one sheet into another, each carrying the value it started from."""
    old, new = dump_sheet(before), dump_sheet(after)
    changes = []
    for field, value in new.items():
        if isinstance(value, dict):
            changes += [
                Change(field, key, before=old[field].get(key), after=value.get(key))
                for key in {**old[field], **value}
                if old[field].get(key) != value.get(key)
            ]
        elif value != old[field]:
            changes.append(Change(field, before=old[field], after=value))
    return changes


def merge(base: Sheet, ours: Sheet, theirs: Sheet) -> tuple[Sheet, list[Change]]:
    """Makes our changes since `base` on their sheet. Also returns those that overwrote theirs."""
    data, clashes = dump_sheet(theirs), []
    for change in diff(base, ours):
        holder, name = (data[change.field], change.key) if change.key else (data, change.field)
        found = holder.get(name)
        if isinstance(found, list):
            dropped = set(change.before) - set(change.after)
            holder[name] = sorted({*found, *(set(change.after) - set(change.before))} - dropped)
            continue
        if found not in (change.before, change.after):
            clashes.append(change)
        if change.key and change.after is None:
            holder.pop(name, None)
        else:
            holder[name] = change.after
    return load_sheet(data), clashes
