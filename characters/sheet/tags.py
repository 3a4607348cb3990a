"""The sheet's lists of skills. A sheet has up to a hundred rows, so their markup is built here."""

from django import template
from django.utils.safestring import SafeString

from characters.sheet.skill_rows import SkillRow
from characters.web.components import text

register = template.Library()


@register.simple_tag
def skill_list(rows: list[SkillRow], kind: str, check_url: str, *, playing: bool) -> SafeString:
    """Its buttons share the form around it."""
    items = "\n".join(_item(row, text(check_url), playing=playing) for row in rows)
    return SafeString(f'<ul class="skills {text(kind)}">{items}</ul>')


def _item(row: SkillRow, check_url: str, *, playing: bool) -> str:
    slug, long = row.slug, ' class="long"' * row.long
    small_print = row.small_print and f" <small>{text(row.small_print)}</small>"
    rating = f'<b class="rating n">{text(row.odds or row.rating)}</b>'
    return (
        f'<li id="row-{slug}" data-name="{text(row.words)}"{long}>'
        f'<a id="open-{slug}" href="{check_url}?{text(row.query)}" data-drawer>'
        f"{text(row.name)}{small_print}</a> {_tap(row) if playing and row.odds else rating}</li>"
    )


def _tap(row: SkillRow) -> str:
    start = f'<button id="tap-{row.slug}" name="quick" value="{text(row.ref)}"'
    name, odds = text(row.name), text(row.odds)
    if not row.ask:
        return f'{start} class="btn slim rating n" aria-label="Roll {name}, {odds}">{odds}</button>'
    return (
        f'<input type="hidden" name="ask-{row.slug}" value="{text(row.ask)}">'
        f'{start} class="btn slim primary" aria-label="Roll {name}">Roll</button>'
    )
