"""Pins a skill, one of its uses or an action to the top of a sheet."""

from typing import Any

from django import forms

from characters.ledger.ledger import Ledger
from characters.ledger.locking import locked_character
from characters.models import Character
from characters.models.campaign import User
from characters.rolls.scenes import scene_of
from characters.web.access import SheetSeat
from characters.web.actions import Action
from rules.engine.actions.repertoire import Repertoire
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.rulebook import Use
from rules.engine.skill_lines import PLAIN, line, refs_of, uses_of
from rules.engine.systems import SYSTEMS

MOST_PINS = 9


def standing_pins(scene: Scene, pins: list[list[str]]) -> list[tuple[str, Use]]:
    """Those that the character can still try. A rule's edit or a new build may end one."""
    if not pins:
        return []
    book, system = scene.book, SYSTEMS[scene.book.system]
    listed = {*refs_of(book, system.owned(book, scene.sheet)), *system.attribute_checks(book)}
    return [
        (ref, use)
        for ref, key in pins
        if ref in listed and line(scene, ref).rating
        for use in (PLAIN, *uses_of(scene, ref))
        if use.key == key
    ]


def _standing(scene: Scene, pins: list[list[str]]) -> list[list[str]]:
    """With those of actions, which have no reference."""
    skills = [[ref, use.key] for ref, use in standing_pins(scene, pins)]
    actions = Repertoire(scene.book, scene.sheet, scene.day)
    return [each for each in pins if each in skills or (not each[0] and actions.pinned(each[1]))]


def pin(actor: User, character: Character, ref: str, use: str = "", *, pinned: bool = True) -> None:
    with locked_character(actor, character) as character:
        scene, wanted = scene_of(character), [ref, use]
        pins = _standing(scene, character.pins)
        if (wanted in pins) == pinned:
            return
        if not pinned:
            pins.remove(wanted)
        elif not _standing(scene, [wanted]):
            raise Refused(f"{character.name} cannot try that, so it cannot be pinned.")
        elif len(pins) >= MOST_PINS:
            raise Refused(f"A sheet holds {MOST_PINS} pins. Unpin one first.")
        else:
            pins.append(wanted)
        character.pins = pins
        character.save(update_fields=["pins"])
        Ledger(actor).log(character)


class Pin(Action[SheetSeat]):
    do = "pin"
    ref = forms.CharField(required=False)
    use = forms.CharField(required=False)
    pinned = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        pin(seat.user, seat.character, data["ref"], data["use"], pinned=data["pinned"])
        return ""
