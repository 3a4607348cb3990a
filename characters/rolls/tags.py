"""Lets any page show a roll."""

from django import template

from characters.models import Secrecy
from characters.rolls.cards import roll_card
from characters.web.components import OUTCOME_TONES

register = template.Library()
register.simple_tag(roll_card, takes_context=True)


@register.filter
def explained(secrecy: str) -> str:
    """What a value of `Secrecy` means. Empty for any other value."""
    return Secrecy(secrecy).explanation if secrecy in Secrecy.values else ""


@register.filter
def tone(outcome: str | None) -> str:
    return OUTCOME_TONES.get(outcome, "plain") if outcome else "secret"
