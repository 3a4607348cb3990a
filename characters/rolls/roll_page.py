"""A roll's own page."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from characters.models import PUBLIC, Roll, Secrecy
from characters.rolls import amendment_forms as forms
from characters.rolls.access import find_roll, seat_at_roll
from characters.rolls.applying import Apply
from characters.rolls.results import Result
from characters.rolls.strikes import following
from characters.rolls.visibility import see
from characters.web.actions import Action, Actions
from characters.web.regions import REQUESTS, ROLLS, Region, render_live


@login_not_required
def roll(request: HttpRequest, uuid: UUID) -> HttpResponse:
    found = find_roll(uuid)
    seat = seat_at_roll(request, found) if found else None
    if found is None or seat is None:
        return _for_an_outsider(request, found)
    kinds: list[type[Action]] = [
        forms.Void,
        forms.Rejudge,
        forms.Believe,
        *forms.FROM_A_FEED,
        Apply,
    ]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    seen = see(found, seat.viewer)
    character = found.character
    if character and (
        character.campaign_id != found.campaign_id or character.deleted_at or character.monster
    ):
        character = None
    later = [shown for each in following(found) if (shown := see(each, seat.viewer))]
    context = {
        "roll": seen,
        "second": min(later, key=lambda each: each.voided, default=None),
        "results": [Result(each) for each in (seen, *later) if each],
        "forms": actions,
        "blind": found.secrecy == Secrecy.BLIND,
        "character": character if character and (seat.is_gm or not character.npc) else None,
        "own": character and not character.npc and character.owner_id == seat.user.pk,
    }
    regions = [Region("roll_page", ROLLS | REQUESTS)]
    return render_live(
        request, seat, "characters/rolls/roll_page.html", regions, context, status=actions.status
    )


def _for_an_outsider(request: HttpRequest, found: Roll | None) -> HttpResponse:
    """A roll that may not be seen gets the same answer as one that does not exist."""
    public = found and found.campaign.public_rolls and request.method in ("GET", "HEAD")
    seen = see(found, PUBLIC) if found and public else None
    if seen:
        return render(
            request, "characters/rolls/roll_page.html", {"roll": seen, "results": [Result(seen)]}
        )
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.path)
