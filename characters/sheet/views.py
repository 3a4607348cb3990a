"""The sheet, and the panel that changes its numbers."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.models.campaign import OpenAsk
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.rolls.feeds import live_feed
from characters.rolls.panel import check_url, use_links
from characters.rolls.scenes import has_daily_limit, scene_of, tried_today
from characters.rolls.services import as_asked
from characters.sheet import forms
from characters.sheet.skill_list import skill_list, skills_stamp
from characters.web import live
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment
from characters.web.ids import slug
from rules.engine.advancing import pools
from rules.engine.checks import Attempt, Scene
from rules.engine.errors import Refused
from rules.engine.names import alphabetical
from rules.engine.resolve import prepare, target_of
from rules.engine.rulebook import Use, UseKind
from rules.engine.wording import percent

_latest_rolls = live_feed(5, lambda rolls, character_id: rolls.filter(character_id=character_id))


def sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    actions = Actions(request, seat, [forms.Notes, forms.AllowProblems, *FROM_A_FEED])
    if response := actions.handle():
        return response
    character, campaign, system = seat.character, seat.campaign, seat.character.system
    book, state = campaign.book, character.sheet
    tried = tried_today(campaign) if has_daily_limit(book.skills.values()) else {}
    scene = scene_of(character, tried=tried)
    asks = campaign.open_asks(character) if seat.can_play else []
    stamp = skills_stamp(seat, scene, asks)
    problems, rolls_due = character.problems, seat.can_play and system.rolls_due(state)
    context = {
        "seat": seat,
        "character": character,
        "sheet": state,
        "forms": actions,
        "stamp": stamp,
        "posted_notes": actions[forms.Notes.do] if forms.Notes.do in actions.made else None,
        "notes_seen": live.stamp_of(state.notes),
        "skills": "" if live.has(request, stamp) else skill_list(request, seat, scene, asks, stamp),
        "calls": [_asked(seat, scene, ask) for ask in asks],
        "attributes": [(name, state.attributes[name]) for name in system.attributes],
        "facts": system.facts(book, state),
        "numbers": sorted(state.numbers.items(), key=lambda pair: alphabetical(pair[0])),
        "problems": problems,
        "problems_seen": live.stamp_of(problems),
        "unspent": [p for p in pools(book, state, draft=True) if p.left > 0]
        if character.draft
        else [],
        "rolls_due": rolls_due,
        "level_rolls": use_links(character, scene, _is_level_roll) if rolls_due else [],
        "feed": _latest_rolls(campaign, seat.viewer, character.pk),
    }
    return render(request, "characters/sheet/sheet.html", context, status=actions.status)


def _is_level_roll(use: Use) -> bool:
    return use.kind is UseKind.LEVEL_ROLL


def _asked(seat: SheetSeat, scene: Scene, ask: OpenAsk) -> dict[str, Any]:
    """A request as its player may see it."""
    shown: dict[str, Any] = {
        "id": ask.id,
        "name": ask.name,
        "reason": ask.reason,
        "slug": slug(ask.skill),
        "url": check_url(seat.character, ask.skill),
    }
    try:
        check = prepare(scene, as_asked(Attempt(skill=ask.skill), ask))
    except Refused as refusal:
        return shown | {"barred": str(refusal)}
    if ask.hidden and not seat.is_gm:
        return shown | {"difficulty": "Hidden difficulty"}
    difficulty = check.difficulty.name if check.difficulty else ""
    return shown | {"difficulty": difficulty, "odds": percent(target_of(check).chance)}


def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    kinds = [forms.Adjust, forms.AddStatus, forms.AddNumber, forms.Remove, forms.Guard]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    character = seat.character
    context = {
        "seat": seat,
        "character": character,
        "forms": actions,
        "guards": character.system.guards(seat.campaign.book, character.sheet),
        "removable": [
            (part, name)
            for part in ("statuses", "numbers")
            for name in sorted(getattr(character.sheet, part), key=alphabetical)
        ],
    }
    return fragment(request, "characters/sheet/change.html", context, status=actions.status)
