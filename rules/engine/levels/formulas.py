"""Works a rulebook's level formulas out for one sheet."""

import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.errors import Refused
from rules.engine.formulas import Formula, name_key, parse
from rules.engine.formulas.formula import Dice, Node, nodes
from rules.engine.levels.rows import Gives
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.engine.statistics import Values
from rules.engine.terms import Term, total
from rules.engine.wording import number, signed

JOB_NAMES = {"HP die": "hp_die", "HP sides": "hp_die", "MP die": "mp_die", "MP sides": "mp_die"}
"""A job's die, rolled, and its number of sides."""
JOB_DICE = ("HP die", "MP die")


@dataclass(frozen=True)
class Die:
    key: str
    """Its place in `Sheet.level_dice`. A die of another size is another die."""
    sides: int
    face: int | None


@dataclass(frozen=True)
class Sum:
    terms: tuple[Term, ...] = ()
    dice: tuple[Die, ...] = ()
    working: str = ""
    """Its terms in words: "d8: 6, +3 for VIT". Until it has a value, its formula."""
    error: str = ""

    @property
    def value(self) -> int | None:
        """None while a die is still to be cast, or if it cannot be worked out."""
        return min(max(total(self.terms), 0), HIGHEST_AMOUNT) if self.terms else None

    def plus(self, terms: list[Term]) -> "Sum":
        if self.value is None:
            return self
        words = [f"{signed(term.amount)} for {term.label}" for term in terms]
        return replace(self, terms=(*self.terms, *terms), working=", ".join([self.working, *words]))


def formula_for(book: Rulebook, gives: Gives, level: int) -> str:
    rows = (row for row in book.level_formulas.values() if row.gives is gives and not row.retired)
    by_level = {row.from_level: row.formula for row in rows if row.from_level <= level}
    return by_level[max(by_level)] if by_level else ""


def worked_out(book: Rulebook, sheet: Sheet, gives: Gives, level: int) -> Sum | None:
    """None if the rulebook has no such formula, or it needs a die that the job lacks."""
    if not (text := formula_for(book, gives, level)):
        return None
    job = book.jobs.get(sheet.job)
    sides = {name: getattr(job, field, 0) for name, field in JOB_NAMES.items()}
    dice: dict[str, Node] = {name_key(name): Dice(1, sides[name]) for name in JOB_DICE}
    lacking = {name_key(name) for name, count in sides.items() if not count}
    try:
        formula = parse(text)
        if lacking & (named := set(map(name_key, formula.names))):
            return None
        values: Any = {"Level": level}
        # The price of a level usually names nothing else, and each card on a table asks for it.
        if named - {"level"}:
            values = Values(book, replace(sheet, level=level, items={}))
        return _sum(formula.replacing(dice), ChainMap(sides, values), sheet, f"{gives}-{level}")
    except Refused as refusal:
        return Sum(error=str(refusal))


def _sum(formula: Formula, known: Mapping[str, int], sheet: Sheet, place: str) -> Sum:
    keys = [f"{place}-{index}-d{sides}" for index, sides in enumerate(formula.dice)]
    dice = tuple(
        Die(key, sides, sheet.level_dice.get(key))
        for key, sides in zip(keys, formula.dice, strict=True)
    )
    values, faces = formula.values_in(known), [die.face for die in dice if die.face]
    if len(faces) < len(dice):
        return Sum(dice=dice, working=_short_dice(formula.spelled(values)))
    terms = formula.work_out(values, faces).terms
    groups = (_short_dice(str(node)) for node in nodes(formula.root) if isinstance(node, Dice))
    words = []
    for term in terms:
        label, rolled = re.subn(
            r"\[(.*?)\]", lambda found: f"{next(groups)}: {found[1]}", term.label
        )
        named = [name for name in values if f"{name} {number(values[name])}" in label]
        if re.fullmatch(r"\w+: [\d, ]+|[\d.]+", label):
            words.append(f"less {label}" if term.amount < 0 else label)
        elif term.amount or len(terms) == 1:
            source = named[0] if len(named) == 1 and not rolled else label
            words.append(f"{signed(term.amount)} for {source}")
    return Sum(terms, dice, ", ".join(words).removeprefix("+"))


def _short_dice(text: str) -> str:
    return re.sub(r"\b1d(?=\d)", "d", text)
