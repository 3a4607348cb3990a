"""FFRPG's crafts, through the pages, with the finished edition's figures."""

from dataclasses import asdict

import pytest

from characters.ledger.ledger import replay
from characters.sheet import edits
from rules.engine.changes import Change
from rules.engine.sheet import Item
from rules.engine.statistics import Values
from tests.acting import having, tap
from tests.builds import BUILDS
from tests.forms import fields_of
from tests.playing import (
    add_character,
    amend,
    check_url,
    confirm,
    fresh,
    last_roll,
    pass_days,
    preview,
    roll,
    text,
)

SMITH = "crafting:Smithing"
BASIC, SPECIAL = "Basic material (tier {})".format, "Special material (tier {})".format
PIN = ("do", "ref", "use", "pinned")
"""The fields of the drawer's other form."""
PASS, CRITICAL, FAILURE, BOTCH = 11, 1, 94, 100


class Workshop:
    """A character with 60 in every craft, whose attributes give no synergy."""

    def __init__(self, campaign, player, client):
        crafts = ("cooking", "alchemy", "invent", "explosives", "art", "poach", "repair")
        names = [skill.name for key, skill in campaign.book.skills.items() if key in crafts]
        skills = dict.fromkeys(["Crafting (Smithing)", *names], 60)
        self.hero = add_character(campaign, player, BUILDS[campaign.book.system], skills=skills)
        self.client, self.campaign = client, campaign

    def give(self, name, quantity=1, **parts):
        item = asdict(Item(name=name, quantity=quantity, **parts))
        changes = [Change("items", name, after=item)]
        edits.edit(self.hero.owner, fresh(self.hero), lambda sheet: changes, "")

    def _sent(self, skill, use, answers):
        shown = fields_of(self.client.get(check_url(self.hero, skill, use)))
        keys = {key: key.replace("_", "-") for key in answers}
        typed = {k if k in shown else f"input-{k}": answers[key] for key, k in keys.items()}
        assert typed.keys() <= shown.keys()
        return {key: value for key, value in shown.items() if key not in PIN} | typed

    def stakes(self, skill, use, **answers):
        return text(preview(self.client, self.hero, skill, use, **self._sent(skill, use, answers)))

    def roll(self, skill, use, die, /, **answers):
        sent = self._sent(skill, use, answers) | {"die": die}
        return text(roll(self.client, self.hero, skill, use, **sent))

    @property
    def items(self):
        return {item.name: item for item in fresh(self.hero).sheet.items.values()}

    @property
    def counts(self):
        return {name: item.quantity for name, item in self.items.items() if not item.failed}


@pytest.fixture
def open_shop(campaign_in, player, me):
    return lambda system: Workshop(campaign_in(system), player, me)


