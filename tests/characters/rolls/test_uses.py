"""The uses of skills, carried through to the sheet."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from characters.models import Roll
from rules.engine.actions.action import Action, Does, Targets
from tests.acting import having, tap
from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    change,
    check_url,
    fresh,
    hidden,
    last_roll,
    own_rulebook,
    pass_days,
    preview,
    roll,
    text,
    timeline,
)

ROD = {"name": "Fire rod", "level": 3, "learnable": 3}


def inventory(client, character, **fields):
    url = f"{character.get_absolute_url()}items/"
    if not fields:
        return text(client.get(url))
    return text(act(client, url, "item", item=next(iter(fresh(character).sheet.items)), **fields))


@pytest.fixture
def crafter(hero_in):
    return hero_in("zodiac-d12", gil=1000)


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx", hp=10)


def test_craft_item_shows_its_cost_time_and_odds_first(me, crafter):
    page = text(preview(me, crafter, "craft-item", "craft", **ROD))
    assert "TN 6 · needs 450 G · 6 days" in page
    assert "with 10 charges" in page
    assert "Roll · 83.3%" in page
    assert "needs 45 G" in text(preview(me, crafter, "craft-item", "craft", one_shot="on", **ROD))
    assert not Roll.objects.exists()


def test_a_crafted_item_arrives_after_its_days_to_be_used_and_recharged(me, the_gm, crafter):
    roll(me, crafter, "craft-item", "craft", die=3, **ROD)
    assert fresh(crafter).sheet.gil == 550
    pass_days(the_gm, crafter.campaign, 5)
    assert "not ready until day 7" in inventory(me, crafter, how="use")
    assert "Finished: Odile’s Fire rod" in text(pass_days(the_gm, crafter.campaign))
    assert "9 of 10 charges" in inventory(me, crafter, how="use")
    assert "10 of 10 charges" in inventory(me, crafter, how="recharge")
    assert fresh(crafter).sheet.gil == 550 - 225


def test_failed_crafting_leaves_parts_that_pay_towards_the_next(me, the_gm, crafter):
    roll(me, crafter, "craft-item", "craft", die=2, **ROD)
    assert re.search("550 gil .* 225 G of spare parts", inventory(me, crafter))
    assert "Failed, but takes until day 7" in inventory(me, crafter)
    pass_days(the_gm, crafter.campaign, 6)
    assert "Fire rod" not in inventory(me, crafter)
    roll(me, crafter, "craft-item", "craft", die=12, **ROD)
    assert (fresh(crafter).sheet.gil, fresh(crafter).sheet.parts) == (325, 0)


@pytest.mark.parametrize(
    ("answers", "why"),
    [({"level": 4, "learnable": 9}, "SL 3"), ({"learnable": 2}, "highest that you could learn")],
)
def test_a_tech_above_the_crafter_is_refused(me, crafter, answers, why):
    assert why in text(roll(me, crafter, "craft-item", "craft", **ROD | answers))


def test_too_little_gil_is_refused_before_the_die_is_cast(me, hero_in, monkeypatch):
    monkeypatch.delattr("characters.ledger.dice.cast")
    hero = hero_in("zodiac-d12", gil=449)
    assert "needs 450 G in hand" in text(roll(me, hero, "craft-item", "craft", **ROD))


def test_a_sword_is_paid_for_only_on_success_and_its_price_is_offered_again(me, hero_in):
    smith = hero_in("zodiac-d12", skills={"Weaponsmithing": 2}, gil=700)
    sword = {"name": "Sword", "level": 4, "price": 1000}
    assert "TN 8 · needs 666 G · 8 days" in text(
        preview(me, smith, "weaponsmithing", "forge", **sword)
    )
    roll(me, smith, "weaponsmithing", "forge", die=5, **sword)
    assert fresh(smith).sheet.gil == 700
    again = me.get(check_url(smith, "weaponsmithing", "forge")).content.decode()
    assert 'name="price" value="1000"' in again
    assert "artifact" in text(roll(me, smith, "weaponsmithing", "forge", **sword | {"level": 10}))
    roll(me, smith, "weaponsmithing", "forge", die=6, **sword)
    assert fresh(smith).sheet.gil == 34


@pytest.mark.parametrize(
    ("kind", "price", "cost", "day"), [("hi", 100, 66, 3), ("artifact", "", 5000, 5)]
)
def test_alchemy_needs_no_check(me, hero_in, kind, price, cost, day):
    hero = hero_in("zodiac-d12", skills={"Alchemy": 1}, gil=5000)
    page = text(roll(me, hero, "alchemy", "potion", name="Brew", kind=kind, price=price))
    assert f"Pays {cost} G Brew is ready on day {day}" in page


def test_a_failed_pickpocket_is_seen_by_the_books_chance(the_gm, hero_in, load_dice):
    load_dice(60)
    page = text(roll(the_gm, hero_in("zodiac-d12"), "pick-pocket", task="tricky", die=8))
    assert "Seen: a 60% chance of being seen" in page


@pytest.mark.parametrize(("die", "hp"), [(7, 58), (6, 45)])
def test_acrobatics_halves_a_hazard(me, hero_in, die, hp):
    hero = hero_in("zodiac-d12")
    roll(me, hero, "acrobatics", "hazard", damage=25, die=die)
    assert fresh(hero).sheet.hp == hp


def test_a_trap_does_its_damage_from_one_die(me, hero_in):
    hero = hero_in("zodiac-d12", skills={"Set Trap": 3})
    assert "Trap set for 30 damage" in text(roll(me, hero, "set-trap", "set", adjustment=-6, die=7))
    assert "1 to 10." in text(roll(me, hero, "set-trap", "set", die=11))


def test_an_injury_is_treated_once_a_day_whoever_tries(me, neighbour, other_player, hero_in):
    healer = hero_in("zodiac-d12", skills={"Healing": 1})
    other = add_character(
        healer.campaign, other_player, BUILDS["zodiac-d12"], skills={"Healing": 1}
    )
    roll(me, healer, "healing", "treat", target=healer.pk, injury="Broken arm", die=1)
    again = roll(neighbour, other, "healing", "treat", target=healer.pk, injury="broken  ARM")
    assert "No tries left today" in text(again)
    assert "primary" not in again.text
    assert roll(me, healer, "healing", "treat", target=healer.pk, injury="Burn").status_code == 200


def test_survival_is_once_a_game_day(me, the_gm, hero_in):
    hero = hero_in("zodiac-d12", skills={"Survival (Desert)": 1})
    roll(me, hero, "survival:Desert")
    assert "0 of 1 tries left" in text(me.get(hero.get_absolute_url()))
    assert "No tries left today" in text(roll(me, hero, "survival:Desert", quick=""))
    pass_days(the_gm, hero.campaign)
    assert roll(me, hero, "survival:Desert").status_code == 200


@pytest.mark.parametrize("heals", [False, True])
def test_only_the_gm_knows_that_a_herbal_mixture_failed(me, the_gm, hero_in, load_dice, heals):
    load_dice(1)
    hero = hero_in("zodiac-d12", skills={"Herbalism": 1})
    roll(me, hero, "herbalism", "brew", name="Sleeping draught", days="1")
    pass_days(the_gm, hero.campaign)
    assert "Sleeping draught" in inventory(me, hero)
    assert "intended" not in inventory(me, hero)
    assert "may not do what was intended" in inventory(the_gm, hero)
    ((key, item),) = fresh(hero).sheet.items.items()
    if heals:
        salve = Action(name="Salve", effect=Does.HEAL, formula="10", targets=Targets.SELF)
        having(hero, items={key: replace(item, action=salve)}, hp=1, max_hp=20)
        tap(me, hero, f"item:{key}")
    else:
        act(me, f"{hero.get_absolute_url()}items/", "item", item=key, how="use")
    used = [timeline(client, hero.campaign)[-1] for client in (me, the_gm)]
    assert ["Sleeping draught removed" in line for line in used] == [True, True]
    assert ["may not do what was intended" in line for line in used] == [False, True]


def test_weapon_skill_shows_the_accuracy(me, hero_in):
    hero = hero_in("zodiac-d12", skills={"Weapon Skill (Axes)": 3})
    change(me, hero, "add_number", name="accuracy", value=80)
    assert "Accuracy 86 (80 + 6)" in text(me.get(hero.get_absolute_url()))


def test_sir_bobs_first_aid_restores_22_hp_and_the_patients_history_says_who(me, bob, nyx):
    assert "Restores 22 HP to Nyx" in text(
        roll(me, bob, "heal", "first-aid", target=nyx.pk, die=36)
    )
    page = text(me.get(f"{nyx.get_absolute_url()}history/"))
    assert "Sir Bob’s Heal: First aid (Nyx) HP +22 (10 → 32)" in page


def test_a_cure_takes_the_lowest_status(me, neighbour, bob, nyx):
    change(neighbour, nyx, "add_status", name="Curse", level=4)
    change(neighbour, nyx, "add_status", name="Poison", level=1)
    roll(me, bob, "heal", "cure", target=nyx.pk, die=1)
    assert fresh(nyx).sheet.statuses == {"Curse": 4}


def test_only_the_fallen_are_revived_and_with_one_hp(me, neighbour, bob, nyx):
    assert "has not fallen" in text(roll(me, bob, "heal", "revive", target=nyx.pk))
    change(neighbour, nyx, "adjust", what="hp/", amount=10, sign=-1)
    assert "must be revived first" in text(roll(me, bob, "heal", "first-aid", target=nyx.pk))
    assert "Failure by 1" in text(roll(me, bob, "heal", "revive", target=nyx.pk, die=17))
    roll(me, bob, "heal", "revive", target=nyx.pk, die=16)
    assert fresh(nyx).sheet.hp == 1


def test_nobody_outside_the_party_can_be_healed(me, gm, bob, hero_in):
    npc = add_character(bob.campaign, gm, BUILDS["boogey"], npc=True, hp=5)
    for stranger in (npc, hero_in("boogey", hp=5)):
        assert roll(me, bob, "heal", "first-aid", target=stranger.pk).status_code == 422


def test_toughness_gives_52_and_72_against_poison(me, hero_in):
    bob = hero_in("boogey", support=["Toughness"])
    assert "Endurance Tagged 52%" in text(me.get(bob.get_absolute_url()))
    assert "needed 72 or less" in text(roll(me, bob, "endurance", "poison", die=72))


def test_a_support_skills_roll_is_offered_only_to_those_who_have_it(me, bob, hero_in):
    assert "Cover" not in text(me.get(check_url(bob, "endurance")))
    assert roll(me, bob, "endurance", "cover", damage=30).status_code == 422
    guardian = hero_in("boogey", support=["Cover"])
    assert "→ 52, needed 52" in text(roll(me, guardian, "endurance", "cover", damage=31, die=27))
    assert fresh(guardian).sheet.hp == 55


def test_a_failed_arcana_item_costs_nothing_and_a_fourth_try_is_refused(me, the_gm, bob):
    scroll = {"name": "Scroll", "level": 2}
    for _ in range(3):
        roll(me, bob, "arcana", "make-item", die=27, **scroll)
    assert fresh(bob).sheet.gil == 500
    assert "allows 3 tries a game day" in text(roll(me, bob, "arcana", "make-item", **scroll))
    assert roll(me, bob, "nature", "make-item", die=99, **scroll).status_code == 200
    pass_days(the_gm, bob.campaign)
    roll(me, bob, "arcana", "make-item", die=26, **scroll)
    assert "300 gil" in inventory(me, bob)
    assert "Level 2 Attack Magic" in inventory(me, bob)


def test_secret_hunt_halves_the_cost_for_25_on_the_die(me, hero_in):
    hero = hero_in("boogey", support=["Secret Hunt"])
    page = text(roll(me, hero, "nature", "make-item", name="Dust", level=3, half_cost="on", die=31))
    assert "Secret Hunt +25 → 56, needed 56 or less." in page
    assert "Pays 225 G" in page


@pytest.mark.parametrize(("margin", "gil"), [(9, 13), (10, 26), (20, 65), (40, 130), (-1, 0)])
def test_perform_pays_by_the_margin(me, hero_in, margin, gil):
    hero = hero_in("frogg", level=3, gil=0)
    roll(me, hero, "perform", die=47 - margin)
    assert fresh(hero).sheet.gil == gil


def test_perform_takes_a_difficulty_only_in_a_competition_and_twice_a_day(me, hero_in):
    hero = hero_in("frogg")
    assert "Easy" not in text(me.get(check_url(hero, "perform")))
    assert "Easy −20" in text(roll(me, hero, "perform", "compete", task="easy"))
    roll(me, hero, "perform")
    assert "No tries left" in text(roll(me, hero, "perform"))


@pytest.mark.parametrize(("margin", "paid"), [(0, 200), (10, 150), (20, 132), (40, 100), (-1, 0)])
def test_a_better_brew_costs_less(me, hero_in, margin, paid):
    hero = hero_in("frogg")
    roll(me, hero, "alchemy", "brew", name="Tonic", price=200, die=46 - margin)
    assert fresh(hero).sheet.gil == 500 - paid


def test_two_weapons_makes_two_attacks_at_the_lower_ratings(me, hero_in):
    hero = hero_in("ffrpg", skills={"Knives": 50, "Swords": 41, "Two Weapons": 45})
    weapons = {"first": "knives", "second": "swords"}
    page = text(roll(me, hero, "two-weapons", "attack", die=45, second_die=45, **weapons))
    assert "Success by 0" in page
    assert "rolled 45, needed 45" in page
    assert "Failure by 4" in page
    assert "rolled 45, needed 41" in page
    assert last_roll().follows is not None


def test_a_pupil_learns_at_20_for_no_points(me, neighbour, other_player, hero_in):
    teacher = hero_in("ffrpg", skills={"Swords": 40, "Teaching": 50})
    pupil = add_character(teacher.campaign, other_player, BUILDS["ffrpg"], name="Pupil")
    before = text(neighbour.get(f"{pupil.get_absolute_url()}build/"))
    lesson = {"target": pupil.pk, "subject": "swords", "days": "10"}
    assert "needed 70 or less" in text(roll(me, teacher, "teaching", "teach", die=70, **lesson))
    assert "Swords Rating 20 · Taught" in text(neighbour.get(pupil.get_absolute_url()))
    assert "Skill points 148 left" in before
    assert "Skill points 148 left" in text(neighbour.get(f"{pupil.get_absolute_url()}build/"))
    history = text(neighbour.get(f"{pupil.get_absolute_url()}history/"))
    assert ("Kessa’s Teaching" in history, "taught: 20" in history) == (True, False)
    assert "Swords: 20" in history
    assert "already has Swords" in text(roll(me, teacher, "teaching", "teach", **lesson))


@pytest.mark.parametrize(
    ("system", "skills", "skill", "use", "choice"),
    [
        ("zodiac-d12", {"Alchemy": 1}, "alchemy", "potion", "kind"),
        ("ffrpg", {"Teaching": 30, "Swords": 30}, "teaching", "teach", "days"),
    ],
)
def test_a_choice_that_is_not_offered_is_refused(
    me, other_player, hero_in, system, skills, skill, use, choice
):
    hero = hero_in(system, skills=skills)
    pupil = add_character(hero.campaign, other_player, BUILDS[system])
    answers = {"name": "Brew", "price": 9, "target": pupil.pk, "subject": "swords", choice: "7"}
    assert "Select a valid choice" in text(roll(me, hero, skill, use, **answers))


def test_only_brewing_a_potion_uses_alchemys_two_tries(me, hero_in):
    hero, thing = hero_in("frogg"), {"name": "Thing", "price": 10, "die": 99}
    uses = ["", "other-item", "brew", "brew", "brew", "", "other-item"]
    answers = [roll(me, hero, "alchemy", use, **thing).status_code for use in uses]
    assert answers == [200, 200, 200, 200, 422, 200, 200]


def test_after_a_refused_difficulty_roll_shows_the_odds_that_it_would_roll(me, bob):
    def button(**fields):
        refused = roll(me, bob, "religion", "make-item", name="Dust", level=20, **fields)
        assert refused.status_code == 422
        return BeautifulSoup(refused.text, "html.parser").select_one("#roll-religion").text

    assert button(task="very-easy") == button() == "Roll · 26%"


def test_a_use_is_refused_once_if_the_rules_changed_since_its_panel(me, bob):
    shown = hidden(me.get(check_url(bob, "arcana", "make-item")), "rules")
    own_rulebook(bob.campaign)
    refused = roll(me, bob, "arcana", "make-item", name="Scroll", level=1, rules=shown)
    assert (refused.status_code, bob.rolls.count()) == (422, 0)
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, rules=hidden(refused, "rules"))
    assert bob.rolls.count() == 1


def test_a_preview_has_plain_words_for_what_is_not_yet_typed(me, hero_in):
    healer = hero_in("zodiac-d12", skills={"Healing": 1})
    assert f"Treats {healer.name}’s injury." in text(me.get(check_url(healer, "healing", "treat")))


def test_again_keeps_the_patient(me, other_player, hero_in):
    healer = hero_in("zodiac-d12", skills={"Healing": 1})
    other = add_character(healer.campaign, other_player, BUILDS["zodiac-d12"], name="Other")
    result = roll(me, healer, "healing", "treat", target=other.pk, injury="Burn")
    again = BeautifulSoup(result.text, "html.parser").select_one("#again")["href"]
    assert "Treats Other’s injury" in text(me.get(again))
    assert f"Treats {healer.name}’s" in text(me.get(again.replace(str(other.pk), "gone")))
