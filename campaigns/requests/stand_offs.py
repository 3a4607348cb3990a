"""Rolls a stand-off again, as a new contest between those whom it concerns."""

from campaigns.models import Ask, Campaign, Request
from campaigns.requests import workflow
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms, add_ask, begin
from campaigns.requests.verdicts import verdicts_of
from characters.ledger.locking import Role, characters_in, locked_campaign
from characters.models import PUBLIC, Viewer
from characters.models.campaign import User
from characters.models.formats import MODIFIER
from rules.engine.contests import shortfall
from rules.engine.errors import Refused


def roll_again(gm: User, request: Request) -> Request:
    """The first contest stays as it fell, and with it the verdicts of all who won or lost.

    All who are undecided did equally well, so each was stood off by the same resisters.
    """
    with locked_campaign(gm, request.campaign, Role.GM) as fresh:
        request = fresh.requests.get(pk=request.pk)
        if request.again_id:
            raise Refused("That stand-off has been rolled again already.")
        asks = workflow.asks_of(request)
        verdicts = verdicts_of(fresh, request, asks, Viewer(gm.pk, is_gm=True))
        held = verdicts.stand_offs
        if held and request.final:
            raise Refused("What that stand-off would have decided is past.")
        if not (held and request.may_roll_again):
            raise Refused("That contest is not in a stand-off.")
        terms = Terms(skill=asks[0].skill, secrecy=request.secrecy, reason=request.reason)
        rules = {"stand_offs": True, "pairwise": request.pairwise}
        again = begin(gm, fresh, Request.Kind.CONTEST, request.title, terms, **rules)
        concerned = {*held, *(resister for each in held.values() for resister in each)}
        for ask in asks:
            if ask in concerned:
                _ask_again(fresh, again, ask)
            elif ask in verdicts.in_doubt and ask.roll is None:
                _excuse_again(again, ask)
        request.again = again
        _make_final(gm, request)
        workflow.start(gm, again)
        again.refresh_from_db()
        return again


def stands_off(campaign: Campaign, request: Request) -> bool:
    """Whether everyone can see a stand-off in it that is yet to be rolled again."""
    if not request.may_roll_again:
        return False
    return bool(verdicts_of(campaign, request, workflow.asks_of(request), PUBLIC).stand_offs)


def call_off_locked(actor: User, campaign: Campaign, contest: Request) -> None:
    """For a contest that can decide nothing more: it asks for no roll, now or again."""
    for each in contest.with_repeats():
        each.campaign = campaign
        if each.open:
            workflow.cancel(actor, each)
        elif stands_off(campaign, each):
            _make_final(actor, each)


def _make_final(actor: User, request: Request) -> None:
    request.final = True
    request.save(update_fields=["again", "final"])
    workflow.log(actor, request)


def _excuse_again(again: Request, ask: Ask) -> None:
    """An ambush's victim who made no roll loses to any ambusher who now passes."""
    present = characters_in(again.campaign, [ask.character_id]) if ask.character_id else [None]
    terms = Terms(skill=ask.skill, secrecy=again.secrecy)
    for each in present:
        add_ask(
            again, each, terms, name=ask.name, rating=ask.rating, part=ask.part, state=ask.state
        )


def _ask_again(campaign: Campaign, again: Request, ask: Ask) -> None:
    """At the Chance of Success that the first roll had, whatever was claimed or typed for it."""
    assert ask.roll is not None
    present = characters_in(campaign, [ask.character_id]) if ask.character_id else [None]
    if not present:
        raise Refused(f"{ask.name} has left, so this cannot be rolled again.")
    character, first = present[0], ask.roll.prepared
    name = campaign.label(character) if character and not character.npc else ask.name
    side = Side(name, character, ask.rating)
    given = shortfall(first, side.check(campaign, ask.skill, first.difficulty))
    terms = Terms(
        skill=ask.skill, difficulty=first.difficulty, hidden=ask.hidden, secrecy=again.secrecy
    )
    waits = side.npc and ask.part == Ask.Part.RESISTS
    add_ask(
        again,
        side.character,
        terms,
        name=side.name,
        rating=ask.rating,
        part=ask.part,
        state=Ask.State.WAITING if waits else Ask.State.OPEN,
        given_data=[MODIFIER.dump(term) for term in given],
    )
