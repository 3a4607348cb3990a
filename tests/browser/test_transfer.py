"""Pasting, copying, downloading and printing a sheet in a real browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.builds import BUILDS
from tests.campaigns.transfer.pages import FILES
from tests.playing import own_rulebook
from tests.rules.editing import url

POSTS = Path(__file__).parents[1] / "characters" / "files" / "posts"


@pytest.mark.parametrize("javascript", [True, False])
def test_a_post_is_pasted_mended_and_imported(open_page, campaign_in, player, javascript):
    page = open_page(player, javascript=javascript)
    page.goto(f"{campaign_in('ffrpg').get_absolute_url()}characters/new/")
    page.get_by_role("link", name="Paste or upload a sheet").click()
    page.get_by_label("Paste a sheet").fill((POSTS / "kessa.txt").read_text())
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#rest")).to_contain_text("Lockpiking 50")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_label("Lockpicking", exact=True).check()
    page.get_by_role("button", name="Import the character").click()
    expect(page.locator("#row-lockpicking .rating")).to_have_text("50%")
    expect(page.locator("#notes-text")).to_contain_text("Age: 24")


def test_a_sheet_goes_out_by_file_and_clipboard_and_comes_back(open_page, bob, player):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.locator(".nav summary").click()
    page.get_by_role("link", name="Manage").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    assert download.value.suggested_filename == "sir-bob.json"
    page.get_by_role("link", name="Copy for a forum").click()
    page.get_by_role("button", name="Copy the BBCode").click()
    for bring in (
        lambda: page.get_by_label("Paste a sheet").press("Control+V"),
        lambda: page.get_by_label("Or upload").set_input_files(download.value.path()),
    ):
        page.goto("/characters/new/")
        page.get_by_role("link", name="Paste or upload a sheet").click()
        bring()
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Import the character").click()
        expect(page.locator("#row-athletics .rating")).to_have_text("47%")
    assert [character.sheet for character in Character.objects.all()] == [bob.sheet] * 3


def test_a_new_character_of_each_system_prints_on_one_page(open_page, hero_in, player):
    page = open_page(player, width=1280)
    for system in BUILDS:
        page.emulate_media(media="screen")
        page.goto(hero_in(system).get_absolute_url())
        page.get_by_label("Find a skill").fill("no such skill")
        page.emulate_media(media="print")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (
                system,
                paper,
            )
        assert page.locator(".skills > li:visible").count() >= 14
        expect(page.locator(":is(#trained, #untrained) li[data-name]:not(:visible)")).to_have_count(
            0
        )
        expect(page.locator("button:not(.n):visible, input:visible, nav:visible")).to_have_count(0)
        expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_printed_sheet_has_its_gear_bag_actions_traits_and_xp(open_page, player, hero_in):
    file = json.loads((FILES / "version-2" / "ffrpg.json").read_text())
    hero = hero_in("ffrpg", **{key: file[key] for key in ("items", "actions", "traits", "numbers")})
    page = open_page(player)
    page.goto(hero.get_absolute_url())
    expect(page.locator("#belongings")).to_be_hidden()
    page.emulate_media(media="print")
    printed = " ".join(page.locator("body").inner_text().split())
    for words in ("Weapon: Iron Spear", "Lamp oil × 2", "Spark", "Frail (−1)", "XP 240", "M.EVA"):
        assert words in printed


def test_an_import_and_a_download_say_that_they_are_working(open_page, campaign, gm):
    page = open_page(gm)
    page.goto(url(own_rulebook(campaign), "spreadsheets"))
    working = page.locator("#working")
    with page.expect_download():
        page.get_by_role("link", name="Skills as CSV").click()
    expect(working).to_contain_text("downloads")
    file = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"Skill,Task,Modifier\nHeal,Burns,5"}
    page.get_by_label("A CSV or XLSX file").set_input_files(file)
    # An answer with no content leaves the page as it is while it waits.
    page.route("**/spreadsheets/", lambda route: route.fulfill(status=204), times=1)
    page.get_by_role("button", name="Preview").click()
    expect(working).to_contain_text("Reading")
    expect(working.locator("progress")).to_be_in_viewport()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("button", name="Import 1 change")).to_be_visible()
    expect(working).to_be_empty()
