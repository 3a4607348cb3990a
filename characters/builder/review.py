"""A build before and after, for the builder's last step."""

from contextlib import suppress
from dataclasses import dataclass

from rules.engine.actions.repertoire import ATTACK, Repertoire
from rules.engine.attributes import scores_of
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import refs_of
from rules.engine.statistics import statistics_of
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import held
from rules.engine.wording import number


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str
    new: bool = False
    untrained: bool = False

    @property
    def changed(self) -> bool:
        return self.before != self.after


def rating_text(book: Rulebook, sheet: Sheet, ref: str) -> str:
    """Empty for a skill that may not be tried."""
    system = SYSTEMS[book.system]
    try:
        return system.rating_format.format(number(system.rating(book, sheet, ref).value))
    except Refused:
        return ""


def _numbers(book: Rulebook, sheet: Sheet) -> dict[str, str]:
    amounts = {
        "Level": sheet.level,
        "Maximum HP": sheet.max_hp,
        "Maximum MP": sheet.max_mp,
        **scores_of(book, sheet),
        "Evade bonus": sheet.evade_bonus,
    }
    numbers = {label: number(amount) for label, amount in amounts.items() if amount}
    derived = (each for each in statistics_of(book, sheet) if not each.number)
    statistics = {each.statistic.name: each.text for each in derived}
    found = numbers | statistics | _damage(book, sheet)
    found |= SYSTEMS[book.system].facts(book, sheet)
    if traits := ", ".join(each.name for each in held(book, sheet)):
        found["Traits"] = traits
    return found


def _damage(book: Rulebook, sheet: Sheet) -> dict[str, str]:
    """Of the main weapon's attack, if it can be worked out."""
    attack = Repertoire(book, sheet, day=0).pinned(ATTACK)
    with suppress(Refused):
        if attack and attack.action.formula:
            formula = parse(attack.action.formula)
            return {"Damage": formula.brief(formula.values_in(attack.values(book, sheet)))}
    return {}


def numbers(book: Rulebook, before: Sheet, after: Sheet) -> list[Difference]:
    """Everything but the skills, changed or not."""
    new = _numbers(book, after)
    old = new if before is after else _numbers(book, before)
    return [Difference(label, old.get(label, ""), new.get(label, "")) for label in new | old]


def ratings(book: Rulebook, before: Sheet, after: Sheet) -> list[Difference]:
    """Each skill that is owned, and any other whose rating has moved."""
    system = SYSTEMS[book.system]
    had, owned = system.owned(book, before), system.owned(book, after)
    found = []
    for ref in refs_of(book, owned):
        if before is after and ref not in owned:
            continue
        now = rating_text(book, after, ref)
        old = now if before is after else rating_text(book, before, ref)
        if ref in owned or old != now:
            name, untrained = system.name(book, ref), ref not in owned
            found.append(Difference(name, old, now, not untrained and ref not in had, untrained))
    return found
