"""Loads the scene that a check needs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from characters.models import Character, Roll, Viewer
from characters.models.campaign import Campaign
from characters.rolls.feeds import rolls_for
from rules.engine.checks import Member, Scene
from rules.engine.names import fold
from rules.engine.rulebook import Skill


def has_daily_limit(skills: Iterable[Skill]) -> bool:
    return any(s.daily_limit or any(use.daily_limit for use in s.uses) for s in skills)


def tried_today(campaign: Campaign) -> Mapping[str, int]:
    """Counted from the rolls themselves, so that a void or a new day gives a try back."""
    today = Roll.objects.filter(campaign_id=campaign.pk, day=campaign.day, voided=False)
    return Counter(today.exclude(try_key="").order_by().values_list("try_key", flat=True))


def scene_of(
    character: Character,
    *,
    tried: Mapping[str, int] | None = None,
    party: bool = False,
    roll_id: str = "new",
) -> Scene:
    campaign = character.campaign
    members = [Member(str(character.pk), character.name, character.sheet)]
    if party:
        others = Character.objects.party().filter(campaign_id=campaign.pk).exclude(pk=character.pk)
        members = [Member(str(character.pk), character.public_name, character.sheet)]
        members += [
            Member(str(other.pk), campaign.label(other), other.sheet)
            for other in others
            if not other.unreadable
        ]
    return Scene(
        book=campaign.book,
        sheet=character.sheet,
        settings=campaign.rule_settings,
        me=str(character.pk),
        party=tuple(members),
        day=campaign.day,
        tried=tried or {},
        roll_id=roll_id,
    )


def scene_for(character: Character, ref: str, use: str, roll_id: str = "new") -> Scene:
    """The scene of one check, with no more loaded than that check can need."""
    skill = character.system.skill(character.campaign.book, ref)
    tried = tried_today(character.campaign) if has_daily_limit([skill]) else None
    return scene_of(character, tried=tried, party=bool(use), roll_id=roll_id)


def past_answers(character: Character, viewer: Viewer, ref: str, use: str) -> list[dict[str, Any]]:
    """What was typed for this use lately, newest first, one for each thing named.

    Each comes with the `secrecy` of its roll.
    """
    rolls = rolls_for(character.campaign, viewer).filter(character=character, skill=ref, use=use)
    by_name: dict[str, dict[str, Any]] = {}
    for answers, secrecy in rolls.values_list("answers", "secrecy")[:50]:
        by_name.setdefault(fold(str(answers.get("name", ""))), answers | {"secrecy": secrecy})
    return list(by_name.values())[:8]
