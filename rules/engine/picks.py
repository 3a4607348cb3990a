"""What an input can pick: a row of a table, an item in hand, a ware or a skill."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.engine.checks import Scene
from rules.engine.columns import as_number, cells, headings, is_number
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.names import alphabetical, fold, name_of
from rules.engine.rulebook import ChoiceTable, Input, Rulebook
from rules.engine.sheet import Item
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Term

PICKED = ("table", "item", "ware", "skill")
ITEM_COLUMNS = {
    "class": "item_class",
    "slot": "slot",
    "tier": "tier",
    "price": "price",
    "abilities": "abilities",
    "condition": "condition",
}


@dataclass(frozen=True)
class Answer:
    text: str
    number: int
    """What its input's name stands for in a formula."""
    cells: Mapping[str, str] = field(default_factory=dict)
    """Its columns, by `name_key`."""
    item_key: str = ""
    """Where it is on the roller's sheet, if it is an item there."""

    @property
    def modifier(self) -> int:
        value = self.cells.get("modifier", "")
        return as_number(value) if is_number(value) else 0

    def term(self, row: Input) -> Term:
        return Term(f"{row.name}{' ' if is_number(self.text) else ': '}{self.text}", self.modifier)


def column_names(book: Rulebook, row: Input) -> dict[str, str]:
    """What formulas and texts call each of an input's columns, such as "Dish CP", by its key."""
    names = {name: name for name in ITEM_COLUMNS} if row.kind in ("item", "ware") else {}
    if row.kind == "table" and row.table in book.tables:
        names = headings(book.tables[row.table])
    return {key: f"{row.name} {n if n.isupper() else n.lower()}" for key, n in names.items()}


def offered(scene: Scene, row: Input) -> dict[str, Answer]:
    """By the keys that a form sends. The first is chosen at once, so equipped gear comes last."""
    book = scene.book
    if row.kind == "table":
        choices = (each for each in _table(book, row).choices if not each.retired)
        return {c.key: Answer(c.name, as_number(c.name), cells(c.values)) for c in choices}
    if row.kind == "skill":
        found = {ref: Answer(name_of(book.skills, ref), 1) for ref in _skills(book)}
    elif row.kind == "ware":
        found = {key: _of(ware.item()) for key, ware in book.wares.items() if not ware.retired}
    else:
        held = scene.sheet.items.items()
        found = {key: _of(item, key) for key, item in held if item.in_hand(scene.day)}
    wanted = cells(row.having)
    fitting = ((key, each) for key, each in found.items() if _has(each, wanted))
    worn = {key for key, item in scene.sheet.items.items() if item.equipped}
    return dict(
        sorted(fitting, key=lambda p: (p[1].item_key in worn, alphabetical(p[1].text), p[0]))
    )


def looked_up(scene: Scene, row: Input, name: str) -> Answer:
    """An item or a ware that is not there counts as 0."""
    for each in offered(scene, row).values():
        if fold(each.text) == fold(name):
            return each
    if row.kind == "table":
        raise Refused(f"The table {_table(scene.book, row).name} has no row for “{name}”.")
    return Answer(name, 0)


def label(book: Rulebook, answer: Answer) -> str:
    aside = answer.cells.get("hint") or answer.cells.get("condition")
    modifier = answer.modifier and SYSTEMS[book.system].modifier_text(answer.modifier)
    return answer.text + (f" ({aside})" if aside else "") + (f": {modifier}" if modifier else "")


def _table(book: Rulebook, row: Input) -> ChoiceTable:
    if row.table not in book.tables:
        raise Refused(f"The rulebook has no table for “{row.name}”.")
    return book.tables[row.table]


def _skills(book: Rulebook) -> Iterator[str]:
    for key, skill in book.skills.items():
        if not skill.retired:
            yield from (f"{key}:{each}" for each in skill.samples) if skill.specialised else [key]


def _of(item: Item, key: str = "") -> Answer:
    values = {name: str(getattr(item, part)) for name, part in ITEM_COLUMNS.items()}
    return Answer(item.name, 1, values, key)


def _has(answer: Answer, wanted: Mapping[str, str]) -> bool:
    found = ((answer.cells.get(key, ""), value) for key, value in wanted.items())
    return all(
        name_key(has) == name_key(value) if value else as_number(has) for has, value in found
    )
