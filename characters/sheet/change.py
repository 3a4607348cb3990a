"""The drawer that changes a sheet's numbers and statuses. Any page may open it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from characters.sheet import forms
from characters.sheet.hits import TakeHit
from characters.web.access import Seat, open_sheet
from characters.web.actions import Actions
from characters.web.fragments import fragment, partials
from rules.engine.statuses import reminders

TEMPLATE = "characters/sheet/change.html"


def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk, or_monster=True)
    seat.require()
    kinds = [forms.Adjust, forms.AddStatus, forms.AddNumber, forms.Remove, forms.Guard]
    actions = Actions(request, seat, [*kinds, TakeHit])
    if response := actions.handle():
        return response
    character, sheet = seat.character, seat.character.sheet
    book = seat.campaign.book
    amounts = forms.amounts(book, sheet)
    context = {
        # A monster has no pages of its own for the frame to lead to.
        "seat": seat.widened(Seat) if character.monster else seat,
        "character": character,
        "forms": actions,
        "statuses_first": "statuses" in request.GET,
        "guards": character.system.guards(book, sheet),
        "statuses": {each.key: each.text for each in character.statuses if each.key},
        "reminders": reminders(book, sheet),
        "numbers": forms.named_numbers(book, sheet),
        "amounts": amounts,
    }
    adjust = actions[forms.Adjust.do]
    if request.GET.get("what") in amounts:
        adjust.initial["what"] = request.GET["what"]
    htmx = HtmxDetails(request)
    if not (htmx.current_url_abs_path or "").startswith(character.get_absolute_url()):
        return fragment(request, TEMPLATE, context, status=actions.status)
    # Each of the character's own pages has its vitals, but not each is live.
    parts = {"drawer-content": f"{TEMPLATE}#fragment", "vitals": "characters/web/vitals.html"}
    return partials(request, parts, context, status=actions.status)
