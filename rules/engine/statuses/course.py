"""A run of effects on one sheet, and the formulas that they work out on the way."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import POINTS, Alteration
from rules.engine.changes import Change
from rules.engine.effects import Effect
from rules.engine.errors import Refused
from rules.engine.formulas import Result, parse
from rules.engine.sheet import SHEET_NAMES, Sheet

INITIATIVE = "Initiative"
NAMES = (POINTS, INITIATIVE, *SHEET_NAMES)
"""All that a status's formula can name."""
WORKED_OUT = (
    *(Changes.HP_LOSS, Changes.MP_LOSS, Changes.HP_GAIN, Changes.MP_GAIN),
    *(Changes.HP_BECOMES, Changes.RISES, Changes.RISES_AFTER),
)
"""The effects whose formulas are worked out from those names."""


class Course:
    """Keeps the sheet as the effects so far leave it. They change only statuses, HP and MP."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.effects: list[Effect] = []

    def add(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self.effects.append(effect)
            for change in effect.changes:
                self.sheet = _changed(self.sheet, change)


def _changed(sheet: Sheet, change: Change) -> Sheet:
    now = getattr(sheet, change.field)
    left: Any
    if change.amount is None:
        left = {k: v for k, v in {**now, change.key: change.after}.items() if v is not None}
    else:
        left = now + change.amount
    return replace(sheet, **{change.field: left})


def worked_out(effect: Alteration, sheet: Sheet, count: int = 0) -> Result:
    """Never below 0. One that has no value for this sheet is 0, so that a round can always end."""
    values = {name: getattr(sheet, field) for name, field in SHEET_NAMES.items()}
    values |= {POINTS: effect.points, INITIATIVE: max(count, 0)}
    try:
        result = parse(effect.formula or "0").work_out(values)
    except Refused as refusal:
        return Result(0, str(refusal), ())
    return replace(result, value=max(result.value, 0))
