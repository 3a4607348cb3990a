"""Reads the texts of an action: its check, its formula and its statuses."""

from rules.engine.actions.action import Action
from rules.engine.errors import Refused, blaming
from rules.engine.formulas import Formula, Names, name_key, parse, range_of, spread_of
from rules.engine.names import find_specialised, specialise
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statistics import Values, without_dice
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term
from rules.engine.wording import number

TARGET = "Target "


def skill_of(book: Rulebook, sheet: Sheet, check: str) -> str:
    """The reference of the skill that a check names. Empty if it is a formula."""
    found = find_specialised(book.skills, check)
    if found is None:
        return ""
    key, which = found
    owned = SYSTEMS[book.system].owned(book, sheet)
    return specialise(book.skills[key], which, owned) if which else key


def chance_from(check: str, own: Names) -> Rating:
    """What a check that is a formula comes to."""
    formula = without_dice(parse(check))
    formula.names_in(own, "Write a skill’s name, or a number that the sheet has.")
    result = formula.work_out(own)
    if len(result.terms) == 1:
        return Rating.of(Term(formula.spelled(own), result.value))
    return Rating(result.value, result.terms)


def names_target(formula: str) -> bool:
    """Whether it names one of the target's values, however that is spelled."""
    return name_key(TARGET) in name_key(formula)


def needs_target(action: Action) -> bool:
    return names_target(action.formula)


def values_for(formula: Formula, own: Names, theirs: Names) -> dict[str, int]:
    """Refuses a formula that some throw would spoil."""
    names = formula.names_in([*own, *(TARGET + name for name in theirs)]).values()
    values = {n: own[n] if n in own else theirs[n.removeprefix(TARGET)] for n in names}
    range_of(formula, values)
    return values


def outlook(book: Rulebook, sheet: Sheet, formula: str, check: str) -> str:
    """What a formula and a check come to for this character, or what is wrong with them."""
    own, said = Values(book, sheet), []
    try:
        if formula:
            values = values_for(parsed := parse(formula), own, own)
            reach = f": {spread_of(parsed, values)}" if parsed.dice else ""
            said.append(parsed.brief(values) + reach)
        if ref := skill_of(book, sheet, check):
            said.append(f"A check of {SYSTEMS[book.system].name(book, ref)}")
        elif check:
            said.append(f"The check is {number(chance_from(check, own).value)}")
    except Refused as refusal:
        said.append(str(refusal))
    return " · ".join(said)


def refuse_mistakes(book: Rulebook, sheet: Sheet, action: Action) -> None:
    """Refuses an action that this character could never roll, and names the field."""
    own = Values(book, sheet)
    if action.effect and not action.formula:
        raise Refused("Write how much.", "formula")
    if action.formula and not action.effect:
        raise Refused("Choose what the formula stands for.", "effect")
    with blaming("formula"):
        if action.formula:
            values_for(parse(action.formula), own, own)
    with blaming("check"):
        if action.check and not skill_of(book, sheet, action.check):
            chance_from(action.check, own)
