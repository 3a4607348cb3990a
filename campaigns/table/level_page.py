"""The GM's page for granting levels and, in Frogg's system, keeping an eye on growth."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Count, Q, Sum
from django.db.models.fields.json import KT
from django.http import HttpRequest, HttpResponse

from campaigns.access import CampaignSeat, open_as_gm
from campaigns.models import Campaign
from campaigns.table.level_form import GrantLevel
from campaigns.table.tools import last_edit
from campaigns.timeline.filters import TimelineFilter
from characters.ledger.events import Kind
from characters.models import GrowthState
from characters.rolls.amendment_forms import DecideGrowth
from characters.rolls.feeds import feed, rolls_for
from characters.sheet.manage_forms import TakeBack
from characters.web.actions import Actions
from characters.web.regions import ROLLS, Region, render_live
from rules.engine.checks import Growth
from rules.engine.names import alphabetical

DAYS_SHOWN = 7
MOST_PENDING = 100


@dataclass
class DayOfGrowth:
    day: int
    character: UUID
    name: str
    growth: int = 0
    rolls: int = 0
    difficulties: list[str] = field(default_factory=list)


def levels(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    actions = Actions(request, seat, [GrantLevel, DecideGrowth, TakeBack])
    if response := actions.handle():
        return response
    context = {"form": actions[GrantLevel.do], "last": last_edit(seat)}
    if seat.campaign.system.grows:
        context |= _growth(request, seat)
    regions = [Region("levels", {Kind.SHEET, Kind.DAY, *ROLLS})]
    return render_live(
        request, seat, "campaigns/table/levels.html", regions, context, status=actions.status
    )


def _growth(request: HttpRequest, seat: CampaignSeat) -> dict[str, object]:
    campaign, filters = seat.campaign, TimelineFilter(request.GET)
    until = (filters.is_valid() and filters.cleaned_data["day"]) or campaign.day
    played = campaign.rolls.filter(day__lte=until).order_by("-day").values_list("day", flat=True)
    days = list(played.distinct()[: DAYS_SHOWN + 1])
    pending = rolls_for(campaign, seat.viewer).filter(
        waiting=True, growth__gt=0, growth_state=GrowthState.PENDING
    )
    return {
        "grows": True,
        "days": _by_day(campaign, days[:DAYS_SHOWN]),
        "earlier": days[DAYS_SHOWN] if len(days) > DAYS_SHOWN else None,
        "pending": feed(pending, seat.viewer, MOST_PENDING),
    }


def _by_day(campaign: Campaign, days: list[int]) -> list[DayOfGrowth]:
    chosen = campaign.rolls.filter(day__in=days, voided=False)
    groups = (
        chosen.filter(Q(check_data__growth=Growth.USUAL) | Q(check_data__growth=Growth.ALCHEMY))
        .values("day", "character_id", "character__name", task=KT("check_data__difficulty__name"))
        .annotate(
            rolls=Count("pk"),
            points=Sum("growth", filter=Q(growth_state=GrowthState.GIVEN, held=False), default=0),
        )
        .order_by("-rolls")
    )
    found: dict[tuple[int, UUID], DayOfGrowth] = {}
    for group in groups:
        key = group["day"], group["character_id"]
        name = campaign.labels.get(group["character_id"], group["character__name"])
        row = found.setdefault(key, DayOfGrowth(*key, name))
        row.growth += group["points"]
        row.rolls += group["rolls"]
        row.difficulties.append(
            f"{group['task'] or campaign.system.scale.unpicked} × {group['rolls']}"
        )
    return sorted(found.values(), key=lambda row: (-row.day, alphabetical(row.name)))
