"""Loads the scene that a check needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from characters.models import Character, Roll, Viewer
from characters.models.campaign import Campaign, Fighter
from characters.rolls.feeds import rolls_for
from rules.engine.checks import Member, Scene
from rules.engine.names import fold
from rules.engine.systems import SYSTEMS
from rules.queries import columns, rows


def tried_today(campaign: Campaign, ref: str = "") -> Mapping[str, int]:
    """Counted from the rolls themselves, so that a void or a new day gives a try back.

    They are read only if that skill, or else any of the book's, has a daily limit.
    """
    book = campaign.book
    skills = [SYSTEMS[book.system].skill(book, ref)] if ref else book.skills.values()
    limited = any(s.daily_limit or any(use.daily_limit for use in s.uses) for s in skills)
    return Counter(_tries(campaign, campaign.day) if limited else ())


@columns("try_key")
def _tries(campaign: Campaign, day: int) -> QuerySet[Roll]:
    today = Roll.objects.filter(campaign_id=campaign.pk, day=day, voided=False)
    return today.exclude(try_key="").order_by()


@rows()
def _unbenched(campaign: Campaign, npcs: bool) -> QuerySet[Character]:
    found = Character.objects.present().filter(campaign_id=campaign.pk, benched=False)
    return (found if npcs else found.filter(npc=False)).order_by("npc", "created_at")


def in_play(campaign: Campaign, *, npcs: bool) -> list[Character]:
    """The party whose sheets can be read and, with `npcs`, the NPCs after them."""
    return [each for each in _unbenched(campaign, npcs) if not each.unreadable]


def member_of(character: Character) -> Member:
    return Member(str(character.pk), character.public_name, character.sheet, secret=character.npc)


def fighting_member(fighter: Fighter) -> Member:
    return replace(
        member_of(fighter.character),
        foe=fighter.foe,
        in_fight=True,
        scanned=fighter.scanned,
        shows_odds=fighter.shows_odds,
    )


def scene_of(
    character: Character,
    *,
    tried: Mapping[str, int] | None = None,
    party: bool = False,
    npcs: bool = False,
    fighters: Sequence[Fighter] = (),
    roll_id: str = "new",
) -> Scene:
    """`fighters` are those of the running fight, from a caller that has loaded them."""
    campaign = character.campaign
    members = [Member(str(character.pk), character.name, character.sheet)]
    fighters = fighters or (campaign.fighters() if party else [])
    ids = [each.character.pk for each in fighters]
    fighting = character.pk in ids if party else campaign.is_fighting(character)
    if party and fighting:
        members = [fighting_member(each) for each in fighters]
    elif party:
        others = (each for each in in_play(campaign, npcs=npcs) if each.pk != character.pk)
        members = [member_of(each) for each in (character, *others)]
    return Scene(
        book=campaign.book,
        sheet=character.sheet,
        settings=campaign.rule_settings,
        me=str(character.pk),
        party=tuple(members),
        fighting=fighting,
        day=campaign.day,
        tried=tried or {},
        roll_id=roll_id,
    )


def scene_with_targets(
    character: Character, *, by_gm: bool, fighters: Sequence[Fighter] = ()
) -> Scene:
    """Only a GM knows which NPCs there are."""
    tried = tried_today(character.campaign)
    return scene_of(character, tried=tried, party=True, npcs=by_gm, fighters=fighters)


def scene_for(
    character: Character, ref: str, use: str, roll_id: str = "new", *, alone: bool = False
) -> Scene:
    """The scene of one check, with no more loaded than that check can need."""
    skill = character.system.skill(character.campaign.book, ref)
    tried = tried_today(character.campaign, ref)
    aimed = bool(use) or (character.campaign.fighting and any(u.in_fight for u in skill.uses))
    return scene_of(character, tried=tried, party=aimed and not alone, roll_id=roll_id)


def past_answers(character: Character, viewer: Viewer, ref: str, use: str) -> list[dict[str, Any]]:
    """What was typed for this use lately, newest first, one for each thing named.

    Each comes with the `secrecy` of its roll.
    """
    rolls = rolls_for(character.campaign, viewer).filter(character=character, skill=ref, use=use)
    by_name: dict[str, dict[str, Any]] = {}
    for answers, secrecy in rolls.values_list("answers", "secrecy")[:50]:
        by_name.setdefault(fold(str(answers.get("name", ""))), answers | {"secrecy": secrecy})
    return list(by_name.values())[:8]
