"""Tags that every page of the app can use."""

from calendar import month_abbr
from datetime import datetime
from html import escape
from typing import Any
from uuid import UUID, uuid4

from django import template
from django.forms import BoundField
from django.http import HttpRequest
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Character
from characters.web import live
from characters.web.components import text
from characters.web.widgets import input_tag
from rules.addresses import address
from rules.engine import wording

MONTHS = tuple(month_abbr)

register = template.Library()
register.filter("signed", wording.signed)
register.filter(input_tag)
register.simple_tag(address)


@register.simple_tag
def new_token() -> str:
    return str(uuid4())


@register.simple_tag(takes_context=True)
def in_place(context: Context) -> SafeString:
    """The attributes of a form that posts to this page, and patches it without a reload."""
    url = text(context.get("page_url") or _address_of(context["request"]))
    return SafeString(f'method="post" action="{url}" hx-post="{url}" novalidate')


def _address_of(request: HttpRequest) -> str:
    """Worked out once, since a page may have a form in each row."""
    if "address" not in vars(request):
        vars(request)["address"] = request.get_full_path()
    return str(vars(request)["address"])


@register.simple_tag(takes_context=True)
def action(context: Context, do: str, **values: Any) -> SafeString:
    """The hidden fields of a form that shows only a button."""
    fields = {"csrfmiddlewaretoken": context["csrf_token"], "do": do, **values}
    return SafeString(
        "".join(
            f'<input type="hidden" name="{name}" value="{escape(str(value))}">'
            for name, value in fields.items()
        )
    )


@register.simple_tag(takes_context=True)
def is_poll(context: Context) -> bool:
    return "request" in context and live.is_poll(context["request"])


@register.filter
def hidden_initial(field: BoundField) -> str:
    """What Django adds to a whole field, for one whose choices are rendered singly."""
    return field.as_hidden(only_initial=True) if field.field.show_hidden_initial else ""


@register.filter
def when(moment: datetime) -> SafeString:
    """In UTC, which the browser rewrites as local time."""
    exact = moment.isoformat(timespec="seconds")
    shown = f"{moment.day} {MONTHS[moment.month]} {moment.hour:02}:{moment.minute:02} UTC"
    return SafeString(f'<time datetime="{exact}">{shown}</time>')


@register.simple_tag(takes_context=True)
def tab(context: Context, name: str, pk: UUID, label: str, count: int = 0) -> SafeString:
    current = context["request"].resolver_match.url_name == name
    mark = SafeString(' aria-current="page"' if current else "")
    badge = format_html(' <span class="count">{}</span>', count) if count else ""
    return format_html('<a href="{}"{}>{}{}</a>', address(name, pk), mark, label, badge)


@register.filter
def label(character: Character, labels: dict[UUID, str]) -> str:
    return labels.get(character.pk, character.name)
