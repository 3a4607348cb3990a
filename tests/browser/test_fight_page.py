"""A GM runs a fight by key and by tap, and a player's phone follows it."""

from playwright.sync_api import expect

from tests.browser.accessibility import faults
from tests.browser.tapping import tap
from tests.campaigns.fights.pages import fight_url, fighter
from tests.campaigns.fights.turning import Played, foes


def test_damage_is_two_taps_and_the_turn_is_one_key(open_page, gm, player, hero_in, load_dice):
    load_dice(5)
    campaign = hero_in("ffrpg", name="Kessa").campaign
    table, phone = open_page(gm, 1280), open_page(player)
    phone.goto(campaign.get_absolute_url())
    table.goto(fight_url(campaign))
    table.get_by_label("Monsters").fill("Goblin ×2, HP 40, SPD 1")
    table.get_by_role("button", name="Start the fight").click()
    tap(phone.get_by_role("link", name="Fight", exact=True))
    table.keyboard.press("n")
    expect(phone.get_by_role("list", name="Turn order")).to_contain_text("You")

    # The row that falls moves to the foot, and the other keeps what was typed in it.
    first, second = (table.get_by_label(f"Change the HP of Goblin {each}") for each in "AB")
    tap(first)
    table.keyboard.type("40")
    second.fill("7")
    tap(table.get_by_role("button", name="Damage → 0"))
    expect(phone.locator("#rows > li").last).to_contain_text("Fallen")
    expect(first).to_have_value("")
    expect(second).to_have_value("7")
    assert [fighter(f"Goblin {each}").sheet.hp for each in "AB"] == [0, 40]
    assert faults(table, fight_url(campaign)) + faults(phone, fight_url(campaign)) == []


def test_an_override_closes_its_drawer(open_page, gm, hero_in):
    campaign = hero_in("ffrpg").campaign
    Played(campaign, foes(count=2))
    table = open_page(gm, 1280)
    table.goto(fight_url(campaign))
    for name, button in (("Goblin A", "Give them the turn"), ("Goblin B", "Remove")):
        tap(table.get_by_role("link", name=f"More for {name}"))
        tap(table.get_by_role("button", name=button))
        expect(table.locator("#drawer")).to_be_hidden()
    expect(table.locator("#pane-title")).to_have_text("Goblin A")
    expect(table.locator("#rows")).not_to_contain_text("Goblin B")


def test_the_endings_shares_follow_a_draft_that_comes_back(open_page, gm, hero_in):
    campaign = hero_in("ffrpg").campaign
    Played(campaign, foes(count=2))
    table = open_page(gm, 1280)
    table.goto(fight_url(campaign))
    tap(table.get_by_role("link", name="End fight"))
    table.get_by_label("XP in all").fill("900")
    table.get_by_label("Loot").fill("Potion")
    table.keyboard.press("Escape")
    tap(table.get_by_role("link", name="End fight"))
    expect(table.get_by_label("XP in all")).to_have_value("900")
    expect(table.locator("#shares")).to_have_text("900 ÷ 1 = 900 XP each · Loot: Potion")
    table.get_by_label("XP in all").fill("lots")
    expect(table.locator("#shares")).to_contain_text("XP in all: ")


def test_counting_those_who_stand_keeps_what_was_last_typed(open_page, gm, hero_in):
    campaign = hero_in("ffrpg").campaign
    Played(campaign, foes(count=2, reward_xp=100, reward_gil=10))
    table = open_page(gm, 1280)
    table.goto(fight_url(campaign))
    tap(table.get_by_role("link", name="End fight"))
    gil, shares = table.get_by_label("Gil in all"), table.locator("#shares")
    for typed, xp in (("500", "200 ÷ 1 = 200 XP each · "), ("900", "")):
        gil.fill(typed)
        expect(shares).to_contain_text(f"{typed} gil each")
        tap(table.get_by_role("link", name="still standing"))
        expect(shares).to_have_text(f"{xp}{typed} ÷ 1 = {typed} gil each")
        expect(gil).to_have_value(typed)


def test_a_crowds_order_stays_one_line_on_the_gms_phone(open_page, gm, hero_in):
    campaign = hero_in("ffrpg").campaign
    Played(campaign, foes(count=20), foes("Rat", 20), foes("Bat", 2)).next(20)
    phone = open_page(gm)
    phone.goto(fight_url(campaign))
    assert phone.locator("#round").bounding_box()["height"] < 140
    expect(phone.locator(".order > [aria-current]")).to_be_in_viewport()
    assert faults(phone, fight_url(campaign)) == []
