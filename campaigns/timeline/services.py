"""Writes, edits, deletes and restores posts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.models import Campaign, Post
from campaigns.timeline.text import formulas
from campaigns.timeline.visibility import posts_for
from characters.ledger import dice
from characters.ledger.events import EVERYONE, Audience, Kind, gms_and, record
from characters.ledger.locking import (
    Role,
    characters_in,
    is_gm,
    locked_campaign,
    require_gm,
    require_player,
)
from characters.models import Character, Roll, Secrecy, Viewer
from characters.models.campaign import User
from characters.models.formats import POSTED_DICE
from characters.pictures.storage import replacing
from characters.rolls.visibility import knows_of
from characters.web.ids import stamp_of
from rules.engine import dicebox
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.statistics import Values

LONGEST_POST = 10_000
MOST_FORMULAS = 20
EMPTY = "Write something, or add a picture."


@dataclass(frozen=True, kw_only=True)
class Draft:
    text: str
    voice: str = Post.Voice.TALK
    character: UUID | None = None
    name: str = ""
    """Of an NPC who has no sheet."""
    whisper_to: frozenset[int] | None = None
    """The players who read it besides the GMs. None is everyone."""
    roll: UUID | None = None
    webp: bytes = b""


def write(author: User, campaign: Campaign, draft: Draft) -> Post:
    if not (draft.text or draft.webp):
        raise Refused(EMPTY, "text")
    wanted = _formulas(draft.text)
    with (
        locked_campaign(author, campaign, Role.MEMBER) as fresh,
        replacing(None, draft.webp) as new,
    ):
        character, name = _speaker(author, fresh, draft)
        roll = _replied_to(author, fresh, draft.roll) if draft.roll else None
        audience = _audience(author, fresh, draft.whisper_to, roll)
        post = Post(
            campaign=fresh,
            author_id=author.pk,
            by_gm=is_gm(author, fresh),
            voice=draft.voice,
            name=name,
            character=character,
            roll=roll,
            text=draft.text,
            picture_id=new,
        )
        post.dice_data = _rolled(wanted, author, post, audience)
        post.event = record(
            author,
            fresh,
            Kind.POST,
            audience,
            subject=post.pk,
            character=character.pk if character and not character.npc else None,
            calls=_called(post, audience),
        )
        post.save(force_insert=True)
        return post


def _speaker(author: User, campaign: Campaign, draft: Draft) -> tuple[Character | None, str]:
    if draft.character:
        found = characters_in(campaign, [draft.character])
        if not found:
            raise Refused("That character is no longer in this campaign.", "voice")
        require_player(author, found[0])
        return found[0], found[0].public_name
    if draft.voice != Post.Voice.TALK:
        require_gm(author, campaign)
    if draft.voice == Post.Voice.SPEECH and not draft.name:
        raise Refused("Type the name of whoever speaks.", "name")
    return None, draft.name if draft.voice == Post.Voice.SPEECH else ""


def _replied_to(author: User, campaign: Campaign, uuid: UUID) -> Roll:
    roll = campaign.rolls.filter(uuid=uuid).first()
    if roll is None or not knows_of(roll, Viewer(author.pk, is_gm(author, campaign))):
        raise PermissionDenied("There is no such roll.")
    return roll


def _audience(
    author: User, campaign: Campaign, players: frozenset[int] | None, roll: Roll | None
) -> Audience:
    """A reply is no more open than its roll was, and stays so if the roll is revealed."""
    if roll and roll.secrecy != Secrecy.OPEN:
        knowing = frozenset([] if roll.secrecy == Secrecy.UNSEEN else [roll.player_id])
        players = knowing if players is None else players & knowing
    if players is None:
        return EVERYONE
    if players - {author.pk}:
        require_gm(author, campaign)
    if not players <= campaign.roles.keys():
        raise Refused("One of those people has left the campaign.", "to")
    return gms_and([author.pk, *players])


def _called(post: Post, audience: Audience) -> set[int]:
    """A whisper's readers, or else the one whose roll is replied to."""
    if audience.everyone:
        return {post.roll.player_id} if post.roll else set()
    gms = {pk for pk, runs in post.campaign.roles.items() if runs}
    return set(audience.players - {post.author_id}) or gms


