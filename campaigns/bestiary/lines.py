"""Monsters as a GM types them into a fight or a scene."""

from typing import Any

from django.core.exceptions import ValidationError

from campaigns.models import Campaign
from characters.web.fields import Paragraphs
from rules.engine.errors import Refused
from rules.engine.monsters.group import Group
from rules.engine.monsters.lines import EXAMPLE, LONGEST_TEXT, read_groups


def groups_from(campaign: Campaign, text: str) -> tuple[Group, ...]:
    """Raises `Refused`, with what to type instead."""
    return read_groups(campaign.book, text, campaign.bestiary.monsters()) if text.strip() else ()


class MonsterLines(Paragraphs):
    """Cleans to `Group`s. It needs the campaign, so a form adds it in `prepare`."""

    def __init__(self, campaign: Campaign, rows: int = 2, **options: Any) -> None:
        options.setdefault("label", "Monsters")
        super().__init__(LONGEST_TEXT, rows, **options)
        self.campaign = campaign
        self.widget.attrs["placeholder"] = EXAMPLE

    def clean(self, value: Any) -> tuple[Group, ...]:
        try:
            return groups_from(self.campaign, super().clean(value))
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
