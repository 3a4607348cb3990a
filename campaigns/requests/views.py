"""The GM's pages that call for rolls: the party's odds, contests and groupwork."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from campaigns.access import CampaignSeat, characters_at, open_as_gm
from campaigns.requests import odds as party_odds
from campaigns.requests.check_form import AskFor
from campaigns.requests.contest_form import Contest
from campaigns.requests.forms import CARRIED, RequestForm, SkillSeat
from campaigns.requests.groupwork_form import Groupwork
from campaigns.requests.panel import odds_panel, recent_skills
from characters.models import Character
from characters.web.actions import Actions
from characters.web.fragments import fragment, go_to
from rules.addresses import address
from rules.engine.names import LONGEST_NAME, key_of, specialisation_of


def _in_play(seat: CampaignSeat) -> list[Character]:
    return [character for character in characters_at(seat) if not character.benched]


def _open(request: HttpRequest, pk: UUID) -> SkillSeat:
    seat = open_as_gm(request, pk)
    ref, characters = request.GET.get("skill", ""), _in_play(seat)
    skill = seat.campaign.book.skills.get(key_of(ref))
    plain = skill and not (skill.retired or skill.checkless or specialisation_of(ref) or ":" in ref)
    if not plain and ref not in party_odds.skills_in_play(seat.campaign, characters):
        raise Http404
    return seat.widened(
        SkillSeat, ref=ref, characters=characters, in_place=bool(HtmxDetails(request))
    )


def find(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    text = request.GET.get("q", "")[:LONGEST_NAME]
    refs = party_odds.skills_in_play(seat.campaign, _in_play(seat))
    # In the panel an empty box lists nothing, unless all are asked for.
    in_panel = "brief" in request.GET
    quiet = in_panel and not text.strip() and "all" not in request.GET
    matches = [] if quiet else party_odds.search(seat.campaign, refs, text)
    if matches and "best" in request.GET:
        chosen = {name: request.GET[name] for name in (*CARRIED, "usual") if name in request.GET}
        return redirect(f"{address('odds', pk)}?{matches[0].query}&{urlencode(chosen)}")
    context = {"seat": seat, "q": text.strip(), "matches": matches, "in_panel": in_panel}
    return retarget(fragment(request, "campaigns/requests/find.html", context), "#matches")


def odds(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open(request, pk)
    if (instead := request.POST.get("instead")) in ("contest", "groupwork"):
        chosen: dict[str, Any] = {name: request.POST.get(name, "") for name in CARRIED}
        if instead == "contest":
            chosen["who"] = request.POST.getlist("who")
        return go_to(request, reverse(instead, args=[pk], query={"skill": seat.ref, **chosen}))
    actions = Actions(request, seat, [AskFor])
    if response := actions.handle():
        return response
    form = _carried_into(actions, AskFor.do)
    assert isinstance(form, AskFor)
    recent = recent_skills(seat.campaign, seat.characters)
    context = {"seat": seat, "panel": odds_panel(form, recent, request.GET.get("task"))}
    if HtmxDetails(request).target == "matrix":
        # A refresh that nobody asked for, which must leave the toasts alone.
        return render(request, "campaigns/requests/panel.html#matrix", context)
    return fragment(request, "campaigns/requests/odds.html", context, status=actions.status)


def _carried_into(actions: Actions, do: str) -> RequestForm:
    form = actions[do]
    assert isinstance(form, RequestForm)
    form.start_from(actions.request.GET)
    return form


def contest(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open(request, pk)
    if "preview" in request.POST:
        form: RequestForm = Contest(seat, request.POST)
        status = 200
    else:
        actions = Actions(request, seat, [Contest])
        if response := actions.handle():
            return response
        form, status = _carried_into(actions, Contest.do), actions.status
        if who := request.GET.getlist("who"):
            form.initial["actor"] = who
    return render(
        request, "campaigns/requests/contest.html", {"seat": seat, "form": form}, status=status
    )


def groupwork(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open(request, pk)
    if not seat.campaign.groupwork_bonuses:
        raise Http404
    actions = Actions(request, seat, [Groupwork])
    if response := actions.handle():
        return response
    context = {"seat": seat, "form": _carried_into(actions, Groupwork.do)}
    return render(request, "campaigns/requests/groupwork.html", context, status=actions.status)
