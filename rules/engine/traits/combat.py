"""What traits do to a weapon's attack, and to the healing that a character receives."""

from collections.abc import Iterable
from contextlib import suppress

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects
from rules.engine.effects import Adjustment
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.formulas.formula import Name
from rules.engine.gear import class_of
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet

_RECEIVED = {"hp": Changes.HEALING, "mp": Changes.MP_RECOVERY}
REPLACED = "STR"


def received(book: Rulebook, sheet: Sheet, gauge: str) -> list[Adjustment]:
    """For what restores "hp" or "mp". The percentages add up."""
    found = effects(book, sheet, _RECEIVED[gauge])
    label, percent = " and ".join(e.label for e in found), sum(e.amount for e in found)
    return [Adjustment(label, percent=percent)] if percent else []


def for_weapon(
    book: Rulebook, found: Iterable[Alteration], weapon: Item | None
) -> list[Alteration]:
    """A trait that picked no class of weapon holds for them all."""
    kind = class_of(book, weapon) if weapon else None
    return [
        effect
        for effect in found
        if effect.pick not in book.weapon_classes or (kind and effect.pick == kind.key)
    ]


def damage_of(book: Rulebook, sheet: Sheet, weapon: Item, formula: str) -> str:
    """A formula that cannot be read is left for its roll to refuse."""
    for effect in for_weapon(book, effects(book, sheet, Changes.WEAPON_ATTRIBUTE), weapon):
        with suppress(Refused):
            return str(parse(formula).replacing({REPLACED.lower(): Name(effect.subject, 0)}))
    return formula


def damage_notes(book: Rulebook, sheet: Sheet, weapon: Item) -> list[Adjustment]:
    """Names in a sum the trait that `damage_of` applied."""
    found = for_weapon(book, effects(book, sheet, Changes.WEAPON_ATTRIBUTE), weapon)[:1]
    return [Adjustment(f"{e.subject} for {REPLACED} with {e.label}", note=True) for e in found]
