"""What a viewer may know of a post. Who may know of it at all is its event's audience."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.contrib.auth import get_user_model
from django.db.models import (
    CharField,
    Exists,
    F,
    OuterRef,
    Prefetch,
    QuerySet,
    prefetch_related_objects,
)
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Post
from campaigns.timeline.text import as_html, as_plain, total_html
from characters.models import PUBLIC, Character, Event, Viewer
from characters.rolls.visibility import knows_of
from rules.addresses import address
from rules.engine.dicebox import Total
from rules.engine.wording import listed
from rules.queries import rows


@dataclass(frozen=True, kw_only=True)
class SeenPost:
    id: UUID
    at: datetime
    voice: str
    name: str
    """Who speaks or, for narration and table talk, who wrote it."""
    face: Character | str
    """For its crest."""
    npc: bool
    by: str
    """Its author, if that is a GM who spoke for a player's character."""
    whisper: str
    """From whom to whom, if not to everyone."""
    whisper_in_a_file: str
    """The same, with nobody as "you"."""
    roll: UUID | None
    roll_title: str
    dice: tuple[Total, ...]
    """Shown even once it is deleted, so that a bad roll cannot be taken back."""
    own: bool
    edited: bool
    deleted: bool
    restorable: bool
    # Empty once it is deleted.
    text: str
    picture_url: str

    @property
    def html(self) -> SafeString:
        return as_html(self.text, self.dice)

    @property
    def line(self) -> str:
        return "Deleted a post" if self.deleted else as_plain(self.text, self.dice) or "A picture"

    @property
    def totals(self) -> list[SafeString]:
        return [total_html(total) for total in self.dice]


_WITH_A_POST, _UNUSED = ("event", "character", "roll"), ("character__data",)


def _told() -> Prefetch:
    return Prefetch(
        "event__players", get_user_model().objects.only("username").order_by("username")
    )


def posts_for(campaign: Campaign, viewer: Viewer) -> QuerySet[Post]:
    """To be narrowed further. Told their own campaign, SQLite would walk all of its posts."""
    events = Event.objects.filter(pk=OuterRef("event"), campaign_id=campaign.pk)
    return (
        Post.objects.filter(Exists(events.visible_to(viewer)))
        .select_related(*_WITH_A_POST)
        .defer(*_UNUSED)
        .annotate(author_name=F("author__username"))
        .prefetch_related(_told())
    )


@rows(*_WITH_A_POST, without=_UNUSED, author_name=CharField)
def _posts_with(campaign: Campaign, viewer: Viewer, ids: list[UUID]) -> QuerySet[Post]:
    return posts_for(campaign, viewer).filter(pk__in=ids).order_by("event_id")


def see_posts(campaign: Campaign, viewer: Viewer, ids: list[UUID]) -> dict[UUID, SeenPost]:
    """Oldest first."""
    found = _posts_with(campaign, viewer, ids)
    if whispers := [post for post in found if not post.event.everyone]:
        prefetch_related_objects(whispers, _told())
    return {post.pk: see_post(post, viewer) for post in found}


def see_post(post: Post, viewer: Viewer) -> SeenPost:
    """Takes a post from `posts_for`."""
    author, character, deleted = vars(post)["author_name"], post.character, bool(post.deleted_by_id)
    # A typed name and an NPC with a sheet look the same to players.
    npc = post.voice == Post.Voice.SPEECH and (character is None or character.npc)
    known = character and character.campaign_id == post.campaign_id and (viewer.is_gm or not npc)
    roll = post.roll if post.roll and knows_of(post.roll, viewer) else None
    picture = None if deleted else post.picture_id
    return SeenPost(
        id=post.pk,
        at=post.event.created_at,
        voice=post.voice,
        name=post.name or author,
        face=character if character and known else post.name or author,
        npc=npc,
        by=author if character and not npc and character.owner_id != post.author_id else "",
        whisper="" if post.event.everyone else _between(post, author, viewer),
        whisper_in_a_file="" if post.event.everyone else _between(post, author, PUBLIC),
        roll=roll.uuid if roll else None,
        roll_title=str(roll) if roll else "",
        dice=() if post.unreadable else tuple(post.dice),
        own=post.author_id == viewer.user_id,
        edited=post.edited_at is not None,
        deleted=deleted,
        restorable=deleted and post.deleted_by_id == viewer.user_id,
        text="" if deleted else post.text,
        picture_url=address("post_picture", post.campaign_id, post.pk, picture) if picture else "",
    )


def _between(post: Post, author: str, viewer: Viewer) -> str:
    told = [
        "you" if user.pk == viewer.user_id else user.username
        for user in post.event.players.all()
        if user.pk != post.author_id
    ]
    sender = "You" if post.author_id == viewer.user_id else "GM" if post.by_gm else author
    return f"{sender} to {listed(told) if told else 'the GMs'}"
