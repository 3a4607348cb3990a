"""An action's roll: its cost, its check, and what it does to its targets."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.sheet import Item, Slot
from tests.acting import action_url, apply_to, having, key_of, listed_actions, tap, use
from tests.builds import BUILDS
from tests.playing import act, add_character, amend, fresh, last_roll, text


def hp(*characters):
    return [fresh(each).sheet.hp for each in characters]


def test_example_16_shows_and_rolls_its_attack_and_its_spell(me, hero_in, load_dice):
    scores = {"STR": 6, "VIT": 5, "AGI": 5, "SPD": 8, "MAG": 9, "SPR": 7}
    mage = hero_in("ffrpg-3e", job="Blue Mage", attributes=scores, skills={"Brawl": 50})
    assert "Bare hands 6 + d6 · ACC 81" in listed_actions(me, mage)[0]
    gloves = Item(name="Gloves", slot=Slot.WEAPON, equipped=True, item_class="Gloves", tier=1)
    having(mage, items={"g": gloves}, mp=21, max_mp=21)
    act(me, action_url(mage, page="write/"), "spell", spell="fire")
    attack, spell = listed_actions(me, mage)
    assert "Gloves 12 + d6 · ACC 81" in attack
    assert "36 + d8 · Fire · M.ACC 119 · 7 MP" in spell
    load_dice(50, 4)
    assert "16 physical damage" in text(tap(me, mage, "item:g"))
    load_dice(50, 4)
    assert "40 magical damage" in text(tap(me, mage, key_of(mage, "Fire")))
    assert fresh(mage).sheet.mp == 14


@pytest.mark.parametrize(("die", "dealt"), [(28, 20), (70, 20), (71, 0), (10, 50), (11, 20)])
def test_example_5_and_a_critical(me, hero, someone, load_dice, die, dealt):
    foe = someone("Foe", EVA=6, ARM=10)
    assert "70%" in text(use(me, hero, "item:rifle", foe, preview=1))
    load_dice(die, 10)
    use(me, hero, "item:rifle", foe)
    assert hp(foe) == [70 - dealt]


def test_example_8_takes_each_targets_armour_and_a_void_returns_it_all(me, the_gm, hero, someone):
    foes = [someone(f"Foe {n}", **{"M.ARM": n}) for n in (10, 20, 30)]
    quake = Action(
        name="Quake", mp=9, gil=40, targets=Targets.GROUP, effect=Does.MAGICAL, formula="60"
    )
    use(me, having(hero, actions={"q": quake}), "q", *foes)
    assert hp(*foes) == [20, 30, 40]
    assert (fresh(hero).sheet.mp, fresh(hero).sheet.gil) == (12, 460)
    amend(the_gm, "void")
    assert (hp(*foes), fresh(hero).sheet) == ([70] * 3, replace(hero.sheet, actions={"q": quake}))


@pytest.mark.parametrize(
    ("die", "left"), [(1, [46, 46]), (10, [46, 46]), (11, [46, 70]), (97, [46, 70])]
)
def test_a_spell_has_no_critical_or_botch_and_meets_each_targets_evasion(
    me, hero, someone, load_dice, die, left
):
    foes = [someone("Slow"), someone("Nimble", **{"M.EVA": 200})]
    load_dice(die, 8)
    use(me, hero, "fire", *foes)
    assert hp(*foes) == left  # 75% of 4 × 6 + 8


@pytest.mark.parametrize(("formula", "dealt"), [("3", 1), ("5000", 999)])
def test_damage_stays_within_1_to_999(me, hero, someone, formula, dealt):
    foe = having(someone("Foe", ARM=10), hp=5000, max_hp=5000)
    use(
        me,
        having(hero, actions={"a": Action(name="A", effect=Does.PHYSICAL, formula=formula)}),
        "a",
        foe,
    )
    assert hp(foe) == [5000 - dealt]


def test_a_gm_rejudges_an_attack_against_another_evasion(me, the_gm, hero, someone, load_dice):
    foe = someone("Foe")
    load_dice(60, 10)
    use(me, hero, "item:rifle", foe)
    assert hp(foe) == [40]
    amend(the_gm, "rejudge", difficulty=33)
    assert hp(foe) == [70]


def test_the_fallen_are_revived_and_not_healed(me, hero, someone):
    friend = someone("Friend", hp=0)
    raising = Action(name="Raise", effect=Does.REVIVE, formula="Target Max HP / 10")
    having(hero, actions={**hero.sheet.actions, "raise": raising})
    assert use(me, hero, "cure", friend).status_code == 422
    assert tap(me, hero, "raise").status_code == 422
    use(me, hero, "raise", friend)
    assert (hp(friend), fresh(hero).sheet.mp) == ([7], 21)


def test_statuses_are_given_and_cured_on_a_skills_pass(me, hero, someone, load_dice):
    friend = having(someone("Friend"), statuses={"Poison": 1})
    kick = Action(name="Kick", check="acrobatics", statuses=("Blind 4",), cures=("poison", "Venom"))
    having(hero, actions={"k": kick})
    for die, statuses in ((41, {"Poison": 1}), (40, {"Blind": 0})):
        load_dice(die)
        use(me, hero, "k", friend)
        assert fresh(friend).sheet.statuses == statuses
    assert fresh(friend).sheet.timers == {"Blind": 4}


def test_a_spell_without_its_mp_is_not_rolled(me, hero):
    assert tap(me, having(hero, mp=6), "fire").status_code == 422
    assert last_roll() is None


@pytest.mark.parametrize("system", ["zodiac-d12", "boogey", "frogg"])
def test_a_zodiac_attack_must_be_above_evade(me, hero_in, other_player, load_dice, system):
    swing = Action(name="", effect=Does.PHYSICAL, formula="5*2d6 + AP")
    sword = Item(name="Sword", slot=Slot.WEAPON, equipped=True, action=swing)
    hero = having(hero_in(system), items={"s": sword}, numbers={"Accuracy": 20, "AP": 11})
    foe = add_character(hero.campaign, other_player, BUILDS[system], name="Foe")
    having(foe, numbers={"Evade": 50, "Defense": 9})
    for die, left in ((30, 70), (31, 34)):
        load_dice(die, 2, 3)
        use(me, hero, "item:s", foe)
        assert hp(foe) == [left]
    load_dice(31, 1, 1)
    tap(me, hero, "item:s")
    apply_to(me, hero, "double", adjustment="-9")
    assert hp(hero) == [70 - (21 * 2 - 9)]


def test_an_attack_shows_no_chance_until_it_has_a_target(me, hero):
    page = BeautifulSoup(use(me, hero, "item:rifle", preview=1).text, "html.parser")
    assert "%" not in page.select_one("#roll-action").text
    assert "EVA" in page.select_one("#no-chance").text
