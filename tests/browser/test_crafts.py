"""A project's cost, hours and odds follow what is chosen, however slow the replies."""

from playwright.sync_api import expect

from tests.builds import BUILDS
from tests.playing import add_character, check_url


def test_a_choice_made_during_a_slow_preview_is_previewed_too(open_page, campaign_in, player):
    skills = {"Crafting (Smithing)": 50}
    hero = add_character(campaign_in("ffrpg-3e"), player, BUILDS["ffrpg-3e"], skills=skills)
    page, held = open_page(player), []
    page.goto(check_url(hero, "crafting:Smithing", "gear"))
    page.clock.install()
    page.route("**/check/*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    with page.expect_request("**/check/*"):
        page.get_by_label("Kind").select_option("shields")
    page.get_by_label("Tier", exact=True).select_option("5")
    page.clock.run_for(200)
    held[0].continue_()
    expect(page.locator(".stakes")).to_contain_text("23 hours")
    expect(page.get_by_role("button", name="Roll Crafting")).to_contain_text("50%")
