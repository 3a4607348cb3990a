"""The sheet's filter finds a name as the server's searches do."""

from playwright.sync_api import expect


def test_the_skill_filter_ignores_accents_but_not_vowel_signs(open_page, hero_in, player):
    names = ["Lore (Éléments)", "Lore (Straße)", "Lore (किरण)", "Lore (करण)"]
    hero = hero_in("ffrpg", skills=dict.fromkeys(names, 20))
    page = open_page(player)
    page.goto(hero.get_absolute_url())
    for typed, name in zip(["elements", "STRASSE", "किरण", "करण"], names, strict=True):
        page.get_by_label("Find a skill").fill(typed)
        expect(page.locator("[data-name]:visible")).to_contain_text(name)
