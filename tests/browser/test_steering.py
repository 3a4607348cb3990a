"""A GM's steps that ask first, or that carry choices from one page to the next."""

from playwright.sync_api import expect

from tests.builds import BUILDS
from tests.playing import add_character, fresh


def test_handing_a_sheet_over_asks_first_and_then_starts_blank(open_page, gm, player, campaign):
    first, second = (
        add_character(campaign, gm, BUILDS["boogey"], name=name, npc=True)
        for name in ("The Traitor", "The Guide")
    )
    page = open_page(gm)
    page.goto(f"{campaign.get_absolute_url()}members/")
    page.locator("#assigning summary").click()
    sheet = page.get_by_role("combobox", name="Character")
    sheet.select_option(label="The Guide (NPC)")
    page.get_by_role("combobox", name="To", exact=True).select_option("player")
    page.get_by_role("button", name="Hand it over").press("Enter")
    expect(page.get_by_role("alertdialog")).to_contain_text("The Guide")
    page.get_by_role("button", name="Go ahead").press("Enter")
    expect(page.locator("#toasts")).to_contain_text("The Guide")
    expect(sheet).to_have_value("")
    assert (fresh(first).npc, fresh(second).owner) == (True, player)


def test_a_contest_starts_with_the_secrecy_chosen_beside_the_odds(open_page, gm, bob):
    page = open_page(gm)
    page.goto(f"{bob.campaign.get_absolute_url()}odds/?skill=stealth")
    page.locator("#ask-options summary").click()
    page.get_by_label("Reason").fill("The vault")
    page.get_by_role("radio", name="Blind").check()
    page.get_by_role("radio", name="Hidden").check()
    page.get_by_role("button", name="Contest").click()
    page.get_by_label("Rating", exact=True).fill("36")
    expect(page.locator("#forecast")).to_contain_text("47.2%")
    page.get_by_role("button", name="Start the contest").click()
    expect(page.locator("#requests")).to_contain_text("The vault")
    call = bob.asks.get()
    assert (call.secrecy, call.hidden) == ("blind", True)
