"""Lets any page name a ruling that it links to, and mark where it comes from."""

from collections.abc import Sequence
from typing import Any

from django import template

from rules.engine.checks import Check
from rules.reference.rulings import Reading, cited, readings

register = template.Library()

TONES = {"core": "good", "ours": "mana", "setting": "gold", "printed": "plain"}


@register.simple_tag
def cited_rulings(keys: Sequence[str], check: Check | None, campaign: Any) -> dict[str, Reading]:
    """As they stood for a roll's check, or else as they stand in the campaign."""
    if check:
        return cited(keys, check)
    in_force = readings([campaign.book], campaign.rule_settings)
    return {key: in_force[key] for key in keys}


@register.filter
def source_tone(source: str) -> str:
    return TONES[source]
