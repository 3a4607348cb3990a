"""Which events are items of the timeline, and what each shows to one viewer.

A thing that has several events, such as a contest or a roll that was revealed, is one item. It
stands at the newest of them, so that whoever was away finds it among what is new.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Ask, Campaign, Note, Post, Request, Shop
from campaigns.requests.visibility import SeenRequest, see_requests
from campaigns.timeline.changes import SheetChange, changes_of, entries_for
from campaigns.timeline.visibility import SeenPost, see_posts
from characters.ledger.events import Kind
from characters.models import Event, Secrecy, Viewer
from characters.models.event import EventQuerySet
from characters.rolls.feeds import rolls_with
from characters.rolls.visibility import SeenRoll, see
from characters.web.regions import FIGHTS, REQUESTS
from rules.engine.wording import dotted
from rules.queries import columns, rows

ROLLED = (Kind.ROLL, Kind.REVEAL)
SAID = (Kind.MEMBERS, *FIGHTS)
"""These are items if they have words of their own."""
EVERY_KIND = frozenset(Kind)


@dataclass(frozen=True, kw_only=True)
class Item:
    """Its `kind` is its event's, and says which one of the last seven fields it has."""

    id: UUID
    """The same wherever it stands."""
    event: UUID
    kind: str
    at: datetime
    day: int
    unread: bool = False
    replies: list[SeenPost] = field(default_factory=list)
    """To its roll, oldest first. Each is an item of its own too."""
    post: SeenPost | None = None
    roll: SeenRoll | None = None
    call: SeenRequest | None = None
    changes: list[SheetChange] = field(default_factory=list)
    recap: Note | None = None
    shop: Shop | None = None
    says: str = ""
    """Such as "Round 2"."""

    @property
    def line(self) -> str:
        """It in a few words."""
        if post := self.post:
            said = post.line if post.voice == "narration" else f"{post.name}: {post.line}"
            return f"Whisper · {said}" if post.whisper else said
        if roll := self.roll:
            return dotted(f"{roll.name}: {roll.title}", roll.headline)
        if self.changes:
            return f"{self.changes[0].name}: {', '.join(self.changes[0].lines)}"
        if call := self.call:
            return call.summary or call.title
        if self.shop:
            return f"Shop: {self.shop.name}"
        return self.recap.title if self.recap else self.says or f"Day {self.day}"

    @property
    def words(self) -> list[str]:
        """What a search looks in. It is all shown, so a search cannot find a secret."""
        words = [self.line] if self.kind in (Kind.DAY, Kind.SHOP, *SAID) else []
        if post := self.post:
            words += [post.name, post.text]
        if call := self.call:
            words += [call.title, call.summary, call.reason, *(ask.name for ask in call.asks)]
        if roll := self.roll:
            words += [roll.name, roll.title, roll.reason, roll.headline, roll.belief, *roll.effects]
        for change in self.changes:
            words += [change.name, change.reason, *change.lines]
        return [*words, self.recap.title] if self.recap else words


def together(viewer: Viewer) -> QuerySet[Request]:
    """The contests and groupwork that a viewer knows as such. To others, each roll stands alone."""
    requests = Request.objects.exclude(kind=Request.Kind.CHECK)
    return requests if viewer.is_gm else requests.filter(secrecy=Secrecy.OPEN)


def _recaps() -> QuerySet[Note]:
    return Note.objects.filter(deleted_at=None, audience=Note.Audience.EVERYONE)


def listed(
    campaign: Campaign, viewer: Viewer, kinds: Collection[str] = EVERY_KIND
) -> EventQuerySet:
    """Newest first. Asking for fewer `kinds` makes a shorter query."""
    events, subject = Event.objects.visible_to(viewer), OuterRef("subject")
    later = events.filter(subject=subject, pk__gt=OuterRef("pk"))
    asks = Ask.objects.filter(roll__uuid=subject)
    part_of_a_card = Exists(asks.filter(Exists(together(viewer).filter(pk=OuterRef("request")))))
    entries = entries_for(OuterRef("campaign"), viewer).filter(event=OuterRef("pk"))
    tests: dict[Collection[str], Any] = {
        (Kind.POST,): Q(),
        (Kind.DAY,): Q(day__gt=0),
        ROLLED: ~Exists(later.filter(kind=Kind.REVEAL)) & ~part_of_a_card,
        REQUESTS: Exists(together(viewer).filter(pk=subject))
        & ~Exists(later.filter(kind__in=REQUESTS)),
        (Kind.SHEET,): Exists(entries),
        (Kind.SHOP,): ~Exists(later.filter(kind=Kind.SHOP)),
        SAID: ~Q(says=""),
        (Kind.WRAP_UP,): Exists(_recaps().filter(pk=subject)),
    }
    wanted = (Q(kind__in=own) & test for own, test in tests.items() if {*kinds} & {*own})
    return events.filter(reduce(or_, wanted, Q(pk__in=[])), campaign_id=campaign.pk)


def load(campaign: Campaign, viewer: Viewer, events: Iterable[Event]) -> list[Item]:
    """The items of some events from `listed`, in order. An event may be annotated as `unread`."""
    events = list(events)

    def subjects(*kinds: str) -> list[UUID]:
        return [event.subject for event in events if event.kind in kinds and event.subject]

    rolled, sheets = subjects(*ROLLED), [each.pk for each in events if each.kind == Kind.SHEET]
    seen_posts = see_posts(campaign, viewer, [*subjects(Kind.POST), *_replies_to(rolled)])
    seen_rolls = {each.uuid: see(each, viewer) for each in rolls_with(rolled)}
    calls = {each.id: each for each in see_requests(campaign, viewer, subjects(*REQUESTS))}
    notes = _recaps().only("title").in_bulk(ends) if (ends := subjects(Kind.WRAP_UP)) else {}
    shops = {each.pk: each for each in _shops(subjects(Kind.SHOP))}
    changes = changes_of(campaign, viewer, sheets)
    replies: dict[UUID, list[SeenPost]] = {}
    for post in seen_posts.values():
        if post.roll and not post.deleted:
            replies.setdefault(post.roll, []).append(post)
    return [
        Item(
            id=(key := event.uuid if event.says else event.subject or event.uuid),
            event=event.uuid,
            kind=event.kind,
            at=event.created_at,
            day=event.day,
            unread=bool(getattr(event, "unread", False)),
            replies=replies.get(key, []),
            post=seen_posts.get(key),
            roll=seen_rolls.get(key),
            call=calls.get(key),
            changes=changes.get(event.pk, []),
            recap=notes.get(key),
            shop=shops.get(key),
            says=event.says,
        )
        for event in events
    ]


@columns("pk")
def _replies_to(rolls: list[UUID]) -> QuerySet[Post]:
    return Post.objects.filter(roll__uuid__in=rolls)


@rows()
def _shops(ids: list[UUID]) -> QuerySet[Shop]:
    return Shop.objects.filter(pk__in=ids)
