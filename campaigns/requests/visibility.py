"""What a viewer may know of a request, a contest or groupwork."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from campaigns.models import Ask, Campaign, Request
from campaigns.models.request import FINISHED_TOGETHER
from characters.models import Roll, Secrecy, Viewer
from characters.rolls.visibility import SeenRoll, knows_result, see
from rules.engine.contests import Result, actor_wins

FINISHED_SHOWN = 2
ROLES = {Ask.Part.ACTS: "acts", Ask.Part.LEADS: "leads", Ask.Part.HELPS: "helps"}


@dataclass(frozen=True)
class SeenAsk:
    id: UUID
    name: str
    skill_name: str
    role: str
    status: str
    roll: SeenRoll | None
    verdict: str
    open: bool
    again: bool
    """Whether its roll was voided, and a GM can ask for another."""
    sheet: UUID | None
    """The character's id, if the viewer can answer for it now."""


@dataclass(frozen=True)
class SeenRequest:
    id: UUID
    kind: str
    title: str
    reason: str
    at: datetime
    difficulty: str
    secrecy: str
    help: str
    open: bool
    cancelled: bool
    asks: list[SeenAsk]
    needs_bonus: bool
    secret: bool
    """For a GM: whether it is over, has been rolled for, and is still a secret."""

    @property
    def rolls(self) -> list[SeenRoll]:
        return [ask.roll for ask in self.asks if ask.roll]

    @property
    def verdicts(self) -> list[str]:
        return list(dict.fromkeys(ask.verdict for ask in self.asks if ask.verdict))


def _known_to(viewer: Viewer) -> Q:
    if viewer.is_gm:
        return Q()
    theirs = Ask.objects.filter(request=OuterRef("pk"), character__owner_id=viewer.user_id)
    # An unseen part is that of an NPC, which may since have been handed to a player.
    told = theirs.filter(state__in=Ask.TOLD).exclude(secrecy=Secrecy.UNSEEN)
    return Q(secrecy=Secrecy.OPEN) | Q(Exists(told))


def requests_for(campaign: Campaign, viewer: Viewer) -> QuerySet[Request]:
    return campaign.requests.filter(_known_to(viewer))


def _asks() -> QuerySet[Ask]:
    asks = Ask.objects.select_related("roll__roller", "roll__asker")
    return asks.annotate(owner_id=F("character__owner_id"))


def with_asks(requests: QuerySet[Request]) -> QuerySet[Request]:
    return requests.prefetch_related(Prefetch("asks", _asks()))


def _current_asks(campaign_id: UUID, viewer: Viewer) -> QuerySet[Ask]:
    requests = Request.objects.filter(_known_to(viewer), campaign_id=campaign_id)
    whole = requests if viewer.is_gm else requests.filter(secrecy=Secrecy.OPEN)
    finished = whole.filter(FINISHED_TOGETHER).values("pk")[:FINISHED_SHOWN]
    current = Q(request__in=requests.filter(open=True).values("pk")) | Q(request__in=finished)
    asks = _asks().filter(current).select_related("request")
    return asks.order_by("-request__open", "-request__created_at", "request_id", "id")


def current_requests(campaign: Campaign, viewer: Viewer) -> list[SeenRequest]:
    """Those that are open, then the latest finished contests and groupwork."""
    asks = _current_asks(campaign.pk, viewer)
    grouped = groupby(asks, key=lambda ask: ask.request)
    seen = (_see(campaign, request, list(own), viewer) for request, own in grouped)
    return [request for request in seen if request.open or request.kind != Request.Kind.CHECK]


def see_request(campaign: Campaign, request: Request, viewer: Viewer) -> SeenRequest:
    """Takes a request from `with_asks`."""
    return _see(campaign, request, list(request.asks.all()), viewer)


