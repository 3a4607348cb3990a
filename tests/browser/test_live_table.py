"""Several browsers at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.tapping import close_drawer, go_ahead, open_options, tap
from tests.builds import BUILDS
from tests.playing import add_character, fresh, roll

expect.set_options(timeout=10_000)


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")


def open_odds(table, letters, skill):
    table.get_by_label("A skill or a task").fill(letters)
    table.locator("#matches").get_by_role("link", name=skill).first.click()
    expect(table.get_by_role("group", name=f"Odds at {skill}")).to_be_visible()


def test_three_browsers_play_a_scene_while_one_writes_a_note(
    open_page, gm, player, other_player, bob, nyx, load_dice
):
    load_dice(20)
    table, bobs, nyxs = open_page(gm, width=1280), open_page(player), open_page(other_player)
    table.goto(bob.campaign.get_absolute_url())
    bobs.goto(bob.get_absolute_url())
    nyxs.goto(nyx.get_absolute_url())
    nyxs.locator("#untrained > summary").click()
    nyxs.get_by_text("Write some notes").click()
    nyxs.get_by_role("textbox", name="Notes").click()
    nyxs.keyboard.type("The well ")

    open_odds(table, "athl", "Athletics")
    table.locator("#ask-options summary").click()
    table.get_by_label("Reason").fill("The pit")
    tap(table.get_by_role("button", name="Ask at Easy 20 easier"))
    expect(nyxs.locator("#calls")).to_contain_text("The pit")
    nyxs.keyboard.type("is ")
    tap(bobs.get_by_role("button", name="Roll Athletics 67%"))
    expect(bobs.locator("#results")).to_contain_text("Success by 47")
    close_drawer(bobs)
    expect(bobs.locator("#calls")).to_have_count(0)
    expect(table.locator("#requests")).to_contain_text("Sir Bob · Success by 47")
    tap(table.get_by_label("Roll Athletics for Nyx"))
    expect(nyxs.locator("#recent")).to_contain_text("Rolled for them by gm")
    nyxs.keyboard.type("singing")

    open_odds(table, "insi", "Insight")
    table.get_by_role("checkbox", name="Nyx").uncheck()
    table.locator("#ask-options summary").click()
    table.get_by_role("radio", name="Blind").check()
    tap(table.get_by_role("button", name="Ask at Standard"))
    expect(bobs.locator("#row-insight")).to_contain_text("Asked for")
    tap(bobs.locator("#tap-insight"))
    expect(bobs.locator("#results")).to_contain_text("Rolled in secret")
    tap(table.locator("#timeline").get_by_role("button", name="Reveal"))
    expect(bobs.locator("#results")).to_contain_text("Success by 16")
    close_drawer(bobs)
    nyxs.keyboard.type(" again")

    open_odds(table, "steal", "Stealth")
    tap(table.get_by_role("button", name="Contest"))
    table.get_by_role("radio", name="Everyone").and_(table.locator("#contest *")).check()
    table.get_by_role("group", name="Who acts").get_by_label("Nyx").uncheck()
    table.get_by_role("group", name="Who resists").get_by_label("Nyx").check()
    expect(table.locator("#forecast")).to_contain_text("47.2% chance of being noticed by Nyx")
    tap(table.get_by_role("button", name="Start the contest"))
    tap(bobs.get_by_role("button", name="Roll Stealth 22%"))
    expect(nyxs.get_by_role("button", name="Roll Perception 16%")).to_be_visible()
    nyxs.keyboard.type(".")

    expect(nyxs.get_by_role("textbox", name="Notes")).to_be_focused()
    expect(nyxs.locator("#tap-arcana")).to_be_visible()
    tap(nyxs.get_by_role("button", name="Save the notes"))
    expect(nyxs.locator("#notes-text")).to_have_text("The well is singing again.")
    tap(nyxs.get_by_role("button", name="Roll Perception 16%"))
    expect(table.locator("#timeline")).to_contain_text("Nyx does not notice")


def test_a_lost_connection_is_shown_and_the_page_catches_up(open_page, gm, me, bob):
    table = open_page(gm, width=1280)
    table.goto(bob.campaign.get_absolute_url())
    roll(me, bob, "athletics", die=1)
    expect(table.locator("#timeline .die")).to_have_text(["1"])
    table.context.set_offline(True)
    expect(table.locator("#trouble")).to_contain_text("Connection lost")
    for die in (2, 3):
        roll(me, bob, "athletics", die=die)
    table.context.set_offline(False)
    expect(table.locator("#timeline .die")).to_have_text(["1", "2", "3"])
    expect(table.locator("#trouble")).to_be_hidden()


def test_the_gms_blow_reaches_the_sheet_and_is_undone(open_page, gm, player, bob, nyx):
    table, sheet = open_page(gm), open_page(player)
    table.goto(bob.campaign.get_absolute_url())
    sheet.goto(bob.get_absolute_url())
    table.get_by_role("link", name="Change the party").click()
    ticked = table.get_by_role("dialog").get_by_role("checkbox", name="Sir Bob")
    ticked.check()
    table.get_by_label("Amount").fill("12")
    table.get_by_role("button", name="− HP").click()
    expect(sheet.locator("#vitals")).to_contain_text("58 /70")
    expect(table.get_by_label("Amount")).to_have_value("")
    expect(ticked).to_be_checked()
    tap(table.get_by_role("button", name="Undo"))
    expect(sheet.locator("#vitals")).to_contain_text("70 /70")
    assert fresh(nyx).sheet.hp == 70


def test_an_item_is_made_in_the_workshop_and_voided_after_a_warning(open_page, gm, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}items/")
    page.locator("#workshop").get_by_role("link", name="Arcana").click()
    page.get_by_label("What are you making?").fill("Scroll of Fire")
    page.get_by_label("Tech level").fill("2")
    expect(page.locator("#stakes-arcana")).to_contain_text("Needs 200 G")
    open_options(page)
    page.get_by_label("Your own d100").fill("5")
    tap(page.locator("#roll-arcana"))
    tap(page.get_by_role("link", name="Done"))
    expect(page.locator("#inventory")).to_contain_text("300 gil")
    tap(page.get_by_label("Use Scroll of Fire"))
    expect(page.locator("#inventory")).to_contain_text("Nothing yet")

    table = open_page(gm)
    table.goto(bob.rolls.get().get_absolute_url())
    table.get_by_text("Void it").click()
    table.get_by_role("button", name="Void the roll").click()
    expect(table.locator("#confirm")).to_contain_text("Scroll of Fire is no longer on the sheet")
    tap(table.get_by_role("button", name="Go ahead"))
    expect(page.locator("#inventory")).to_contain_text("500 gil")


def test_a_level_roll_is_offered_at_the_top_of_the_sheet(open_page, player, hero_in, load_dice):
    load_dice(99)
    page = open_page(player)
    page.goto(hero_in("frogg").get_absolute_url())
    page.get_by_text("1 level roll to make").click()
    page.locator("#level-roll").get_by_role("link", name="Heal").click()
    expect(page.locator("#stakes-heal")).to_contain_text("Uses level 1’s roll")
    tap(page.locator("#roll-heal"))
    go_ahead(page)
    expect(page.locator("#row-heal .rating")).to_have_text("37%")
    expect(page.locator("#level-roll")).to_have_count(0)
