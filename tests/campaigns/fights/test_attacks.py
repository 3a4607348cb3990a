"""Attacks in a fight, with the numbers of the book's examples."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.db import transaction

from characters.actions.services import roll_action
from characters.builder.services import finish_draft
from characters.models import Roll
from characters.rolls.amendments import void
from characters.rolls.services import RollOptions
from rules.engine.actions.action import Action, Does, Targets
from rules.engine.sheet import Item, Slot
from tests.acting import apply_to, having, tap
from tests.campaigns.fights.pages import override, start
from tests.campaigns.fights.pane import Pane, aiming, strike
from tests.campaigns.fights.turning import Played, foes
from tests.playing import act, amend, fresh, last_roll, text
from tests.two_worlds import without_accidents

KNIFE = Item(name="Knife", slot=Slot.WEAPON, equipped=True, item_class="Knives", tier=1)
RIFLE = replace(KNIFE, name="Rifle", item_class="Rifles", bonuses={"ACC": 1})
FIRE = Action(name="Fire", mp=8, check="M.ACC", effect=Does.MAGICAL, formula="4*MAG + d8")


@pytest.fixture
def dario(hero_in):
    """ACC 92 with the rifle, and M.ACC 113."""
    hero = hero_in("ffrpg-3e", skills={"Guns": 50})
    finish_draft(hero.owner, hero)
    return having(fresh(hero), mp=21, max_mp=21, hp=69, max_hp=70, items={"rifle": RIFLE})


def against(dario, numbers, **parts):
    fight = Played(dario.campaign, foes(numbers=numbers, **parts))
    return fight, fight["Goblin"]


def test_example_5_shows_a_player_nothing_that_gives_the_armour(me, the_gm, dario, load_dice):
    _, goblin = against(dario, {"EVA": 22, "ARM": 10})
    assert "70%" in text(aiming(me, dario, "item:rifle").response)
    load_dice(28, 10)
    result = text(strike(me, dario, "item:rifle", goblin))
    assert "Goblin takes 20 damage (from 21 to 32 physical damage: 2 × AGI + 1d12)" in result
    assert "28 Hit Goblin takes" in result
    assert ("ARM −10" in result, "[10]" in result) == (False, False)
    assert "ARM −10" in text(the_gm.get(last_roll().get_absolute_url()))


@pytest.mark.parametrize("check", ["M.ACC", ""])
def test_damage_with_no_dice_would_give_the_armour_and_so_is_not_told(
    me, the_gm, dario, load_dice, check
):
    cannon = Action(name="Cannon", check=check, effect=Does.MAGICAL, formula="30")
    fight, goblin = against(having(dario, actions={"cannon": cannon}), {"M.ARM": 4})
    load_dice(28)
    assert "Goblin takes some damage" in text(strike(me, dario, "cannon", goblin))
    assert goblin.sheet.hp - fight["Goblin"].sheet.hp == 26
    pages = (last_roll().get_absolute_url(), dario.campaign.get_absolute_url())
    assert ["takes 26" in text(c.get(url)) for c in (me, the_gm) for url in pages] == [0, 0, 1, 1]


def test_an_attack_with_no_target_says_that_evasion_is_still_to_come(me, dario, load_dice):
    load_dice(28, 10)
    assert "needed 92 or less, before the target’s EVA" in text(tap(me, dario, "item:rifle"))


def test_doubling_an_absorbed_hit_doubles_what_the_gm_is_told(me, the_gm, hero_in, load_dice):
    flame = Action(name="F", check="Accuracy", effect=Does.MAGICAL, formula="37", element="Fire")
    knight = having(hero_in("frogg"), actions={"f": flame})
    _, goblin = against(knight, {}, abilities="Fire Absorbency")
    load_dice(50)
    strike(me, knight, "f", goblin)
    assert "would have dealt 74" in text(apply_to(the_gm, goblin, "double"))


def test_example_6_blinds_until_a_void(me, the_gm, dario, load_dice):
    gloves = replace(KNIFE, item_class="Gloves", abilities="Blind Touch", bonuses={"ACC": 6})
    scores, skills = {**dario.sheet.attributes, "STR": 8}, {"brawl": 50}
    dario = having(dario, items={"g": gloves}, attributes=scores, skills=skills)
    fight, goblin = against(dario, {"EVA": 22, "ARM": 6})
    assert "75%" in text(aiming(me, dario, "item:g").response)
    load_dice(48, 5, 14)
    strike(me, dario, "item:g", goblin)
    assert (fight["Goblin"].sheet.hp, fight["Goblin"].sheet.timers) == (25, {"Blind": 4})
    fight.next(3)
    assert fight["Goblin"].sheet.timers == {"Blind": 3}
    amend(the_gm, "void")
    assert fight["Goblin"].sheet == goblin.sheet


@pytest.mark.parametrize(("die", "timers"), [(14, {"Sleep": 4}), (41, {"Sleep": 4}), (42, {})])
def test_example_7_rolls_for_its_added_status(me, dario, load_dice, die, timers):
    spell = replace(FIRE, statuses=("Sleep 4",))
    dario = having(dario, actions={"s": spell}, attributes={**dario.sheet.attributes, "MAG": 7})
    fight, goblin = against(dario, {"M.EVA": 24, "M.ARM": 8})
    assert "91%" in text(aiming(me, dario, "s").response)
    load_dice(76, 6, die)
    strike(me, dario, "s", goblin)
    assert (fight["Goblin"].sheet.hp, fight["Goblin"].sheet.timers) == (14, timers)
    assert fresh(dario).sheet.mp == 13


def test_two_weapons_strike_in_one_go_and_are_voided_as_one(me, gm, dario, load_dice):
    items = {"a": replace(KNIFE, abilities="Follow Through"), "b": replace(KNIFE, off_hand=True)}
    dario = having(dario, items=items, skills={"knives": 50, "two-weapons": 30})
    fight, goblin = against(dario, {"ARM": 1}, hp=200)
    load_dice(1, 1, 2, 2, 71, 3)
    strike(me, dario, "item:a", goblin)
    assert fight["Goblin"].sheet.hp == 200 - 41 - 43 - 22
    void(gm, Roll.objects.earliest("id"))
    assert (fight["Goblin"].sheet.hp, Roll.objects.filter(voided=True).count()) == (200, 3)


def test_claws_strike_twice_with_the_lower_skill_until_the_foe_falls(me, dario, load_dice):
    claws = {"c": replace(KNIFE, item_class="Claws")}
    dario = having(dario, items=claws, skills={"brawl": 50, "two-weapons": 30})
    _, goblin = against(dario, {}, hp=13)
    load_dice(72, 1, 71, 1)
    strike(me, dario, "item:c", goblin)
    assert [each.verdict.outcome for each in Roll.objects.all()] == ["success", "failure"]
    assert strike(me, dario, "item:c", goblin).status_code == 422


def test_sensor_shows_the_foe_until_its_hit_is_voided(me, the_gm, player, dario, load_dice):
    dario = having(dario, items={"rifle": replace(RIFLE, abilities="Sensor")})
    fight, goblin = against(dario, {})
    load_dice(28, 1)
    strike(me, dario, "item:rifle", goblin)
    assert fight.row("Goblin", by=player).sheet.hp == 19
    amend(the_gm, "void")
    assert fight.row("Goblin", by=player).sheet is None


def test_a_monsters_action_is_open_without_its_sum(me, dario, load_dice):
    bite = Action(name="Bite", check="ACC", effect=Does.PHYSICAL, formula="17 + d6")
    fight, goblin = against(dario, {"ACC": 90}, actions={"b": bite}, abilities="Poison Touch")
    load_dice(5, 3, 30)
    roll_action(fight.gm, goblin, "b", [str(dario.pk)], RollOptions())
    card = text(me.get(last_roll().get_absolute_url()))
    assert "Dario takes 20 damage" in card
    assert "Dario gains Poison" in card
    assert "17 +" not in card


@pytest.mark.parametrize("scene", ["aimed", "applied", "share"])
def test_a_foes_numbers_change_nothing_for_the_same_damage(me, the_gm, dario, load_dice, scene):
    demi = Action(name="Demi", check="M.ACC", effect=Does.MAGICAL, formula="Target HP / 10")
    gun = replace(RIFLE, abilities="Fire Strike, Blind Touch")
    dario, worlds = having(dario, items={"rifle": gun}, actions={"d": demi}), []
    weak = "Fire Weakness" + ", Blind Proof" * (scene == "aimed")
    for hp, armour, abilities in ((100, 10, ""), (130, 25, weak)):
        with transaction.atomic():
            _, goblin = against(dario, {"ARM": armour}, hp=hp, abilities=abilities)
            load_dice(28, 10, 90)
            if scene == "applied":
                roll_action(dario.owner, dario, "item:rifle", [], RollOptions())
                apply_to(the_gm, goblin)
            else:
                strike(me, dario, "d" if scene == "share" else "item:rifle", goblin)
            assert 0 < hp - type(goblin).holders.get(pk=goblin.pk).sheet.hp <= 20
            pages = (dario.campaign.get_absolute_url(), last_roll().get_absolute_url())
            worlds.append([without_accidents(me.get(each).text) for each in pages])
            transaction.set_rollback(True)
    assert worlds[0] == worlds[1]


def test_a_gm_doubles_or_adjusts_an_aimed_zodiac_hit(me, the_gm, hero_in, load_dice):
    swing = Action(name="Swing", check="Accuracy", effect=Does.PHYSICAL, formula="5*2d6")
    knight = having(hero_in("frogg"), actions={"s": swing})
    fight, goblin = against(knight, {}, statuses={"Slow": 1}, timers={"Slow": 3})
    load_dice(50, 2, 3)
    strike(me, knight, "s", goblin)
    for way, by, left, slowed in (("double", 0, 0, 0), ("apply", -9, 24, 1), ("half", 0, 28, 1)):
        apply_to(the_gm, goblin, way, adjustment=by)
        assert (fight["Goblin"].sheet.hp, len(fight["Goblin"].sheet.statuses)) == (left, slowed)
    assert apply_to(me, knight, "double").status_code == 422
    amend(the_gm, "void")
    assert fight["Goblin"].sheet == goblin.sheet


@pytest.mark.parametrize("aimed", [True, False])
def test_the_defense_that_a_gm_types_is_not_told(me, the_gm, hero_in, load_dice, aimed):
    swing = Action(name="Swing", check="Accuracy", effect=Does.PHYSICAL, formula="5*2d6")
    knight, worlds = having(hero_in("frogg"), actions={"s": swing}), []
    for defense in (7, 9):
        with transaction.atomic():
            fight, goblin = against(knight, {})
            load_dice(50, 2, 3)
            roll_action(knight.owner, knight, "s", [str(goblin.pk)] * aimed, RollOptions())
            apply_to(the_gm, goblin, "apply", adjustment=-defense)
            assert goblin.sheet.hp - fight["Goblin"].sheet.hp == 25 - defense
            pages = (knight.campaign.get_absolute_url(), last_roll().get_absolute_url())
            for page in map(the_gm.get, pages):
                assert f"Goblin takes {25 - defense} damage" in text(page)
            copied = BeautifulSoup(page.text, "html.parser").select_one("[data-bbcode]")
            assert "Goblin takes some damage" in copied["data-bbcode"]
            worlds.append([without_accidents(me.get(each).text) for each in pages])
            transaction.set_rollback(True)
    assert worlds[0] == worlds[1]


def test_damage_by_hand_can_go_through_armour_and_reactions(the_gm, dario):
    fight, goblin = against(dario, {"M.ARM": 8}, abilities="Fire Weakness, Ice Proof")
    url = f"{goblin.get_absolute_url()}change/"
    act(the_gm, url, "take_hit", damage=20, kind="magical", element="fire")
    assert fight["Goblin"].sheet.hp == 18
    refused = act(the_gm, url, "take_hit", damage=20, kind="magical", element="Ice")
    assert "Ice Proof" in text(refused)


@pytest.mark.parametrize(("way", "dealt"), [("aimed", 55), ("apply", 55), ("half", 27)])
def test_a_weapons_abilities_work_whether_it_is_aimed_or_applied(
    me, the_gm, dario, load_dice, way, dealt
):
    """30 damage, doubled by the Killer, less half of ARM 10. Half of it is drained."""
    rifle = replace(RIFLE, abilities="Beast Killer, Piercing, HP Drain")
    dario = having(dario, hp=10, items={"rifle": rifle})
    fight, goblin = against(dario, {"EVA": 22, "ARM": 10}, hp=90, category="Beast")
    load_dice(28, 10)
    roll_action(
        dario.owner, dario, "item:rifle", [str(goblin.pk)] * (way == "aimed"), RollOptions()
    )
    if way != "aimed":
        apply_to(the_gm, goblin, way)
        # So would the drain, which waits for the GM.
        assert (fight["Goblin"].sheet.hp, fresh(dario).sheet.hp) == (90 - dealt, 10)
        assert "drains some HP" in text(me.get(last_roll().get_absolute_url()))
        assert f"drains {dealt // 2} HP" in text(the_gm.get(last_roll().get_absolute_url()))
        amend(the_gm, "release", how="apply")
    assert (fight["Goblin"].sheet.hp, fresh(dario).sheet.hp) == (90 - dealt, 10 + dealt // 2)
    seen = text(me.get(last_roll().get_absolute_url()))
    assert "ARM after" not in seen
    # Beside the 30 of an unaimed roll, what was dealt would give the armour away.
    assert (f"takes {dealt}" in seen, "takes some" in seen) == (way == "aimed", way != "aimed")
    amend(the_gm, "void")
    assert (fight["Goblin"].sheet.hp, fresh(dario).sheet.hp) == (90, 10)


def test_a_boomerang_that_is_rejudged_to_a_miss_gets_its_second_die_once(the_gm, dario, load_dice):
    dario = having(dario, items={"b": replace(KNIFE, item_class="Boomerangs")})
    fight, goblin = against(dario, {"EVA": 0})
    load_dice(40, 3)
    (made,) = roll_action(dario.owner, dario, "item:b", [str(goblin.pk)], RollOptions())
    hurt, accuracy = fight["Goblin"].sheet.hp, made.prepared.basis.rating.value
    load_dice(20, 1)
    for chance, die, hp in ((30, 20, hurt), (15, 20, 40), (50, 20, hurt)):
        amend(the_gm, "rejudge", difficulty=accuracy - chance)
        assert (last_roll().dice[0], fight["Goblin"].sheet.hp) == (die, hp)
    assert hurt < 40


def test_a_formula_that_fails_for_a_foe_deals_nothing_and_tells_the_gm(me, the_gm, dario):
    split = Action(name="Split", effect=Does.MAGICAL, formula="90 / (Target Max HP - 40)")
    dario = having(dario, actions={"split": split})
    fight, goblin = against(dario, {}, hp=40)
    strike(me, dario, "split", goblin)
    assert fight["Goblin"].sheet.hp == 40
    told, whole = (text(each.get(last_roll().get_absolute_url())) for each in (me, the_gm))
    assert ("takes some damage" in told, "divide by zero" in told) == (True, False)
    assert "divide by zero" in whole


def test_a_monsters_turn_has_no_link_to_a_sheet_that_it_lacks(the_gm, dario):
    start(the_gm, dario.campaign, "Imp, HP 33, Bite 9 + d4")
    override(the_gm, "Imp", "give_turn")
    pane = Pane(the_gm, dario)
    assert "Bite" in pane.html.text
    assert not pane.html.select("a[href*='/write/']")


def untargeted(pane):
    return pane.html.select_one("#no-target input")["value"]


def test_an_attack_with_no_target_uses_the_turn_and_waits_for_the_gm(me, the_gm, dario, load_dice):
    """Example 5's attack: 2 × AGI 10 + 10, less ARM 10."""
    fight, goblin = against(dario, {"EVA": 22, "ARM": 10})
    override(the_gm, dario.name, "give_turn")
    pane = aiming(me, dario, "item:rifle")
    chosen = pane.fields | {"targets": ["", untargeted(pane)]}
    pane.open(f"?{urlencode(chosen, doseq=True)}")
    assert (pane.chosen, pane.says(".notice.error")) == (["No target"], [])
    load_dice(28, 10)
    result = " ".join(pane.press().says("#pane-results .effects"))
    assert ("30 physical damage" in result, "EVA is 64 or less" in result) == (True, True)
    assert (fight["Goblin"].sheet.hp, fight.seen().used) == (40, True)
    assert apply_to(me, goblin).status_code == 422
    apply_to(the_gm, goblin)
    assert fight["Goblin"].sheet.hp == 20


def test_a_slow_spell_for_a_group_is_charged_with_no_target(me, the_gm, dario, load_dice):
    dario = having(dario, actions={"f": replace(FIRE, ct=1, targets=Targets.GROUP)})
    fight, _ = against(dario, {})
    override(the_gm, dario.name, "give_turn")
    pane = aiming(me, dario, "f")
    assert not pane.html.select("#no-target")
    assert pane.press(targets="").response.status_code == 422
    pane.press(targets=untargeted(pane))
    while fight.acting[0] != dario.name:
        fight.next()
    load_dice(28, 3)
    Pane(me, dario).press()
    assert (last_roll().prepared.subject, fresh(dario).sheet.mp) == ("", 13)


def test_what_needs_a_target_cannot_go_without(me, the_gm, dario):
    demi = Action(name="Demi", effect=Does.MAGICAL, formula="Target HP / 10")
    against(dario := having(dario, actions={"d": demi}), {})
    override(the_gm, dario.name, "give_turn")
    none = untargeted(aiming(me, dario, "item:rifle"))
    pane = aiming(me, dario, "d")
    assert not pane.html.select("#no-target")
    assert (pane.send(targets=none).status_code, Roll.objects.count()) == (422, 0)
