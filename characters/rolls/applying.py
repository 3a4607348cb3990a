"""Apply, Half and Heal: puts the result of an action onto someone, or alters its hit."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms

from characters.ledger.ledger import Ledger
from characters.ledger.locking import (
    Role,
    characters_in,
    is_gm,
    locked_campaign,
    require_gm,
    require_player,
)
from characters.ledger.recount import recount
from characters.ledger.warnings import ask_first
from characters.models import Roll, Viewer
from characters.models.campaign import Campaign, User
from characters.rolls.amendments import changing
from characters.rolls.consequences import due
from characters.rolls.fights import fights
from characters.rolls.scenes import fighting_member, in_play, member_of
from characters.rolls.visibility import see
from characters.web.access import Seat
from characters.web.actions import Action
from characters.web.fields import WholeNumber
from rules.engine.actions.application import Way, with_alteration, with_application
from rules.engine.actions.attacker import Attacker
from rules.engine.actions.repertoire import Offer, Repertoire
from rules.engine.changes import apply, undoing
from rules.engine.checks import Member, Scene
from rules.engine.errors import Refused
from rules.engine.resolve import judge

MOST_ADJUSTMENT = 9999


def apply_result(
    actor: User,
    campaign: Campaign,
    roll_id: UUID,
    to: UUID,
    way: Way,
    adjustment: int = 0,
    accepted: str = "",
) -> list[str]:
    """Returns what it did, in words."""
    with locked_campaign(actor, campaign, Role.MEMBER) as fresh:
        found = characters_in(fresh, [to])
        if not found:
            raise Refused("That character is no longer in this campaign.", "to")
        require_player(actor, found[0])
        roll = fresh.rolls.filter(uuid=roll_id).first()
        seen = roll and see(roll, Viewer(actor.pk, is_gm(actor, fresh)))
        if not (seen and seen.offer and way in dict(seen.offer.buttons)):
            raise Refused("That roll has nothing to apply. It may have been voided or re-judged.")
        fighters = {each.character.pk: fighting_member(each) for each in fresh.fighters()}
        member, attacker = fighters.get(to) or member_of(found[0]), _attacker(fresh, roll, fighters)
        if altered := bool(seen.offer.struck):
            require_gm(actor, fresh)
            member = _unanswered(roll, member)
        how = (fresh.book, roll.prepared, roll.faces, attacker, member, way, adjustment)
        if altered:
            check = with_alteration(*how, met=recount(found[0], roll).met, held=roll.held)
        else:
            check = with_application(*how)
        if any(each.applied and each.target == str(to) for each in roll.verdict.effects):
            # The GM and the player may both reach for the same result.
            ask_first(accepted, f"This roll has been applied to {found[0].name} already.")
        ledger, earlier = Ledger(actor), len(roll.verdict.effects)
        with changing(ledger, roll, "Adjusted" * altered):
            roll.record(check, judge(check, roll.faces))
            roll.held |= any(each.betrays for each in roll.verdict.effects[earlier:])
        ledger.close(accepted if altered else "")
        effects = roll.verdict.effects[0 if altered else earlier :]
        return [each.text for each in effects if not altered or each.target == str(to)]


def _unanswered(blow: Roll, victim: Member) -> Member:
    """Without what Cover or the like gave back, since altering the hit voids that."""
    answers = fights().answers_to(blow, victim.id)
    given = [c for each in answers for slot, c in due(each).items() if slot.character == victim.id]
    return replace(victim, sheet=apply(victim.sheet, undoing(victim.sheet, given))[0])


def _attacker(campaign: Campaign, roll: Roll, fighters: dict[UUID, Member]) -> Attacker | None:
    """Whoever rolled, as they now stand. A weapon that they have put away adds nothing."""
    found = characters_in(campaign, [roll.character_id] if roll.character_id else [])
    if not (found and roll.prepared.action) or found[0].unreadable:
        return None
    me = fighters.get(found[0].pk) or member_of(found[0])
    scene = Scene(book=campaign.book, sheet=me.sheet, me=me.id, party=(me,))
    offer = Repertoire(campaign.book, me.sheet, campaign.day).every.get(roll.use)
    return Attacker(scene, offer or Offer(roll.use, "", roll.prepared.action))


class Apply(Action[Seat]):
    do = "apply"
    roll = forms.UUIDField(widget=forms.HiddenInput)
    to = forms.TypedChoiceField(
        label="Onto", coerce=UUID, error_messages={"required": "Choose whom it is for."}
    )
    way = forms.TypedChoiceField(choices=[(way, way) for way in Way], coerce=Way)
    adjustment = WholeNumber(-MOST_ADJUSTMENT, MOST_ADJUSTMENT, required=False)

    def prepare(self) -> None:
        seat = self.seat
        fighters = seat.campaign.fighters() if seat.is_gm else []
        monsters = (each.character for each in fighters if each.character.monster)
        self.mine = [
            (each.pk, each.name if each.monster else seat.campaign.label(each))
            for each in (*monsters, *in_play(seat.campaign, npcs=seat.is_gm))
            if seat.is_gm or each.owner_id == seat.user.pk
        ]
        self.offer("to", self.mine if len(self.mine) == 1 else [("", "Choose…"), *self.mine])
        self.fields["adjustment"].widget.attrs["placeholder"] = "Such as −5"

    def perform(self, data: dict[str, Any]) -> str:
        seat, adjustment = self.seat, data["adjustment"] or 0
        done = apply_result(
            seat.user,
            seat.campaign,
            data["roll"],
            data["to"],
            data["way"],
            adjustment,
            self.accepted,
        )
        return f"{'. '.join(done)}."
