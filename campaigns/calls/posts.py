"""The unread posts that are meant for a person: whispers, and replies to their rolls."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from uuid import UUID

from django.db.models import Exists, OuterRef, Q

from campaigns.calls.call import Call, Source
from campaigns.models import Membership, Post
from characters.models import Event, Viewer

_STANDING = Post.objects.filter(deleted_by=None)


def _unread(membership: Membership) -> Q:
    me = membership.user_id
    events = Event.objects.filter(campaign=membership.campaign_id, pk__gt=membership.read_to)
    # Someone who was called as a GM may no longer be one.
    return Q(event__in=events.filter(called=me).visible_to(Viewer(me, membership.is_gm)))


def _load(memberships: list[Membership]) -> Iterator[Call]:
    posts = _STANDING.filter(reduce(or_, map(_unread, memberships))).order_by("event_id")
    alike: dict[tuple[UUID, str, bool], list[Post]] = {}
    for post in posts.select_related("event", "campaign", "author").defer("text", "dice_data"):
        who = post.name or ("the GM" if post.by_gm else post.author.username)
        alike.setdefault((post.campaign_id, who, post.roll_id is not None), []).append(post)
    for (_, who, replies), (*earlier, post) in alike.items():
        one, many = ("Reply", "replies") if replies else ("Whisper", "whispers")
        what = f"{len(earlier) + 1} {many}" if earlier else one
        yield Call(
            id=post.pk,
            at=post.event.created_at,
            brief=what,
            title=f"{what} from {who}",
            about=["About your roll"] if replies else [],
            campaign=str(post.campaign_id),
            where=post.campaign.name,
            face=post.name or post.author.username,
            url=f"{post.campaign.get_absolute_url()}#timeline",
        )


_THEIRS = _STANDING.filter(
    event__campaign=OuterRef("campaign"),
    event__gt=OuterRef("read_to"),
    event__called=OuterRef("user"),
)
POSTS = Source(Exists(_THEIRS), _load)
