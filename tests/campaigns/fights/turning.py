"""Plays a fight through its services."""

from campaigns.fights import roster, turns
from campaigns.fights.field import Field, running_fight
from campaigns.fights.visibility import see_fight
from campaigns.models import Campaign
from characters.models import Character, Viewer
from characters.sheet import edits
from rules.engine import statuses
from rules.engine.monsters.group import Group
from rules.engine.names import ATTRIBUTE_NAMES
from rules.engine.sheet import Sheet
from tests.playing import gm_of


def foes(name="Goblin", count=1, *, speed=5, hidden=False, hp=40, **parts):
    """Their speed serves in every system."""
    attributes = dict.fromkeys(ATTRIBUTE_NAMES, 1) | {"SPD": speed}
    parts = {"attributes": attributes, "numbers": {"Speed": speed}} | parts
    return Group(name, Sheet(monster="Regular", hp=hp, max_hp=hp, **parts), count, hidden)


class Played:
    """Each step is the GM's unless it says `by` whom, and is sent from a fresh page."""

    def __init__(self, campaign, *groups):
        self.gm, self.campaign_id = gm_of(campaign), campaign.pk
        self.pk = roster.start_fight(self.gm, campaign, roster.FightPlan(foes=groups)).pk

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.campaign_id)

    def seen(self, by=None):
        fight = running_fight(self.campaign)
        return fight and see_fight(Field(fight), Viewer((by or self.gm).pk, by is None))

    def move(self, service, *given, by=None, **named):
        campaign = self.campaign
        turn = campaign.fights.get(pk=self.pk).turn
        return service(by or self.gm, campaign, self.pk, turn, *given, **named)

    def edit(self, service, *given, by=None, **named):
        return service(by or self.gm, self.campaign, self.pk, *given, **named)

    def next(self, times=1, by=None):
        """Who acts after each press, and on what count."""
        found = []
        for _ in range(times):
            self.move(turns.next_turn, by=by)
            found.append(self.acting)
        return found

    @property
    def acting(self):
        row = self.seen().acting
        return row and (row.name, row.count)

    def rows(self, by=None):
        return [(row.name, row.count, row.state.value) for row in self.seen(by).rows]

    def __getitem__(self, name):
        return Character.holders.get(combatants__fight=self.pk, name=name)

    def row(self, name, by=None):
        return self.seen(by).row(self[name].pk)

    def afflict(self, name, status, timer=None):
        book = self.campaign.book
        edits.edit(self.gm, self[name], lambda s: statuses.gain(book, s, status, 0, timer), status)

    def hurt(self, name, amount):
        edits.edit(self.gm, self[name], edits.shift("hp", -amount), "Hit")

    def said(self):
        events = self.campaign.events.exclude(says="").order_by("pk")
        return list(events.values_list("says", flat=True))
