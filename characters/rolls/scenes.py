"""Reads: the scene that a check needs, and the rolls that a viewer may see."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from characters.ledger.seats import Viewer
from characters.models import Character, Roll
from characters.models.campaign import Campaign
from characters.prepared import prepared
from characters.rolls.feeds import rolls_for
from rules.engine.checks import Member, Scene
from rules.engine.names import fold
from rules.engine.rulebook import Skill


def has_daily_limit(skills: Iterable[Skill]) -> bool:
    return any(s.daily_limit or any(use.daily_limit for use in s.uses) for s in skills)


@prepared
def _limited_rolls(campaign_id: UUID, day: int) -> QuerySet[Roll]:
    rolls = Roll.objects.filter(campaign_id=campaign_id, day=day, voided=False)
    return rolls.exclude(try_key="").order_by().only("try_key")


def tried_today(campaign: Campaign) -> Mapping[str, int]:
    """Counted from the rolls themselves, so that a void or a new day gives a try back."""
    return Counter(roll.try_key for roll in _limited_rolls(campaign.pk, campaign.day))


def scene_of(
    character: Character,
    *,
    tried: Mapping[str, int] | None = None,
    party: bool = False,
    roll_id: str = "new",
) -> Scene:
    campaign = character.campaign
    members = [character]
    if party:
        members += (
            Character.objects.party().filter(campaign_id=campaign.pk).exclude(pk=character.pk)
        )
    return Scene(
        book=campaign.book,
        sheet=character.sheet,
        settings=campaign.rule_settings,
        me=str(character.pk),
        party=tuple(Member(str(member.pk), member.name, member.sheet) for member in members),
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
    """What was typed for this use lately, newest first, one for each thing named."""
    rolls = rolls_for(character.campaign, viewer).filter(character=character, skill=ref, use=use)
    by_name: dict[str, dict[str, Any]] = {}
    for answers in rolls.values_list("answers", flat=True)[:50]:
        by_name.setdefault(fold(str(answers.get("name", ""))), answers)
    return list(by_name.values())[:8]
