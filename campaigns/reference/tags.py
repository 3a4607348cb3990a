"""Lets any page name a ruling that it links to."""

from django import template

from rules.reference.rulings import Reading, readings

register = template.Library()


@register.filter
def reading(key: str) -> Reading:
    return readings()[key]
