"""Carries a request on as its rolls arrive or are amended. All of it runs under the lock.

`roll_answers`, `roll_amended` and `follow_names` fulfil `characters.ledger.requests.Requests`.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Ask, Request
from campaigns.models.request import anyone_acts
from characters.ledger.batches import batched, save
from characters.ledger.events import EVERYONE, Kind, gms_and, record
from characters.ledger.locking import holders_in
from characters.models import Character, Roll, Secrecy
from characters.models.campaign import Campaign, OpenAsk, User
from characters.models.formats import MODIFIER
from characters.models.labels import labels_in
from characters.rolls.amendments import replace_modifiers
from characters.rolls.services import RollOptions, roll_for_stranger, roll_locked
from rules.engine.checks import Attempt
from rules.engine.contests import carry_over
from rules.engine.errors import Refused
from rules.engine.terms import Term
from rules.queries import columns, first, rows


def log(
    actor: User,
    request: Request,
    asks: Iterable[Ask] = (),
    kind: Kind = Kind.REQUEST_STEP,
    *,
    due: Iterable[Ask] = (),
) -> None:
    """Calls the players of `due`. Of a secret request, only they and those of `asks` are told."""
    called = players_of(due)
    secret = request.secrecy != Secrecy.OPEN
    audience = gms_and(called | players_of(asks)) if secret else EVERYONE
    record(actor, request.campaign, kind, audience, subject=request.pk, calls=sorted(called))


@rows("roll")
def asks_of(request: Request) -> QuerySet[Ask]:
    return Ask.objects.filter(request=request.pk)


@rows()
def open_asks_of(request: Request) -> QuerySet[Ask]:
    return Ask.objects.filter(request=request.pk, state=Ask.State.OPEN)


@columns("owner")
def _players(characters: list[UUID]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=characters, npc=False)


def players_of(asks: Iterable[Ask]) -> set[int]:
    return set(_players([ask.character_id for ask in asks if ask.character_id]))


def announce(gm: User, request: Request) -> None:
    log(gm, request, kind=Kind.REQUEST, due=open_asks_of(request))


def start(gm: User, request: Request) -> None:
    """Sets a new request going, once all of its asks are there."""
    announce(gm, request)
    proceed(request)


@rows()
def _due_from_npcs(request: Request) -> QuerySet[Ask]:
    npcs = Q(character=None) | Q(character__npc=True)
    return Ask.objects.filter(npcs, request=request.pk, state=Ask.State.OPEN)


@columns("pk")
def _unsettled(request: UUID) -> QuerySet[Ask]:
    return Ask.objects.filter(request=request, state__in=Ask.UNSETTLED)[:1]


def proceed(request: Request) -> None:
    """Rolls for each NPC whose turn has come, and closes the request once nobody is left."""
    while due := _due_from_npcs(request):
        _roll_for(request, list(takewhile(lambda ask: ask.part == due[0].part, due)))
    if not _unsettled(request.pk):
        request.open = False
        request.save(update_fields=["open"])


def _roll_for(request: Request, asks: list[Ask]) -> None:
    """For NPCs of one side, as one step."""
    ids = [ask.character_id for ask in asks if ask.character_id]
    npcs: dict[UUID | None, Character] = {c.pk: c for c in holders_in(request.campaign, ids)}
    with batched():
        rolled = {a: roll for a in asks if (roll := _npcs_roll(a, npcs.get(a.character_id)))}
    if rolled:
        _answer(request, list(rolled), list(rolled.values()))


def _npcs_roll(ask: Ask, npc: Character | None) -> Roll | None:
    campaign, gm = ask.request.campaign, ask.request.asker
    if npc is None:
        return roll_for_stranger(gm, campaign, ask.rating or 0, ask.as_open())
    how = RollOptions(ask=ask.uuid, together=True)
    try:
        return roll_locked(gm, npc, Attempt(skill=ask.skill), how, by_gm=True)[0]
    except Refused:
        if ask.part == Ask.Part.ACTS:
            raise
        # An NPC that can no longer roll must not undo the player's roll that it follows.
        ask.state = Ask.State.EXCUSED
        ask.save(update_fields=["state"])
        return None


def cancel(actor: User, request: Request) -> None:
    """Rolls already made stand."""
    told = open_asks_of(request)
    request.asks.filter(state__in=Ask.UNSETTLED).update(state=Ask.State.EXCUSED)
    if Request.objects.filter(pk=request.pk, open=True).update(open=False, cancelled=True):
        log(actor, request, told)


@rows("request__campaign")
def _if_unsettled(key: int) -> QuerySet[Ask]:
    return Ask.objects.filter(pk=key, state__in=Ask.UNSETTLED)


def excuse(actor: User, asks: QuerySet[Ask]) -> None:
    """Skips some characters. Without its main roll, a request is cancelled."""
    # One at a time, since skipping one can start or end another's turn.
    for key in list(asks.values_list("pk", flat=True)):
        if (ask := first(_if_unsettled(key))) is None:
            continue
        if ask.is_main:
            cancel(actor, ask.request)
            continue
        Ask.objects.filter(pk=ask.pk).update(state=Ask.State.EXCUSED)
        due = _follow_actors(ask.request) if ask.part == Ask.Part.ACTS else []
        log(actor, ask.request, [ask] if ask.state in Ask.TOLD else [], due=due)
        proceed(ask.request)


@rows("request")
def _named_in_open_requests(campaign: Campaign) -> QuerySet[Ask]:
    shown = Q(request__secrecy=Secrecy.OPEN) | Q(state__in=Ask.UNSETTLED)
    waiting = Request.objects.filter(campaign=campaign.pk, open=True).values("pk")
    return Ask.objects.filter(shown, request__in=waiting, character__npc=False)


def follow_names(actor: User, campaign: Campaign) -> None:
    """Gives the players' characters in open requests their labels of today, namesakes too.

    An NPC keeps the name that players were told. So does whoever is done with a secret request,
    or they would learn that it still waits for someone else.
    """
    labels = labels_in(campaign.pk)
    renamed: dict[Request, list[Ask]] = defaultdict(list)
    with batched():
        for ask in _named_in_open_requests(campaign):
            if ask.character_id in labels and ask.name != labels[ask.character_id]:
                ask.name = labels[ask.character_id]
                renamed[ask.request].append(save(ask, "name"))
    for request, own in renamed.items():
        log(actor, request, (ask for ask in own if ask.state in Ask.TOLD))


def make_open(gm: User, request: Request) -> None:
    """Shows everyone the request itself: who took part, and who won."""
    request.secrecy = Secrecy.OPEN
    request.save(update_fields=["secrecy"])
    request.asks.update(secrecy=Secrecy.OPEN, hidden=False)
    log(gm, request)


def let_roll(ask: Ask, *given: Term, dependent: bool) -> None:
    """Ends a character's wait. A modifier from a secret roll makes theirs blind."""
    ask.state, ask.dependent = Ask.State.OPEN, dependent
    ask.given_data = [MODIFIER.dump(term) for term in given]
    if ask.depends_on_a_secret():
        ask.hidden = True
        ask.secrecy = max(ask.secrecy, Secrecy.BLIND, key=Secrecy.values.index)
    save(ask, "state", "dependent", "given_data", "hidden", "secrecy")


