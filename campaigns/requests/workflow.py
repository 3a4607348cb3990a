"""Carries a request on as its rolls arrive or are amended. All of it runs under the lock.

`roll_answers` and `roll_amended` fulfil `characters.rolls.requests.Requests`.
"""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from campaigns.models import Ask, Request
from characters.ledger.events import EVERYONE, Kind, gms_and, record
from characters.models import Roll, Secrecy
from characters.models.campaign import OpenAsk, User
from characters.models.formats import MODIFIER
from characters.rolls.amendments import replace_modifiers
from characters.rolls.services import RollOptions, roll_for_stranger, roll_locked
from rules.engine.checks import Attempt
from rules.engine.contests import carry_over
from rules.engine.errors import Refused
from rules.engine.terms import Term


def log(actor: User, request: Request, asks: Iterable[Ask], kind: Kind = Kind.REQUEST_STEP) -> None:
    """Of a secret request, only the players of `asks` are told."""
    audience = EVERYONE
    if request.secrecy != Secrecy.OPEN:
        told = request.asks.filter(pk__in=[ask.pk for ask in asks], character__npc=False)
        audience = gms_and(told.values_list("character__owner_id", flat=True))
    record(actor, request.campaign, kind, audience, subject=request.pk)


def start(gm: User, request: Request) -> None:
    """Sets a new request going, once all of its asks are there."""
    log(gm, request, request.asks.filter(state=Ask.State.OPEN), Kind.REQUEST)
    proceed(request)


def proceed(request: Request) -> None:
    """Rolls for each NPC whose turn has come, and closes the request once nobody is left."""
    npcs = Q(character=None) | Q(character__npc=True)
    while ask := request.asks.filter(npcs, state=Ask.State.OPEN).first():
        _roll_for_npc(ask)
    if not request.asks.filter(state__in=Ask.UNSETTLED).exists():
        request.open = False
        request.save(update_fields=["open"])


def _roll_for_npc(ask: Ask) -> None:
    campaign, gm = ask.request.campaign, ask.request.asker
    if ask.character_id is None:
        roll_for_stranger(gm, campaign, ask.name, ask.rating or 0, ask.as_open())
        return
    character = campaign.characters.get(pk=ask.character_id)
    try:
        roll_locked(gm, character, Attempt(skill=ask.skill), RollOptions(ask=ask.uuid), by_gm=True)
    except Refused:
        if ask.part == Ask.Part.ACTS:
            raise
        # An NPC that can no longer roll must not undo the player's roll that it follows.
        ask.state = Ask.State.EXCUSED
        ask.save(update_fields=["state"])


def cancel(actor: User, request: Request) -> None:
    """Rolls already made stand."""
    if Request.objects.filter(pk=request.pk, open=True).update(open=False, cancelled=True):
        log(actor, request, request.asks.filter(state=Ask.State.OPEN))
        request.asks.filter(state__in=Ask.UNSETTLED).update(state=Ask.State.EXCUSED)


def excuse(actor: User, asks: QuerySet[Ask]) -> None:
    """Skips some characters. Without its main roll, a request is cancelled."""
    for ask in asks.filter(state__in=Ask.UNSETTLED).select_related("request"):
        if ask.is_main:
            cancel(actor, ask.request)
            continue
        log(actor, ask.request, [ask] if ask.state in Ask.TOLD else [])
        Ask.objects.filter(pk=ask.pk).update(state=Ask.State.EXCUSED)
        proceed(ask.request)


def make_open(gm: User, request: Request) -> None:
    """Shows everyone the request itself: who took part, and who won."""
    request.secrecy = Secrecy.OPEN
    request.save(update_fields=["secrecy"])
    request.asks.update(secrecy=Secrecy.OPEN, hidden=False)
    log(gm, request, [])


def let_roll(ask: Ask, *given: Term, dependent: bool) -> None:
    """Ends a character's wait. A modifier from a secret roll makes theirs blind."""
    ask.state, ask.dependent = Ask.State.OPEN, dependent
    ask.given_data = [MODIFIER.dump(term) for term in given]
    if ask.depends_on_a_secret():
        ask.hidden = True
        ask.secrecy = max(ask.secrecy, Secrecy.BLIND, key=Secrecy.values.index)
    ask.save()


def _carried(ask: Ask, roll: Roll) -> list[Term]:
    amount = ask.request.carry_over
    return [carry_over(amount, ask.skill_name, roll.verdict.outcome)] if amount else []


def roll_answers(roll: Roll, asked: OpenAsk) -> None:
    ask = roll.campaign.asks.select_related("request").get(uuid=asked.id)
    ask.roll, ask.state = roll, Ask.State.ANSWERED
    ask.save(update_fields=["roll", "state"])
    request, carried = ask.request, _carried(ask, roll)
    request.campaign = roll.campaign
    acts = ask.part == Ask.Part.ACTS
    waiting = list(request.asks.filter(state=Ask.State.WAITING)) if acts else []
    for other in waiting:
        let_roll(other, *carried, dependent=bool(carried))
    log(roll.roller, request, [ask, *waiting])
    proceed(request)


def roll_amended(gm: User, roll: Roll, *, revealed: bool) -> list[str]:
    ask = roll.campaign.asks.filter(roll=roll).first()
    if ask is None:
        return []
    if revealed and ask.depends_on_a_secret():
        raise Refused("This roll would give another away. Reveal them together, or that one first.")
    request = ask.request
    if ask.part == Ask.Part.ACTS and roll.voided:
        cancel(gm, request)
    elif ask.part == Ask.Part.ACTS and (carried := _carried(ask, roll)):
        _carry_again(gm, request, carried)
    if request.secrecy != Secrecy.OPEN:
        # Someone who never rolled is still a secret, which only "Reveal all" gives up.
        if not request.asks.exclude(roll__secrecy=Secrecy.OPEN).exists():
            make_open(gm, request)
    elif request.kind == Request.Kind.CONTEST:
        # An NPC's margin is hidden, but the winner that it decides is not.
        log(gm, request, [])
    shown = ask.hidden and not roll.hidden and roll.secrecy == Secrecy.OPEN
    if not (revealed and shown and ask.difficulty):
        return []
    others = request.asks.filter(state__in=Ask.UNSETTLED, hidden=True, dependent=False)
    return [f"{other.name} has yet to roll, and will learn the difficulty." for other in others]


def _carry_again(gm: User, request: Request, carried: list[Term]) -> None:
    for ask in request.asks.filter(dependent=True):
        if list(ask.given) == carried:
            continue
        if ask.roll and not ask.roll.voided:
            replace_modifiers(gm, ask.roll, ask.given, carried)
        ask.given_data = [MODIFIER.dump(term) for term in carried]
        ask.save(update_fields=["given_data"])
