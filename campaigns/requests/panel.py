"""The panel "Who can do this?": recent skills, and the odds grid from which a GM asks."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.models import Ask, Campaign
from campaigns.requests import odds
from campaigns.requests.check_form import AskFor
from characters.models import Character, Roll
from rules import queries
from rules.engine.names import alphabetical

CHIPS = 4
LOOKED_BACK = 100
ROOMY = 4
"""The most columns that fit beside a row's name."""


@dataclass(frozen=True)
class OddsPanel:
    form: AskFor
    url: str
    chips: list[tuple[str, str]]
    """Each skill's reference and name."""
    columns: list[tuple[odds.Column, bool]]
    """Each with whether it is ticked."""
    tables: list[list[odds.GridRow]]
    barred: list[tuple[str, list[str]]]
    picked: str | None
    groupwork: bool

    @property
    def crowded(self) -> bool:
        return len(self.columns) > ROOMY


@queries.columns("skill")
def _asked(campaign: UUID) -> QuerySet[Ask]:
    return Ask.objects.filter(campaign=campaign).order_by("-pk")[:LOOKED_BACK]


@queries.columns("skill")
def _rolled(campaign: UUID) -> QuerySet[Roll]:
    return Roll.objects.filter(campaign=campaign)[:LOOKED_BACK]


def recent_skills(campaign: Campaign, characters: list[Character]) -> list[str]:
    """What can be asked for: the latest asked first, then the latest rolled, then the party's."""
    book, system = campaign.book, campaign.system
    asked, rolled = _asked(campaign.pk), _rolled(campaign.pk)
    sheets = (character.sheet for character in characters if not character.unreadable)
    owned = (ref for sheet in sheets for ref in system.owned(book, sheet))
    in_play = dict.fromkeys(odds.skills_in_play(campaign, characters))
    return [ref for ref in dict.fromkeys([*asked, *rolled, *owned, *in_play]) if ref in in_play]


def odds_panel(form: AskFor, recent: list[str], picked: str | None = None) -> OddsPanel:
    seat, campaign = form.seat, form.seat.campaign
    columns = odds.columns(campaign, seat.party, seat.ref)
    ticked = form["who"].data if form.is_bound else [str(c.id) for c in columns if c.basis]
    refs = [*dict.fromkeys([seat.ref, *recent])][:CHIPS]
    chips = [(ref, campaign.system.name(campaign.book, ref)) for ref in refs]
    reasons = dict.fromkeys(column.barred for column in columns if column.barred)
    # The reply to a request comes from this address, and must show the same secrecy.
    usual = {"secrecy": form.usual, "hidden": "off"}
    kept = {name: v for name in usual if (v := form.initial.get(name, usual[name])) != usual[name]}
    return OddsPanel(
        form=form,
        url=reverse("odds", args=[campaign.pk], query={"skill": seat.ref, **kept}),
        # By name, so that choosing one does not move it.
        chips=sorted(chips, key=lambda chip: alphabetical(chip[1])),
        columns=[(column, str(column.id) in ticked) for column in columns],
        tables=[odds.grid(campaign, columns, tasks) for tasks in form.tables if tasks],
        barred=[(why, [c.name for c in columns if c.barred == why]) for why in reasons],
        picked=picked,
        groupwork=bool(campaign.groupwork_bonuses) and seat.skill.groupwork,
    )
