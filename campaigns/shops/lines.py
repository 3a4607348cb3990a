"""Lists of things as a GM types them, such as a shop's stock or a fight's loot."""

import re
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError

from characters.items.inventory import MOST_ITEMS, MOST_OF_ONE
from characters.web.fields import Paragraphs, WholeNumber
from rules.engine.catalogue import Ware
from rules.engine.names import LONGEST_NAME, fold, tidy
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, Item

LONGEST_LIST = 20_000

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+"
_LINE = re.compile(
    rf"""(?:[-*•]\ )?
    (?:(?P<before>{_NUMBER})(?:\ ?×\ ?|\ ?x\ |\ ))?
    (?P<name>.+?)
    (?:,?(?:\ ?×|\ x)\ ?(?P<after>{_NUMBER}))?
    (?:(?:\ ?[,;:]\ ?|\ [-–—]\ |\ (?=[\d,]+\ ?g))(?P<price>{_NUMBER})\ ?(?:gil|g)?)?
    (?:,?(?:\ ?×|\ x)\ ?(?P<last>{_NUMBER}))?""",
    re.IGNORECASE | re.VERBOSE,
)
_AMOUNT = re.compile(r"(?:[-*•] )?(?:[\d,]+ ?(?:gil|g|xp)|(?:gil|xp)[ ,:×x]+[\d,]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A name that the catalogue has stands for that ware, and any other for a plain item."""

    name: str
    count: int | None = None
    price: int | None = None


class Catalogue:
    """A rulebook's wares, by the names that people type."""

    def __init__(self, book: Rulebook) -> None:
        self.wares = {fold(ware.name): ware for ware in book.wares.values() if not ware.retired}

    def find(self, name: str) -> Ware | None:
        return self.wares.get(fold(name)) or self.wares.get(fold(name).removesuffix("s"))

    def item(self, line: Line) -> Item:
        """One of it, worth the catalogue's price if there is one."""
        ware = self.find(line.name)
        item = ware.item() if ware else Item(name=line.name)
        return replace(item, price=item.price or line.price or 0)


class Lines(Paragraphs):
    def __init__(self, **options: Any) -> None:
        super().__init__(LONGEST_LIST, rows=3, **options)

    def clean(self, value: Any) -> tuple[Line, ...]:
        # A spreadsheet's cells are pasted with tabs between them.
        typed = (tidy(row.strip().replace("\t", ", ")) for row in super().clean(value).splitlines())
        lines = tuple(_read(text) for text in typed if text)
        if len(lines) > MOST_ITEMS:
            raise ValidationError(f"List at most {MOST_ITEMS:,} things.")
        return lines


def _read(text: str) -> Line:
    if _AMOUNT.fullmatch(text):
        raise ValidationError(f"“{text}” is an amount. This box is only for items.")
    parts = _LINE.fullmatch(text) if len(text) <= 2 * LONGEST_NAME else None
    if parts is None or len(parts["name"]) > LONGEST_NAME:
        raise ValidationError(f"“{text[:20]}…”: a name has at most {LONGEST_NAME} characters.")
    count = parts["last"] or parts["after"] or parts["before"]
    try:
        return Line(
            parts["name"],
            WholeNumber(1, MOST_OF_ONE).to_python(count),
            WholeNumber(1, HIGHEST_AMOUNT).to_python(parts["price"]),
        )
    except ValidationError as error:
        raise ValidationError(f"“{text}”: {error.message}") from None
