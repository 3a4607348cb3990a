"""Equipping, and the statistics that follow. FFRPG's numbers are from its worked examples."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from characters.items import inventory
from characters.ledger.ledger import replay
from characters.models import Character
from characters.sheet import edits
from rules.engine.actions.action import Action
from rules.engine.actions.repertoire import ATTACK, Repertoire
from rules.engine.gear import equipped
from rules.engine.sheet import Item
from tests.builds import BUILDS
from tests.forms import forms_on
from tests.playing import (
    act,
    add_character,
    amend,
    change,
    confirm,
    edit_item,
    fresh,
    item_url,
    pass_days,
    roll,
    text,
)

EDITIONS = ["ffrpg", "ffrpg-3e"]
SCORES = {"STR": 6, "VIT": 5, "AGI": 5, "SPD": 8, "MAG": 9, "SPR": 7}


class Bag:
    """A character's Items page, as their player uses it."""

    def __init__(self, client, hero):
        self.client, self.hero, self.url = client, hero, f"{hero.get_absolute_url()}items/"

    def key(self, name, worn=False):
        items = fresh(self.hero).sheet.items.items()
        return next(key for key, item in items if (item.name, item.equipped) == (name, worn))

    def add(self, name, slot, quantity=1, **parts):
        return act(
            self.client, self.url, "add_item", name=name, slot=slot, quantity=quantity, **parts
        )

    def equip(self, name, where="slot"):
        return act(self.client, self.url, "equip", item=self.key(name, where == "bag"), where=where)

    def wear(self, name, slot, **parts):
        self.add(name, slot, **parts)
        return self.equip(name)

    def shown(self, selector):
        page = BeautifulSoup(self.client.get(self.url).text, "html.parser")
        return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]

    @property
    def statistics(self):
        pairs = (figure.rsplit(" ", 1) for figure in self.shown(".figures > span"))
        return {name: int(value) for name, value in pairs}

    @property
    def worn(self):
        return [item.name for item in equipped(fresh(self.hero).sheet).values()]

    @property
    def piles(self):
        return sorted((i.quantity, i.equipped) for i in fresh(self.hero).sheet.items.values())

    @property
    def problems(self):
        hero = fresh(self.hero)
        return hero.system.problems(hero.campaign.book, hero.sheet)

    def rating(self, ref):
        hero = fresh(self.hero)
        return hero.system.rating(hero.campaign.book, hero.sheet, ref).value


@pytest.fixture
def bag_in(me, hero_in):
    return lambda system, **changes: Bag(me, hero_in(system, **changes))


@pytest.mark.parametrize("system", EDITIONS)
def test_example_16_a_blue_mages_statistics(bag_in, system):
    bag = bag_in(system, job="Blue Mage", attributes=SCORES, skills={"Brawl": 50})
    bag.wear("Plate", "body", bonuses="+5 ARM, +3 M.ARM")
    bag.wear("Cap", "head", bonuses="armor 3; m arm +4")
    worn = bag.wear("Knuckles", "weapon", item_class="gloves", tier=1)
    assert "Damage 7–12 → 13–18" in text(worn)
    assert bag.statistics == {
        "EVA": 13,
        "M.EVA": 16,
        "ARM": 9,
        "M.ARM": 8,
        "ACC": 31 + 50,
        "M.ACC": 119,
        "MND": 69,
        "DEX": 61,
        "Expertise": 0,
    }
    assert "Cap 3 + Plate 5" in bag.shown("#statistic-arm")[0]
    assert "Brawl 50" in bag.shown("#statistic-acc")[0]


@pytest.mark.parametrize("system", EDITIONS)
def test_example_19_gear_passes_a_cap_but_never_30_and_costs_no_points(bag_in, system):
    bag = bag_in(system, job="Fighter", level=40, attributes=SCORES | {"STR": 28})
    problems = bag.problems
    assert ("Fighter’s cap is 25" in " ".join(problems)) == (system == "ffrpg-3e")
    assert "STR 28 → 30" in text(bag.wear("Giant’s Ring", "accessory", bonuses="+5 Strength"))
    assert "STR 30" in text(bag.client.get(bag.hero.get_absolute_url()))
    assert (bag.rating("@STR"), bag.rating("climbing")) == (100, 50)
    assert (fresh(bag.hero).sheet.attributes["STR"], bag.problems) == (28, problems)


