"""Calls for checks from the party, and calls them off."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Ask, Campaign, Request
from campaigns.requests import workflow
from characters.ledger.batches import batched, save
from characters.ledger.events import Kind
from characters.ledger.locking import (
    Role,
    characters_in,
    locked_campaign,
)
from characters.ledger.warnings import ask_first
from characters.models import Character, Secrecy
from characters.models.campaign import User
from characters.models.formats import DIFFICULTY, STAKE
from characters.rolls.amendments import reveal_together
from characters.rolls.scenes import scene_for, scene_of
from characters.rolls.services import RollOptions, roll_locked
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.names import spelling
from rules.engine.resolve import afford, prepare
from rules.engine.rulebook import Reward, Task
from rules.queries import columns

MOST_OPEN = 100
BETWEEN_NUDGES = timedelta(minutes=1)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What every kind of request says."""

    skill: str
    difficulty: Task | None = None
    hidden: bool = False
    secrecy: str = Secrecy.OPEN
    reason: str = ""
    stakes: tuple[Reward, ...] = ()
    """What the roll brings to whoever makes it."""


@columns("pk")
def _open_in(campaign: UUID) -> QuerySet[Request]:
    return Request.objects.filter(campaign=campaign, open=True)


def begin(
    gm: User, campaign: Campaign, kind: str, title: str, terms: Terms, **more: Any
) -> Request:
    """Starts a request in a locked campaign."""
    if terms.secrecy == Secrecy.UNSEEN:
        raise Refused("Only a plain check can be rolled with nobody told.", "secrecy")
    if len(_open_in(campaign.pk)) >= MOST_OPEN:
        raise Refused(f"At most {MOST_OPEN} requests can wait at once. Cancel some first.")
    return campaign.requests.create(
        asker=gm,  # type: ignore[misc]
        kind=kind,
        title=title,
        reason=terms.reason,
        secrecy=terms.secrecy,
        **more,
    )


def add_ask(request: Request, character: Character | None, terms: Terms, **more: Any) -> Ask:
    campaign = request.campaign
    npc = character is None or character.npc
    values = {
        "name": campaign.label(character) if character else "",
        "skill": their(character, terms.skill) if character else terms.skill,
        "skill_name": campaign.system.name(campaign.book, terms.skill),
        "difficulty_data": DIFFICULTY.dump(terms.difficulty) if terms.difficulty else None,
        "hidden": terms.hidden,
        "stakes_data": [STAKE.dump(each) for each in terms.stakes],
        # An NPC has no player to be told that it rolled.
        "secrecy": Secrecy.UNSEEN if npc and terms.secrecy != Secrecy.OPEN else terms.secrecy,
    }
    ask = save(Ask(request=request, campaign=campaign, character=character, **values | more))
    if character and ask.state in Ask.UNSETTLED:
        require_a_try(character, terms.skill, ask.name)
    return ask


def ask_for(gm: User, campaign: Campaign, ids: Iterable[UUID], terms: Terms) -> Request:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        party = [character for character in characters_in(fresh, list(ids)) if not character.npc]
        if not party:
            raise Refused("Choose who is to roll.", "who")
        title = fresh.system.name(fresh.book, terms.skill)
        request = begin(gm, fresh, Request.Kind.CHECK, title, terms)
        with batched():
            for character in party:
                add_ask(request, character, terms)
        workflow.start(gm, request)
        return request


def roll_unseen(gm: User, campaign: Campaign, ids: Iterable[UUID], terms: Terms) -> int:
    """Rolls at once for each character who can try, with nobody told. Returns how many rolled."""
    attempt = Attempt(skill=terms.skill, fixed=terms.difficulty, reason=terms.reason, asked=True)
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        able = [c for c in characters_in(fresh, list(ids)) if can_try(c, terms.skill)]
        if not able:
            raise Refused("Choose someone who can try it.", "who")
        with batched():
            for character in able:
                own = replace(attempt, skill=their(character, terms.skill), stakes=terms.stakes)
                roll_locked(gm, character, own, RollOptions(secrecy=Secrecy.UNSEEN), by_gm=True)
        return len(able)


def their(character: Character, ref: str) -> str:
    """A reference, with its specialisation spelled as this character's sheet has it."""
    if ":" not in ref:
        return ref
    return spelling(ref, character.system.owned(character.campaign.book, character.sheet))


def can_try(character: Character, ref: str) -> bool:
    try:
        prepare(scene_of(character), Attempt(skill=their(character, ref)))
    except Refused:
        return False
    return True


