"""The pane in which a combatant takes its turn."""

from dataclasses import replace
from urllib.parse import urlencode

import pytest

from campaigns.fights import roster, turns
from characters.builder.services import finish_draft
from characters.models import Roll
from rules.engine.actions.action import Action, Does, Targets, Usable
from rules.engine.sheet import Item, Slot
from tests.acting import having
from tests.builds import BUILDS
from tests.campaigns.fights.pane import Pane, aiming
from tests.campaigns.fights.turning import Played, foes
from tests.forms import Form
from tests.playing import add_character, amend, confirm, last_roll, text

CLUB = Action(name="Club", check="ACC", effect=Does.PHYSICAL, formula="20 + d6")
SPELL = {"check": "M.ACC", "effect": Does.MAGICAL, "formula": "4*MAG + d8"}
FIRE = Action(name="Fire", mp=7, targets=Targets.EITHER, **SPELL)
RIFLE = Item(name="Rifle", slot=Slot.WEAPON, equipped=True, item_class="Rifles", tier=1)
GOBLIN = {"numbers": {"ACC": 86, "EVA": 21, "ARM": 10}, "actions": {"club": CLUB}}


@pytest.fixture
def fight(hero_in, load_dice):
    """Dario has ACC 91, and it is his turn, on a count of 10. Each goblin acts on less."""
    load_dice(4)
    items = {"rifle": RIFLE, "potion": Item(name="Potion", quantity=3)}
    hero = hero_in("ffrpg-3e", skills={"Guns": 50})
    hero = having(hero, mp=21, max_mp=21, items=items, actions={"fire": FIRE})
    finish_draft(hero.owner, hero)
    groups = foes(count=2, speed=3, notes="It is a coward", reward_xp=90, **GOBLIN)
    played = Played(hero.campaign, groups)
    played.next()
    return played


@pytest.fixture
def pane(me, fight):
    return Pane(me, fight)


def test_an_attack_shows_its_odds_and_then_its_result_and_end_turn(pane, fight, load_dice):
    assert pane.says("#commands a") == [
        *("Attack", "Magic", "Item", "Skill", "Defend", "Wait", "Escape", "Pass")
    ]
    assert pane.says("#likely .chance") == ["70%", "70%"]
    assert pane.says("#unlikely .lines > b") == ["Dario"]
    assert (pane.chosen, pane.button) == (["Goblin A"], "Attack")
    load_dice(28, 10)
    pane.press(targets=fight["Goblin B"].pk)
    assert [fight[f"Goblin {letter}"].sheet.hp for letter in "AB"] == [40, 20]
    assert "Goblin B" in pane.says("#pane-results .effects")[0]
    assert pane.says("#pane-foot .primary") == ["End turn"]
    pane.press()
    assert fight.acting[0].startswith("Goblin")


def test_a_player_is_led_to_write_a_missing_attack_or_its_damage(me, bob):
    pane = Pane(me, Played(bob.campaign, foes()))
    assert pane.html.select_one("#no-actions a")["href"].endswith(f"{bob.pk}/action/write/")
    having(bob, items={"club": Item(name="Club", slot=Slot.WEAPON, equipped=True)})
    assert pane.open().says("#no-actions") == []
    assert "club" in pane.tap("Attack").html.select_one("#no-damage a")["href"]


def test_a_weapon_that_deals_the_damage_of_its_class_needs_none_written(pane):
    assert (pane.button, pane.says("#no-damage, #no-actions")) == ("Attack", [])


def test_a_zodiac_monster_with_no_action_says_what_a_gm_can_do(bob, the_gm):
    fight = Played(bob.campaign, foes())
    fight.move(turns.give_turn, fight["Goblin"].pk)
    assert "deal damage by hand" in Pane(the_gm, fight).says("#no-actions")[0]


def test_a_void_gives_the_turn_back(pane, the_gm):
    pane.press()
    amend(the_gm, "void")
    assert (pane.open().button, pane.says("#pane-results")) == ("Attack", [])


