"""Names a character so that it can be told from its namesakes."""

from uuid import UUID

from django import template

from characters.models import Character

register = template.Library()


@register.filter
def label(character: Character, labels: dict[UUID, str]) -> str:
    return labels.get(character.pk, character.name)