def require_a_try(character: Character, ref: str, name: str) -> None:
    """Refuses someone whose tries are used up. One who lacks the skill may yet claim another."""
    try:
        scene = scene_for(character, ref, "")
        check = prepare(scene, Attempt(skill=their(character, ref)))
    except Refused:
        return
    try:
        afford(scene, check)
    except Refused as refusal:
        raise Refused(f"{name} cannot roll. {refusal}") from None


def cancel(gm: User, request: Request) -> None:
    with locked_campaign(gm, request.campaign, Role.GM) as fresh:
        if fresh.requests.filter(pk=request.pk, open=False, cancelled=False).exists():
            raise Refused("Everyone has rolled or been skipped, so there is nothing to cancel.")
        workflow.cancel(gm, request)


def nudge(gm: User, request: Request) -> bool:
    """Calls those who have yet to roll. Returns False if they were called only just now."""
    with locked_campaign(gm, request.campaign, Role.GM) as fresh:
        request, now = fresh.requests.get(pk=request.pk), timezone.now()
        due = workflow.open_asks_of(request)
        if not workflow.players_of(due) - {gm.pk}:
            raise Refused("No player has a roll to make for this just now.")
        if request.nudged_at and now - request.nudged_at < BETWEEN_NUDGES:
            return False
        request.nudged_at = now
        request.save(update_fields=["nudged_at"])
        workflow.log(gm, request, kind=Kind.NUDGE, due=due)
        return True


def reveal(gm: User, request: Request, accepted: str = "") -> None:
    """Opens a request's rolls to everyone, and with them the request itself."""
    with locked_campaign(gm, request.campaign, Role.GM) as fresh:
        if fresh.requests.filter(pk=request.pk, open=True).exists():
            raise Refused("Some have yet to roll. Skip them, or cancel the request, first.")
        rolls = list(request.asks.exclude(roll=None).values_list("roll_id", flat=True))
        reveal_together(gm, fresh, rolls, accepted)
        workflow.make_open(gm, request)


def skip(gm: User, ask: Ask, accepted: str = "") -> bool:
    """Returns whether that cancelled the whole request."""
    with locked_campaign(gm, ask.campaign, Role.GM) as fresh:
        ask = fresh.asks.get(pk=ask.pk)
        if ask.state == Ask.State.ANSWERED:
            raise Refused(f"{ask.name} has rolled already. The roll stands, unless you void it.")
        cancels = ask.state in Ask.UNSETTLED and ask.is_main
        if cancels:
            kind = ask.request.kind
            ask_first(accepted, f"The {kind} needs {ask.name}’s roll, so all of it is cancelled.")
        workflow.excuse(gm, fresh.asks.filter(pk=ask.pk))
        return cancels


def ask_again(gm: User, ask: Ask) -> None:
    """Asks for a new roll in place of one that was voided, which stays in the feed."""
    with locked_campaign(gm, ask.campaign, Role.GM) as fresh:
        ask = fresh.asks.get(pk=ask.pk)
        request = fresh.requests.get(pk=ask.request_id)
        if not ask.may_repeat(request, workflow.asks_of(request)) or (
            ask.character_id and not characters_in(fresh, [ask.character_id])
        ):
            raise Refused("That cannot be asked for again.")
        revealed = ask.roll and ask.roll.secrecy == Secrecy.OPEN and request.secrecy != Secrecy.OPEN
        if revealed and ask.part == Ask.Part.ACTS and request.asks.filter(dependent=True).exists():
            raise Refused("A new secret roll would show in those that follow it. Reveal all first.")
        ask.roll, ask.state, request.open = None, Ask.State.OPEN, True
        ask.save()
        request.save()
        workflow.follow_names(gm, fresh)
        workflow.log(gm, request, due=[ask])
        workflow.proceed(request)


def answer_for(gm: User, ask: Ask, accepted: str = "") -> None:
    """Rolls plainly for a character whose player is away. An answer just given stands."""
    with locked_campaign(gm, ask.campaign, Role.GM) as fresh:
        if not fresh.asks.filter(pk=ask.pk, state=Ask.State.OPEN).exists():
            raise Refused("That request has been answered or cancelled already.")
        found = characters_in(fresh, filter(None, [ask.character_id]))
        if not found:
            raise Refused(f"{ask.name} has been deleted. Skip them instead.")
        how = RollOptions(ask=ask.uuid, accepted=accepted)
        roll_locked(gm, found[0], Attempt(skill=ask.skill), how, by_gm=True)
