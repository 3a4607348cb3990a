"""A critical hit's further attack, and a second weapon's, as a GM amends the rolls before them."""

from dataclasses import replace

import pytest

from characters.builder.services import finish_draft
from characters.ledger.ledger import replay
from characters.models import Roll
from rules.engine.sheet import Item, Slot
from tests.acting import having, use
from tests.builds import BUILDS
from tests.campaigns.fights.pane import Pane, aiming, strike
from tests.campaigns.fights.turning import Played, foes
from tests.playing import add_character, amend, fresh, hidden, last_roll, text

PLAIN = Item(name="Knife", slot=Slot.WEAPON, equipped=True, item_class="Knives", tier=1)
KEEN = replace(PLAIN, abilities="Follow Through")
# A knife deals 20 + d4, and a critical hit twice that. Every d4 here shows 1.
HIT, CRITICAL = 21, 42


@pytest.fixture
def armed(hero_in):
    def armed(main, off=None):
        hero = hero_in("ffrpg-3e")
        finish_draft(hero.owner, hero)
        items = {"a": main} | ({"b": replace(off, off_hand=True)} if off else {})
        return having(fresh(hero), items=items, skills={"knives": 50, "two-weapons": 30})

    return armed


def facing(hero, hp=200, evasion=0):
    return Played(hero.campaign, foes(hp=hp, numbers={"EVA": evasion, "ARM": 0}))


def judge_at(client, made, chance):
    evasion = made.prepared.basis.rating.value - chance
    assert amend(client, "rejudge", made, difficulty=evasion).status_code == 200


def dealt(fight):
    goblin = fight["Goblin"]
    assert replay(goblin) == goblin.sheet
    return goblin.sheet.max_hp - goblin.sheet.hp


def test_the_further_attack_stands_only_while_the_hit_is_critical(armed, me, the_gm, load_dice):
    """A die of 8 always hits, and is critical only at a chance of 8 or more."""
    fight = facing(hero := armed(KEEN))
    load_dice(8, 1, 30, 1)
    result = strike(me, hero, "item:a", fight["Goblin"])
    assert Pane(me, fight).read(result).says("#pane-results h3 small") == ["Follow Through"]
    first = Roll.objects.earliest("id")
    for chance, damage in ((8, CRITICAL + HIT), (7, HIT), (6, HIT), (8, CRITICAL + HIT)):
        load_dice(30, 1)
        judge_at(the_gm, first, chance)
        assert dealt(fight) == damage
    assert "“Follow Through”" in text(me.get(hero.campaign.get_absolute_url()))
    assert str(last_roll().uuid) in the_gm.get(first.get_absolute_url()).text
    amend(the_gm, "void", first)
    assert dealt(fight) == 0


def test_a_late_attack_is_pulled_as_the_first_was_and_earns_no_more(armed, me, the_gm, load_dice):
    fight = facing(hero := armed(KEEN), evasion=200)
    load_dice(8, 1)
    pane = aiming(me, hero, "item:a")
    pane.send(pulled="on", accepted=hidden(pane.send(pulled="on"), "accepted"))
    assert dealt(fight) == HIT // 2
    judge_at(the_gm, last_roll(), 50)
    assert dealt(fight) == HIT * 3 // 2 + HIT // 2
    judge_at(the_gm, last_roll(), 50)
    assert (dealt(fight), Roll.objects.count()) == (HIT * 3 // 2 * 2, 2)


@pytest.mark.parametrize("lost_by", ["a void", "a re-judging"])
def test_the_other_weapon_outlasts_the_further_attack(armed, me, the_gm, load_dice, lost_by):
    fight = facing(hero := armed(KEEN, PLAIN))
    load_dice(8, 1, 30, 1, 30, 1)
    strike(me, hero, "item:a", fight["Goblin"])
    first, further, _ = Roll.objects.order_by("id")
    if lost_by == "a void":
        amend(the_gm, "void", further)
        judge_at(the_gm, first, 50)
    else:
        judge_at(the_gm, first, 7)
    assert dealt(fight) == (CRITICAL if lost_by == "a void" else HIT) + HIT
    assert list(Roll.objects.filter(voided=True)) == [further]


def test_one_attack_has_one_follow_through_between_its_weapons(armed, me, the_gm, load_dice):
    fight = facing(hero := armed(KEEN, KEEN))
    load_dice(8, 1, 30, 1, 8, 1)
    strike(me, hero, "item:a", fight["Goblin"])
    first, _, second = Roll.objects.order_by("id")
    load_dice(30, 1)
    judge_at(the_gm, first, 7)
    assert (dealt(fight), last_roll().use) == (HIT + CRITICAL + HIT, "item:b")
    judge_at(the_gm, first, 8)
    assert dealt(fight) == CRITICAL + CRITICAL + HIT
    amend(the_gm, "void", second)
    assert dealt(fight) == CRITICAL


def test_the_other_weapon_strikes_a_foe_that_no_longer_falls(armed, me, the_gm, load_dice):
    fight = facing(hero := armed(KEEN, PLAIN), hp=CRITICAL)
    load_dice(8, 1, 30, 1)
    strike(me, hero, "item:a", fight["Goblin"])
    judge_at(the_gm, Roll.objects.get(), 7)
    assert (dealt(fight), last_roll().use) == (HIT + HIT, "item:b")


def test_a_weapon_that_is_put_away_makes_no_late_attack(armed, me, the_gm, load_dice):
    fight = facing(hero := armed(KEEN), evasion=200)
    load_dice(8, 1)
    strike(me, hero, "item:a", fight["Goblin"])
    having(hero, items={"a": replace(KEEN, equipped=False)})
    judge_at(the_gm, last_roll(), 50)
    assert (dealt(fight), Roll.objects.count()) == (CRITICAL, 1)


def test_a_late_attack_is_as_secret_as_the_first(armed, gm, neighbour, the_gm, load_dice):
    hero = armed(KEEN)
    spy = add_character(hero.campaign, gm, BUILDS["ffrpg-3e"], name="Spy", npc=True)
    load_dice(8, 1, 30, 1)
    use(the_gm, hero, "item:a", spy, secrecy="private")
    first = Roll.objects.earliest("id")
    for chance in (7, 8):
        judge_at(the_gm, first, chance)
    assert [each.secrecy for each in Roll.objects.all()] == ["private"] * 3
    assert "Spy" not in text(neighbour.get(hero.campaign.get_absolute_url()))
    assert fresh(spy).sheet == spy.sheet
