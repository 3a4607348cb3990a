"""An ambush: a contest before the first round, whose result gives the Preemptive Round."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from campaigns.fights.field import Field, locked_fight, log_edit
from campaigns.fights.moving import write_effects
from campaigns.models import Ambush, Ask, Campaign, Combatant, Fight
from campaigns.requests import workflow
from campaigns.requests.contests import Side, start_contest
from campaigns.requests.monsters import side_of
from campaigns.requests.services import Terms
from campaigns.timeline.moments import PREEMPTS, PREEMPTS_NO_MORE
from characters.ledger.batches import batched
from characters.ledger.events import Kind
from characters.models import Event
from characters.models.campaign import User
from rules.engine import statuses
from rules.engine.alterations.changes import Changes
from rules.engine.contests import Result, result_of
from rules.engine.errors import Refused
from rules.engine.fights.order import Order
from rules.engine.fights.surprise import surprise
from rules.engine.monsters.ratings import rating_of
from rules.engine.names import name_of
from rules.engine.rulebook import Skill
from rules.engine.wording import listed
from rules.queries import first, rows


def ambush_skill(campaign: Campaign) -> Skill | None:
    """None if the rules have no surprise."""
    skill = campaign.book.skills.get(campaign.system.turn_order.ambush_skill)
    return skill if skill and skill.opposed_by and not skill.retired else None


def ambush_state(campaign: Campaign, pk: UUID) -> str:
    """For a GM, before the first round: how it works or went. Empty if there is no such rule."""
    if (skill := ambush_skill(campaign)) is None:
        return ""
    found = Ambush.objects.filter(fight=pk, request__cancelled=False)
    if (made := found.select_related("fight", "request").first()) is None:
        against = name_of(campaign.book.skills, skill.opposed_by)
        return f"{skill.name} against {against} or the best Sense, for everyone in sight."
    if made.request.open:
        waiting = made.request.asks.filter(state=Ask.State.OPEN).values_list("name", flat=True)
        return f"Waiting for {listed(waiting)} to roll. Beginning now starts the fight as usual."
    order = made.fight.order
    if not order.ambushers:
        return "The ambush fails, and the fight starts as usual."
    caught = made.fight.combatants.filter(character__in=order.unaware).select_related("character")
    names = [each.character.name for each in caught]
    return f"The ambushers have the first round. Caught off guard: {listed(names or ['nobody'])}."


def ambush(gm: User, campaign: Campaign, pk: UUID, *, by_foes: bool) -> None:
    """Everyone in sight who can act takes part. It replaces any earlier ambush."""
    with locked_fight(gm, campaign, pk) as fight:
        campaign, field = fight.campaign, Field(fight)
        if (skill := ambush_skill(campaign)) is None:
            raise Refused("These rules have no contest for surprise.")
        if fight.round:
            raise Refused("The fight has begun, so nobody can be surprised.")
        if earlier := Ambush.objects.filter(fight=fight).select_related("request").first():
            earlier.delete()
            workflow.cancel(gm, earlier.request)
            preempt_locked(gm, fight, (), ())
        standing = [each for each in field.present.values() if not each.character.sheet.fallen]
        ambushers = [_side(each, skill.key) for each in standing if each.foe == by_foes]
        victims = [
            _side(each, skill.opposed_by, resisting=True)
            for each in standing
            if each.foe != by_foes
        ]
        if not (ambushers and victims):
            raise Refused("An ambush needs someone in sight on each side. Reveal any who hide.")
        terms = Terms(skill=skill.key, reason="An ambush")
        request = start_contest(gm, campaign, ambushers, victims, skill.opposed_by, terms)
        Ambush.objects.create(fight=fight, request=request)
        _settle(gm, campaign)


def _side(combatant: Combatant, ref: str, *, resisting: bool = False) -> Side:
    character = combatant.character
    book, name, sheet = character.campaign.book, character.public_name, character.sheet
    if character.monster and rating_of(book, sheet.skills, ref, resisting=resisting):
        return side_of(book, name, sheet, ref, resisting=resisting)
    return Side(name, character)


def follow(campaign: Campaign, event: Event) -> None:
    """Reads each new event, so that a late roll, a void or a re-judging decides it too."""
    if campaign.fighting and event.actor and event.kind in (Kind.REQUEST_STEP, Kind.AMENDMENT):
        _settle(event.actor, campaign)


@rows("fight", "request")
def _before_round_one(campaign: Campaign) -> QuerySet[Ambush]:
    return Ambush.objects.filter(fight__campaign=campaign.pk, fight__running=True, fight__round=0)


def call_off(actor: User, campaign: Campaign) -> None:
    """An ambush that still waits can bring nothing once the fight begins."""
    for found in _before_round_one(campaign):
        if found.request.open:
            found.request.campaign = campaign
            workflow.cancel(actor, found.request)


def _settle(actor: User, campaign: Campaign) -> None:
    if (found := first(_before_round_one(campaign))) is None:
        return
    fight, asks = found.fight, workflow.asks_of(found.request)
    if found.request.cancelled or any(ask.state in Ask.UNSETTLED for ask in asks):
        preempt_locked(actor, fight, (), ())
        return
    present = list(Field(fight).present.values())
    victims = [
        (who, _result(ask))
        for ask in asks
        if ask.part == Ask.Part.RESISTS and not ask.is_void and (who := _who(ask, present))
    ]
    if not victims:
        preempt_locked(actor, fight, (), ())
        return
    rolled = [result for ask in asks if ask.part == Ask.Part.ACTS and (result := _result(ask))]
    outcome = surprise(campaign.system, rolled, [result for _, result in victims])
    ambushers = [each for each in present if outcome.preemptive and each.foe != victims[0][0].foe]
    preempt_locked(actor, fight, ambushers, [victims[index][0] for index in outcome.unaware])


def _result(ask: Ask) -> Result | None:
    roll = ask.roll
    if roll is None or roll.voided or roll.unreadable:
        return None
    return result_of(roll.prepared, roll.faces[0])


def _who(ask: Ask, present: list[Combatant]) -> Combatant | None:
    """A monster rolls as a name and a rating. It gets a letter if a namesake joins meanwhile."""
    if ask.character_id:
        return next((each for each in present if each.character_id == ask.character_id), None)
    for each in present:
        name = each.character.public_name
        if each.character.monster and ask.name in (name, name.removesuffix(f" {each.letter}")):
            return each
    return None


def preempt_locked(
    actor: User, fight: Fight, ambushers: Iterable[Combatant], unaware: Iterable[Combatant]
) -> None:
    """Gives the first round to the ambushers, in place of any earlier ambush.

    With none, the fight starts as usual. Once it has begun, this does nothing.
    """
    first, caught = (tuple(str(c.character_id) for c in side) for side in (ambushers, unaware))
    was = Order() if fight.unreadable else fight.order
    if was.round or (first, caught) == (was.ambushers, was.unaware):
        return
    field = Field(fight)
    if status := statuses.status_for(field.book, Changes.SURPRISED):
        with batched():
            for who, each in field.present.items():
                sheet = each.character.sheet
                if who in caught and who not in was.unaware:
                    write_effects(
                        actor, each.character, [statuses.gained(field.book, sheet, status)]
                    )
                elif who in was.unaware and who not in caught:
                    write_effects(actor, each.character, statuses.lost(field.book, sheet, [status]))
    field.order = replace(field.order, ambushers=first, unaware=caught)
    field.save()
    says = f"The ambush {PREEMPTS if first else PREEMPTS_NO_MORE}"
    log_edit(actor, fight, says if bool(first) != bool(was.ambushers) else "")
