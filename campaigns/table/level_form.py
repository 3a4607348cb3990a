"""The form with which a GM grants a level."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget

from campaigns.table.forms import PartyAction
from campaigns.table.levels import grant_level
from characters.models import Character
from characters.web.fields import WholeNumber
from rules.engine.levels.experience import Experience
from rules.engine.wording import listed


class GrantLevel(PartyAction):
    do = "level"
    with_npcs = False
    stat_points = WholeNumber(0, 999, label="Stat points that it brings")
    free = forms.BooleanField(label="Spend nobody’s XP", required=False)
    ready = forms.CharField(required=False)

    def prepare(self) -> None:
        super().prepare()
        self.initial["who"] = lambda: [str(each.pk) for each in self.earned or self.party]
        self.initial["stat_points"] = self.seat.campaign.stat_points
        if not self.seat.campaign.system.gm_sets_stat_points:
            del self.fields["stat_points"]

    @property
    def earned(self) -> list[Character]:
        return [each for each in self.party if each.ready_to_level]

    def rows(self) -> list[tuple[BoundWidget, Character, Experience | None]]:
        xp = (None if each.unreadable else each.experience for each in self.party)
        return list(zip(self["who"], self.party, xp, strict=True))

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        ready = [pk for pk in data["who"] if str(pk) in data["ready"]]
        points, free = data.get("stat_points"), data["free"]
        done = grant_level(seat.user, seat.campaign, data["who"], points, free=free, ready=ready)
        risen = [f"{e.character.public_name} is level {e.character.sheet.level}" for e in done]
        return f"{listed(risen)}. The sheet guides the player through the rest."
