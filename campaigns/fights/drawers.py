"""The GM's drawers in a fight: one combatant, reinforcements, and what players see."""

from collections.abc import Iterable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.fights import overrides
from campaigns.fights.forms import AddMonsters
from campaigns.fights.seat import FightSeat, open_fight
from campaigns.fights.visibility import see_fight
from characters.models import PUBLIC
from characters.web.actions import Action, Actions
from characters.web.fragments import fragment
from characters.web.regions import Context


def combatant(request: HttpRequest, pk: UUID, who: UUID) -> HttpResponse:
    seat = _for_a_gm(request, pk)
    kinds = overrides.ChangeCombatant, overrides.GiveTurn, overrides.SetCount
    row = seat.fight and seat.fight.row(who)
    return _drawer(request, seat, "combatant", kinds, {"row": row})


def reinforce(request: HttpRequest, pk: UUID) -> HttpResponse:
    kinds = AddMonsters, overrides.AddCharacter, overrides.ChangeCombatant
    return _drawer(request, _for_a_gm(request, pk), "reinforce", kinds, {})


@require_safe
def players_view(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = _for_a_gm(request, pk)
    fight = see_fight(seat.field, PUBLIC) if seat.field else None
    return _drawer(request, seat, "players_view", (), {"fight": fight})


def _for_a_gm(request: HttpRequest, pk: UUID) -> FightSeat:
    seat = open_fight(request, pk)
    seat.require(gm=True)
    return seat


def _drawer(
    request: HttpRequest, seat: FightSeat, name: str, kinds: Iterable[type[Action]], more: Context
) -> HttpResponse:
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    context = {"seat": seat, "campaign": seat.campaign, "forms": actions, **more}
    return fragment(request, f"campaigns/fights/{name}.html", context, status=actions.status)
