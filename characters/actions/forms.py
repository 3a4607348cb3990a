"""The form of one action's roll: its targets, and the options that any roll has."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property

from characters.models import Secrecy
from characters.rolls.forms import Die
from characters.rolls.panel import stakes_of
from characters.rolls.scenes import scene_with_targets
from characters.rolls.services import RollOptions, is_stricter, may_type_die, usual_secrecy
from characters.web.access import SheetSeat
from characters.web.actions import PageForm
from characters.web.fields import reason_field
from rules.engine.actions.action import Targets
from rules.engine.actions.preparation import prepare_action, usual_targets
from rules.engine.actions.repertoire import Offer
from rules.engine.actions.targets import wasted
from rules.engine.checks import Check
from rules.engine.errors import Refused
from rules.engine.odds import Target
from rules.engine.resolve import afford, target_of
from rules.engine.wording import percent


def pulled_field() -> forms.BooleanField:
    return forms.BooleanField(label="Pull the blow", required=False, help_text="For less damage.")


class UseForm(PageForm):
    targets = forms.MultipleChoiceField(
        required=False, error_messages={"invalid_choice": "Choose someone who is in the party."}
    )
    reason = reason_field()
    secrecy = forms.ChoiceField(label="Who sees it", required=False)

    def __init__(
        self,
        seat: SheetSeat,
        offer: Offer,
        data: QueryDict | None = None,
        again: QueryDict | None = None,
    ) -> None:
        """`again` has the secrecy and the targets of its last use."""
        super().__init__(data, auto_id="use-%s")
        again = again or QueryDict()
        self.seat, self.offered = seat, offer
        self.scene = scene_with_targets(seat.character, by_gm=seat.is_gm)
        self.several = offer.action.targets in (Targets.GROUP, Targets.EITHER)
        self._add_targets(again.get("target", "").split(","))
        if seat.character.system.combat.pulls and offer.action.effect.harms:
            self.fields["pulled"] = pulled_field()
        self.obstacle, self.check = "", None
        try:
            self.check = prepare_action(self.scene, offer, self.aimed, pulled=self.pulled)
            afford(self.scene, self.check)
        except Refused as refusal:
            self.obstacle = str(refusal)
        self._add_options(self.check, again.get("secrecy", ""))

    def _add_targets(self, last: list[str]) -> None:
        offer, party = self.offered, self.scene.party
        alone = offer.action.targets is Targets.SELF
        choices = [
            (each.id, self.seat.campaign.labels.get(UUID(each.id), each.name))
            for each in party
            if not alone or each.id == self.scene.me
        ]
        if offer.may_be_unaimed and not self.several:
            choices.append(("", "No target"))
        self.offer("targets", choices)
        book, action = self.scene.book, offer.action
        kept = [each.id for each in party if each.id in last and not wasted(book, action, each)]
        usual = kept or usual_targets(self.scene, offer)
        if offer.must_be_aimed and offer.helps(self.scene.book) and not usual:
            usual = [each.id for each in party if not wasted(book, action, each)][:1]
        self.initial["targets"] = usual

    def _add_options(self, check: Check | None, secrecy: str) -> None:
        seat, character = self.seat, self.seat.character
        self.usual = usual_secrecy(character, None, blind=bool(check and check.blind))
        modes = [
            (mode.value, mode.label)
            for mode in Secrecy
            if (seat.is_gm or not is_stricter(self.usual, mode))
            and (mode != Secrecy.UNSEEN or character.npc)
        ]
        self.offer("secrecy", modes)
        self.initial["secrecy"] = secrecy if secrecy in dict(modes) else self.usual.value
        if check and check.tested and may_type_die(character, self.usual, by_gm=seat.is_gm):
            sides = check.dice[0]
            self.fields["die"] = Die(1, sides, label=f"Your own d{sides}", required=False)
            self.fields["die"].widget.attrs["placeholder"] = "Optional"

    @property
    def aimed(self) -> list[str]:
        return [pk for pk in self["targets"].value() or () if pk]

    @property
    def pulled(self) -> bool:
        return "pulled" in self.fields and bool(self["pulled"].value())

    @cached_property
    def target(self) -> Target | None:
        known = self.check and self.check.tested and not self.unknown_defence
        return target_of(self.check) if self.check and known else None

    @property
    def unknown_defence(self) -> str:
        return self.check.unknown_defence if self.check else ""

    @property
    def odds(self) -> str:
        return percent(self.target.chance) if self.target else ""

    @property
    def stakes(self) -> list[dict[str, Any]]:
        check = self.check
        return stakes_of(check, odds=not self.unknown_defence, gm=self.seat.is_gm) if check else []

    @property
    def secret(self) -> str:
        """Who would see the roll, if not everyone."""
        mode = self["secrecy"].value()
        return Secrecy(mode).label if mode in Secrecy.values and mode != Secrecy.OPEN else ""

    @property
    def problems(self) -> list[str]:
        """What stops the roll, apart from what is said beside an option."""
        found = [*self.non_field_errors(), *self["targets"].errors]
        return [str(text) for text in found] or [self.obstacle] * bool(self.obstacle)

    def roll_options(self) -> RollOptions:
        data = self.cleaned_data
        return RollOptions(
            secrecy=data["secrecy"],
            typed=(data.get("die"),),
            accepted=self.data.get("accepted", ""),
        )
