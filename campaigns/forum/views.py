"""A day's recap, and the webhook's page."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import open_as_gm, open_campaign
from campaigns.addresses import reach
from campaigns.forum import forms
from campaigns.forum.address import webhook_at
from campaigns.forum.outbox import all_held_until
from campaigns.forum.wording import copies
from campaigns.models import Campaign, Delivery, Outbox
from characters.ledger.events import Kind
from characters.models import PUBLIC
from characters.rolls.feeds import rolls_for
from characters.rolls.visibility import see
from characters.web.actions import Actions
from characters.web.regions import REQUESTS, ROLLS, Region, render_live

# About 25,000 characters, so that a part can be one forum post.
ROLLS_IN_A_PART = 100
POSTS_LISTED = 20
WEBHOOK_FORMS = [
    forms.SetAddress,
    forms.RemoveAddress,
    forms.SetPosts,
    forms.SendTest,
    forms.Retry,
    forms.Discard,
]


def recap(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    form = forms.Day({"day": request.GET.get("day") or seat.campaign.day})
    context = {"seat": seat, "form": form}
    if not form.is_valid():
        return render(request, "campaigns/forum/recap.html", context, status=422)
    context |= _recap_of(request, seat.campaign, form.cleaned_data["day"])
    return render(request, "campaigns/forum/recap.html", context)


def _recap_of(request: HttpRequest, campaign: Campaign, day: int) -> dict[str, Any]:
    rolls = rolls_for(campaign, PUBLIC)
    parts = Paginator(rolls.filter(day=day).order_by("id"), ROLLS_IN_A_PART)
    part = parts.get_page(request.GET.get("part"))
    heading = f"{campaign.name}, day {day}"
    if part.has_other_pages():
        heading += f", part {part.number} of {parts.num_pages}"
    seen = [shown for roll in part if (shown := see(roll, PUBLIC))]
    days = rolls.values_list("day", flat=True)
    return {
        "day": day,
        "part": part,
        "copies": copies(reach(request).origin, seen, heading),
        "earlier": days.filter(day__lt=day).order_by("-day").first(),
        "later": days.filter(day__gt=day).order_by("day").first(),
    }


def webhook(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk).widened(forms.SiteSeat, site=reach(request).origin)
    actions = Actions(request, seat, WEBHOOK_FORMS)
    if response := actions.handle():
        return response
    campaign = seat.campaign
    saved = webhook_at(campaign.webhook_url)
    posts = list(campaign.deliveries.all()[:POSTS_LISTED])
    context = {
        "forms": actions,
        "webhook_id": saved and saved.id,
        "thread_id": saved and saved.thread,
        "outbox": Outbox.objects.filter(campaign=campaign).first(),
        "posts": _titled(campaign, posts),
        "all_held_until": all_held_until() if posts else None,
        "refused": any(post.refusal for post in posts),
        "unsent": campaign.deliveries.aggregate(count=Count("pk"), newest=Max("pk")),
    }
    regions = [
        Region("webhook", {Kind.WEBHOOK, Kind.POST, Kind.POST_EDIT, Kind.NUDGE, *ROLLS, *REQUESTS})
    ]
    return render_live(
        request, seat, "campaigns/forum/webhook.html", regions, context, status=actions.status
    )


def _titled(campaign: Campaign, posts: list[Delivery]) -> list[tuple[Delivery, str]]:
    """Each with the title of its roll or request, if it has one."""
    subjects = [post.subject for post in posts]
    # Asked for their usual order, SQLite walks all of the campaign's.
    rolls, requests = campaign.rolls.order_by(), campaign.requests.order_by()
    titles = {roll.uuid: str(roll) for roll in rolls.filter(uuid__in=subjects)}
    titles |= dict(requests.filter(pk__in=subjects).values_list("pk", "title"))
    return [(post, titles.get(post.subject, "")) for post in posts]
