"""Gives the frame of every page what waits for its reader."""

from django import template
from django.template.context import Context

from campaigns.calls.call import Call
from campaigns.calls.waiting import calls_for

register = template.Library()


@register.simple_tag(takes_context=True)
def waiting_calls(context: Context) -> list[Call]:
    """Those that the view has loaded as `my_calls`, if it has."""
    # Pages about a failure are rendered without a request, and must not need the database.
    request = context.get("request")
    if request is None or not request.user.is_authenticated:
        return []
    return context["my_calls"] if "my_calls" in context else calls_for(request)


@register.filter
def tab_prefix(calls: list[Call]) -> str:
    return f"({len(calls)}) {calls[0].brief} · " if calls else ""
