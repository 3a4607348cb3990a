"""Writes, orders, copies and deletes scenes and their beats. Only GMs are told of any of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone

from campaigns.models import Beat, Campaign, PreparedScene
from campaigns.models.plans import KIND_OF, PLANS
from characters.ledger.events import GMS, Kind, record
from characters.ledger.locking import Role, locked_campaign, require_gm
from characters.models import Picture
from characters.models.campaign import User
from characters.pictures.storage import replacing
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME

MOST_SCENES, MOST_BEATS = 200, 50

Part = PreparedScene | Beat


class EditedSince(Refused):
    pass


@dataclass(frozen=True)
class Heading:
    """What a scene and a beat both have."""

    name: str
    notes: str = ""
    webp: bytes | None = None
    """None leaves the picture as it is, and an empty one removes it."""


@contextmanager
def _changing(gm: User, campaign: Campaign) -> Iterator[Campaign]:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        yield fresh
        record(gm, fresh, Kind.PREP, GMS)


def beats_in(campaign: Campaign) -> QuerySet[Beat]:
    return Beat.objects.filter(scene__campaign=campaign).select_related("scene")


def part_of(campaign: Campaign, pk: UUID) -> Part:
    found = campaign.scenes.filter(pk=pk).first() or beats_in(campaign).filter(pk=pk).first()
    if found is None:
        raise Refused("That is not in this campaign’s prep.")
    return found


def _scene(campaign: Campaign, pk: UUID) -> PreparedScene:
    scene = campaign.scenes.filter(pk=pk, deleted_at=None).first()
    if scene is None:
        raise Refused("That scene has been deleted. Bring it back first.")
    return scene


def _siblings(part: Part) -> QuerySet[Any]:
    """The deleted ones too, which keep their places for when they are brought back."""
    return part.scene.beats.all() if isinstance(part, Beat) else part.campaign.scenes.all()


def _end_of_list(part: Part) -> int:
    """Refuses a list that is full."""
    found = _siblings(part).aggregate(n=Count("pk", filter=Q(deleted_at=None)), end=Max("position"))
    if isinstance(part, Beat) and found["n"] >= MOST_BEATS:
        raise Refused(f"A scene holds at most {MOST_BEATS} beats. Start another.")
    if found["n"] >= MOST_SCENES:
        raise Refused(f"A campaign holds at most {MOST_SCENES} scenes. Delete some first.")
    return int(found["end"] or 0) + 1


def _save(part: Part, heading: Heading) -> None:
    part.name, part.notes = heading.name, heading.notes
    if part._state.adding:
        part.position = _end_of_list(part)
    if heading.webp is None:
        part.save()
        return
    with replacing(part.picture_id, heading.webp) as part.picture_id:
        part.save()


def add_scene(gm: User, campaign: Campaign, heading: Heading) -> PreparedScene:
    """It goes on the table if no other is there."""
    with _changing(gm, campaign) as fresh:
        scene = _new_scene(fresh)
        _save(scene, heading)
        return scene


def _new_scene(campaign: Campaign) -> PreparedScene:
    taken = campaign.scenes.filter(on_table=True).exists()
    return PreparedScene(campaign=campaign, on_table=not taken)


def add_beat(gm: User, campaign: Campaign, scene: UUID, heading: Heading, plan: Any) -> Beat:
    kind = KIND_OF[type(plan)]
    with _changing(gm, campaign) as fresh:
        beat = Beat(scene=_scene(fresh, scene), kind=kind, plan_data=PLANS[kind].dump(plan))
        _save(beat, heading)
        return beat


def rewrite(
    gm: User, campaign: Campaign, pk: UUID, seen: int, heading: Heading, plan: Any = None
) -> None:
    """`seen` is the count of edits that the form was shown. Only a beat has a `plan`."""
    with _changing(gm, campaign) as fresh:
        part = part_of(fresh, pk)
        if seen != part.edits:
            raise EditedSince("This was edited while you were writing. Save again to replace it.")
        if isinstance(part, Beat):
            part.plan_data = PLANS[part.kind].dump(plan, over=part.plan_data)
        part.edits += 1
        _save(part, heading)


def move(gm: User, campaign: Campaign, pk: UUID, before: UUID | None) -> None:
    """Puts it before another of its list, or else last. Doing that twice moves it no further."""
    with _changing(gm, campaign) as fresh:
        part = part_of(fresh, pk)
        rows = list(_siblings(part).exclude(pk=pk))
        places = [row.pk for row in rows]
        if before and before not in places:
            raise Refused("The list has changed since. Look at it again.")
        rows.insert(places.index(before) if before else len(rows), part)
        for position, row in enumerate(rows, 1):
            row.position = position
        _siblings(part).bulk_update(rows, ["position"])


def set_deleted(gm: User, campaign: Campaign, pk: UUID, *, deleted: bool) -> Part:
    with _changing(gm, campaign) as fresh:
        part = part_of(fresh, pk)
        if part.deleted_at and not deleted:
            _end_of_list(part)
        part.deleted_at = (part.deleted_at or timezone.now()) if deleted else None
        if deleted and isinstance(part, PreparedScene):
            part.on_table = False
        part.save()
        return part


def put_on_table(gm: User, campaign: Campaign, pk: UUID | None) -> None:
    """With no scene, clears the table."""
    with _changing(gm, campaign) as fresh:
        scene = _scene(fresh, pk) if pk else None
        fresh.scenes.filter(on_table=True).update(on_table=False)
        if scene:
            fresh.scenes.filter(pk=scene.pk).update(on_table=True)


def copy_scene(gm: User, original: PreparedScene, to: Campaign) -> PreparedScene:
    """With its beats, none of them fired."""
    require_gm(gm, original.campaign)
    with _changing(gm, to) as fresh:
        scene = _new_scene(fresh)
        _save(scene, _heading_of(original, beside=fresh.pk == original.campaign_id))
        for beat in original.beats.filter(deleted_at=None):
            _copy_into(scene, beat)
        return scene


def copy_beat(gm: User, original: Beat, to: PreparedScene) -> Beat:
    require_gm(gm, original.scene.campaign)
    with _changing(gm, to.campaign) as fresh:
        return _copy_into(_scene(fresh, to.pk), original)


def _copy_into(scene: PreparedScene, original: Beat) -> Beat:
    beat = Beat(scene=scene, kind=original.kind, plan_data=original.plan_data)
    _save(beat, _heading_of(original, beside=False))
    return beat


def _heading_of(part: Part, *, beside: bool) -> Heading:
    mark = " (copy)" * beside
    return Heading(part.name[: LONGEST_NAME - len(mark)] + mark, part.notes, picture_of(part))


def picture_of(part: Part) -> bytes:
    found = Picture.objects.filter(pk=part.picture_id).first() if part.picture_id else None
    return bytes(found.webp) if found else b""
