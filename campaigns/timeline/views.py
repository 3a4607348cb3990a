"""The timeline's earlier pages, its filter, and the drawers of a post and of a reply."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from campaigns.access import open_campaign
from campaigns.timeline import forms
from campaigns.timeline.filters import TimelineFilter
from campaigns.timeline.owed import debts, owing
from campaigns.timeline.pages import TEMPLATE, Timeline
from campaigns.timeline.reading import mark_read
from campaigns.timeline.visibility import posts_for, see_post
from characters.pictures.storage import serve
from characters.rolls.access import find_roll, seat_at_roll
from characters.rolls.visibility import see
from characters.web.actions import Actions
from characters.web.fragments import as_uuid, fragment

REPLIES_SHOWN = 20


@require_safe
def earlier(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    if not HtmxDetails(request):
        return redirect(f"{seat.campaign.get_absolute_url()}?{request.GET.urlencode()}#timeline")
    context = {"seat": seat, "campaign": seat.campaign, **Timeline(request, seat).page()}
    # Its buttons post to the page that it becomes part of.
    context["page_url"] = HtmxDetails(request).current_url_abs_path or ""
    return render(request, f"{TEMPLATE}#stretch", context)


def search(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    form = TimelineFilter(initial={"show": "", **request.GET.dict()})
    form.list_choices(seat)
    return fragment(request, "campaigns/timeline/search.html", {"seat": seat, "form": form})


@require_POST
def read(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    if event := request.POST.get("event"):
        mark_read(seat.user, seat.campaign, as_uuid(event))
    return redirect(f"{seat.campaign.get_absolute_url()}#timeline")


def post(request: HttpRequest, pk: UUID, post_pk: UUID) -> HttpResponse:
    found = open_campaign(request, pk)
    written = get_object_or_404(posts_for(found.campaign, found.viewer), pk=post_pk)
    seat = found.widened(forms.PostSeat, post=written)
    actions = Actions(request, seat, [forms.EditPost, forms.DeletePost, forms.RestorePost])
    if response := actions.handle():
        return response
    context = {"seat": seat, "post": see_post(written, seat.viewer), "forms": actions}
    return fragment(request, "campaigns/timeline/change.html", context, status=actions.status)


@require_safe
def picture(request: HttpRequest, pk: UUID, post_pk: UUID, picture_pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    posts = posts_for(seat.campaign, seat.viewer).filter(deleted_by=None)
    return serve(get_object_or_404(posts, pk=post_pk).picture_id, picture_pk)


def reply(request: HttpRequest, uuid: UUID) -> HttpResponse:
    roll = find_roll(uuid)
    found = seat_at_roll(request, roll) if roll else None
    if roll is None or found is None:
        raise Http404
    seat = found.widened(forms.ReplySeat, roll=roll)
    actions = Actions(request, seat, [forms.Reply])
    if response := actions.handle():
        return response
    replies = posts_for(seat.campaign, seat.viewer).filter(roll=roll).order_by("-event_id")
    context = {
        "seat": seat,
        "roll": see(roll, seat.viewer),
        "replies": [see_post(each, seat.viewer) for each in replies[:REPLIES_SHOWN]][::-1],
        "debts": debts(owing([roll.campaign_id]).filter(pk=roll.pk)) if seat.is_gm else [],
        "form": actions[forms.Reply.do],
    }
    return fragment(request, "campaigns/timeline/reply.html", context, status=actions.status)
