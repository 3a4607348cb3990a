"""The pages that start a campaign or a character."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import open_campaign
from campaigns.home.forms import NewCampaign, NewCharacter
from campaigns.settings import services as campaigns
from characters.web.access import user_of
from characters.web.actions import Actions
from characters.web.submissions import once


def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaign(request.POST or None)
    if not form.is_valid():
        return _page(request, form, solo=False)
    arguments = form.arguments() | {"typed_dice": form.cleaned_data["typed_dice"]}
    create = partial(campaigns.create_campaign, user_of(request), **arguments)
    return once(request, lambda: redirect("members", create().pk))


def new_solo(request: HttpRequest) -> HttpResponse:
    form = NewCampaign(request.POST or None)
    del form.fields["asked_rolls_grow"], form.fields["growth_needs_approval"]
    if not form.is_valid():
        return _page(request, form, solo=True)
    create = partial(campaigns.create_solo, user_of(request), **form.arguments())
    return once(request, lambda: redirect("build", create().pk))


def _page(request: HttpRequest, form: NewCampaign, *, solo: bool) -> HttpResponse:
    status = 422 if form.is_bound else 200
    return render(request, "campaigns/home/new.html", {"form": form, "solo": solo}, status=status)


def new_character(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    actions = Actions(request, seat, [NewCharacter])
    if response := actions.handle():
        return response
    context = {"seat": seat, "forms": actions}
    return render(request, "campaigns/home/new_character.html", context, status=actions.status)
