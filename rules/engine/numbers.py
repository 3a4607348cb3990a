"""The constants that a system reads. Their values are the rulebook's."""

from dataclasses import dataclass

from rules.engine.rulebook import Rulebook


@dataclass(frozen=True)
class Number:
    key: str
    label: str
    group: str
    """The heading that it is edited under."""
    lowest: int
    highest: int
    hint: str = ""

    def __call__(self, book: Rulebook) -> int:
        return book.numbers[self.key]
