"""A sheet's statuses as pages show them."""

from dataclasses import dataclass

from rules.engine.alterations.effects import derived_statuses, status_name
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statuses.changes import key_on, row_of, written

_TONES = {"harmful": "bad", "helpful": "good", "": "gold"}


@dataclass(frozen=True)
class ShownStatus:
    name: str
    key: str
    """As the sheet spells it. Empty for one that is not written there, and cannot be removed."""
    tone: str
    level: int = 0
    timer: int | None = None

    @property
    def text(self) -> str:
        level, timer = f" {self.level}" * bool(self.level), f" ({self.timer} left)"
        return self.name + level + timer * bool(self.timer)


@dataclass(frozen=True)
class Reminder:
    name: str
    text: str


def shown(book: Rulebook, sheet: Sheet) -> list[ShownStatus]:
    def tone(name: str) -> str:
        return _TONES[row_of(book, name).nature]

    return [
        *(
            ShownStatus(status_name(book, k), k, tone(k), sheet.statuses[k], sheet.timers.get(k))
            for k in written(sheet)
        ),
        *(
            ShownStatus(name, "", tone(name))
            for name in derived_statuses(book, sheet)
            if key_on(book, sheet, name) not in sheet.statuses
        ),
    ]


def reminders(book: Rulebook, sheet: Sheet) -> list[Reminder]:
    """What the table has to remember on this character's turn."""
    found = (
        Reminder(each.name, row_of(book, each.name).description) for each in shown(book, sheet)
    )
    return [each for each in found if each.text]