@pytest.mark.parametrize(("own", "bonus"), [(13, ""), (10, ", +3 VIT")])
def test_example_21_vit_13_adds_35_percent_to_arm(bag_in, own, bonus):
    bag = bag_in("ffrpg-3e", attributes=SCORES | {"VIT": own})
    bag.add("Bulwark", "body", bonuses=f"+100 ARM{bonus}")
    assert "ARM 0 → 135" in bag.shown("#held > li")[0]
    bag.equip("Bulwark")
    assert bag.statistics["ARM"] == 135


def test_acc_follows_the_weapon_and_expertise_the_job(bag_in):
    bag = bag_in("ffrpg-3e", skills={"Knives": 50, "Pickpocket": 45, "Brawl": 30})
    thief = 1 + 2 * 10 + 20
    assert (bag.statistics["ACC"], bag.statistics["Expertise"]) == (thief + 30, 22 + 1 + 2 * 10)
    bag.wear("Dirk", "weapon", item_class="Knives", bonuses="+10 ACC")
    assert bag.statistics["ACC"] == thief + 50 + 10
    bag.wear("Pike", "weapon", item_class="Polearms")
    assert (bag.worn, bag.statistics["ACC"]) == (["Pike"], thief + (3 * 10 + 10) // 2)


def test_a_two_handed_weapon_and_a_shield_replace_each_other(bag_in):
    bag = bag_in("ffrpg")
    bag.wear("Targe", "shield", bonuses="+4 EVA")
    assert "EVA 20 → 16" in text(bag.wear("Pike", "weapon", item_class="Polearms"))
    assert bag.worn == ["Pike"]
    bag.equip("Targe")
    assert bag.worn == ["Targe"]


@pytest.mark.parametrize(
    ("skills", "second", "why"),
    [
        ({"Knives": 50}, "Knives", "Two Weapons"),
        ({"Knives": 50, "Two Weapons": 30}, "Swords", "Swords skill"),
        ({"Knives": 50, "Two Weapons": 30, "Axes": 30}, "Axes", "both hands"),
    ],
)
def test_a_second_weapon_is_refused_with_the_reason(bag_in, skills, second, why):
    bag = bag_in("ffrpg", skills=skills)
    bag.wear("Dirk", "weapon", item_class="Knives")
    bag.add("Other", "weapon", item_class=second)
    assert why in text(bag.client.get(item_url(bag.hero, bag.key("Other"))))
    assert (bag.equip("Other", "off_hand").status_code, bag.worn) == (422, ["Dirk"])


def test_two_of_a_pile_fill_both_hands_and_rejoin_it(bag_in):
    bag = bag_in("ffrpg", skills={"Knives": 50, "Two Weapons": 30})
    bag.wear("Targe", "shield")
    bag.wear("Dirk", "weapon", item_class="Knives", quantity=3)
    assert bag.hero.entries.first().lines == ["Dirk equipped"]
    bag.equip("Dirk", "off_hand")
    assert (bag.worn, bag.statistics["ACC"]) == (["Dirk", "Dirk"], 41 + 30)
    bag.equip("Dirk", "bag")
    assert bag.statistics["ACC"] == 41 + 50
    bag.equip("Dirk", "bag")
    assert bag.hero.entries.first().lines == ["Dirk unequipped"]
    assert bag.piles == [(1, False), (3, False)]
    assert replay(bag.hero) == fresh(bag.hero).sheet


def test_a_second_tap_equips_no_second_one_and_an_undo_restores_the_pile(bag_in):
    bag = bag_in("boogey")
    bag.add("Sword", "weapon", quantity=3)
    key = bag.key("Sword")
    taps = [act(bag.client, bag.url, "equip", item=key, where="slot") for _ in range(2)]
    assert ([tap.status_code for tap in taps], bag.piles) == ([200, 422], [(1, True), (2, False)])
    history = f"{bag.hero.get_absolute_url()}history/"
    act(bag.client, history, "take_back", entry=bag.hero.entries.first().uuid)
    assert bag.piles == [(3, False)]


def test_an_undo_cannot_fill_a_slot_twice_unless_the_gm_insists(bag_in, the_gm):
    bag = bag_in("boogey")
    bag.wear("Mail", "body")
    bag.equip("Mail", "bag")
    undo = {"entry": bag.hero.entries.first().uuid}
    bag.wear("Robe", "body")
    history = f"{bag.hero.get_absolute_url()}history/"
    assert act(bag.client, history, "take_back", **undo).status_code == 422
    confirm(the_gm, act(the_gm, history, "take_back", **undo))
    assert "Armor slot" in bag.shown("#gear-problems")[0]


def test_a_gift_arrives_unequipped(bag_in, other_player):
    bag = bag_in("boogey")
    friend = add_character(bag.hero.campaign, other_player, BUILDS["boogey"], name="Nyx")
    bag.wear("Sword", "weapon")
    act(bag.client, bag.url, "give", what=bag.key("Sword", True), amount=1, to=friend.pk)
    assert (bag.piles, Bag(None, friend).piles) == ([], [(1, False)])


def test_damaged_gear_loses_its_ability_and_broken_gear_comes_off(bag_in):
    bag = bag_in("ffrpg")
    bag.wear("Targe", "shield", bonuses="+4 EVA", abilities="Fire Ward")
    key = bag.key("Targe", True)
    edit_item(bag.client, bag.hero, key, condition="damaged")
    assert "Fire Ward (not working)" in text(bag.client.get(item_url(bag.hero, key)))
    assert bag.statistics["EVA"] == 20
    edit_item(bag.client, bag.hero, key, condition="broken")
    assert (bag.equip("Targe").status_code, bag.statistics["EVA"]) == (422, 16)


def test_a_damaged_weapon_attacks_without_its_element(hero_in):
    hero, burn = hero_in("ffrpg"), Action(name="Brand", element="Fire")
    sword = Item(name="Brand", slot="weapon", equipped=True, item_class="Swords", action=burn)
    sheets = (
        replace(hero.sheet, items={"k": replace(sword, condition=c)}) for c in ("", "damaged")
    )
    attacks = [Repertoire(hero.campaign.book, sheet, 1).pinned(ATTACK).action for sheet in sheets]
    assert [(a.element, a.formula) for a in attacks] == [
        ("Fire", "2*STR + 1d10"),
        ("", "2*STR + 1d10"),
    ]


@pytest.mark.parametrize("typed", [{"bonuses": "+5 ARMM"}, {"bonuses": "lots"}, {"tier": 11}])
def test_gear_that_makes_no_sense_is_refused(bag_in, typed):
    bag = bag_in("ffrpg")
    assert (bag.add("Plate", "body", **typed).status_code, bag.piles) == (422, [])


def test_renaming_keeps_a_slot_and_a_bonus_that_the_rulebook_lacks(me, bob, player):
    charm = Item(name="Charm", slot="accessory", bonuses={"Luck": 2})
    edits.edit(player, bob, inventory.add(charm, "k"), "From a file")
    edit_item(me, bob, "k", name="Amulet")
    assert fresh(bob).sheet.items["k"] == replace(charm, name="Amulet")


def test_the_catalogue_is_searched_and_its_items_are_added(bag_in):
    bag = bag_in("ffrpg")
    found = text(bag.client.get(f"{bag.url}?add=1&q=shield"))
    assert ("EVA 16 → 20" in found, "Iron Mail" in found) == (True, False)
    for _ in range(2):
        act(bag.client, bag.url, "add_ware", ware="wooden-shield")
    assert bag.piles == [(2, False)]


def test_a_kept_number_fills_a_typed_statistic_and_gear_adds_to_it(bag_in):
    bag = bag_in("zodiac-d12", skills={"Weapon Skill (Swords)": 3})
    for name, value in {"Accuracy": 80, "EVA": 12}.items():
        change(bag.client, bag.hero, "add_number", name=name, value=value)
    bag.wear("Buckler", "shield", bonuses="+5 Evade")
    bag.wear("Sabre", "weapon", item_class="Sword")
    assert (bag.statistics["Accuracy"], bag.statistics["Evade"]) == (80 + 2 * 3, 17)
    act(bag.client, bag.url, "statistic", **{"seen-evade": 12, "value-evade": 20})
    bag.wear("Hatchet", "weapon", item_class="Axes")
    assert (bag.statistics["Accuracy"], bag.statistics["Evade"]) == (80, 25)
    assert fresh(bag.hero).sheet.numbers == {"Accuracy": 80, "EVA": 20}


def test_a_kept_number_stays_beside_a_derived_statistic(bag_in):
    bag = bag_in("ffrpg")
    change(bag.client, bag.hero, "add_number", name="Evasion", value=31)
    assert (bag.statistics["EVA"], "Evasion 31" in bag.shown("#statistic-eva")[0]) == (16, True)


def test_a_sword_forged_in_secret_is_hidden_until_it_is_equipped(
    bag_in, the_gm, neighbour, load_dice
):
    bag = bag_in("zodiac-d12", skills={"Weaponsmithing": 2, "Weapon Skill (Swords)": 1})
    sword = {
        "name": "Moonfang",
        "level": 2,
        "price": 90,
        "input-class": "Swords",
        "secrecy": "private",
    }
    load_dice(12)
    roll(bag.client, bag.hero, "weaponsmithing", "forge", **sword)
    amend(the_gm, "release", how="apply")
    pass_days(the_gm, bag.hero.campaign, 4)
    (item,) = fresh(bag.hero).sheet.items.values()
    assert (item.slot, item.item_class, item.tier, item.price) == ("weapon", "Swords", 2, 90)
    assert "Moonfang" not in neighbour.get(bag.url).text
    assert "Accuracy 0 → 2" in text(bag.equip("Moonfang"))
    assert "Moonfang equipped" in text(neighbour.get(f"{bag.hero.get_absolute_url()}history/"))


def test_weapon_guard_follows_the_weapon_once_the_sheet_has_one(bag_in):
    bag = bag_in("boogey", support=["Weapon Guard"], evade_bonus=10)
    assert bag.rating("acrobatics") == 47 + 10
    bag.add("Rapier", "weapon")
    assert bag.rating("acrobatics") == 47
    bag.equip("Rapier")
    bag.wear("Cloak", "body", bonuses="+5 AGI")
    assert bag.rating("acrobatics") == 47 + 10 + 1
    act(bag.client, bag.url, "item", item=bag.key("Rapier", True), how="discard")
    assert bag.rating("acrobatics") == 47 + 1


def test_one_save_takes_every_changed_statistic_and_spares_anothers_edit(bag_in):
    bag = bag_in("boogey")
    form = next(f for f in forms_on(bag.url, bag.client.get(bag.url).text) if f.do == "statistic")
    change(bag.client, bag.hero, "add_number", name="Speed", value=9)
    sent = form.values() | {"value-accuracy": "40", "value-evade": "lots"}
    refused = bag.client.post(bag.url, sent)
    assert (refused.status_code, "Evade: " in text(refused)) == (422, True)
    bag.client.post(bag.url, sent | {"value-evade": "30"})
    assert fresh(bag.hero).sheet.numbers == {"Accuracy": 40, "Evade": 30, "Speed": 9}


def test_starting_gear_is_bought_at_the_price_shown_until_the_first_roll(bag_in):
    bag = bag_in("ffrpg-3e", gil=200)
    Character.objects.filter(pk=bag.hero.pk).update(draft=True)
    assert "82 gil" in text(bag.client.get(f"{bag.url}?add=1&q=gloves"))
    for price, left in ((75, 200), (82, 118), (82, 36), (82, 36)):
        act(bag.client, bag.url, "add_ware", ware="leather-gloves", price=price)
        assert fresh(bag.hero).sheet.gil == left
    assert bag.piles == [(2, False)]
    Character.objects.filter(pk=bag.hero.pk).update(draft=False)
    assert act(bag.client, bag.url, "add_ware", ware="tonic", price=25).status_code == 422


def test_a_pile_of_material_has_no_button_that_wastes_it(bag_in):
    bag = bag_in("ffrpg-3e")
    for name in ("Basic material (tier 1)", "Torch"):
        bag.add(name, "", quantity=5)
    assert bag.shown('#held li:has([aria-label^="Use"]) b') == ["Torch × 5"]
