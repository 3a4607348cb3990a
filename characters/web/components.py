"""The parts that screens are built from. docs/components.md shows how to use each.

The small ones build their markup here, since a page may hold hundreds of them.
"""

import re
from functools import cache, lru_cache
from hashlib import sha256
from html import escape
from itertools import groupby
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from lucide.templatetags.lucide import lucide

from characters.web.initials import initials
from characters.web.widgets import start_tag
from rules.engine.odds import Outcome, Target
from rules.engine.systems import SYSTEMS

register = template.Library()

HUES = ("teal", "rust", "violet", "moss", "wine", "azure")
COVERS = (
    "airship azure",
    "airship wine",
    "peaks moss",
    "fair violet",
    "fair rust",
    "cave violet",
    "peaks teal",
)
"""A scene of scene.html, and its hue."""
BOOK_COVERS = ("cave violet", "peaks teal", "fair rust", "airship azure")
"""Given to the systems in turn, since picking by name would give some the same."""
OUTCOME_TONES: dict[str, str] = {
    Outcome.CRITICAL: "gold",
    Outcome.SUCCESS: "good",
    Outcome.FAILURE: "bad",
    Outcome.BOTCH: "bad",
}
SMALL_DIE = SafeString('<path d="M50 3 96 38v25L50 97 4 63V38z"/>')
BIG_DIE = SafeString(
    '<path d="M50 2 97 40v22L50 98 3 62V40z"/>'
    '<path d="M50 2 80 63 50 79 20 63zM3 62l17 1M97 62l-17 1M50 79v19" '
    'fill="#fff" fill-opacity=".1" stroke-opacity=".6"/>'
)


def text(value: object) -> str:
    """For an f-string of markup. It escapes as `format_html` does, in a third of the time."""
    return value if isinstance(value, SafeString) else escape(str(value))


def _partial(name: str, /, **context: object) -> SafeString:
    return render_to_string(f"characters/web/components.html#{name}", context)


def _start(element: str, classes: str, given: dict[str, Any]) -> str:
    """With a tag's spare keywords as attributes: `aria_label` becomes `aria-label`."""
    named = {name.replace("_", "-"): value for name, value in given.items()}
    return start_tag(element, named | {"class": f"{classes} {named.get('class', '')}".strip()})


@lru_cache(maxsize=4096)
def _pick(options: tuple[str, ...], name: str) -> str:
    """By name, so that a character keeps its colour when it is moved or imported."""
    return options[sha256(name.encode()).digest()[0] % len(options)]


@cache
def _icon(name: str) -> SafeString:
    """Its size and stroke are in the stylesheet, so that a long list does not repeat them."""
    shapes = "".join(re.findall(r"<(?!/?svg)[^>]+>", lucide(name)))
    return SafeString(f'<svg class="i" viewBox="0 0 24 24" aria-hidden="true">{shapes}</svg>')


@register.simple_tag
def icon(name: str) -> SafeString:
    return _icon(name)


def _portrait_url(seat: Any, who: Any) -> str:
    """Only for those who may open its sheet. An old roll can name an NPC, or one who has left."""
    url: str = getattr(who, "portrait_url", "")
    if url and seat:
        shown = who.campaign_id == seat.campaign.pk and (seat.is_gm or not who.npc)
        return url if shown else ""
    return "" if getattr(who, "npc", False) else url


@register.simple_tag(takes_context=True)
def crest(
    context: template.Context, who: Any, size: str = "", *, npc: bool = False, hue: str = ""
) -> SafeString:
    """`who` is a character, or just a name."""
    name = getattr(who, "name", who)
    shape = "foe" if npc or getattr(who, "npc", False) else ""
    classes = text(" ".join(filter(None, ["crest", hue or _pick(HUES, name), shape, size])))
    if url := _portrait_url(context.get("seat"), who):
        return SafeString(f'<span class="{classes}"><img src="{text(url)}" alt=""></span>')
    letters = text(initials(name))
    return SafeString(
        f'<span class="{classes}" data-initials="{letters}" aria-hidden="true"></span>'
    )


