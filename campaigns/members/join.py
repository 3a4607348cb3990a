"""The page that an invite link opens."""

from django.contrib import messages
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.accounts import throttling
from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.signup import sign_up
from campaigns.members.services import join as join_campaign
from campaigns.models import Campaign
from characters.web.access import user_of
from characters.web.submissions import once
from rules.engine.errors import Refused


@login_not_required
@sensitive_post_parameters()
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    open_ones = Campaign.objects.present().filter(archived=False).select_related("rulebook")
    campaign = open_ones.filter(invite_code=code).first()
    if campaign is None:
        if not throttling.may_miss_invite(request):
            return throttling.too_many(request, "wrong invite links")
        return render(request, "campaigns/members/dead_invite.html", status=404)
    signed_in = request.user.is_authenticated
    if signed_in and user_of(request).pk in campaign.roles:
        return redirect(campaign)
    form = None if signed_in else SignUpForm(request.POST or None)
    if request.method != "POST":
        return render(request, "campaigns/members/join.html", {"campaign": campaign, "form": form})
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
        request, "campaigns/members/join.html", context, status=422
    )
