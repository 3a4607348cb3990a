"""The sheet's skill list, which is most of the page and seldom changes."""

from django.core.cache import cache
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.models.campaign import OpenAsk
from characters.sheet import skill_rows
from characters.web import live
from characters.web.access import SheetSeat
from rules.engine.checks import Scene


def skills_stamp(seat: SheetSeat, scene: Scene, asks: list[OpenAsk]) -> str:
    """Stands for everything that the list is made from."""
    character = seat.character
    return live.stamp_of(
        character.pk,
        character.data,
        seat.campaign.rules_version,
        scene.settings,
        sorted(pair for pair in scene.tried.items() if pair[0].startswith(scene.me)),
        [ask.id for ask in asks],
        seat.can_play,
    )


def skill_list(
    request: HttpRequest, seat: SheetSeat, scene: Scene, asks: list[OpenAsk], stamp: str
) -> SafeString:
    key = f"skills:{seat.character.pk}:{stamp}"
    html = cache.get(key)
    if html is None:
        # Users' text is escaped, so only the template can hold this mark.
        marks = {"csrf_mark": SafeString("<csrf>")}
        context = {"seat": seat, "columns": skill_rows.columns(scene, asks), **marks}
        html = " ".join(render_to_string("characters/sheet/skills.html", context).split())
        cache.set(key, html, timeout=None)
    return SafeString(html.replace("<csrf>", get_token(request)))
