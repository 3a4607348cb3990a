"""Ending a fight: what is proposed, what is given, and taking it back."""

from dataclasses import replace

import pytest

from campaigns.bestiary.lines import groups_from
from campaigns.fights import roster
from campaigns.members import services as members
from campaigns.shops.stash import stash_of
from characters.ledger.ledger import replay
from characters.models import Character
from characters.sheet import edits
from rules.engine.changes import Change, diff
from rules.engine.sheet import Item, Slot
from tests.builds import BUILDS
from tests.forms import forms_on
from tests.playing import act, add_character, fresh, text


class Battle:
    def __init__(self, campaign, gm, client, party):
        self.campaign, self.gm, self.client, self.party = campaign, gm, client, party
        self.url = f"{campaign.get_absolute_url()}fight/end/"

    def start(self, lines, *, won=True):
        plan = roster.FightPlan(name="Ambush", foes=groups_from(self.campaign, lines))
        self.fight = roster.start_fight(self.gm, self.campaign, plan)
        self.foes = [each.character for each in self.fight.combatants.filter(foe=True)]
        for foe in self.foes if won else ():
            self.fell(foe)
        return self

    def edit(self, character, change):
        edits.edit(self.gm, character, change, "In the fight")

    def fell(self, character):
        self.edit(character, lambda sheet: [Change("hp", amount=-sheet.hp)])

    def form(self, query=""):
        forms = forms_on(self.url, self.client.get(self.url + query).text)
        return next(form for form in forms if form.do == "end_with_rewards").values()

    def end(self, **changes):
        return self.client.post(self.url, self.form() | changes, follow=True)

    @property
    def xp(self):
        return [fresh(each).experience.value for each in self.party]

    @property
    def gil(self):
        return [fresh(each).sheet.gil - 500 for each in self.party]


@pytest.fixture
def battle(campaign_in, gm, the_gm, player):
    def battle(size, system="ffrpg-3e"):
        campaign = campaign_in(system)
        party = [
            add_character(campaign, player, BUILDS[system], name=f"Hero {n}") for n in range(size)
        ]
        return Battle(campaign, gm, the_gm, party)

    return battle


@pytest.mark.parametrize(
    ("lines", "size", "each"),
    [
        ("Imp ×3, HP 9, XP 90\nOgre ×2, HP 9, XP 330", 4, 232),
        ("Imp ×5, HP 9, XP 90", 4, 112),
        ("Wyrm, HP 9, XP 1,560", 3, 520),
    ],
)
def test_examples_23_and_24(battle, the_gm, lines, size, each):
    won = battle(size).start(lines)
    assert f"= {each} XP each" in text(the_gm.get(won.url))
    won.end()
    assert won.xp == [each] * size
    assert not won.campaign.fights.get().running


def test_example_26_is_rolled_once_and_reaches_the_stash(battle, load_dice, the_gm):
    won = battle(1)
    load_dice(79, 35, 84, 1)
    won.start("Imp ×3, HP 9, Common Tonic, Uncommon Potion, Rare Tincture")
    shown = text(the_gm.get(won.url))
    for drop in ("79, common: Tonic", "35, uncommon: Potion", "84, common: Tonic"):
        assert f"Rolled {drop}" in shown
    won.end()
    items = stash_of(won.campaign).sheet.items.values()
    assert {item.name: item.quantity for item in items} == {"Tonic": 2, "Potion": 1}


def test_only_the_beaten_pay_and_the_ejected_pay_half(battle, gm):
    fought = battle(1).start(
        "Imp ×5, HP 9, XP 101, Gil 10, Drops Horn\nSpy, HP 9, XP 7, hidden", won=False
    )
    fallen, stone, ejected, escaped, _, _ = fought.foes
    fought.fell(fallen)
    fought.edit(stone, lambda sheet: [Change("statuses", "Stone", after=0)])
    for foe, out in ((ejected, "ejected"), (escaped, "escaped")):
        roster.change(gm, fought.campaign, fought.fight.pk, foe.pk, out=out)
    proposed = [[fought.form(q)[box][0] for box in ("xp", "gil", "loot")] for q in ("", "?all=1")]
    assert proposed == [["252", "25", "Horn ×2"], ["353", "35", "Horn ×3"]]


def test_the_fallen_get_gil_but_no_xp_and_headhunter_counts_once(battle):
    won = battle(3)
    charm = Item(name="Charm", slot=Slot.ACCESSORY, equipped=True, abilities="Headhunter")
    for hero in won.party[:2]:
        won.edit(hero, lambda sheet: diff(sheet, replace(sheet, items={"charm": charm})))
    won.start("Ogre, HP 9, XP 300, Gil 200").fell(won.party[2])
    won.end()
    assert (won.xp, won.gil) == ([150, 150, 0], [70, 70, 70])


def test_the_gm_overrides_it_and_one_undo_takes_it_all_back(battle, the_gm):
    won = battle(2, "frogg").start("Imp, HP 9, XP 50, Gil 11, Drops Horn")
    sent = won.form() | {"xp": "80", "xp_for": [won.party[0].pk], "loot": "Rope"}
    assert "80 ÷ 1 = 80 XP" in text(the_gm.post(won.url, sent | {"preview": "1"}))
    assert the_gm.post(won.url, sent | {"xp_for": []}).status_code == 422
    the_gm.post(won.url, sent)
    assert "That fight is over" in text(the_gm.post(won.url, sent | {"xp": "81"}))
    assert (won.xp, won.gil, stash_of(won.campaign).sheet.gil) == ([80, 0], [5, 5], 1)
    act(the_gm, won.url, "undo_ending", fight=won.fight.pk)
    stash = stash_of(won.campaign).sheet
    assert (won.xp, won.gil, stash.gil, stash.items) == ([0, 0], [0, 0], 0, {})
    assert all(replay(each) == each.sheet for each in Character.holders.all())
    act(the_gm, won.url, "end_with_nothing", fight=won.fight.pk)
    assert (won.xp, won.campaign.fights.get().running) == ([0, 0], False)


def test_undoing_asks_first_once_the_rewards_are_spent(battle, the_gm):
    won = battle(1).start("Imp, HP 9, Gil 100")
    won.end()
    won.edit(won.party[0], edits.shift("gil", -590))
    assert act(the_gm, won.url, "undo_ending", fight=won.fight.pk).status_code == 409
    assert not won.campaign.fights.get().running


def test_reopening_warns_that_whoever_has_left_keeps_their_share(battle, the_gm, player):
    won = battle(1).start("Imp, HP 9, XP 90")
    won.end()
    members.remove(player, player.memberships.get())
    warning = act(the_gm, won.url, "undo_ending", fight=won.fight.pk)
    assert "Hero 0 has left, and keeps a share." in text(warning)


def test_counting_those_who_stand_leaves_what_the_gm_typed(battle, the_gm):
    fought = battle(1).start("Imp ×2, HP 9, XP 100, Gil 10, Drops Horn", won=False)
    fought.fell(fought.foes[0])
    typed = fought.form() | {"gil": "75", "preview": 1, "recount": 1}
    counted = the_gm.post(f"{fought.url}?all=1", typed)
    (form,) = (f.values() for f in forms_on(fought.url, counted.text) if f.do == "end_with_rewards")
    assert [form[box][0] for box in ("xp", "gil", "loot")] == ["200", "75", "Horn ×2"]
    assert fought.campaign.fights.get().running
