"""The constants that a system reads. Their values are the rulebook's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_LEVEL
from rules.engine.wording import number


@dataclass(frozen=True)
class Number:
    key: str
    label: str
    group: str
    """The heading that it is edited under."""
    lowest: int
    highest: int
    hint: str = ""
    above: "Number | None" = None
    """Another that it must exceed, as a threshold does the one before it."""
    at_least: "Number | None" = None

    def __call__(self, book: Rulebook) -> int:
        return book.numbers[self.key]

    def out_of_bounds(self, value: int) -> str:
        if self.lowest <= value <= self.highest:
            return ""
        return f"“{self.label}” must be from {number(self.lowest)} to {number(self.highest)}."


TOP_LEVEL = Number("highest_level", "Highest level", "Levels", 1, HIGHEST_LEVEL)
WORK_HOURS = Number(
    "work_hours", "Hours of work in a day", "Crafting", 1, 24, "For a use that takes hours."
)


def objections(numbers: Iterable[Number], values: Mapping[str, int]) -> dict[str, str]:
    """Why some values make no sense, alone or beside another, by each one's key."""
    found = {}
    for each in numbers:
        if each.key not in values:
            continue
        value = values[each.key]
        for other, gap, words in ((each.above, 1, "more than"), (each.at_least, 0, "at least")):
            if other and other.key in values and value < values[other.key] + gap:
                found[each.key] = (
                    f"“{each.label}” ({number(value)}) must be {words} "
                    f"“{other.label}” ({number(values[other.key])})."
                )
        if text := each.out_of_bounds(value):
            found[each.key] = text
    return found