def test_a_player_is_told_no_number_of_a_foe_until_it_is_scanned(pane, fight):
    goblin = fight["Goblin A"].pk
    for shown in (pane.says("#pane")[0], pane.open(f"?who={goblin}").says("#pane")[0]):
        assert not any(secret in shown for secret in ("40/40", "EVA", "coward", "Club"))
    fight.edit(roster.show_odds, shown=False)
    assert "%" not in pane.open().says("#likely")[0] + pane.says("#pane-foot")[0]
    fight.edit(roster.change, goblin, scanned=True)
    (scanned,) = pane.open().says("[id^=scanned]")
    assert all(known in scanned for known in ("HP 40/40", "EVA 21", "ARM 10"))
    assert not any(secret in pane.says("#pane")[0] for secret in ("coward", "90 XP"))


def test_acting_out_of_turn_or_twice_asks_first(me, pane, fight):
    stale = pane.fields
    pane.press()
    again = pane.send(**stale)
    assert (again.status_code, Roll.objects.count()) == (409, 1)
    assert "acted in this turn already" in text(again)
    fight.next()
    assert (pane.send(**stale).status_code, Roll.objects.count()) == (422, 1)
    assert "Defend" not in pane.open().says("#commands a")
    asking = pane.tap("Attack").send()
    assert "not Dario’s turn" in text(asking)
    assert pane.read(confirm(me, asking)).says("#pane-results .verdict")
    assert Roll.objects.count() == 2


def test_only_its_player_or_a_gm_acts_for_someone(pane, fight, neighbour, the_gm):
    assert neighbour.post(pane.url, pane.fields).status_code == 403
    assert pane.send(who=fight["Goblin A"].pk, action="club").status_code in (403, 404)
    Pane(the_gm, fight).press(die=71)
    assert (last_roll().name, last_roll().dice[0], Roll.objects.count()) == ("Dario", 71, 1)


def test_a_gm_picks_any_row_until_the_turn_moves(the_gm, fight, load_dice):
    pane = Pane(the_gm, fight).open(f"?who={fight['Goblin B'].pk}")
    shown = pane.says("#pane")[0]
    assert all(each in shown for each in ("EVA 21", "It is a coward", "90 XP", "Club"))
    picked = {"X-Choice": urlencode(pane.fields, doseq=True)}
    assert pane.open(headers=picked).says("h2") == ["Goblin B"]
    fight.move(turns.give_turn, fight["Goblin A"].pk)
    assert (pane.open(headers=picked).says("h2"), pane.chosen) == (["Goblin A"], ["Dario"])
    load_dice(50, 6)
    assert pane.press().button == "Next turn"
    assert fight["Dario"].sheet.hp == 70 - 26


def test_a_spell_takes_one_target_a_random_one_or_the_group(pane, fight, load_dice):
    load_dice(2)
    assert pane.tap("Magic").tap("Random target").chosen == ["Goblin B"]
    assert pane.tap("Group").chosen == ["Goblin A", "Goblin B"]
    assert pane.send(targets="").status_code == 422
    load_dice(50, 8)
    pane.press()
    # 75% of 4 × MAG 6 + 8.
    assert [fight[f"Goblin {letter}"].sheet.hp for letter in "AB"] == [16, 16]
    assert fight["Dario"].sheet.mp == 14


def test_help_is_aimed_at_ones_own_side_and_the_fallen_are_folded(pane, fight):
    fight.hurt("Goblin A", 40)
    assert (pane.open().chosen, pane.says("#likely .lines > b")) == (["Goblin B"], ["Goblin B"])
    assert "Dario is unhurt" in pane.tap("Item").says("#likely")[0]
    fight.hurt("Dario", 60)
    assert pane.tap("Item").chosen == ["Dario"]
    pane.press()
    assert fight["Dario"].sheet.hp > 10
    assert fight["Dario"].sheet.items["potion"].quantity == 2


def test_too_little_mp_is_said_before_the_roll(pane, fight):
    having(fight["Dario"], mp=3)
    assert "MP" in pane.tap("Magic").says("#pane-problems")[0]
    assert (pane.send().status_code, Roll.objects.count()) == (422, 0)


