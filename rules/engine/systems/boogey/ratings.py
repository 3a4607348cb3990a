"""Percentages in Boogey's and Frogg's systems, and what support skills add to them."""

from collections.abc import Iterator

from rules.engine.gear import bonus_of, geared_score, owns_weapon, weapons, with_gear
from rules.engine.names import key_of, name_of
from rules.engine.rulebook import Bonus, BonusKind, Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.system import extras
from rules.engine.systems.boogey.numbers import CAP, SECONDARY, STAT_STEP, TAGGED
from rules.engine.terms import Rating, Term, total

EVADE = "evade"
"""The key of the statistic that a weapon's Evade bonus adds to."""


def is_lore(book: Rulebook, skill: Skill) -> bool:
    return book.categories[skill.category].lore


def bonuses(
    book: Rulebook, sheet: Sheet, skill: Skill, ref: str, during: str | None
) -> Iterator[tuple[str, Bonus]]:
    """The bonuses that bear on a skill, each with the name of the support skill that gives it."""
    chosen = ref in sheet.tagged or ref in sheet.secondary
    for pick in sorted(sheet.support):
        support = book.supports.get(key_of(pick))
        for bonus in support.bonuses if support else ():
            applies = (
                bonus.skill == skill.key
                or (bonus.attribute and bonus.attribute == skill.attribute)
                or (bonus.unchosen and not chosen)
            )
            if applies and bonus.during in ("", during):
                yield name_of(book.supports, pick), bonus


def rate(book: Rulebook, sheet: Sheet, skill: Skill, ref: str, during: str | None = None) -> Rating:
    category, stat = book.categories[skill.category], geared_score(book, sheet, skill.attribute)
    step, cap = STAT_STEP(book), CAP(book)
    terms = [
        Term(f"{category.name} base", category.base),
        Term(f"{skill.attribute} {stat.value} ÷ {step}{with_gear(stat)}", stat.value // step),
    ]
    if ref in sheet.tagged:
        terms.append(Term("Tagged", TAGGED(book)))
    if ref in sheet.secondary and not category.lore:
        terms.append(Term("Secondary", SECONDARY(book)))
    for name, bonus in bonuses(book, sheet, skill, ref, during):
        terms += _support_terms(book, sheet, name, bonus)
    if grown := sheet.growth.get(ref):
        terms.append(Term("Growth", grown))
    terms += extras(sheet, ref)
    if total(terms) > cap:
        terms.append(Term(f"Capped at {cap}", cap - total(terms), ruling=Ruling.CAP_LAST))
    return Rating.of(*terms)


def _support_terms(book: Rulebook, sheet: Sheet, name: str, bonus: Bonus) -> Iterator[Term]:
    if bonus.kind is BonusKind.EVADE:
        yield _guard(book, sheet, name)
    elif bonus.kind is BonusKind.POINTS:
        if bonus.amount:
            yield Term(f"{name}, for this use" if bonus.during else name, bonus.amount)
        if bonus.stat:
            stat = geared_score(book, sheet, bonus.stat)
            label = f"{name}: {bonus.stat} {stat.value} ÷ {bonus.per}{with_gear(stat)}"
            yield Term(label, stat.value // bonus.per)


def _guard(book: Rulebook, sheet: Sheet, name: str) -> Term:
    """A sheet that lists no weapon says for itself whether one is equipped."""
    if weapon := next(iter(weapons(sheet).values()), None):
        evade = book.statistics.get(EVADE)
        own = bonus_of(weapon, *evade.names) if evade else 0
        return Term(f"{name}: {weapon.name}", sheet.evade_bonus or own)
    active = sheet.guard_equipped and not owns_weapon(sheet)
    return Term(name if active else f"{name}, not equipped", sheet.evade_bonus, active=active)
