"""What a sheet's traits do. Whatever they can change asks here, and no code names a trait."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.terms import Term
from rules.engine.traits.held import held
from rules.engine.traits.rows import Changes
from rules.engine.wording import signed

POINTS = "Points"


@dataclass(frozen=True)
class Effect:
    label: str
    """The trait's name."""
    amount: int
    subject: str
    """The effect's own or, without one, the pick."""
    pick: str

    def is_about(self, row: Row) -> bool:
        """Under the row's present name or its first one."""
        return name_key(self.subject) in (name_key(row.key), name_key(row.name))


def effects(book: Rulebook, sheet: Sheet, changes: Changes) -> list[Effect]:
    return [
        Effect(
            each.trait.name, _amount(row.amount, each.points), row.subject or each.pick, each.pick
        )
        for each in held(book, sheet)
        for row in each.trait.effects
        if row.changes is changes
    ]


def effects_on(book: Rulebook, sheet: Sheet, changes: Changes, row: Row) -> list[Effect]:
    return [effect for effect in effects(book, sheet, changes) if effect.is_about(row)]


def _amount(formula: str, points: int) -> int:
    """One that has no value for these points does nothing, since every page would ask."""
    try:
        return parse(formula or "0").work_out({POINTS: points}).value
    except Refused:
        return 0


def percent_terms(amount: int, percents: Iterable[Effect]) -> list[Term]:
    """What each percentage adds to an amount. They add up, and the sum rounds down once."""
    terms, percent, so_far = [], 100, amount
    for effect in percents:
        percent += effect.amount
        now = amount * max(percent, 0) // 100
        terms.append(Term(f"{effect.label} {signed(effect.amount)}%", now - so_far))
        so_far = now
    return terms


def permanent_statuses(book: Rulebook, sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(each.subject for each in effects(book, sheet, Changes.STATUS)))
