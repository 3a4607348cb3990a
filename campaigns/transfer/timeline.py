"""A campaign's timeline as rows for a spreadsheet, oldest first, and its posts' pictures."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet

from campaigns.access import CampaignSeat
from campaigns.models import Post
from campaigns.requests.visibility import SeenRequest
from campaigns.timeline.batches import batches
from campaigns.timeline.items import Item
from campaigns.timeline.text import with_totals
from campaigns.timeline.visibility import SeenPost, posts_for
from campaigns.transfer.log import CsvRow, utc
from characters.ledger.events import Kind
from characters.rolls.visibility import SeenRoll
from rules.engine.wording import dotted

COLUMNS = ("Time (UTC)", "Day", "Kind", "Who", "Text", "Seen by", "Marks", "Picture", "Roll")

Cells = dict[str, str]


def picture_path(picture: UUID) -> str:
    return f"pictures/{picture}.webp"


def pictured_posts(seat: CampaignSeat) -> QuerySet[Post]:
    posts = posts_for(seat.campaign, seat.viewer).prefetch_related(None)
    standing = posts.filter(campaign=seat.campaign, deleted_by=None)
    return standing.exclude(picture=None).order_by("event_id")


def rows(seat: CampaignSeat) -> Iterator[CsvRow]:
    yield COLUMNS
    posts = pictured_posts(seat).values_list("pk", "picture")
    pictures = {pk: picture_path(picture) for pk, picture in posts}
    for items in batches(seat.campaign, seat.viewer):
        for item in items:
            for cells in _cells(item):
                cells["Picture"] = pictures.get(item.id, "")
                time = cells.get("Time") or utc(item.at)
                yield time, item.day, *(cells.get(name, "") for name in COLUMNS[2:])


def _cells(item: Item) -> Iterator[Cells]:
    if item.post:
        yield _post(item.post)
    elif item.roll:
        yield _roll(item.roll)
    elif item.call:
        yield _call(item.call)
        yield from map(_roll, item.call.rolls)
    elif item.recap:
        yield {"Kind": "Wrap-up", "Text": item.recap.title, "Seen by": "Everyone"}
    elif item.shop:
        yield {"Kind": "Shop", "Text": item.shop.name, "Seen by": "Everyone"}
    elif item.says:
        kind = "Members" if item.kind == Kind.MEMBERS else "Fight"
        yield {"Kind": kind, "Text": item.says, "Seen by": "Everyone"}
    elif item.kind == Kind.DAY:
        yield {"Kind": "Day", "Text": f"Day {item.day}", "Seen by": "Everyone"}
    for change in item.changes:
        yield {
            "Kind": "Level" if change.level else "Change",
            "Who": change.name,
            "Text": dotted(*change.lines, change.reason),
            "Seen by": "GMs" if change.character.npc else "Everyone",
            "Roll": str(change.roll or ""),
        }


def _post(post: SeenPost) -> Cells:
    totals = (f"{total.formula}: {total.working} = {total.value}" for total in post.dice)
    return {
        "Kind": Post.Voice(post.voice).label,
        "Who": post.name,
        "Text": with_totals(post.text, post.dice),
        "Seen by": f"Whisper: {post.whisper_in_a_file}" if post.whisper else "Everyone",
        "Marks": dotted(
            "edited" * post.edited, "deleted" * post.deleted, post.by and f"by {post.by}", *totals
        ),
        "Roll": str(post.roll or ""),
    }


def _roll(roll: SeenRoll) -> Cells:
    return {
        "Time": utc(roll.at),
        "Kind": "Roll",
        "Who": roll.name,
        "Text": dotted(roll.title, roll.reason, roll.headline, *roll.effects),
        "Seen by": roll.secrecy or "Everyone",
        "Marks": "void" * roll.voided,
        "Roll": str(roll.uuid),
    }


def _call(call: SeenRequest) -> Cells:
    return {
        "Time": utc(call.at),
        "Kind": call.kind.capitalize(),
        "Who": ", ".join(ask.name for ask in call.asks),
        "Text": dotted(call.title, call.reason, call.summary),
        "Seen by": call.secrecy or "Everyone",
        "Marks": dotted("open" * call.open, "cancelled" * call.cancelled),
    }