def test_a_slow_action_is_charged_and_released_or_cancelled(pane, fight):
    having(fight["Dario"], actions={"fire": replace(FIRE, ct=1)})
    assert pane.tap("Magic").button == "Charge"
    assert pane.press().button == "Release"
    assert (fight.acting, fight["Dario"].sheet.mp) == (("Dario", 9), 21)
    cancel = Form("", pane.html.select_one("#charging")).values()
    assert pane.read(pane.client.post(pane.url, cancel, follow=True)).button == "Attack"
    pane.tap("Magic").press()
    assert pane.press().button == "End turn"
    assert (fight["Dario"].sheet.mp, fight["Goblin A"].sheet.hp) == (14, 12)


def test_wait_defend_and_a_late_end_turn(pane, fight):
    assert pane.tap("Wait").send(by="soon").status_code == 422
    pane.press(by=2)
    assert fight.acting == ("Dario", 8)
    late = pane.tap("Pass").fields
    pane.tap("Defend").press()
    acting = fight.acting
    assert "Defending" in fight["Dario"].sheet.statuses
    assert (pane.send(**late).status_code, fight.acting) == (200, acting)


def test_escape_is_rolled_from_the_pane(pane, fight, load_dice):
    load_dice(99, 99, 1)
    pane.tap("Escape").press()
    assert Roll.objects.filter(name="Dario").count() == 1
    assert fight.said()[-1].startswith("Dario")


def test_statuses_are_brought_to_mind_with_what_will_tick(pane, fight):
    fight.afflict("Dario", "Confuse", 2)
    fight.afflict("Dario", "Poison")
    assert pane.open().says("#reminders .tag")[0] == "Confuse"
    assert "Poison takes 7 HP" in pane.says("#ticks")[0]


def test_zodiac_has_its_skills_and_none_of_ffrpgs_commands(me, hero_in):
    bob = having(hero_in("boogey"), numbers={"Speed": 20}, items={"i": Item(name="Rope")})
    fight = Played(bob.campaign, foes())
    fight.next()
    pane = Pane(me, fight)
    assert not {"Defend", "Wait", "Escape", "Item"} & set(pane.says("#commands a"))
    assert "first aid" in pane.tap("Skill").says("#fight-skills")[0].lower()


