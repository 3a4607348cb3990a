"""Ticking a note while someone edits it, and keeping a recap's edits, in real browsers."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.campaigns.notes.pages import write
from tests.campaigns.recaps.pages import say, wrap_up_url
from tests.pictures import plain


def assert_accessible(page):
    results = Axe().run(page, options={"resultTypes": ["violations"]})
    assert not results.violations_count, results.generate_snapshot()


def test_a_tick_reaches_an_open_edit_and_outlives_it(open_page, me, gm, player, campaign):
    url = write(me, campaign, body="- [ ] Rope").get_absolute_url()
    editor, reader = open_page(gm), open_page(player)
    for page in (editor, reader):
        page.goto(url)
    editor.get_by_label("Text").fill("- [ ] Map\n- [ ] Rope")
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": plain("red")}
    editor.get_by_label("Add a picture").set_input_files(picture)
    reader.get_by_role("checkbox", name="Rope").dblclick()
    expect(editor.get_by_role("checkbox", name="Rope")).to_be_checked()
    editor.get_by_role("button", name="Save").click()
    expect(reader.get_by_label("Text")).to_have_value("- [ ] Map\n- [x] Rope")
    expect(reader.locator(".gallery img")).to_have_js_property("naturalWidth", 40)
    assert_accessible(reader)


def test_a_recaps_edits_are_kept_until_dropped_or_saved(open_page, the_gm, gm, campaign):
    say(the_gm, campaign, "Rain")
    page = open_page(gm)
    page.goto(wrap_up_url(campaign))
    recap = page.get_by_label("Recap", exact=True)
    recap.fill("Mine")
    say(the_gm, campaign, "Hail")
    page.reload()
    expect(recap).to_have_value("Mine")
    assert_accessible(page)
    page.get_by_role("button", name="Save the recap").click()
    expect(page.locator(".note .prose")).to_have_text("Mine")

    page.goto(wrap_up_url(campaign))
    expect(recap).to_have_value("## Day 1\n\nHail")
    recap.fill("Dropped")
    page.get_by_role("button", name="Drop my edits").click()
    expect(recap).to_have_value("## Day 1\n\nHail")
