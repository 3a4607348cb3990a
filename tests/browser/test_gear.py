"""Finding gear in the catalogue and equipping it, on a phone."""

from playwright.sync_api import expect

from tests.browser.tapping import tap


def test_a_sword_is_found_added_and_equipped_and_its_attack_appears(open_page, player, hero_in):
    hero, page = hero_in("ffrpg-3e", skills={"Swords": 50}), open_page(player)
    page.goto(f"{hero.get_absolute_url()}items/")
    tap(page.get_by_role("link", name="Add an item"))
    page.get_by_role("searchbox", name="Search the catalogue").fill("iron longs")
    tap(page.get_by_role("button", name="Add Iron Longsword"))
    expect(page.locator("#wares")).to_contain_text("have 1")
    page.keyboard.press("Escape")

    expect(page.locator("#held")).to_contain_text("Damage 7–12 → 13–22")
    tap(page.get_by_role("button", name="Equip Iron Longsword"))
    expect(page.locator("#equipped .slots")).to_contain_text("Iron Longsword")
    expect(page.locator("#sums > summary")).to_contain_text("ACC 91")
    page.goto(hero.get_absolute_url())
    expect(page.locator("#actions")).to_contain_text("Iron Longsword")
