"""Voiding, re-judging and revealing a roll."""

import pytest

from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    amend,
    change,
    confirm,
    edit_item,
    fresh,
    last_roll,
    own_rulebook,
    pass_days,
    roll,
    text,
)

ROD = {"name": "Fire rod", "level": 3, "learnable": 3}


def test_a_void_returns_gil_growth_the_item_and_the_try(me, the_gm, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "alchemy", "brew", name="Tonic", price=200, die=99)
    before = fresh(hero).sheet
    roll(me, hero, "alchemy", "brew", name="Tonic", price=200, die=1)
    assert fresh(hero).sheet.growth
    amend(the_gm, "void", reason="Wrong character")
    assert fresh(hero).sheet == before
    assert "1 of 2 tries left" in text(me.get(hero.get_absolute_url()))
    assert "Voided: “Wrong character”" in text(me.get(last_roll().get_absolute_url()))


def test_a_void_sent_twice_returns_things_once_and_later_rolls_stand(me, the_gm, hero_in):
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", die=47)
    first = last_roll()
    roll(me, hero, "perform", die=37)
    amend(the_gm, "void", first)
    amend(the_gm, "void", first)
    assert fresh(hero).sheet.gil == 22


def test_a_void_returns_a_patients_hp(me, the_gm, other_player, bob):
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx", hp=10)
    roll(me, bob, "heal", "first-aid", target=nyx.pk, die=1)
    amend(the_gm, "void")
    assert fresh(nyx).sheet.hp == 10


def test_the_gm_is_told_of_gil_already_spent_before_confirming(me, the_gm, hero_in):
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", die=27)
    change(me, hero, "adjust", what="gil/", amount=40, sign=-1)
    warning = amend(the_gm, "void")
    assert "Gil is now 15, so only 15 of 55 can be taken." in text(warning)
    assert not last_roll().voided
    confirm(the_gm, warning)
    assert last_roll().voided
    assert fresh(hero).sheet.gil == 0


def test_a_confirmation_covers_only_what_it_warned_of(me, the_gm, hero_in):
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", die=27)
    change(me, hero, "adjust", what="gil/", amount=40, sign=-1)
    warning = amend(the_gm, "void")
    change(me, hero, "adjust", what="gil/", amount=10, sign=-1)
    assert "only 5 of 55" in text(confirm(the_gm, warning))
    assert not last_roll().voided


def test_the_gm_is_told_of_a_charge_already_spent(me, the_gm, hero_in):
    hero = hero_in("zodiac-d12")
    roll(me, hero, "craft-item", "craft", die=9, **ROD)
    pass_days(the_gm, hero.campaign, 6)
    act(me, f"{hero.get_absolute_url()}items/", "item", item=last_roll().uuid, how="use")
    warning = amend(the_gm, "void")
    assert "Fire rod: charges 10 → 9" in text(warning)
    confirm(the_gm, warning)
    assert (fresh(hero).sheet.gil, fresh(hero).sheet.items) == (500, {})


def test_rejudging_moves_the_effects_and_keeps_both_versions(me, the_gm, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", task="very-easy", die=40)
    assert fresh(hero).sheet.growth == {"athletics": 2}
    amend(the_gm, "rejudge", task="difficult", reason="It was a cliff")
    page = text(me.get(last_roll().get_absolute_url()))
    assert "Failure by 13" in page
    assert "rolled 40, Difficult +20 → 60, needed 47 or less" in page
    assert "Before that: Success by 47 · rolled 40, Very Easy −40 → 0" in page
    assert fresh(hero).sheet.growth == {}


def test_rejudging_failed_crafting_swaps_the_parts_for_the_item(me, the_gm, hero_in):
    hero = hero_in("zodiac-d12")
    roll(me, hero, "craft-item", "craft", die=2, **ROD)
    amend(the_gm, "rejudge", difficulty=5)
    sheet = fresh(hero).sheet
    assert (sheet.gil, sheet.parts) == (50, 0)
    assert [item.charges for item in sheet.items.values()] == [10]


def test_a_claimed_synergy_can_be_struck(me, the_gm, hero_in):
    roll(me, hero_in("ffrpg"), "lockpicking", synergy="knives", reason="A thin blade", die=55)
    assert "Failure by 5" in text(amend(the_gm, "rejudge", strike_claim="on"))


def test_striking_the_only_way_to_try_a_skill_says_to_void_instead(me, the_gm, hero_in):
    roll(me, hero_in("ffrpg"), "systems", replacement="half:lockpicking", reason="Fiddly")
    assert "Void the roll instead" in text(amend(the_gm, "rejudge", strike_claim="on"))


def test_a_secret_rolls_effects_are_held_then_applied_once(me, the_gm, neighbour, hero_in):
    hero = hero_in("frogg", gil=0)
    assert "Effects held" in text(roll(me, hero, "perform", secrecy="private", die=27))
    url = last_roll().get_absolute_url()
    assert (fresh(hero).sheet.gil, neighbour.get(url).status_code) == (0, 404)
    assert "1 of 2 tries left" in text(me.get(hero.get_absolute_url()))
    assert "1 roll to reveal" in text(the_gm.get("/"))
    for _ in range(2):
        amend(the_gm, "release", how="reveal")
    assert fresh(hero).sheet.gil == 55
    assert "rolled 27" in text(neighbour.get(url))


def test_effects_can_be_applied_without_showing_the_die(me, the_gm, hero_in, load_dice):
    load_dice(27)
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", secrecy="blind")
    amend(the_gm, "release", how="apply")
    assert "rolled 27" not in text(me.get(last_roll().get_absolute_url()))
    amend(the_gm, "release", how="reveal")
    assert fresh(hero).sheet.gil == 55


def test_a_reveal_warns_when_the_held_effects_no_longer_fit(me, the_gm, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=3, secrecy="private", die=1)
    change(me, bob, "adjust", what="gil/", amount=400, sign=-1)
    assert "only 100 of 450 can be taken" in text(amend(the_gm, "release", how="reveal"))


def test_the_gm_can_say_what_the_character_believes(me, the_gm, hero_in):
    roll(me, hero_in("zodiac-d12"), "appraising")
    amend(the_gm, "believe", belief="Worth about 300 G")
    assert "Worth about 300 G" in text(me.get(last_roll().get_absolute_url()))


def test_only_a_plain_check_is_rolled_with_nobody_told(the_gm, bob):
    response = roll(the_gm, bob, "arcana", "make-item", name="Scroll", level=1, secrecy="unseen")
    assert response.status_code == 422
    assert last_roll() is None


def test_a_voided_item_is_taken_from_whoever_it_was_given_to(me, the_gm, other_player, bob):
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx")
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1)
    act(me, f"{bob.get_absolute_url()}items/", "give", what=last_roll().uuid, amount=1, to=nyx.pk)
    warning = amend(the_gm, "void")
    assert "Nyx has Scroll now, and will lose it." in text(warning)
    confirm(the_gm, warning)
    assert (fresh(bob).sheet.gil, fresh(nyx).sheet.items) == (500, {})


