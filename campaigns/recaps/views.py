"""The page on which a GM wraps up an evening."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import open_as_gm
from campaigns.addresses import reach
from campaigns.models import Campaign, Note
from campaigns.recaps import drafts
from campaigns.recaps.forms import WrapUp
from characters.web.actions import Actions


def wrap_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    if "again" in request.POST:
        # A redirect tells the browser to forget the edits that it was keeping.
        return redirect(request.get_full_path())
    actions = Actions(request, seat, [WrapUp])
    if response := actions.handle():
        waits = drafts.untold(seat.campaign, drafts.end_of(drafts.last_recap(seat.campaign)))
        more = " More has happened than it covers, and the next wrap-up starts there."
        messages.success(request, "Wrapped up." + more * waits.exists())
        return response
    form, last = actions["wrap_up"], drafts.last_recap(seat.campaign)
    context: dict[str, Any] = {"seat": seat, "form": form, "last": last}
    if not form.is_bound:
        context |= _drafted(request, seat.campaign, last)
        form.initial = context.get("initial", {})
    return render(request, "campaigns/recaps/wrap_up.html", context, status=actions.status)


def _drafted(request: HttpRequest, campaign: Campaign, last: Note | None) -> dict[str, Any]:
    after = start = drafts.end_of(last)
    if "latest" in request.GET:
        start = drafts.before_latest_evening(campaign, after)
    draft = drafts.draft(campaign, start, reach(request).origin)
    if draft is None:
        return {}
    rest = skipped = 0
    if draft.full:
        rest = drafts.counted(drafts.untold(campaign, campaign.events.get(uuid=draft.upto).pk))
    if start > after:
        skipped = drafts.counted(drafts.untold(campaign, after).filter(pk__lte=start))
    seen = f"{draft.upto} {last.pk}" if last else str(draft.upto)
    return {
        "initial": {"title": draft.title, "body": draft.body, "seen": seen},
        "skipped": skipped,
        "most": drafts.MOST_COUNTED,
        "rest": rest,
        "several_evenings": rest and drafts.before_latest_evening(campaign, start) != start,
    }
