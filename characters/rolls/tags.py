"""Lets any page show a roll."""

from django import template

from characters.rolls.cards import roll_card

register = template.Library()
register.simple_tag(roll_card, takes_context=True)
