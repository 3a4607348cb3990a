"""A scene's beats as a GM sees them now: what each will do, or what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat
from campaigns.models import Beat, PreparedScene
from campaigns.prep.kinds import KINDS
from campaigns.prep.kinds.kind import BeatKind, Odds, Went
from campaigns.prep.party import Party, party_at
from campaigns.prep.services import Part
from campaigns.timeline.text import as_html
from characters.ledger.events import Kind
from characters.web.regions import REQUESTS, SHOPS
from rules import queries
from rules.engine.errors import Refused

SCENE_CHANGES = frozenset(
    {Kind.PREP, Kind.SHEET, Kind.AMENDMENT, Kind.POST_EDIT, Kind.FIGHT, *REQUESTS, *SHOPS}
)
"""These can change a beat's odds, or what came of it."""


@dataclass(frozen=True)
class Outlook:
    summary: str = ""
    odds: Sequence[Odds] = ()
    problem: str = ""
    """Why it cannot be fired as things stand."""


def outlook_of(party: Party, beat: Beat, *, with_odds: bool) -> Outlook:
    try:
        if beat.unreadable:
            raise beat.unreadable
        kind = KINDS[beat.kind]
        return Outlook(kind.summary(party, beat), kind.outlook(party, beat) if with_odds else ())
    except Refused as refusal:
        return Outlook(problem=str(refusal))


@dataclass
class BeatRow:
    beat: Beat
    party: Party
    went: Went | None
    with_odds: bool
    is_next: bool = False

    @property
    def kind(self) -> BeatKind | None:
        return KINDS.get(self.beat.kind)

    @cached_property
    def outlook(self) -> Outlook:
        return outlook_of(self.party, self.beat, with_odds=self.with_odds)

    @property
    def done(self) -> bool:
        return self.went is not None and not self.went.undone

    @property
    def is_at_hand(self) -> bool:
        return self.is_next or bool(self.went and self.went.running)

    @property
    def story(self) -> str:
        return as_html(getattr(self.beat.plan, "text", ""), ())


def rows_of(seat: CampaignSeat, beats: list[Beat], *, with_odds: bool) -> list[BeatRow]:
    party, went = party_at(seat), dict[str, Went]()
    for key, kind in KINDS.items():
        if fired := [beat for beat in beats if beat.made and beat.kind == key]:
            went |= kind.went(seat, fired)
    rows = [
        BeatRow(beat, party, went.get(beat.made[0]) if beat.made else None, with_odds)
        for beat in beats
    ]
    # Beats that were passed over stay behind.
    reached = max((index for index, row in enumerate(rows, 1) if row.done), default=0)
    for row in rows[reached : reached + 1]:
        row.is_next = True
    return rows


@dataclass(frozen=True)
class Place:
    """Where a scene or a beat stands among the others of its list."""

    number: int
    of: int
    earlier: UUID | None
    later: UUID | None
    beyond: UUID | None
    """The one after the later one, before which it goes to move down."""


def places_of(parts: Sequence[Part]) -> list[Place]:
    ids = [None, *(part.pk for part in parts), None, None]
    return [
        Place(n, len(parts), ids[n - 1], ids[n + 1], ids[n + 2]) for n in range(1, len(parts) + 1)
    ]


@queries.rows()
def _scenes(campaign: UUID) -> QuerySet[PreparedScene]:
    return PreparedScene.objects.filter(campaign=campaign, deleted_at=None)


@queries.rows()
def _beats(scene: PreparedScene) -> QuerySet[Beat]:
    return Beat.objects.filter(scene=scene.pk, deleted_at=None)


def scene_panel(seat: CampaignSeat) -> dict[str, object]:
    """For the table: the scene that is on it, if any."""
    scenes = _scenes(seat.campaign.pk)
    for scene, place in zip(scenes, places_of(scenes), strict=True):
        if scene.on_table:
            rows = rows_of(seat, _beats(scene), with_odds=False)
            return {
                "scene": scene,
                "place": place,
                "rows": rows,
                "notes": as_html(scene.notes, ()),
                "finished": not any(row.is_at_hand for row in rows),
            }
    return {}
