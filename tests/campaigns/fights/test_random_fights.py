"""Whatever happens in a fight, its ledgers add up, and undoing a turn puts everything back."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connections

from campaigns.fights import charges, roster, turns
from campaigns.fights.escapes import escape
from campaigns.members import services as members
from campaigns.models import Fight
from characters.actions.services import roll_action
from characters.ledger import dice
from characters.ledger.ledger import replay
from characters.ledger.warnings import Misfits
from characters.models import Character
from characters.rolls import amendments
from characters.rolls.services import RollOptions
from rules.engine.actions.action import Action, Does
from rules.engine.errors import Refused
from tests.acting import having
from tests.campaigns.fights.turning import Played, foes

STATUSES = ("Poison", "Regen", "Sleep", "Haste", "Stop", "Condemned", "Sap", "Reraise", "Rattled")
ACTIONS = {
    "bite": Action(name="Bite", effect=Does.PHYSICAL, formula="3d8", statuses=("Poison 2 for 2",)),
    "jump": Action(name="Jump", ct=9, effect=Does.PHYSICAL, formula="20"),
}


class Chaos:
    """Each step does one thing that the table might, whether or not it is allowed just then."""

    def __init__(self, fight, chance):
        self.fight, self.pick, self.between = fight, chance.choice, chance.randint

    def anyone(self):
        return self.pick(self.fight.seen().rows)

    def attack(self):
        striker, target = self.fight.seen().acting or self.anyone(), self.anyone()
        roll_action(self.fight.gm, striker.character, "bite", [str(target.id)], RollOptions())

    def void(self):
        if rolls := list(self.fight.campaign.rolls.filter(voided=False)):
            regardless(lambda **yes: amendments.void(self.fight.gm, self.pick(rolls), **yes))

    def afflict(self):
        if not (row := self.anyone()).hidden:
            self.fight.afflict(row.name, self.pick(STATUSES), self.between(1, 3))

    def command(self):
        commands = [
            (turns.defend,),
            (turns.wait, self.between(1, 9)),
            (charges.charge, "jump", [str(self.anyone().id)]),
            (charges.release_charge, RollOptions()),
            (turns.give_turn, self.anyone().id),
            (escape,),
        ]
        self.fight.move(*self.pick(commands))

    def overrule(self):
        change = self.pick([{"hidden": True}, {"hidden": False}, {"out": "ejected"}, {"out": ""}])
        self.fight.edit(turns.set_count, self.anyone().id, self.between(1, 45))
        self.fight.edit(roster.change, self.anyone().id, **change)

    def undo(self):
        regardless(lambda **yes: self.fight.move(turns.undo_turn, **yes))

    def next(self):
        regardless(lambda **yes: self.fight.move(turns.next_turn, **yes))

    def there_and_back(self):
        before = self.state()
        self.next()
        after = self.state()
        self.fight.move(turns.undo_turn)
        assert self.state() == before
        self.next()
        assert self.state() == after

    def state(self):
        return [(row.id, row.state, row.count, row.sheet) for row in self.fight.seen().rows]


def regardless(step):
    try:
        step()
    except Misfits as asked:
        with suppress(Misfits):
            step(accepted=asked.digest)


@pytest.mark.parametrize(("system", "seed"), [("ffrpg-3e", 1), ("frogg", 2)])
def test_every_ledger_adds_up(hero_in, monkeypatch, system, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "cast", lambda sides: chance.randint(1, sides))
    hero = having(hero_in(system), actions=ACTIONS)
    fight = Played(
        hero.campaign,
        foes(count=2, speed=9, actions=ACTIONS),
        foes("Wolf", speed=17, hidden=True, actions=ACTIONS),
    )
    chaos = Chaos(fight, chance)
    refusable = [chaos.attack, chaos.void, chaos.afflict, chaos.command, chaos.overrule, chaos.undo]
    for _ in range(30):
        for step in chance.sample(refusable, 2):
            with suppress(Refused):
                step()
        chance.choice([chaos.next, chaos.there_and_back])()
    assert fight.seen().round > 2
    assert fight.campaign.rolls.filter(voided=True).exists()
    while fight.seen().can_undo:
        chaos.undo()
    for character in Character.holders.all():
        assert replay(character) == character.sheet
        assert 0 <= character.sheet.hp <= character.sheet.max_hp
        assert not character.entries.filter(kind="tick", reversal=None, reason__contains="Poison")


@pytest.mark.django_db(transaction=True)
def test_two_gms_who_press_next_at_once_move_the_turn_once(hero_in, gm, other_player, load_dice):
    load_dice(4)
    fight = Played(hero_in("ffrpg").campaign, foes())
    members.set_gm(gm, other_player.memberships.get(), is_gm=True)
    campaign, turn, barrier = fight.campaign, fight.seen().turn, Barrier(2)

    def press(user):
        barrier.wait()
        try:
            with suppress(turns.MovedOn):
                turns.next_turn(user, campaign, fight.pk, turn)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(press, (gm, other_player)))
    assert fight.acting == ("Kessa", 10)


def test_a_fight_whose_order_cannot_be_read_is_kept_and_can_be_ended(bob, gm):
    fight = Played(bob.campaign, foes())
    Fight.objects.update(data={"version": 99})
    with pytest.raises(Refused, match="newer Crystal Table"):
        fight.next()
    assert [row.name for row in fight.seen().rows] == ["Sir Bob", "Goblin"]
    roster.end_locked(gm, fight.campaign.fights.get())
    assert (fight.seen(), Fight.objects.get().data) == (None, {"version": 99})
