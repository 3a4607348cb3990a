"""The builder's steps and the bag's drawers, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.builder.services import finish_draft
from characters.sheet.edits import edit
from rules.engine.advancement import level_up
from tests.browser.tapping import finish_building, open_step, tap
from tests.playing import act, fresh


@pytest.fixture
def kessa(hero_in, gm):
    hero = hero_in("ffrpg")
    finish_draft(gm, hero)
    edit(gm, hero, lambda sheet: level_up(hero.campaign.book, sheet, 0), "Level 2")
    return hero


@pytest.mark.parametrize("javascript", [True, False])
def test_a_level_goes_in_short_steps_and_is_reviewed(open_page, player, kessa, javascript):
    page = open_page(player, javascript=javascript)
    page.goto(f"{kessa.get_absolute_url()}build/")
    for box, value in (("Maximum HP", "80"), ("Strength", "7"), ("Knives", "52")):
        assert page.locator("body").bounding_box()["height"] <= 2 * 740
        expect(page.locator(".pools:visible")).to_be_in_viewport(ratio=1)
        page.get_by_role("textbox", name=box).fill(value)
        tap(page.get_by_role("button", name="Next"))
    for change in ("70 → 80", "6 → 7", "50 → 52"):
        expect(page.locator("#review")).to_contain_text(change, use_inner_text=True)
    assert fresh(kessa).sheet.level_ups == 1
    tap(page.get_by_role("button", name="Confirm"))
    page.wait_for_url(lambda url: "/build/" not in url)
    sheet = fresh(kessa).sheet
    assert (sheet.max_hp, sheet.skills["knives"], sheet.level_ups) == (80, 52, 0)


def test_a_levels_die_is_cast_in_place_and_xp_changes_in_two_taps(open_page, player, kessa):
    page = open_page(player)
    page.goto(f"{kessa.get_absolute_url()}build/")
    page.get_by_label("Your own HP die").fill("6")
    tap(page.get_by_role("button", name="Cast the dice"))
    expect(page.locator("#maximums")).to_contain_text("70 → 79")
    page.reload()
    expect(page.locator("#maximums")).to_contain_text("d8: 6")
    finish_building(page)
    page.get_by_role("link", name="XP 0").click()
    page.get_by_label("Amount").fill("400")
    tap(page.get_by_role("button", name="Gain"))
    expect(page.locator("#vitals")).to_contain_text("400 /1000")
    assert fresh(kessa).sheet.max_hp == 79


def test_an_unconfirmed_advance_and_its_step_outlive_a_reload(open_page, player, kessa):
    page = open_page(player)
    page.goto(f"{kessa.get_absolute_url()}build/")
    open_step(page, "Skills")
    expect(page.get_by_label("Raise Traps")).to_be_hidden()
    page.get_by_label("Find a skill").fill("trap")
    page.get_by_label("Raise Traps").click()
    page.get_by_label("Find a skill").fill("lore")
    page.get_by_label("Lore add a specialisation").fill("Moogles")
    tap(page.get_by_label("Add the Lore specialisation"))
    expect(page.get_by_role("textbox", name="Lore (Moogles)")).to_have_value("20")
    page.reload()
    expect(page.get_by_role("textbox", name="Traps")).to_have_value("20")
    open_step(page, "Review")
    expect(page.locator("#review")).to_contain_text("Traps")
    expect(page.locator("#review")).to_contain_text("Lore (Moogles)")


@pytest.mark.parametrize(("system", "scheme"), [("boogey", "light"), ("ffrpg", "dark")])
def test_every_step_passes_axe_and_fits_a_phone(open_page, player, hero_in, system, scheme):
    page = open_page(player, scheme=scheme)
    page.goto(f"{hero_in(system, name='W' * 80).get_absolute_url()}build/")
    for _ in range(page.locator(".screen").count() - 1):
        page.get_by_role("button", name="Next").press("Enter")
        expect(page.locator(".screen:visible")).to_be_focused()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert Axe().run(page).response["violations"] == []
    expect(page.locator("#review")).to_be_visible()


def test_an_attribute_over_its_races_maximum_is_marked_on_its_row(open_page, player, hero_in):
    page = open_page(player)
    page.goto(f"{hero_in('ffrpg').get_absolute_url()}build/")
    open_step(page, "Attributes")
    page.get_by_role("textbox", name="Vitality").fill("30")
    expect(page.locator(".picks > li", has_text="Vitality")).to_contain_text("VIT is 30")


def test_an_error_leads_back_to_its_box_on_another_step(open_page, player, kessa):
    page = open_page(player)
    page.goto(f"{kessa.get_absolute_url()}build/")
    page.get_by_label("Maximum HP").fill("lots")
    open_step(page, "Review")
    page.get_by_role("link", name="Maximum HP").click()
    expect(page.get_by_role("textbox", name="Maximum HP")).to_be_focused()


@pytest.mark.parametrize("javascript", [True, False])
def test_an_item_is_renamed_counted_and_discarded(open_page, player, me, bob, javascript):
    url, page = f"{bob.get_absolute_url()}items/", open_page(player, javascript=javascript)
    act(me, url, "add_item", name="Potoin", quantity=3)
    page.goto(url)
    page.get_by_role("link", name="Potoin").click()
    page.get_by_label("Name", exact=True).fill("W" * 80)
    page.get_by_label("Count", exact=True).fill("none")
    tap(page.get_by_role("button", name="Save"))
    expect(page.get_by_label("Count", exact=True)).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Count", exact=True).fill("5")
    tap(page.get_by_role("button", name="Save"))
    expect(page.locator("#held")).to_contain_text("W × 5")
    expect(page.get_by_role("link", name="WWW")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="WWW").click()
    tap(page.get_by_role("button", name="Discard"))
    expect(page.locator("#held")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert fresh(bob).sheet.items == {}
