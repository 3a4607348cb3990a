"""A character's statistics, and the other values that a formula can name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rules.engine import wording
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects_on, percent_terms
from rules.engine.errors import NotTheirs, Refused
from rules.engine.formulas import Formula, Result, name_key, parse
from rules.engine.formulas.formula import Name, Node
from rules.engine.gear import gear_terms
from rules.engine.remembered import remembered
from rules.engine.rulebook import GEAR_TOTAL, Rulebook, Statistic
from rules.engine.sheet import SHEET_NAMES, Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term, total

LONGEST_CHAIN = 20
"""Of statistics that each need the next."""
TYPED = "Typed in"


Source = int | Statistic | Callable[[], Rating]


class Values(Mapping[str, int]):
    """By name. A value is worked out only when it is asked for."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self.book, self.sheet, self.system = book, sheet, SYSTEMS[book.system]
        named, rows = self.system.named_values(book, sheet), book.statistic_names
        gear, shorts = book.gear_names, (*sheet.attributes, *book.attributes)
        attributes = {row.name: row.key for row in book.attributes.values()}
        score = partial(self.system.score, book, sheet)
        # A player's own named number never hides one of the rules'.
        self._groups: list[tuple[Iterable[str], Callable[[str], Source]]] = [
            (sheet.numbers, sheet.numbers.__getitem__),
            (gear, lambda name: partial(_gear, sheet, gear[name])),
            (named, named.__getitem__),
            (rows, rows.__getitem__),
            (attributes, lambda name: partial(score, attributes[name])),
            (SHEET_NAMES, lambda name: getattr(sheet, SHEET_NAMES[name])),
            (shorts, lambda short: partial(score, short)),
        ]
        self._places = _first_choices(*(tuple(names) for names, _ in self._groups))
        self._results: dict[str, Result] = {}
        self._waiting: list[Statistic] = []

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __getitem__(self, name: str) -> int:
        value = self._source(name)
        if not isinstance(value, Statistic):
            return value if isinstance(value, int) else value().value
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
            except NotTheirs as reason:
                self._results[statistic.key] = Result(0, str(reason), ())
            finally:
                self._waiting.pop()
        return self._results[statistic.key]

    def origins(self, formula: Formula) -> list[str]:
        """Where its values come from, for those that have parts: "AGI: own 10 + Boots 2"."""
        found = []
        for name in dict.fromkeys(formula.names_in(self).values()):
            source = self._source(name)
            terms = source().terms if callable(source) else ()
            if any(term.label != name for term in terms):
                own = (replace(t, label="own") if t.label == name else t for t in terms)
                found.append(f"{name}: {_sum_text(own).removeprefix('+ ')}")
        return found

    def _source(self, name: str) -> Source:
        return self._groups[self._places[name]][1](name)

    def _work_out(self, statistic: Statistic) -> Result:
        if statistic.formula and not self.sheet.monster:
            formula = without_dice(parse(statistic.formula)).replacing(present_names(self.book))
            # Its values come first, so that the depths of a chain's formulas do not add up.
            own = formula.work_out(formula.values_in(self))
        else:
            typed = self.sheet.numbers.get(number_for(statistic, self.sheet), 0)
            own = Result(typed, f"{TYPED} {wording.number(typed)}", (Term(TYPED, typed),))
        if not (more := self._additions(statistic, own.value)):
            return own
        working = f"{own.working} {_sum_text(more)}"
        return Result(own.value + total(more), working, (*own.terms, *more))

    def _additions(self, statistic: Statistic, own: int) -> list[Term]:
        """All that applies by itself, in order, to the `own` value of a formula or a typed one."""
        terms = [] if _places_gear(statistic) else list(_gear(self.sheet, statistic).terms)
        terms += self.system.statistic_terms(self.book, self.sheet, statistic)
        bare = effects_on(self.book, self.sheet, Changes.NO_ATTRIBUTES, statistic)
        if bare and statistic.formula and not self.sheet.monster:
            terms.append(Term(bare[0].label, self._without_attributes(statistic) - own))
        flat, percents, fixed = (
            effects_on(self.book, self.sheet, changes, statistic)
            for changes in (Changes.STATISTIC_BY, Changes.STATISTIC, Changes.STATISTIC_IS)
        )
        terms += percent_terms(own + total(terms), [each for each in percents if each.status])
        for each in flat:
            so_far = own + total(terms)
            terms.append(Term(each.label, max(each.amount, -max(so_far, 0))))
        # A trait's percentage comes after everything else.
        terms += percent_terms(own + total(terms), [each for each in percents if not each.status])
        if fixed:
            lowest = min(fixed, key=lambda each: each.amount)
            terms.append(Term(lowest.label, lowest.amount - own - total(terms)))
        return terms

    def _without_attributes(self, statistic: Statistic) -> int:
        formula = parse(statistic.formula)
        zeros = dict.fromkeys((*self.sheet.attributes, *self.book.attributes), 0)
        zeros |= {row.name: 0 for row in self.book.attributes.values()}
        return formula.work_out(formula.values_in(self) | zeros).value