def test_an_npcs_open_roll_applies_at_once(the_gm, gm, hero_in):
    patient = hero_in("boogey", hp=10)
    healer = add_character(patient.campaign, gm, BUILDS["boogey"], npc=True)
    roll(the_gm, healer, "heal", "first-aid", target=patient.pk, secrecy="open", die=1)
    assert fresh(patient).sheet.hp == 32


def test_revealing_an_npcs_roll_twice_still_keeps_its_rating(me, the_gm, gm, campaign):
    roll(the_gm, add_character(campaign, gm, BUILDS["boogey"], npc=True), "stealth")
    for _ in range(2):
        amend(the_gm, "release", how="reveal")
    assert "needed" not in text(me.get(last_roll().get_absolute_url()))
    amend(the_gm, "release", how="numbers")
    assert "needed 22" in text(me.get(last_roll().get_absolute_url()))


def test_a_secret_npc_is_not_named_by_its_effects(me, the_gm, gm, hero_in):
    patient = hero_in("boogey", hp=10)
    healer = add_character(patient.campaign, gm, BUILDS["boogey"], name="Masked", npc=True)
    roll(the_gm, healer, "heal", "first-aid", target=patient.pk, secrecy="blind", die=1)
    amend(the_gm, "release", how="apply")
    history = text(me.get(f"{patient.get_absolute_url()}history/"))
    assert "HP +22" in history
    assert "Masked" not in history


def test_taking_a_blind_rolls_growth_back_shows_the_player_nothing(me, the_gm, hero_in, load_dice):
    load_dice(1)
    roll(me, hero_in("frogg"), "athletics", secrecy="blind")
    before = text(me.get(last_roll().get_absolute_url()))
    amend(the_gm, "growth", state="asked")
    assert text(me.get(last_roll().get_absolute_url())) == before


def on_items(client, character, do, **fields):
    return act(client, f"{character.get_absolute_url()}items/", do, **fields)


@pytest.fixture
def brewer(me, hero_in):
    """Has passed by 16, and so paid 150 of 500 G for a Tonic with a minor benefit."""
    hero = hero_in("frogg")
    roll(me, hero, "alchemy", "brew", name="Tonic", price=200, die=30)
    return hero


def test_rejudging_a_brew_changes_its_price_and_benefit(the_gm, brewer):
    amend(the_gm, "rejudge", task="very-easy")
    sheet = fresh(brewer).sheet
    assert (sheet.gil, [item.note.split()[0] for item in sheet.items.values()]) == (400, ["Major"])


def test_rejudging_a_brew_keeps_the_gms_note(the_gm, brewer):
    (key,) = fresh(brewer).sheet.items
    edit_item(the_gm, brewer, key, note="Also cures Blind")
    assert amend(the_gm, "rejudge", task="very-easy").status_code == 200
    assert fresh(brewer).sheet.items[key].note == "Also cures Blind"


