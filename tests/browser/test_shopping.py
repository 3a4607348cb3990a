"""How many taps it takes to buy three Potions, and to give the party XP."""

from playwright.sync_api import expect

from tests.browser.tapping import tap
from tests.builds import BUILDS
from tests.playing import add_character, fresh, keep_shop


def test_three_potions_take_four_taps_and_the_partys_xp_three(
    open_page, the_gm, gm, player, other_player, bob
):
    keep_shop(the_gm, bob.campaign, stock="Potion, 50\nRope, 10")
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}items/shop/")
    for _ in range(3):
        page.get_by_role("button", name="More: Potion").click()
    expect(page.locator("#till")).to_contain_text("500 → 350")
    page.get_by_role("button", name="Buy").click()
    expect(page.locator("#counter")).to_contain_text("have 3")
    expect(page.get_by_label("How many: Potion")).to_have_value("")
    expect(page.locator("#till")).not_to_contain_text("→")
    assert fresh(bob).sheet.gil == 350

    page.get_by_role("button", name="More: Potion").click()
    keep_shop(the_gm, bob.campaign, "restock", markup=20)
    tap(page.get_by_role("button", name="Buy"))
    expect(page.locator("#till").get_by_role("alert")).to_contain_text("60")
    expect(page.locator("#till")).to_contain_text("350 → 290")

    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx")
    table = open_page(gm)
    table.goto(bob.campaign.get_absolute_url())
    tap(table.get_by_role("link", name="Rewards"))
    tap(table.get_by_label("XP", exact=True))
    table.keyboard.type("450")
    tap(table.get_by_role("button", name="Divide"))
    expect(table.locator("#undo")).to_contain_text("XP +225")
    assert [fresh(each).sheet.numbers for each in (bob, nyx)] == [{"XP": 225}] * 2