@remembered
def values_of(book: Rulebook, sheet: Sheet) -> Values:
    return Values(book, sheet)


@lru_cache(maxsize=256)
def _first_choices(*groups: tuple[str, ...]) -> Mapping[str, int]:
    """The group that each name is taken from: the last that has it, however it is spelled."""
    by_key = {name_key(name): (name, at) for at, names in enumerate(groups) for name in names}
    return dict(by_key.values())


def _gear(sheet: Sheet, statistic: Statistic) -> Rating:
    return Rating.of(*gear_terms(sheet, *statistic.names))


def _places_gear(statistic: Statistic) -> bool:
    """Whether its formula names its own total from gear, which is then not added again."""
    named = set(map(name_key, parse(statistic.formula).names)) if statistic.formula else set()
    own = (GEAR_TOTAL.format(name) for name in (statistic.name, statistic.key))
    return any(name_key(name) in named for name in own)


def _sum_text(terms: Iterable[Term]) -> str:
    return " ".join(f"{'−' if t.amount < 0 else '+'} {t.label} {abs(t.amount)}" for t in terms)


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


def kept_as(statistic: Statistic, sheet: Sheet) -> list[str]:
    """The sheet's named numbers that go by one of its names, the closest first."""
    held = {name_key(name): name for name in sorted(sheet.numbers)}
    return [held[key] for key in dict.fromkeys(map(name_key, statistic.names)) if key in held]


def number_for(statistic: Statistic, sheet: Sheet) -> str:
    """The named number that holds a typed statistic on this sheet, or that would."""
    return next(iter(kept_as(statistic, sheet)), statistic.name)


def present_names(book: Rulebook) -> dict[str, Node]:
    """For `Formula.replacing`: each statistic's name, by its first one."""
    return {name_key(row.key): Name(row.name, 0) for row in book.statistics.values()}


def typed_as(book: Rulebook, name: str) -> Statistic | None:
    """The typed statistic that a named number is, under either of its names."""
    typed = (row for row in book.statistics.values() if not row.formula)
    return next((r for r in typed if name_key(name) in (name_key(r.name), name_key(r.key))), None)


def bonus_names(book: Rulebook) -> dict[str, str]:
    """What gear can add to, by the `name_key` of each of its names."""
    attributes = SYSTEMS[book.system].attributes_in(book)
    named = {name_key(each): short for short, name in attributes.items() for each in (short, name)}
    rows = book.statistics.values()
    others = {name_key(name): row.name for row in rows for name in row.names}
    return others | named | {name_key(row.name): row.name for row in rows}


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
    typed: int = 0
    """What that number holds."""
    notes: tuple[str, ...] = ()
    """Where the parts of its sum come from, and what the player keeps by hand."""

    @property
    def text(self) -> str:
        return "—" if self.value is None else wording.number(self.value)


def statistics_of(book: Rulebook, sheet: Sheet) -> list[Shown]:
    values = values_of(book, sheet)
    return [_shown(values, row) for row in book.statistics.values() if not row.retired]


def _shown(values: Values, row: Statistic) -> Shown:
    numbers = values.sheet.numbers
    try:
        result = values.result(row)
    except Refused as refusal:
        return Shown(row, None, str(refusal))
    number = "" if row.formula else number_for(row, values.sheet)
    derived = row.formula and result.terms and not values.sheet.monster
    notes = values.origins(parse(row.formula)) if derived else []
    notes += [
        f"Kept by hand: {name} {wording.number(numbers[name])}"
        for name in kept_as(row, values.sheet)
        if name != number
    ]
    return Shown(row, result.value, result.working, number, numbers.get(number, 0), tuple(notes))
