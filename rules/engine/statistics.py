"""A character's statistics, and the other values that a formula can name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.engine import wording
from rules.engine.errors import Refused
from rules.engine.formulas import Formula, Result, name_key, parse
from rules.engine.formulas.formula import Name, Node
from rules.engine.rulebook import Rulebook, Statistic
from rules.engine.sheet import Sheet
from rules.engine.terms import Term

SHEET_NAMES = {
    "Level": "level",
    "HP": "hp",
    "Max HP": "max_hp",
    "MP": "mp",
    "Max MP": "max_mp",
    "Gil": "gil",
}
LONGEST_CHAIN = 20
"""Of statistics that each need the next."""
TYPED = "Typed in"


class Values(Mapping[str, int]):
    """By name. A statistic is worked out only when it is asked for."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self.book, self.sheet = book, sheet
        own = {name: getattr(sheet, field) for name, field in SHEET_NAMES.items()}
        own |= {short: book.score(sheet, short) for short in (*sheet.attributes, *book.attributes)}
        added = {row.name: own[row.key] for row in book.attributes.values()}
        rows = book.statistics.values()
        sources: list[Mapping[str, int | Statistic]] = [
            sheet.numbers,
            # A row's key is made from its first name, which so outlasts a renaming.
            {row.key.replace("-", " ").capitalize(): row for row in rows},
            {row.name: row for row in rows},
            added,
            own,
        ]
        # A player's own named number never hides one of the rules'.
        by_key = {name_key(n): (n, value) for source in sources for n, value in source.items()}
        self._values = dict(by_key.values())
        self._results: dict[str, Result] = {}
        self._waiting: list[Statistic] = []

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __contains__(self, name: object) -> bool:
        return name in self._values

    def __getitem__(self, name: str) -> int:
        value = self._values[name]
        if not isinstance(value, Statistic):
            return value
        try:
            return self.result(value).value
        except Refused as refusal:
            if self._waiting:
                raise
            raise Refused(f"{value.name} cannot be worked out. {refusal}", "formula") from None

    def result(self, statistic: Statistic) -> Result:
        """Refuses one that cannot be worked out for this sheet."""
        if statistic.key not in self._results:
            refuse_chain([*self._waiting, statistic])
            self._waiting.append(statistic)
            try:
                self._results[statistic.key] = self._work_out(statistic)
            finally:
                self._waiting.pop()
        return self._results[statistic.key]

    def _work_out(self, statistic: Statistic) -> Result:
        if statistic.formula:
            formula = without_dice(parse(statistic.formula)).replacing(present_names(self.book))
            # Its values come first, so that the depths of a chain's formulas do not add up.
            return formula.work_out(formula.values_in(self))
        typed = self.sheet.numbers.get(number_for(statistic, self.sheet), 0)
        return Result(typed, TYPED, (Term(TYPED, typed),))


def without_dice(formula: Formula) -> Formula:
    if formula.dice:
        raise Refused("This is never rolled, so it cannot have dice.", "formula")
    return formula


def refuse_chain(chain: Sequence[Statistic]) -> None:
    """Each needs the next. Refuses a chain that has come back to itself, or is too long."""
    *before, last = chain
    if last in before:
        cycle = " → ".join(each.name for each in chain[before.index(last) :])
        raise Refused(f"{last.name} depends on itself: {cycle}.", "formula")
    if len(chain) > LONGEST_CHAIN:
        raise Refused(
            f"{chain[0].name} starts a chain of more than {LONGEST_CHAIN} statistics that each "
            f"need the next, through {last.name}.",
            "formula",
        )


def number_for(statistic: Statistic, sheet: Sheet) -> str:
    """The named number that holds a typed statistic on this sheet, or that would."""
    held = {name_key(name): name for name in sorted(sheet.numbers)}
    return held.get(name_key(statistic.name)) or held.get(name_key(statistic.key), statistic.name)


def present_names(book: Rulebook) -> dict[str, Node]:
    """For `Formula.replacing`: each statistic's name, by its first one."""
    return {name_key(row.key): Name(row.name, 0) for row in book.statistics.values()}


def typed_as(book: Rulebook, name: str) -> Statistic | None:
    """The typed statistic that a named number is, under either of its names."""
    typed = (row for row in book.statistics.values() if not row.formula)
    return next((r for r in typed if name_key(name) in (name_key(r.name), name_key(r.key))), None)


def number_label(book: Rulebook, name: str) -> str:
    return row.name if (row := typed_as(book, name)) else name


@dataclass(frozen=True)
class Shown:
    """A statistic as a sheet shows it."""

    statistic: Statistic
    value: int | None
    working: str
    """Its sum or, if it has no value, the reason."""
    number: str = ""
    """For a typed one, the named number that holds it."""

    @property
    def text(self) -> str:
        return "—" if self.value is None else wording.number(self.value)


def statistics_of(book: Rulebook, sheet: Sheet) -> list[Shown]:
    values, shown = Values(book, sheet), []
    for row in book.statistics.values():
        if row.retired:
            continue
        try:
            result = values.result(row)
        except Refused as refusal:
            shown.append(Shown(row, None, str(refusal)))
        else:
            number = "" if row.formula else number_for(row, sheet)
            shown.append(Shown(row, result.value, result.working, number))
    return shown
