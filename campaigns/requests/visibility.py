"""What a viewer may know of a request, a contest or groupwork."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Ask, Campaign, Request
from campaigns.requests.verdicts import Verdicts, verdicts_of
from characters.models import Secrecy, Viewer
from characters.rolls.panel import answer_url
from characters.rolls.visibility import SeenRoll, see
from rules.engine.contests import STAND_OFF
from rules.engine.wording import listed
from rules.queries import rows

ROLES = {Ask.Part.ACTS: "acts", Ask.Part.LEADS: "leads", Ask.Part.HELPS: "helps"}


@dataclass(frozen=True)
class Face:
    """What `crest` draws."""

    name: str
    npc: bool
    campaign_id: UUID
    portrait_url: str


@dataclass(frozen=True)
class SeenAsk:
    id: UUID
    name: str
    face: Face
    resists: bool
    skill_name: str
    role: str
    status: str
    roll: SeenRoll | None
    verdict: str
    """For one who resists, in a sentence: "Guard notices Gorrum"."""
    outcome: str
    """For one who acts, in a word, once everyone has rolled: "Spotted", or "Stand-off"."""
    won: bool | None
    beaten_by: str
    """Follows `outcome` if only some of the other side beat this actor: "by Guard 2"."""
    second_reading: str
    open: bool
    again: bool
    """Whether its roll was voided, and a GM can ask for another."""
    answer_url: str
    """Its check's drawer, for the player who can answer it now. A GM rolls from the card."""


@dataclass(frozen=True)
class SeenRequest:
    id: UUID
    kind: str
    title: str
    summary: str
    """What came of it, such as "3 of 4 slip past". Empty until it is over and the viewer knows."""
    pairwise: bool
    """Whether it is an ambush, whose summary is of those who resist."""
    reason: str
    at: datetime
    difficulty: str
    secrecy: str
    help: str
    open: bool
    cancelled: bool
    asks: list[SeenAsk]
    needs_bonus: bool
    may_nudge: bool
    nudged_at: datetime | None
    """For a GM, while it is open."""
    secret: bool
    """For a GM: whether it is over, has been rolled for, and is still a secret."""
    may_roll_again: bool
    """For a GM: whether it has ended in a stand-off that nobody has rolled again."""
    rolled_again: bool

    @property
    def rolls(self) -> list[SeenRoll]:
        return [ask.roll for ask in self.asks if ask.roll]

    @property
    def acting(self) -> list[SeenAsk]:
        return [ask for ask in self.asks if not ask.resists]

    @property
    def resisting(self) -> list[SeenAsk]:
        return [ask for ask in self.asks if ask.resists]

    @property
    def resisters_fold(self) -> bool:
        """Whether they are a crowd of NPCs, whom the actors' rows already answer for."""
        crowd = self.resisting
        return len(crowd) > 1 and all(ask.face.npc and not ask.again for ask in crowd)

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
    return Request.objects.filter(_known_to(viewer), campaign=campaign.pk)


@rows(
    *("request", "roll__roller", "roll__asker", "character"),
    without=("character__data", "character__allowances", "character__pins"),
    owner_id="character__owner",
)
def _asks_in(campaign: Campaign, viewer: Viewer, ids: list[UUID] | None) -> QuerySet[Ask]:
    if ids is None:
        wanted = requests_for(campaign, viewer).filter(open=True)
    else:
        # Told the campaign too, SQLite walks all of its requests.
        wanted = Request.objects.filter(_known_to(viewer), pk__in=ids)
    asks = Ask.objects.filter(request__in=wanted.values("pk"))
    return asks.order_by("-request__created_at", "request_id", "id")


def see_requests(campaign: Campaign, viewer: Viewer, ids: list[UUID] | None) -> list[SeenRequest]:
    """Those ones, or else the open ones, newest first, in one query."""
    asks = (ask for ask in _asks_in(campaign, viewer, ids) if ask.campaign_id == campaign.pk)
    grouped = groupby(asks, lambda ask: ask.request)
    return [_see(campaign, request, list(own), viewer) for request, own in grouped]


