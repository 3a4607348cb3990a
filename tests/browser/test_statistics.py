"""A GM who is no site admin adds an attribute, a skill and a statistic, and a player uses them."""

from playwright.sync_api import expect

from tests.playing import last_roll, own_rulebook


def test_a_new_attribute_skill_and_statistic_reach_the_next_roll(open_page, gm, player, bob):
    book, page = own_rulebook(bob.campaign), open_page(gm, width=1280)
    assert not gm.is_staff

    def add(what, name):
        page.goto(f"/admin/rules/rulebook/{book.pk}/change/")
        page.get_by_role("link", name=f"Add {what}").click()
        page.locator("#id_name").fill(name)

    def save():
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.locator(".messagelist")).to_be_visible()

    add("an attribute", "Luck")
    page.get_by_label("Short name").fill("lck")
    page.get_by_label("Starts at").fill("12")
    save()
    add("a skill", "Dowsing")
    page.locator("#id_category").select_option(index=1)
    page.locator("#id_attribute").select_option("LCK")
    save()
    add("a statistic", "Charm")
    save()
    add("a statistic", "Fortune")
    page.get_by_label("Formula").fill("2 x Luk")
    expect(page.locator(".trial")).to_contain_text("Did you mean Luck?")
    page.get_by_label("Formula").fill("2 x luck + ")
    page.get_by_text("What it can use").click()
    page.get_by_role("button", name="Charm").click()
    expect(page.locator(".trial")).to_contain_text("24 2 × Luck 12 + Charm 0")
    save()

    phone = open_page(player)
    phone.goto(bob.get_absolute_url())
    phone.locator("#sums > summary").click()
    phone.get_by_role("textbox", name="Charm").fill("3")
    phone.get_by_role("button", name="Save the statistics").click()
    expect(phone.locator("#sums > summary")).to_contain_text("Fortune 27")

    phone.get_by_role("link", name="Dice box").click()
    phone.get_by_role("textbox", name="Dice").fill("fortune + d6")
    expect(phone.locator("#dice-outlook")).to_contain_text("28 to 33")
    phone.get_by_role("button", name="Roll the dice").click()
    expect(phone.locator("#dice-result")).to_contain_text("Fortune 27 + [")

    phone.goto(bob.get_absolute_url())
    phone.get_by_role("searchbox", name="Find a skill").fill("Dowsing")
    phone.get_by_role("button", name="Roll Dowsing").click()
    expect(phone.locator("#drawer .verdict")).to_be_visible()
    assert any("LCK" in term.label for term in last_roll().prepared.basis.rating.terms)
