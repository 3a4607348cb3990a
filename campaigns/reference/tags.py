"""Lets any page name a ruling that it links to, and mark where it comes from."""

from django import template

from rules.reference.rulings import Reading, readings

register = template.Library()

TONES = {"core": "good", "ours": "mana", "setting": "gold", "printed": "plain"}


@register.filter
def reading(key: str) -> Reading:
    return readings()[key]


@register.filter
def source_tone(source: str) -> str:
    return TONES[source]
