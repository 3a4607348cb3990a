"""A character's pins, by the names that a file has for them, and back."""

from collections.abc import Iterable
from typing import Any

from characters.files.editions import other_names
from characters.files.format import FilePin
from rules.engine.actions.repertoire import ATTACK, ITEM, SECOND_ATTACK
from rules.engine.names import fold, key_of, spelling
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import refs_of
from rules.engine.systems import SYSTEMS

_ATTACKS = {"main": ATTACK, "second": SECOND_ATTACK}


def file_pins(book: Rulebook, sheet: Sheet, pins: Iterable[list[str]]) -> list[FilePin]:
    """Without those of a skill or an action that is gone."""
    system, hands = SYSTEMS[book.system], {pin: hand for hand, pin in _ATTACKS.items()}
    found: list[dict[str, Any]] = []
    for ref, key in pins:
        if key_of(ref) in book.skills or ref in system.attribute_checks(book):
            found.append({"skill": system.name(book, ref), "use": key})
        elif not ref and key in hands:
            found.append({"attack": hands[key]})
        elif key in sheet.actions:
            found.append({"action": sheet.actions[key].name})
        elif key.startswith(ITEM):
            names = (item.name for item in sheet.items.values())
            found.append({"item": spelling(key.removeprefix(ITEM), names)})
    return [FilePin.model_construct(None, **pin) for pin in found]


def sheet_pins(
    book: Rulebook, sheet: Sheet, pins: Iterable[FilePin], remarks: list[str]
) -> list[list[str]]:
    system, renamed = SYSTEMS[book.system], other_names(book)
    listed = [*refs_of(book, system.owned(book, sheet)), *system.attribute_checks(book)]
    refs = {fold(system.name(book, ref)): ref for ref in listed}
    actions = {fold(action.name): key for key, action in sheet.actions.items()}
    found = []
    for pin in pins:
        if ref := refs.get(fold(renamed.get(fold(pin.skill), pin.skill))):
            found.append((ref, pin.use))
        elif key := _ATTACKS.get(pin.attack) or actions.get(fold(pin.action)):
            found.append(("", key))
        elif pin.item:
            found.append(("", ITEM + fold(pin.item)))
        else:
            remarks.append(f"{pin.skill or pin.action} is not on the sheet, so it is not pinned.")
    return [list(pin) for pin in dict.fromkeys(found)]