def _follow_actors(request: Request, gm: User | None = None) -> list[Ask]:
    """Brings the resisting side up to date with the acting one. Returns those whose turn came.

    A watcher's roll is stored as it stands against the clumsiest actor, so it passes if it
    notices anyone. `verdicts` reads the same die against the others.
    """
    asks = asks_of(request)
    actors = [ask for ask in asks if ask.part == Ask.Part.ACTS]
    rolls = [ask.roll for ask in actors if ask.roll and not (ask.is_void or ask.roll.unreadable)]
    carried = []
    if rolls and request.carry_over:
        worst = min((roll.verdict.outcome for roll in rolls), key=lambda outcome: outcome.passed)
        carried = [carry_over(request.carry_over, actors[0].skill_name, worst)]
        _carry_again(gm or request.asker, request, carried)
    if any(ask.state in Ask.UNSETTLED for ask in actors):
        return []
    waiting = [ask for ask in asks if ask.state == Ask.State.WAITING]
    with batched():
        for ask in waiting:
            let_roll(ask, *(carried or ask.given), dependent=bool(carried))
    return waiting


@rows("request__asker")
def _asked_as(campaign: Campaign, uuid: UUID) -> QuerySet[Ask]:
    return Ask.objects.filter(uuid=uuid, campaign=campaign.pk)


def roll_answers(roll: Roll, asked: OpenAsk) -> None:
    (ask,) = _asked_as(roll.campaign, asked.id)
    _answer(ask.request, [ask], [roll])
    proceed(ask.request)


def _answer(request: Request, asks: list[Ask], rolls: list[Roll]) -> None:
    """One step, for some of one side."""
    with batched():
        for ask, roll in zip(asks, rolls, strict=True):
            ask.roll, ask.state = roll, Ask.State.ANSWERED
            save(ask, "roll", "state")
    due = _follow_actors(request) if asks[0].part == Ask.Part.ACTS else []
    log(rolls[0].roller, request, asks, due=due)


@rows("request")
def _answered_by(campaign: Campaign, roll: int) -> QuerySet[Ask]:
    return Ask.objects.filter(roll=roll, campaign=campaign.pk)


def roll_amended(gm: User, roll: Roll, *, revealed: bool) -> list[str]:
    if (ask := first(_answered_by(roll.campaign, roll.pk))) is None:
        return []
    if revealed and ask.depends_on_a_secret():
        raise Refused("This roll would give another away. Reveal them together, or that one first.")
    request = ask.request
    if ask.part == Ask.Part.ACTS and not anyone_acts(asks_of(request)):
        cancel(gm, request)
    elif ask.part == Ask.Part.ACTS:
        _follow_actors(request, gm)
    if request.secrecy != Secrecy.OPEN:
        # Someone who never rolled is still a secret, which only "Reveal all" gives up.
        if not request.asks.exclude(roll__secrecy=Secrecy.OPEN).exists():
            make_open(gm, request)
    elif request.kind == Request.Kind.CONTEST:
        # An NPC's margin is hidden, but the winner that it decides is not.
        log(gm, request)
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
