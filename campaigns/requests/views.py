"""The GM's pages that call for rolls: the party's odds, contests and groupwork."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access import CampaignSeat, characters_at, open_campaign
from campaigns.requests import odds as party_odds
from campaigns.requests.check_form import AskFor
from campaigns.requests.contest_form import Contest
from campaigns.requests.forms import CARRIED, RequestForm, SkillSeat
from campaigns.requests.groupwork_form import Groupwork
from characters.models import Character
from characters.web.actions import Actions
from characters.web.fragments import fragment
from rules.engine.names import LONGEST_NAME, key_of, specialisation_of


def _in_play(seat: CampaignSeat) -> list[Character]:
    return [character for character in characters_at(seat) if not character.benched]


def _open(request: HttpRequest, pk: UUID) -> SkillSeat:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    ref, characters = request.GET.get("skill", ""), _in_play(seat)
    skill = seat.campaign.book.skills.get(key_of(ref))
    plain = skill and not (skill.retired or skill.checkless or specialisation_of(ref) or ":" in ref)
    if not plain and ref not in party_odds.skills_in_play(seat.campaign, characters):
        raise Http404
    return seat.widened(SkillSeat, ref=ref, characters=characters)


def find(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    seat.require(gm=True)
    text = request.GET.get("q", "")[:LONGEST_NAME]
    refs = party_odds.skills_in_play(seat.campaign, _in_play(seat))
    # On the dashboard an empty box lists nothing; the page of its own lists every skill.
    quiet = not text.strip() and "brief" in request.GET
    matches = [] if quiet else party_odds.search(seat.campaign, refs, text)
    context = {"seat": seat, "q": text.strip(), "matches": matches}
    return fragment(request, "campaigns/requests/find.html", context)


def odds(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open(request, pk)
    if (instead := request.POST.get("instead")) in ("contest", "groupwork"):
        chosen = {name: request.POST.get(name, "") for name in CARRIED}
        return redirect(reverse(instead, args=[pk], query={"skill": seat.ref, **chosen}))
    actions = Actions(request, seat, [AskFor])
    if response := actions.handle():
        return response
    form = actions[AskFor.do]
    assert isinstance(form, AskFor)
    columns = party_odds.columns(seat.campaign, seat.party, seat.ref)
    ticked = (
        request.POST.getlist("who") if form.is_bound else [str(c.id) for c in columns if c.basis]
    )
    reasons = dict.fromkeys(column.barred for column in columns if column.barred)
    context = {
        "seat": seat,
        "form": form,
        "columns": [(column, str(column.id) in ticked) for column in columns],
        "tables": [
            party_odds.grid(seat.campaign, columns, tasks) for tasks in form.tables if tasks
        ],
        "barred": [(why, [c.name for c in columns if c.barred == why]) for why in reasons],
        "sent": {name: form[name].value() or "" for name in form.fields},
        "picked": request.GET.get("task"),
        "groupwork": seat.campaign.system.groupwork_bonuses and seat.skill.groupwork,
    }
    return render(request, "campaigns/requests/odds.html", context, status=actions.status)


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
    return render(
        request, "campaigns/requests/contest.html", {"seat": seat, "form": form}, status=status
    )


def groupwork(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _open(request, pk)
    if not seat.campaign.system.groupwork_bonuses:
        raise Http404
    actions = Actions(request, seat, [Groupwork])
    if response := actions.handle():
        return response
    context = {"seat": seat, "form": _carried_into(actions, Groupwork.do)}
    return render(request, "campaigns/requests/groupwork.html", context, status=actions.status)
