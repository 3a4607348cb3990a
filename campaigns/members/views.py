"""The members' page, with its invite link."""

from collections import defaultdict
from typing import Any
from uuid import UUID

import segno
from django.http import HttpRequest, HttpResponse

from campaigns.access import open_campaign
from campaigns.addresses import reach, serve_command
from campaigns.members import forms
from characters.ledger.events import Kind
from characters.web.actions import Actions
from characters.web.regions import Region, render_live
from rules.addresses import address


def members(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_campaign(request, pk)
    kinds = [forms.Invite, forms.Member, forms.Assign, forms.SetDiscordId, forms.Leave]
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    memberships = seat.campaign.memberships.select_related("user").order_by("-is_gm", "pk")
    played = defaultdict(list)
    for character in seat.campaign.characters.present().filter(npc=False).defer("data"):
        played[character.owner_id].append(character)
    context: dict[str, Any] = {
        "seat": seat,
        "forms": actions,
        "members": [(each, played[each.user_id]) for each in memberships],
    }
    if seat.is_gm and seat.campaign.invite_code and not seat.campaign.archived:
        context |= _invitation(request, seat.campaign.invite_code)
    regions = [Region("people", {Kind.SHEET})]
    return render_live(
        request, seat, "campaigns/members/members.html", regions, context, status=actions.status
    )


def _invitation(request: HttpRequest, code: str) -> dict[str, Any]:
    where = reach(request)
    link = where.origin + address("join", code)
    # Dark on light in either theme, as cameras expect.
    qr = None if where.only_here else segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
    return {"reach": where, "link": link, "qr": qr, "command": f"{serve_command()} --host 0.0.0.0"}