def test_a_pulled_blow_deals_half(pane, fight, load_dice):
    load_dice(28, 10)
    pane.press(pulled="on")
    assert fight["Goblin A"].sheet.hp == 40 - (30 // 2 - 10)


def test_a_tap_on_the_sheet_opens_the_action_in_the_pane(me, fight):
    dario = having(fight["Dario"], actions={"fire": replace(FIRE, ct=1)})
    assert aiming(me, dario, "fire").button == "Charge"
    assert aiming(me, dario, "item:gone").button == "Attack"
    assert not Roll.objects.exists()
    assert aiming(me, dario, "item:rifle").press(die=50).button == "End turn"
    asked = text(aiming(me, dario, "fire").send())
    assert "acted in this turn already. Fire would be rolled at once" in asked
    fight.hurt("Dario", 9)
    fight.next()
    assert "not Dario’s turn" in text(aiming(me, dario, "item:potion").send())
    assert Roll.objects.count() == 1


def test_in_a_fight_the_sheet_shows_what_claws_strike_with(me, hero_in):
    claws = replace(RIFLE, name="Claws", item_class="Claws")
    hero = having(hero_in("ffrpg-3e", skills={"Brawl": 50, "Two Weapons": 30}), items={"c": claws})
    assert "d8 · ACC 91" in text(me.get(hero.get_absolute_url()))
    Played(hero.campaign, foes())
    assert "d8, twice · ACC 71" in text(me.get(hero.get_absolute_url()))


def test_a_gm_doubles_a_zodiac_hit_beside_its_result(the_gm, hero_in, load_dice):
    load_dice(4)
    bite = Action(name="Bite", check="Accuracy", effect=Does.PHYSICAL, formula="10")
    fight = Played(hero_in("boogey").campaign, foes(speed=20, actions={"bite": bite}))
    fight.next()
    pane = Pane(the_gm, fight).press(die=90)
    assert fight["Sir Bob"].sheet.hp == 60
    doubling = Form("", pane.html.select_one(".applying")).values() | {"way": "double"}
    the_gm.post(pane.url, doubling)
    assert fight["Sir Bob"].sheet.hp == 50


@pytest.mark.parametrize(
    ("statuses", "whom"),
    [(("Haste 4",), "Dario"), (("Slow 4",), "Goblin"), (("Haste 4", "Poison 4 30%"), "Goblin")],
)
def test_a_spell_of_helpful_statuses_starts_on_ones_own_side(pane, fight, statuses, whom):
    having(fight["Dario"], actions={"q": Action(name="Quicken", mp=1, statuses=statuses)})
    assert f"Quicken → {whom}" in pane.tap("Magic").html.text


@pytest.mark.parametrize("usable", Usable)
def test_only_a_dish_for_outside_battle_cannot_be_eaten_in_one(pane, fight, usable):
    dish = Action(name="Dish", statuses=("Agility Up 4",), targets=Targets.SELF, usable=usable)
    having(fight["Dario"], items={"dish": Item(name="Dish", action=dish)})
    barred = usable is Usable.OUTSIDE_BATTLE
    assert ("Dish can be used only outside battle" in pane.tap("Item").html.text) == barred
    pane.press()
    sheet = fight["Dario"].sheet
    assert ([*sheet.items], [*sheet.statuses]) == (
        (["dish"], []) if barred else ([], ["Agility Up"])
    )


def test_the_chosen_action_shows_its_note(pane, fight):
    having(fight["Dario"], actions={"fire": replace(FIRE, note="It sets grass alight.")})
    assert pane.tap("Magic").says("#action-note") == ["It sets grass alight."]


@pytest.mark.parametrize(("ct", "says"), [(10, "Charging"), (11, "Charging into the next round")])
def test_a_spell_that_is_charging_is_not_offered_again(pane, fight, ct, says):
    having(fight["Dario"], actions={"fire": replace(FIRE, ct=ct)})
    pane.tap("Magic").press()
    assert (pane.says("#charging small"), pane.button) == ([says], "")
    assert says.replace("Charging", "Charging Fire") in text(pane.response)


def test_a_charge_is_ready_when_its_caster_is_given_the_turn_early(pane, fight):
    having(fight["Dario"], actions={"fire": replace(FIRE, ct=11)})
    pane.tap("Magic").press()
    fight.move(turns.give_turn, fight["Dario"].pk)
    assert pane.open().says("#charging small") == ["Charged and ready"]


def test_a_player_who_looks_at_their_spells_after_acting_can_still_end_the_turn(pane, fight):
    assert pane.press(die=50).tap("Magic").tap("Pass").button == "End turn"
    pane.press()
    assert fight.acting[0].startswith("Goblin")


def test_a_player_with_two_characters_is_shown_one_who_can_act(me, player, hero_in, load_dice):
    load_dice(4)
    dario = hero_in("ffrpg-3e")
    add_character(dario.campaign, player, BUILDS["ffrpg-3e"], name="Mira")
    fight = Played(dario.campaign, foes())
    fight.afflict("Mira", "Poison")
    fight.move(turns.give_turn, fight["Mira"].pk)
    pane = Pane(me, fight)
    assert pane.says("#pane-title") == ["Mira"]
    assert pane.tap("Dario").says("#pane-title") == ["Dario"]
    kept = pane.tap("Mira").response.wsgi_request.META["QUERY_STRING"]
    fight.move(turns.give_turn, fight["Goblin"].pk)
    fight.afflict("Mira", "Eject")
    assert pane.open(f"?{kept}").says("#pane-title") == ["Dario"]
    assert pane.tap("Mira").says("#ticks") == []


def test_a_result_leads_a_gm_to_its_void(pane, the_gm, fight):
    assert pane.press(die=50).says("#overrule") == []
    assert (
        Pane(the_gm, fight).html.select_one("#overrule")["href"] == last_roll().get_absolute_url()
    )
