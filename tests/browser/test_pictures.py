"""Uploading a portrait and a cover from a browser."""

import pytest
from playwright.sync_api import expect

from tests.pictures import plain
from tests.playing import change


def choose(window, data):
    file = {"name": "me.png", "mimeType": "image/png", "buffer": data}
    window.locator("[type=file]").set_input_files(file)


@pytest.mark.parametrize("javascript", [True, False])
@pytest.mark.parametrize("name", ["portrait", "cover"])
def test_a_picture_is_refused_uploaded_and_removed(open_page, bob, gm, name, javascript):
    page = open_page(gm, javascript=javascript)
    owner, place = (bob, "manage/") if name == "portrait" else (bob.campaign, "settings/")
    page.goto(owner.get_absolute_url() + place)
    window = page.locator(f"#{name}")
    choose(window, b"words")
    window.get_by_role("button", name="Upload").click()
    expect(window.locator(".error")).to_be_in_viewport()

    choose(window, plain("red"))
    window.get_by_role("button", name="Upload").click()
    expect(window.locator("img")).to_have_js_property("naturalWidth", 40)
    window.get_by_role("button", name="Remove").click()
    expect(window.locator("img")).to_have_count(0)


def test_a_file_over_the_limit_is_refused_before_it_is_sent(open_page, bob, player, tmp_path):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}manage/")
    window = page.locator("#portrait")
    # From the disk, since Playwright takes seconds to pass this many bytes to a page.
    large = tmp_path / "large.png"
    large.write_bytes(bytes(15 * 2**20 + 1))
    window.locator("[type=file]").set_input_files(large)
    assert "15 MB" in window.locator("[type=file]").evaluate("box => box.validationMessage")
    choose(window, plain("red"))
    expect(window.locator("[type=file]:valid")).to_have_count(1)


def test_a_chosen_file_outlasts_a_live_update(open_page, bob, player, the_gm):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}manage/")
    window = page.locator("#portrait")
    choose(window, plain("red"))
    change(the_gm, bob, "add_status", name="Poison", level=1)
    expect(page.locator("#heading")).to_contain_text("Poison")
    window.get_by_role("button", name="Upload").click()
    expect(window.locator("img")).to_have_js_property("naturalWidth", 40)
