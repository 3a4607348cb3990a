"""Damage that no roll dealt, taken by hand as a hit would be."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import capfirst

from characters.rolls.scenes import member_of
from characters.sheet.forms import SheetAction
from characters.web.fields import WholeNumber, Words
from rules.engine.actions.action import Does
from rules.engine.actions.hits import by_hand
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet


class TakeHit(SheetAction):
    do = "take_hit"
    button = "Take the hit"
    damage = WholeNumber(1, HIGHEST_AMOUNT)
    kind = forms.TypedChoiceField(
        choices=[(does.value, capfirst(does)) for does in Does if does.harms], coerce=Does
    )
    element = Words(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        book, member = self.seat.campaign.book, member_of(self.seat.character)
        said: list[str] = []
        damage, kind, element = data["damage"], data["kind"], data["element"]

        def changes(sheet: Sheet) -> list[Change]:
            effects = by_hand(book, replace(member, sheet=sheet), damage, kind, element)
            said.extend(effect.sentence for effect in effects)
            if not (found := [change for effect in effects for change in effect.changes]):
                raise Refused(" ".join(said))
            return found

        self.edit(changes, f"A hit of {damage} {kind} damage{element and ', '}{element}")
        return " ".join(said)