@pytest.fixture
def shop(open_shop):
    return open_shop("ffrpg-3e")


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_example_27_a_tier_5_shield_takes_12_cp_and_23_hours(open_shop, system):
    shop = open_shop(system)
    assert "there is none" in shop.roll(SMITH, "gear", PASS, kind="shields", tier=5)
    shop.give(BASIC(5), 20)
    shown = shop.stakes(SMITH, "gear", kind="shields", tier=5)
    assert [
        part for part in ("12 CP", "23 hours · 3 days", "Success, 60%") if part not in shown
    ] == []
    rushed = shop.stakes(SMITH, "gear", kind="shields", tier=5, pace="half", tools="exceptional")
    assert "11 hours 30 minutes · 2 days" in rushed
    assert "Success, 30%" in rushed
    shop.roll(SMITH, "gear", PASS, kind="shields", tier=5)
    made = shop.items["Tier 5 Shield"]
    assert (made.slot, made.item_class, made.tier, made.ready_day) == ("shield", "Shields", 5, 4)
    assert shop.counts[BASIC(5)] == 8


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_example_28_an_object_of_size_5_and_complexity_4_takes_50_hours(open_shop, system):
    shop, asked = open_shop(system), {"name": "Elixir", "size": 5, "complexity": 4}
    shop.give(BASIC(1), 40)
    shown = shop.stakes(SMITH, "object", **asked)
    assert [part for part in ("20 CP", "50 hours", "Roll · 80%") if part not in shown] == []
    shop.roll(SMITH, "object", PASS, **asked)
    shop.roll(SMITH, "object", CRITICAL, **asked | {"name": "Potion"})
    made = [(item.name, item.price // 2, item.action) for item in shop.items.values()]
    assert sorted(made) == [("Elixir", 120, None), ("Potion", 150, None)]


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_gear_comes_from_the_catalogue_holds_an_ability_and_can_always_botch(open_shop, system):
    shop = open_shop(system)
    shop.give(BASIC(1), 17)
    shop.give(SPECIAL(2), 10)
    asked = {"kind": "mail", "tier": 1, "ability": "Fire Ward", "ability_tier": 2, "ability_cp": 10}
    assert "ammunition" in shop.roll(SMITH, "gear", PASS, **asked | {"kind": "bows"})
    assert "which the GM gives." in shop.roll(SMITH, "gear", PASS, **asked | {"ability_cp": ""})
    assert last_roll() is None
    shown = shop.stakes(SMITH, "gear", **asked)
    assert "16 hours 15 minutes" in shown
    assert "Roll · 94%" in shown
    shop.roll(SMITH, "gear", PASS, **asked, name="Ember Coat")
    (made,) = shop.items.values()
    assert (made.name, made.bonuses, made.abilities) == (
        "Ember Coat",
        {"ARM": 5, "M.ARM": 3},
        "Fire Ward",
    )


def test_a_failure_is_retried_for_half_and_a_botch_is_not(shop, the_gm):
    asked = {"kind": "shields", "tier": 5}
    shop.give(BASIC(5), 40)
    for die, left in ((FAILURE, 28), (FAILURE, 22), (BOTCH, 16)):
        shop.roll(SMITH, "gear", die, **asked)
        assert shop.counts[BASIC(5)] == left
        assert "23 hours" in shop.stakes(SMITH, "gear", **asked)
        pass_days(the_gm, shop.campaign, 3)
        assert ("11 hours 30 minutes" in shop.stakes(SMITH, "gear", **asked)) == (die != BOTCH)
    assert shop.counts == {BASIC(5): 16}


def test_what_long_work_yields_waits_for_its_days(shop, the_gm):
    shop.give(BASIC(5), 12)
    failed = shop.roll(SMITH, "gear", FAILURE, kind="shields", tier=5)
    assert "It can be tried again, for 50% fewer CP, from day 4" in failed
    assert list(shop.items) == ["Unfinished tier 5 Shield"]
    amend(the_gm, "void")
    assert shop.counts == {BASIC(5): 12}
    assert "lasts until day 4 and comes to nothing" in shop.roll(
        SMITH, "gear", BOTCH, kind="shields", tier=5
    )
    shop.give("Blade", slot="weapon", item_class="Swords", tier=4, abilities="Piercing")
    shop.roll(SMITH, "strip", PASS, ability_tier=5, ability_cp=12)
    page = text(shop.client.get(f"{shop.hero.get_absolute_url()}items/"))
    assert f"{SPECIAL(5)} × 9 Ready on day 2" in page


def test_unfinished_work_is_not_thrown_away_at_a_tap(shop, the_gm):
    shop.give(BASIC(5), 12)
    shop.roll(SMITH, "gear", FAILURE, kind="shields", tier=5)
    pass_days(the_gm, shop.campaign, 9)
    page = shop.client.get(f"{shop.hero.get_absolute_url()}items/").text
    assert ("Unfinished" in page, 'aria-label="Use Unfinished' in page) == (True, False)


def test_a_project_draws_on_every_pile_of_its_material(shop):
    shop.give(BASIC(5), 7)
    shop.give(BASIC(5).upper(), 4)
    assert "there is only 11" in shop.roll(SMITH, "gear", PASS, kind="shields", tier=5)
    shop.give(BASIC(5).lower(), 3)
    shop.roll(SMITH, "gear", PASS, kind="shields", tier=5)
    assert shop.counts == {BASIC(5).lower(): 2, "Tier 5 Shield": 1}


def test_projects_that_draw_on_one_pile_are_voided_in_any_order(shop, the_gm):
    shop.give(BASIC(5), 30)
    start, rolls = fresh(shop.hero).sheet.items, []
    for die in (FAILURE, PASS, PASS):
        shop.roll(SMITH, "gear", die, kind="shields", tier=5)
        rolls.append(last_roll())
        pass_days(the_gm, shop.campaign, 3)
    assert BASIC(5) not in shop.counts
    confirm(the_gm, amend(the_gm, "void", rolls[0]))
    assert shop.counts[BASIC(5)] == 12
    assert [amend(the_gm, "void", each).status_code for each in rolls[1:]] == [200, 200]
    assert fresh(shop.hero).sheet.items == replay(shop.hero).items == start


@pytest.mark.parametrize(
    ("use", "die", "left"),
    [
        ("strip", PASS, {"Blade": 1, SPECIAL(5): 9}),
        ("strip", FAILURE, {"Blade": 1, SPECIAL(5): 3}),
        ("strip", BOTCH, {"Blade": 1}),
        ("break-down", PASS, {BASIC(4): 13, SPECIAL(5): 6}),
        ("break-down", FAILURE, {BASIC(4): 4}),
        ("break-down", BOTCH, {}),
    ],
)
def test_stripping_and_breaking_down_return_a_share(shop, use, die, left):
    shop.give("Blade", slot="weapon", item_class="Swords", tier=4, abilities="Piercing")
    said = shop.roll(SMITH, use, die, ability_tier=5, ability_cp=12)
    assert {"strip": "8 hours", "break-down": "3 hours"}[use] in said
    assert shop.counts == left
    assert not any(item.abilities for item in shop.items.values())
    assert {item.ready_day for item in shop.items.values()} <= {2 if use == "strip" else 0}


def test_breaking_down_starts_from_spare_gear_and_not_the_weapon_in_hand(shop):
    shop.give("Axe", slot="weapon", item_class="Axes", tier=1, equipped=True)
    shop.give("Blade", slot="weapon", item_class="Swords", tier=1)
    shop.roll(SMITH, "break-down", BOTCH)
    assert shop.counts == {"Axe": 1}


def test_an_item_that_was_made_in_private_is_not_named_to_others(
    shop, the_gm, other_player, client_for
):
    shop.give(BASIC(1), 1)
    shop.roll(SMITH, "object", PASS, name="Forged seal", secrecy="private")
    amend(the_gm, "release", how="apply")
    page = check_url(shop.hero, "art", "decorate")
    assert "Forged seal" in text(shop.client.get(page))
    theirs = client_for(other_player).get(page)
    assert (theirs.status_code, "Forged seal" in text(theirs)) == (200, False)


def test_one_tap_on_a_feast_feeds_the_party(shop, me, other_player):
    guest = add_character(shop.campaign, other_player, BUILDS["ffrpg-3e"], name="Guest")
    shop.give(SPECIAL(7), 50)
    shop.roll("cooking", "cook", CRITICAL, dish="feast", status="agility-up")
    tap(me, shop.hero, f"item:{last_roll().uuid}")
    assert [fresh(each).sheet.timers for each in (shop.hero, guest)] == [{"Agility Up": 6}] * 2


def test_a_feast_of_power_up_costs_half_as_much_again(shop):
    shop.give(SPECIAL(7), 75)
    shown = shop.stakes("cooking", "cook", dish="feast", status="power-up")
    assert [part for part in ("75 CP", "5 hours", "Roll · 10%") if part not in shown] == []
    shop.roll("cooking", "cook", CRITICAL, dish="feast", status="power-up")
    (dish,) = shop.items.values()
    assert (dish.action.statuses, dish.action.targets, dish.ready_day) == (
        ("Power Up 6",),
        "group",
        0,
    )


@pytest.mark.parametrize(
    ("die", "potions", "left"),
    [(CRITICAL, 5, 2), (PASS, 4, 2), (FAILURE, None, 16), (BOTCH, None, 2)],
)
def test_four_hi_potions_take_28_cp(shop, die, potions, left):
    reagents = "Alchemical material (tier 2)"
    shop.give(reagents, 30)
    assert "7 hours 36 minutes" in shop.roll(
        "alchemy", "brew", die, product="hi-potion", quantity=4
    )
    assert (shop.counts.get("Hi-Potion"), shop.counts[reagents]) == (potions, left)
    assert not potions or shop.items["Hi-Potion"].action.formula == "125"


def test_a_gadget_gives_its_rating_once_it_is_ready(shop, me, the_gm):
    shop.give(BASIC(4), 28)
    assert "12 hours" in shop.roll("invent", "gadget", PASS, skill="healing", gadget=40)
    assert roll(me, shop.hero, "healing", die=40).status_code == 422
    pass_days(the_gm, shop.campaign, 2)
    roll(me, shop.hero, "healing", die=40)
    assert (last_roll().skill, last_roll().verdict.margin) == ("healing", 0)
    assert "Gadget 40" in text(me.get(shop.hero.get_absolute_url()))


def test_a_gadget_for_a_weapon_skill_counts_in_its_makers_accuracy(shop, me, the_gm):
    def accuracy():
        return Values(shop.campaign.book, fresh(shop.hero).sheet)["ACC"]

    shop.give("Sword", slot="weapon", item_class="Swords", tier=1, equipped=True)
    shop.give(BASIC(4), 28)
    shop.give("Another’s", skill="swords", rating=80, maker="someone else")
    untrained = accuracy()
    shop.roll("invent", "gadget", PASS, skill="swords", gadget=40)
    assert accuracy() == untrained
    assert "Gadgets · Swords 40" in text(me.get(f"{shop.hero.get_absolute_url()}items/"))
    pass_days(the_gm, shop.campaign, 2)
    assert "Weapon skill: Gadget for Swords 40" in text(me.get(shop.hero.get_absolute_url()))
    assert accuracy() == untrained - 20 + 40
    assert "gadgets" not in fresh(shop.hero).data


def test_the_hours_of_work_leave_out_what_does_not_apply(shop):
    shop.give(BASIC(2), 16)
    shown = shop.stakes(SMITH, "gear", kind="claws", tier=2)
    assert "Hours of work: (Gear hours 8 + Kind CP 16 × Tier 2 ÷ Gear rate 4) × Pace" in shown


@pytest.mark.parametrize(("system", "skill"), [("ffrpg", SMITH), ("ffrpg-3e", "repair")])
def test_each_botched_repair_makes_the_next_dearer(open_shop, system, skill):
    shop = open_shop(system)
    shop.give("Helm", slot="head", tier=3, price=400, condition="damaged")
    for die, gil, condition in ((BOTCH, 460, "broken"), (BOTCH, 360, "broken"), (PASS, 160, "")):
        shop.roll(skill, "repair", die)
        assert (fresh(shop.hero).sheet.gil, shop.items["Helm"].condition) == (gil, condition)
    assert shop.counts == {"Helm": 1}


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_scavenged_materials_join_one_pile_of_the_catalogues(open_shop, system):
    shop = open_shop(system)
    for die, held in ((CRITICAL, 10), (PASS, 18), (FAILURE, 22), (BOTCH, 22)):
        shop.roll("poach", "scavenge", die, material="special", tier=3, cp=8)
        assert shop.counts == {SPECIAL(3): held}
    assert shop.items[SPECIAL(3)].price == 40


def test_charges_remove_their_total_grade_or_half_of_it(shop):
    shop.give("Explosive charge (grade 3)", 4)
    asked = {"charges": 2, "grade": 3, "aim": "hole"}
    assert "Removes 6 durability" in shop.roll("explosives", "demolish", 70, **asked)
    assert "Removes 3 durability" in shop.roll("explosives", "demolish", 71, **asked)
    assert shop.counts == {}


def test_decorating_adds_its_share_or_takes_it_off(shop):
    for name, die, price in (("Vase", PASS, 250), ("Urn", FAILURE, 150)):
        shop.give(name, item_class="Objects", price=200)
        shop.roll("art", "decorate", die, value=25)
        assert shop.items[name].price == price


def test_a_sum_leaves_out_what_does_not_alter_it(open_shop):
    shop = open_shop("ffrpg-3e")
    shop.give("Mail", slot="body", tier=2, price=800, condition="broken")
    repair = shop.stakes("repair", "repair")
    assert "200 G (Item price 800 × State percent 25 ÷ 100)" in repair
    assert "surcharge" not in repair
    shop.give(SPECIAL(3), 30)
    assert "(Dish CP 15 × Status cost 150 ÷ 100)" in shop.stakes(
        "cooking", "cook", dish="ration", status="power-up"
    )


def test_one_tap_on_a_dish_gives_its_status(shop):
    shop.give(SPECIAL(3), 15)
    shop.roll("cooking", "cook", CRITICAL, dish="ration", status="agility-up")
    (key,) = fresh(shop.hero).sheet.items
    tap(shop.client, shop.hero, f"item:{key}")
    sheet = fresh(shop.hero).sheet
    assert ([*sheet.statuses], sheet.timers, shop.counts) == (["Agility Up"], {"Agility Up": 4}, {})


@pytest.mark.parametrize(("timer", "left"), [(3, {}), (4, {"Ration of Agility Up": 1})])
def test_a_dish_that_would_add_nothing_is_kept(shop, timer, left):
    shop.give(SPECIAL(3), 15)
    shop.roll("cooking", "cook", CRITICAL, dish="ration", status="agility-up")
    hero = having(shop.hero, statuses={"Agility Up": 0}, timers={"Agility Up": timer})
    tap(shop.client, hero, f"item:{next(iter(hero.sheet.items))}")
    assert (fresh(hero).sheet.timers, shop.counts) == ({"Agility Up": 4}, left)


def test_a_titbit_is_kept_for_a_battle(shop):
    shop.give(SPECIAL(4), 15)
    shop.roll("cooking", "cook", CRITICAL, dish="titbit", status="agility-up")
    (key,) = fresh(shop.hero).sheet.items
    assert "can be used only in battle" in text(tap(shop.client, shop.hero, f"item:{key}"))
    assert shop.counts == {"Titbit of Agility Up": 1}


def test_research_offers_none_of_inquirys_easy_tasks(open_shop):
    shop = open_shop("ffrpg-3e")
    assert "Common knowledge" in text(shop.client.get(check_url(shop.hero, "inquiry")))
    assert "Common knowledge" not in shop.stakes("inquiry", "research", subject="axes")


def test_stakes_leave_out_what_cannot_happen_and_what_was_just_picked(shop):
    shop.give("Helm", slot="head", tier=3, price=400, condition="damaged")
    assert "Needs 40 G · 4 hours" in shop.stakes(SMITH, "repair", item="Helm")
    shop.give(BASIC(1), 40)
    # At 120, only the 95 to 100 of a Botch fail.
    shown = shop.stakes(SMITH, "object", name="Seal", size=1, complexity=1)
    assert ("Ordinary success, 84%" in shown, "short of a Botch" in shown) == (True, False)
    assert "Botch, 6%: Nothing is left" in shown
    long_work = shop.stakes(SMITH, "object", name="Door", size=6, complexity=1)
    assert ("comes to nothing" in long_work, long_work.count("Botch, 6%")) == (True, 1)
