"""Takes a GM from the table to its rules in the admin."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.access import open_as_gm
from campaigns.house_rules.services import own_rulebook
from rules.addresses import address
from rules.engine.errors import Refused


def edit_rules(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Opens the rulebook, or with `?skill=` one skill's table. Only a POST makes the copy."""
    seat = open_as_gm(request, pk)
    campaign, key = seat.campaign, request.GET.get("skill")
    skill = get_object_or_404(campaign.rulebook.skills, key=key) if key else None
    if campaign.rulebook.shipped and request.method != "POST":
        return render(request, "campaigns/house_rules/start.html", {"seat": seat, "skill": skill})
    try:
        book = own_rulebook(seat.user, campaign)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(campaign)
    if skill is None:
        return redirect("admin:rules_rulebook_change", book.pk)
    page = address("admin:rules_skill_change", book.skills.get(key=skill.key).pk)
    return redirect(f"{page}?back=1#tasks-group")
