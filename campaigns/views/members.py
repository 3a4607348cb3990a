"""The members' page with its invite link, and the page that the link opens."""

from typing import Any
from uuid import UUID

import segno
from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.access import open_campaign
from campaigns.accounts import throttling
from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.signup import sign_up
from campaigns.forms import members as forms
from campaigns.hosting.addresses import reach, serve_command
from campaigns.models import Campaign
from campaigns.services.members import join as join_campaign
from characters.access import user_of
from characters.forms.actions import Actions
from characters.web.submissions import once
from rules.engine.errors import Refused


def members(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [forms.Invite, forms.Member, forms.Assign, forms.Leave])
    if response := actions.handle():
        return response
    context: dict[str, Any] = {
        "seat": seat,
        "forms": actions,
        "places": seat.table.memberships.select_related("user").order_by("-is_gm", "pk"),
    }
    if seat.is_gm and seat.table.invite_code and not seat.table.archived:
        context |= _invitation(request, seat.table.invite_code)
    return render(request, "campaigns/members.html", context, status=actions.status)


def _invitation(request: HttpRequest, code: str) -> dict[str, Any]:
    where = reach(request)
    link = where.origin + reverse("join", args=[code])
    # Dark on light in either theme, as cameras expect.
    qr = None if where.only_here else segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    return {"reach": where, "link": link, "qr": qr, "command": f"{serve_command()} --host 0.0.0.0"}


@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, code: str) -> HttpResponse:
    open_ones = Campaign.objects.present().filter(archived=False).select_related("rulebook")
    campaign = open_ones.filter(invite_code=code).first()
    if campaign is None:
        if not throttling.may_miss_invite(request):
            return throttling.too_many(request, "wrong invite links")
        return render(request, "campaigns/dead_invite.html", status=404)
    signed_in = request.user.is_authenticated
    if signed_in and campaign.place_of(user_of(request)):
        return redirect(campaign)
    form = None if signed_in else SignUpForm(request.POST or None)
    if request.method != "POST":
        return render(request, "campaigns/join.html", {"campaign": campaign, "form": form})
    try:
        if form:
            return _join_as_newcomer(request, campaign, code, form)
        return once(request, lambda: _join(user_of(request), campaign, code))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


def _join(user: AbstractBaseUser, campaign: Campaign, code: str) -> HttpResponse:
    join_campaign(user, campaign, code)
    return redirect("new_character", campaign.pk)


def _join_as_newcomer(
    request: HttpRequest, campaign: Campaign, code: str, form: SignUpForm
) -> HttpResponse:
    if form.is_valid() and not throttling.may_make_account(request, code):
        return throttling.too_many(request, "new accounts")
    context = {"campaign": campaign, "form": form}
    return sign_up(request, form, lambda user: _join(user, campaign, code)) or render(
        request, "campaigns/join.html", context, status=422
    )