def see_request(campaign: Campaign, viewer: Viewer, pk: UUID) -> SeenRequest | None:
    return next(iter(see_requests(campaign, viewer, [pk])), None)


def current_requests(campaign: Campaign, viewer: Viewer) -> list[SeenRequest]:
    """Those that are open as far as the viewer knows."""
    return [request for request in see_requests(campaign, viewer, None) if request.open]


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
    verdicts = verdicts_of(campaign, request, asks, viewer)
    due = (ask for ask in asks if ask.state == Ask.State.OPEN and ask.owner_id != viewer.user_id)
    return SeenRequest(
        id=request.pk,
        kind=request.kind,
        title=request.title,
        summary=verdicts.summary,
        pairwise=request.pairwise,
        reason=request.reason,
        at=request.created_at,
        difficulty=difficulty,
        secrecy="" if request.secrecy == Secrecy.OPEN else Secrecy(request.secrecy).label,
        help="".join(f"{term.label} +{term.amount}" for term in given),
        open=request.open,
        cancelled=request.cancelled,
        asks=[_see_ask(request, asks, ask, verdicts, viewer) for ask in asks],
        needs_bonus=leads and main.state == Ask.State.WAITING,
        may_nudge=viewer.is_gm and any(due),
        nudged_at=request.nudged_at if viewer.is_gm and request.open else None,
        secret=viewer.is_gm
        and not request.open
        and request.secrecy != Secrecy.OPEN
        and any(ask.roll for ask in asks),
        may_roll_again=viewer.is_gm and bool(verdicts.stand_offs) and request.may_roll_again,
        rolled_again=request.again_id is not None,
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
    plain.again_id = None
    return plain, own


def _face(ask: Ask, viewer: Viewer) -> Face:
    """To a player an NPC with a sheet looks just like one without."""
    character, url = ask.character, ""
    npc = character is None or character.npc
    if character and character.campaign_id == ask.campaign_id and (viewer.is_gm or not npc):
        url = character.portrait_url if viewer.user_id else ""
    return Face(ask.name, npc, ask.campaign_id, url)


def _see_ask(
    request: Request, asks: list[Ask], ask: Any, verdicts: Verdicts, viewer: Viewer
) -> SeenAsk:
    is_open = ask.state == Ask.State.OPEN
    answers = is_open and not viewer.is_gm and ask.character and ask.owner_id == viewer.user_id
    status = "Rolled" if ask.state == Ask.State.ANSWERED else Ask.State(ask.state).label
    if ask.part == Ask.Part.LEADS and ask.state == Ask.State.WAITING:
        status = "Waits for the GM to pick the bonus"
    won, winners = verdicts.won.get(ask), verdicts.beaten_by.get(ask, [])
    undecided = STAND_OFF if ask in verdicts.stand_offs else ""
    named = 0 < len(winners) < sum(other.part == Ask.Part.RESISTS for other in asks)
    results = [verdicts.won.get(other) for other in asks if other.part == Ask.Part.ACTS]
    beaten = all(results) if ask.part == Ask.Part.RESISTS else won is False
    return SeenAsk(
        id=ask.uuid,
        name=ask.name,
        face=_face(ask, viewer),
        resists=ask.part == Ask.Part.RESISTS,
        skill_name=ask.skill_name,
        role=ROLES.get(Ask.Part(ask.part), ""),
        status=status,
        roll=see(ask.roll, viewer, beaten=beaten) if ask.roll else None,
        verdict=verdicts.lines.get(ask, ""),
        outcome=undecided if won is None else verdicts.words.won if won else verdicts.words.lost,
        won=won,
        beaten_by=f"{verdicts.words.by} {listed(winners)}" if named else "",
        second_reading=verdicts.second_readings.get(ask, ""),
        open=is_open,
        again=viewer.is_gm and ask.may_repeat(request, asks),
        answer_url=answer_url(ask.character, ask.skill, ask.uuid) if answers else "",
    )