def _formulas(text: str) -> list[str]:
    typed = formulas(text)
    if len(typed) > MOST_FORMULAS:
        raise Refused(f"A post holds at most {MOST_FORMULAS} rolls.", "text")
    return typed


def _rolled(wanted: Sequence[str], author: User, post: Post, audience: Audience) -> list[object]:
    ready = []
    for typed in wanted:
        try:
            formula = parse(typed)
            known = _speakers_values(author, post, audience) if formula.names else None
            ready.append((formula, dicebox.values_for(formula, known)))
        except Refused as refusal:
            raise Refused(f"[[{typed}]] cannot be rolled. {refusal}", "text") from None
    return [
        POSTED_DICE.dump(dicebox.total_of(formula, values, list(map(dice.cast, formula.dice))))
        for formula, values in ready
    ]


def _speakers_values(author: User, post: Post, audience: Audience) -> Values:
    campaign = post.campaign
    found = characters_in(campaign, [post.character_id] if post.character_id else [])
    if not found:
        raise Refused("Speak as a character to name its values.")
    require_player(author, found[0])
    for_gms = not audience.everyone and all(map(campaign.roles.get, audience.players))
    if found[0].npc and not for_gms:
        raise Refused("It would show an NPC’s numbers. Use the dice box, or whisper to the GMs.")
    return Values(campaign.book, found[0].sheet)


def _readers(post: Post) -> Audience:
    players = gms_and(user.pk for user in post.event.players.all())
    return EVERYONE if post.event.everyone else players


def fingerprint(post: Post) -> str:
    return stamp_of(post.text, post.picture_id)


@contextmanager
def _changing(actor: User, post: Post) -> Iterator[Post]:
    """The post as it stands. Its readers are told of whatever is done to it."""
    with locked_campaign(actor, post.campaign, Role.MEMBER) as fresh:
        found = posts_for(fresh, Viewer(actor.pk, is_gm(actor, fresh))).filter(pk=post.pk).first()
        if found is None:
            raise PermissionDenied("There is no such post.")
        found.campaign = fresh
        before = fingerprint(found), found.deleted_by_id
        yield found
        if (fingerprint(found), found.deleted_by_id) != before:
            found.save()
            record(actor, fresh, Kind.POST_EDIT, _readers(found), subject=found.pk)


def edit(
    author: User, post: Post, seen: str, text: str, webp: bytes, *, keep_picture: bool
) -> None:
    """Its dice stand. More can be added after them, and are rolled now."""
    wanted = _formulas(text)
    with _changing(author, post) as post:
        if post.author_id != author.pk:
            raise PermissionDenied("Only its author can edit a post.")
        if post.deleted_by_id:
            raise Refused("This post has been deleted.")
        same_picture = not webp and (keep_picture or post.picture_id is None)
        if text == post.text and same_picture:
            return
        if seen != fingerprint(post):
            raise Refused("This post was edited while you were writing. Save again to replace it.")
        if not (text or webp or (same_picture and post.picture_id)):
            raise Refused(EMPTY, "text")
        rolled = post.dice
        if sum(map(dicebox.Total.is_of, rolled, wanted)) < len(rolled):
            kept = " ".join(f"[[{total.formula}]]" for total in rolled)
            raise Refused(f"Dice are rolled once, so keep these, in order: {kept}", "text")
        more = _rolled(wanted[len(rolled) :], author, post, _readers(post))
        post.dice_data = [*post.dice_data, *more]
        post.text, post.edited_at = text, timezone.now()
        if not same_picture:
            with replacing(post.picture_id, webp) as post.picture_id:
                post.save()


def delete(actor: User, post: Post) -> None:
    with _changing(actor, post) as post:
        if post.author_id != actor.pk:
            require_gm(actor, post.campaign)
        post.deleted_by_id = post.deleted_by_id or actor.pk


def restore(actor: User, post: Post) -> None:
    with _changing(actor, post) as post:
        if post.deleted_by_id not in (None, actor.pk):
            raise PermissionDenied("Only whoever deleted a post can bring it back.")
        post.deleted_by_id = None