@register.simple_tag
def tag(words: str, tone: str = "plain", *, icon: str = "", count: object = "") -> SafeString:
    before, after = icon and _icon(icon), f" <b>{text(count)}</b>" if count != "" else ""
    return SafeString(f'<span class="tag {text(tone)}">{before}{text(words)}{after}</span>')


@register.simple_tag
def gauge(label: str, value: int, most: int, tone: str = "good", **given: Any) -> SafeString:
    """A link if it is given an `href`. Gold counts up to a goal, and so is never low."""
    low = most > 0 and value * 4 <= most and tone != "gold"
    classes = f"gauge {'bad' if low else tone}{' long' if most > 999 else ''}"
    warning = " low" if low and value else ""
    element = "a" if "href" in given else "span"
    reading = f"<b>{value:d}</b> <small>/{most:d}</small>" if most else "<b>–</b>"
    return SafeString(
        f'{_start(element, classes, given)}<span class="label">{text(label)}{warning}'
        f'</span> <span class="reading">{reading}</span>'
        f'<progress value="{value:d}" max="{most or 1:d}" aria-hidden="true"></progress>'
        f"</{element}>"
    )


@register.simple_tag
def die(face: object, outcome: str = "", *, big: bool = False) -> SafeString:
    classes = OUTCOME_TONES.get(outcome, "plain") + " big" * big + " long" * (len(str(face)) > 2)
    return SafeString(
        f'<span class="die {classes}"><svg viewBox="0 0 100 100" aria-hidden="true">'
        f"{BIG_DIE if big else SMALL_DIE}</svg>{text(face)}</span>"
    )


@lru_cache(maxsize=1024)
def _runs(target: Target) -> SafeString:
    """A rectangle for each run of faces with one outcome. Failures are the bare track."""
    runs = [(outcome, list(faces)) for outcome, faces in groupby(target.faces, target.outcome)]
    return format_html_join(
        "",
        '<rect class="{}" x="{}" width="{}" height="1"/>',
        [(kind, faces[0] - 1, len(faces)) for kind, faces in runs if kind != Outcome.FAILURE],
    )


@register.simple_tag
def odds_bar(target: Target) -> SafeString:
    return format_html(
        '<svg class="odds" viewBox="0 0 {} 1" preserveAspectRatio="none" aria-hidden="true">'
        "{}</svg>",
        target.sides,
        _runs(target),
    )


@register.simple_tag
def sparks() -> SafeString:
    return _partial("sparks")


@register.simple_block_tag
def window(content: str, title: str = "", *, count: int = 0, **given: Any) -> SafeString:
    badge = format_html(' <span class="count">{}</span>', count) if count else ""
    header = format_html("<header><h2>{}</h2>{}</header>", title, badge) if title else ""
    return SafeString(f"{_start('section', 'window', given)}{header}{text(content)}</section>")


@register.simple_block_tag
def cover(content: str, campaign: Any) -> SafeString:
    return _cover(content, _pick(COVERS, campaign.name), getattr(campaign, "cover_url", ""))


@register.simple_block_tag
def book_cover(content: str, book: Any) -> SafeString:
    return _cover(content, BOOK_COVERS[list(SYSTEMS).index(book.system) % len(BOOK_COVERS)])


def _cover(content: str, default: str, url: str = "") -> SafeString:
    scene, hue = default.split()
    return _partial("cover", content=content, url=url, scene=scene, hue=hue)


@register.simple_block_tag
def splash(content: str, *title: str, scene: str = "airship", hue: str = "azure") -> SafeString:
    """The parts of the title are joined with spaces."""
    heading = " ".join(map(str, title))
    return _partial("splash", content=content, title=heading, scene=scene, hue=hue)


@register.simple_block_tag
def drawer(content: str, title: str, subtitle: str = "") -> SafeString:
    return _partial("drawer", content=content, title=title, subtitle=subtitle)
