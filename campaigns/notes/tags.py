"""What the templates of notes need."""

from django import template

from campaigns.notes.rendering import passages
from campaigns.notes.services import may_change

register = template.Library()
register.filter(passages)
register.filter(may_change)
