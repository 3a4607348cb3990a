"""How many taps a potion takes, and writing an action in the drawer."""

from playwright.sync_api import expect

from rules.engine.sheet import Item
from tests.acting import having
from tests.browser.tapping import close_drawer, tap
from tests.playing import fresh, roll


def test_a_potion_takes_two_taps_and_a_written_pinned_action_one(
    open_page, player, me, hero_in, load_dice
):
    load_dice(20, 20, 4)
    hero = having(hero_in("ffrpg-3e"), hp=10, items={"p": Item(name="Potion")})
    roll(me, hero, "knives")
    page = open_page(player)
    page.goto(hero.get_absolute_url())
    tap(page.get_by_role("link", name="Items").first)
    tap(page.get_by_role("button", name="Use Potion"))
    expect(page.locator("#results")).to_contain_text("50 HP")
    assert (fresh(hero).sheet.hp, fresh(hero).sheet.items) == (60, {})

    page.goto(hero.get_absolute_url())
    tap(page.locator("#all-actions > summary"))
    tap(page.get_by_role("link", name="Add an action"))
    page.get_by_label("Name", exact=True).fill("Mug")
    page.get_by_label("It deals").select_option("physical")
    page.get_by_label("Check", exact=True).fill("ACC")
    page.get_by_label("How much").fill("2*AGI + d6")
    expect(page.locator("#action-outlook")).to_contain_text("20 + d6")
    tap(page.get_by_role("button", name="Add the action"))
    expect(page.locator("#drawer")).to_be_hidden()
    tap(page.get_by_role("link", name="Mug"))
    tap(page.get_by_role("button", name="Pin to the sheet"))
    expect(page.get_by_role("button", name="Pin to the sheet")).to_have_attribute(
        "aria-pressed", "true"
    )
    close_drawer(page)
    tap(page.locator("#pins").get_by_role("button", name="Roll Mug"))
    expect(half := page.get_by_role("button", name="Half")).to_be_in_viewport(ratio=1)
    tap(half)
    expect(page.locator("#results")).to_contain_text("12 damage")
    assert fresh(hero).sheet.hp == 48


def test_a_preview_that_lands_after_the_save_was_sent_leaves_no_form_open(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    tap(page.locator("#all-actions > summary"))
    tap(page.get_by_role("link", name="Add an action"))
    page.get_by_label("Name", exact=True).fill("Mug")
    held = []

    def hold(route):
        held.append(route)

    page.route("**/action/write/", hold)
    page.get_by_label("It deals").select_option("physical")
    with page.expect_request(lambda request: "2d6" in (request.post_data or "")):
        page.get_by_label("How much").fill("2d6")
    with page.expect_request(lambda request: "preview" not in (request.post_data or "preview")):
        tap(page.get_by_role("button", name="Add the action"))
    [route for route in held if "preview" in route.request.post_data][-1].continue_()
    expect(page.locator("#action-outlook")).to_contain_text("2d6")
    held[-1].continue_()
    expect(page.locator("#drawer")).to_be_hidden()
