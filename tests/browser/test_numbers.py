"""The Numbers page in a browser, with and without its script."""

import pytest
from playwright.sync_api import expect

from tests.playing import fresh, own_rulebook


@pytest.mark.parametrize("javascript", [True, False])
def test_a_gm_previews_resets_and_saves_numbers(open_page, gm, bob, javascript):
    book, page = own_rulebook(bob.campaign), open_page(gm, javascript=javascript)
    page.goto(f"/admin/rules/rulebook/{book.pk}/numbers/")
    page.get_by_role("textbox", name="Highest percentage").fill("30")
    page.get_by_role("textbox", name="Tagged bonus").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#effect")).to_contain_text("47% → 30%")
    page.get_by_role("radio", name="Changed").check()
    expect(page.get_by_role("textbox")).to_have_count(2)
    page.get_by_role("button", name="Reset Highest percentage").click()
    expect(page.locator("#effect")).to_contain_text("47% → 42%")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".messagelist")).to_be_visible()
    numbers = fresh(bob).campaign.book.numbers
    assert (numbers["tagged_bonus"], numbers["rating_cap"]) == (20, 99)