def test_no_rejudging_brings_back_a_potion_that_was_drunk(me, the_gm, brewer):
    on_items(me, brewer, "item", item=last_roll().uuid, how="use")
    amend(the_gm, "rejudge", task="very-easy")
    assert (fresh(brewer).sheet.gil, fresh(brewer).sheet.items) == (400, {})
    confirm(the_gm, amend(the_gm, "rejudge", task="very-difficult"))
    assert (fresh(brewer).sheet.gil, fresh(brewer).sheet.items) == (500, {})
    amend(the_gm, "rejudge", task="none")
    assert (fresh(brewer).sheet.gil, fresh(brewer).sheet.items) == (350, {})


def test_a_rejudged_potion_stays_with_whoever_was_given_it(me, the_gm, other_player, brewer):
    nyx = add_character(brewer.campaign, other_player, BUILDS["frogg"], name="Nyx")
    on_items(me, brewer, "give", what=last_roll().uuid, amount=1, to=nyx.pk)
    amend(the_gm, "rejudge", task="very-easy")
    assert fresh(brewer).sheet.items == {}
    assert [item.note.split()[0] for item in fresh(nyx).sheet.items.values()] == ["Major"]


def test_taking_back_a_drink_does_not_bring_back_a_voided_potion(me, the_gm, brewer):
    on_items(me, brewer, "item", item=last_roll().uuid, how="use")
    drink = brewer.entries.first()
    confirm(the_gm, amend(the_gm, "void"))
    act(me, f"{brewer.get_absolute_url()}history/", "take_back", entry=drink.uuid)
    assert fresh(brewer).sheet.items == {}


def test_gil_that_could_not_be_taken_is_not_paid_twice(me, the_gm, hero_in):
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", "compete", die=27)
    change(me, hero, "adjust", what="gil/", amount=40, sign=-1)
    confirm(the_gm, amend(the_gm, "rejudge", task="very-difficult"))
    amend(the_gm, "rejudge", task="none")
    assert fresh(hero).sheet.gil == 15


@pytest.mark.parametrize("failure_first", [True, False])
def test_two_rods_voided_in_either_order_leave_900_g_and_no_parts(
    me, the_gm, hero_in, failure_first
):
    hero = hero_in("zodiac-d12", gil=900)
    roll(me, hero, "craft-item", "craft", die=1, **ROD)
    failure = last_roll()
    roll(me, hero, "craft-item", "craft", die=12, **ROD | {"level": 2})
    success = last_roll()
    assert (fresh(hero).sheet.gil, fresh(hero).sheet.parts) == (450, 25)
    if failure_first:
        confirm(the_gm, amend(the_gm, "void", failure))
    for made in (success, failure):
        assert amend(the_gm, "void", made).status_code == 200
    sheet = fresh(hero).sheet
    assert (sheet.gil, sheet.parts, sheet.items) == (900, 0, {})


def test_a_shortfall_is_not_taken_from_a_roll_made_after_it(me, the_gm, hero_in):
    hero = hero_in("frogg", gil=0)
    roll(me, hero, "perform", die=27)
    change(me, hero, "adjust", what="gil/", amount=55, sign=-1)
    confirm(the_gm, amend(the_gm, "void"))
    change(me, hero, "adjust", what="gil/", amount=200, sign=1)
    roll(me, hero, "alchemy", "brew", name="Tonic", price=200, die=46)
    amend(the_gm, "void")
    assert fresh(hero).sheet.gil == 200


def test_the_gm_is_told_what_is_still_held_or_waiting(me, the_gm, hero_in):
    hero = hero_in("frogg", {"growth_needs_approval": True})
    roll(me, hero, "athletics", secrecy="private", die=1)
    assert "still held" in text(amend(the_gm, "rejudge", task="easy"))
    approved = text(amend(the_gm, "growth", state="given"))
    assert "still held" in approved
    assert "Growth given" not in approved
    assert fresh(hero).sheet.growth == {}
    amend(the_gm, "release", how="apply")
    assert fresh(hero).sheet.growth == {"athletics": 3}

    roll(me, hero, "heal", secrecy="private", die=1)
    assert "still waits" in text(amend(the_gm, "release", how="apply"))
    amend(the_gm, "void")
    assert amend(the_gm, "growth", state="given").status_code == 422


def test_a_private_rolls_words_are_for_its_player_and_the_gm_until_revealed(
    me, the_gm, neighbour, hero_in
):
    hero = hero_in("zodiac-d12", skills={"Herbalism": 2})
    roll(me, hero, "herbalism", "brew", name="Poison for Quina", days="1", secrecy="blind")
    pages = [f"{hero.get_absolute_url()}{page}/" for page in ("history", "items")]

    def readers(url):
        return ["Quina" in client.get(url).text for client in (me, the_gm, neighbour)]

    assert [readers(url) for url in pages] == [[True, True, False]] * 2
    amend(the_gm, "release", how="reveal")
    assert [readers(url) for url in pages] == [[True, True, True]] * 2


@pytest.mark.parametrize("task", ["none", "average"])
def test_rejudging_keeps_the_average_that_a_roll_was_made_with(me, the_gm, hero_in, task):
    hero = hero_in("zodiac-d12")
    roll(me, hero, "climbing", task="tricky", die=8)
    own_rulebook(hero.campaign).bands.filter(key="average").update(number=9)
    amend(the_gm, "rejudge", task=task)
    assert last_roll().prepared.difficulty.number == 8
