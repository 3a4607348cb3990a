"""What the frame around every page needs: the places it leads to, and the chosen theme."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import template
from django.db.models import QuerySet
from django.template.context import Context
from django.utils.safestring import SafeString

from characters.models import Character
from characters.web.access import Seat, SheetSeat
from characters.web.components import icon
from rules.addresses import address
from rules.queries import first, rows

register = template.Library()

THEME_COOKIE = "crystal_theme"
THEMES = {"night": "dark", "parchment": "light"}
"""Each theme's `color-scheme`."""
IN_THE_BAR = 4
"""How many places a phone's bar holds, beside More."""


@dataclass(frozen=True)
class Place:
    label: str
    icon: str
    url: str
    exact: bool = False
    """Whether the pages under its address belong to other places."""

    def holds(self, path: str) -> bool:
        return path == self.url if self.exact else path.startswith(self.url)


HOME = Place("Home", "house", "/", exact=True)


def _place(label: str, symbol: str, name: str, *args: object, exact: bool = False) -> Place:
    return Place(label, symbol, address(name, *args), exact)


def character_of(seat: Seat) -> Character | None:
    """The character whose page this is, or else the member's own."""
    if isinstance(seat, SheetSeat):
        return seat.character
    return first(_own(seat.campaign.pk, seat.user.pk))


@rows(without=["data"])
def _own(campaign: UUID, user: int) -> QuerySet[Character]:
    own = Character.objects.present().filter(campaign=campaign, owner=user, npc=False)
    return own.order_by("benched", "created_at")[:1]


def _campaign_places(seat: Seat) -> list[Place]:
    """The most used come first."""
    pk, character = seat.campaign.pk, character_of(seat)
    places = [_place("Table", "messages-square", "campaign", pk, exact=True)]
    if character:
        places.insert(0, _place("Sheet", "user-round", "sheet", character.pk))
        places.append(_place("Items", "backpack", "items", character.pk))
    elif seat.can_play and not seat.is_gm:
        places.insert(0, _place("Create", "user-round-plus", "new_character", pk))
    places.append(_place("Dice", "dices", "dice", pk))
    places.append(_place("Notes", "notebook-pen", "notes", pk))
    places.append(_place("Rules", "book-open", "campaign_rules", pk))
    if seat.is_gm:
        places.append(_place("Prep", "map", "prep", pk))
        places.append(_place("Bestiary", "skull", "bestiary", pk))
        places.append(_place("Levels", "sparkles", "levels", pk))
    if not seat.campaign.solo:
        places.append(_place("People", "users", "members", pk))
    if seat.is_gm:
        places.append(_place("Settings", "settings", "campaign_settings", pk))
    return places


@register.simple_tag
def character_pages(seat: SheetSeat) -> list[Place]:
    """Those beside the sheet: tabs in a wide masthead, and under More on a phone."""
    pk, build = seat.character.pk, "Build" if seat.character.draft else "Advance"
    return [
        *([_place(build, "sparkles", "build", pk)] if seat.can_play else []),
        _place("History", "history", "history", pk),
        _place("Manage", "user-round-cog", "manage", pk),
    ]


@register.simple_tag(takes_context=True)
def navigation(context: Context, seat: Seat | None) -> dict[str, Any]:
    # Pages about a failure are rendered without a request.
    request = context.get("request")
    if seat:
        places, home = _campaign_places(seat), [HOME]
    else:
        signed_out = request is not None and not request.user.is_authenticated
        places, home = [_place("Rules", "book-open", "rules")], []
        if not signed_out:
            places.insert(0, HOME)
    path = context.get("belongs_under") or (request.path if request else "")
    here = [place for place in places if place.holds(path)]
    return {
        "home": home,
        "bar": places[:IN_THE_BAR],
        "more": places[IN_THE_BAR:],
        "current": max(here, key=lambda place: len(place.url), default=None),
    }


@register.simple_tag
def links(places: list[Place], current: str, classes: str = "") -> SafeString:
    """`current` is the address of the one to mark."""
    start, mark = f'<a class="{classes}"' if classes else "<a", ' aria-current="page"'
    return SafeString(
        "".join(
            f'{start} href="{each.url}"{mark * (each.url == current)}>'
            f"{icon(each.icon)}{each.label}</a>"
            for each in places
        )
    )


@register.simple_tag(takes_context=True)
def color_scheme(context: Context) -> str:
    request = context.get("request")
    cookies = request.COOKIES if request else context.get("cookies") or {}
    return THEMES.get(cookies.get(THEME_COOKIE, ""), "dark light")


@register.filter
def race_and_job(character: Character) -> str:
    book, sheet = character.campaign.book, character.sheet
    rows = (book.races.get(sheet.race), book.jobs.get(sheet.job))
    return " ".join(row.name for row in rows if row)
