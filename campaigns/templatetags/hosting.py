"""Tells a page who can open the links that it gives out."""

from django import template

from campaigns.hosting.addresses import reach

register = template.Library()
register.simple_tag(reach)