def _see(campaign: Campaign, request: Request, asks: list[Any], viewer: Viewer) -> SeenRequest:
    if not (viewer.is_gm or request.secrecy == Secrecy.OPEN):
        request, asks = _own_part(request, asks, viewer)
    main = asks[0]
    knows = viewer.is_gm or not main.hidden
    difficulty = ""
    if main.unreadable:
        difficulty = str(main.unreadable)
    elif task := main.difficulty:
        number = campaign.system.difficulty_text(task.number, campaign.rule_settings)
        difficulty = f"{task.name}, {number}"
    if main.hidden:
        difficulty = (
            f"{difficulty or campaign.system.scale.unpicked} (hidden)"
            if knows
            else "Hidden difficulty"
        )
    leads = main.part == Ask.Part.LEADS
    given = main.given if leads and knows and not main.unreadable else ()
    return SeenRequest(
        id=request.pk,
        kind=request.kind,
        title=request.title,
        reason=request.reason,
        at=request.created_at,
        difficulty=difficulty,
        secrecy="" if request.secrecy == Secrecy.OPEN else Secrecy(request.secrecy).label,
        help="".join(f"{term.label} +{term.amount}" for term in given),
        open=request.open,
        cancelled=request.cancelled,
        asks=[_see_ask(campaign, request, main, ask, viewer) for ask in asks],
        needs_bonus=leads and main.state == Ask.State.WAITING,
        secret=viewer.is_gm
        and not request.open
        and request.secrecy != Secrecy.OPEN
        and any(ask.roll for ask in asks),
    )


def _own_part(request: Request, asks: list[Any], viewer: Viewer) -> tuple[Request, list[Any]]:
    """A secret request as a plain one: that someone else takes part is itself a secret."""
    told = (ask for ask in asks if ask.state in Ask.TOLD and ask.secrecy != Secrecy.UNSEEN)
    own = [copy(ask) for ask in told if ask.owner_id == viewer.user_id]
    for ask in own:
        ask.part = Ask.Part.ALONE
    plain = copy(request)
    plain.kind, plain.title, plain.secrecy = Request.Kind.CHECK, own[0].skill_name, own[0].secrecy
    plain.open, plain.cancelled = any(ask.state == Ask.State.OPEN for ask in own), False
    return plain, own


def _see_ask(campaign: Campaign, request: Request, main: Ask, ask: Any, viewer: Viewer) -> SeenAsk:
    is_open, mine = ask.state == Ask.State.OPEN, viewer.is_gm or ask.owner_id == viewer.user_id
    status = "Rolled" if ask.state == Ask.State.ANSWERED else Ask.State(ask.state).label
    if ask.part == Ask.Part.LEADS and ask.state == Ask.State.WAITING:
        status = "Waits for the GM to pick the bonus"
    resists = ask.part == Ask.Part.RESISTS and (ask.roll or not request.cancelled)
    return SeenAsk(
        id=ask.uuid,
        name=ask.name,
        skill_name=ask.skill_name,
        role=ROLES.get(Ask.Part(ask.part), ""),
        status=status,
        roll=see(ask.roll, viewer) if ask.roll else None,
        verdict=_verdict(campaign, request, main, ask, viewer) if resists else "",
        open=is_open,
        again=viewer.is_gm and ask.may_repeat(request, main),
        sheet=ask.character_id if is_open and mine else None,
    )


def _result(roll: Roll | None, viewer: Viewer) -> Result | None:
    if roll is None or roll.voided or not knows_result(roll, viewer):
        return None
    return roll.verdict.outcome, roll.verdict.margin or 0


def _verdict(campaign: Campaign, request: Request, actor: Ask, ask: Ask, viewer: Viewer) -> str:
    """Only for a viewer who knows both results, since the winner would give either away."""
    ours, theirs = _result(actor.roll, viewer), _result(ask.roll, viewer)
    if ours is None or (theirs is None and ask.state != Ask.State.EXCUSED):
        return ""
    carried = bool(request.carry_over) and theirs is not None
    won = actor_wins(campaign.system, ours, theirs, carried=carried)
    if carried:
        return f"{ask.name} {'does not notice' if won else 'notices'}"
    return f"{actor.name if won else ask.name} wins"
