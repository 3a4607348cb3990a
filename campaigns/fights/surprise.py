"""An ambush: a contest before the first round, whose result gives the Preemptive Round."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from campaigns.fights.field import Field, locked_fight, log_edit
from campaigns.fights.moving import write_effects
from campaigns.models import Ambush, Ask, Campaign, Combatant, Fight, Request
from campaigns.requests import workflow
from campaigns.requests.contests import Side, start_contest
from campaigns.requests.monsters import side_of
from campaigns.requests.services import Terms
from campaigns.requests.stand_offs import call_off_locked, stands_off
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
from rules.engine.fights.surprise import Rolled, surprise
from rules.engine.monsters.ratings import rating_of
from rules.engine.names import name_of
from rules.engine.rulebook import Skill
from rules.engine.wording import listed
from rules.queries import first, rows


def ambush_skill(campaign: Campaign) -> Skill | None:
    """None if the rules have no surprise."""
    skill = campaign.book.skills.get(campaign.system.turn_order.ambush_skill)
    return skill if skill and skill.opposed_by and not skill.retired else None


def ambush_state(campaign: Campaign) -> str:
    """For a GM, before the first round: how it works or went. Empty if there is no such rule."""
    if (skill := ambush_skill(campaign)) is None:
        return ""
    if (made := first(_before_round_one(campaign))) is None or made.request.cancelled:
        against = name_of(campaign.book.skills, skill.opposed_by)
        return f"{skill.name} against {against} or the best Sense, for everyone in sight."
    contests = made.request.with_repeats()
    if due := [each for each in contests if each.open]:
        waiting = dict.fromkeys(ask.name for each in due for ask in workflow.open_asks_of(each))
        does = "starts the fight as usual" if contests[0].open else "goes by the earlier rolls"
        return f"Waiting for {listed(waiting)} to roll. Beginning now {does}."
    order = made.fight.order
    again = " Its card can roll the stand-off again." * stands_off(campaign, contests[-1])
    if not order.ambushers:
        return f"As the rolls stand, the ambush fails and the fight starts as usual.{again}"
    caught = made.fight.combatants.filter(character__in=order.unaware).select_related("character")
    names = [each.character.name for each in caught]
    caught_out = f"Caught off guard: {listed(names)}" if names else "Nobody is caught off guard"
    return f"The ambushers have the first round. {caught_out}.{again}"


def ambush(gm: User, campaign: Campaign, pk: UUID, *, by_foes: bool) -> None:
    """Everyone in sight who can act takes part. It replaces any earlier ambush."""
    with locked_fight(gm, campaign, pk) as fight:
        campaign, field = fight.campaign, Field(fight)
        if (skill := ambush_skill(campaign)) is None:
            raise Refused("These rules have no contest for surprise.")
        if fight.round:
            raise Refused("The fight has begun, so nobody can be surprised.")
        for earlier in _ambush_of(fight):
            earlier.delete()
            call_off_locked(gm, campaign, earlier.request)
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
        request = start_contest(
            gm, campaign, ambushers, victims, skill.opposed_by, terms, pairwise=True
        )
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


@rows("request")
def _ambush_of(fight: Fight) -> QuerySet[Ambush]:
    return Ambush.objects.filter(fight=fight.pk)


@rows("fight", "request")
def _before_round_one(campaign: Campaign) -> QuerySet[Ambush]:
    return Ambush.objects.filter(fight__campaign=campaign.pk, fight__running=True, fight__round=0)


def call_off(actor: User, fight: Fight) -> None:
    """Once the fight begins or ends, more rolls for its ambush could bring nothing."""
    for found in _ambush_of(fight):
        call_off_locked(actor, fight.campaign, found.request)


def _settle(actor: User, campaign: Campaign) -> None:
    if (found := first(_before_round_one(campaign))) is None:
        return
    fight, finished = found.fight, list(_finished(found.request))
    present = Field(fight).present if finished else {}
    rolled = (_rolled(asks, present) for asks in finished)
    contests = [each for each in rolled if each.victims]
    if not contests:
        preempt_locked(actor, fight, (), ())
        return
    outcome = surprise(campaign.system, contests)
    victim = present[next(iter(contests[0].victims))]
    ambushers = [each for each in present.values() if outcome.preemptive and each.foe != victim.foe]
    preempt_locked(actor, fight, ambushers, [present[who] for who in outcome.unaware])


def _finished(request: Request) -> Iterator[list[Ask]]:
    """The asks of a contest and of its repeats, as far as everyone has rolled."""
    for contest in request.with_repeats():
        asks = workflow.asks_of(contest)
        if contest.cancelled or any(ask.state in Ask.UNSETTLED for ask in asks):
            return
        yield asks


def _rolled(asks: list[Ask], present: Mapping[str, Combatant]) -> Rolled:
    """An ambusher's roll counts even if they have since gone."""
    ambushers = {
        str(ask.character_id or ask.name): result
        for ask in asks
        if ask.part == Ask.Part.ACTS and (result := _result(ask))
    }
    victims = {
        who: _result(ask)
        for ask in asks
        if ask.part == Ask.Part.RESISTS and not ask.is_void and (who := _who(ask, present))
    }
    return Rolled(ambushers, victims)


def _result(ask: Ask) -> Result | None:
    roll = ask.roll
    if roll is None or roll.voided or roll.unreadable:
        return None
    return result_of(roll.prepared, roll.faces[0])


def _who(ask: Ask, present: Mapping[str, Combatant]) -> str | None:
    """A monster rolls as a name and a rating. It gets a letter if a namesake joins meanwhile."""
    if ask.character_id:
        return own if (own := str(ask.character_id)) in present else None
    for who, each in present.items():
        name = each.character.public_name
        if each.character.monster and ask.name in (name, name.removesuffix(f" {each.letter}")):
            return who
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
    side = [field.everyone[who].foe for who in first or was.ambushers if who in field.everyone]
    says = f"The {'foes’' if any(side) else 'party’s'} ambush "
    says += PREEMPTS if first else PREEMPTS_NO_MORE
    log_edit(actor, fight, says if bool(first) != bool(was.ambushers) else "")
