"""House rules from a GM's phone to a player's roll."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.settings import services as campaigns
from characters.builder import services as building
from tests.browser.tapping import finish_building, go_ahead, tap
from tests.builds import sheet_of
from tests.playing import fresh, last_roll, own_rulebook
from tests.rules.editing import add_use_page, save, url

TABLE = [
    ("Canter", "-10", "+10", "60%"),
    ("Derby", "+20", "−20", "30%"),
    ("Grand Cup", "35", "−35", "15%"),
]


def test_a_gm_adds_chocobo_racing_and_a_player_buys_and_rolls_it(
    open_page, campaign_in, rulebooks, gm, player, outsider, load_dice
):
    campaign = campaign_in("ffrpg")
    kessa = building.create_character(player, campaign, "Kessa", sheet=sheet_of(campaign.book))
    rivals = campaigns.create_campaign(outsider, "Rivals", rulebooks["ffrpg"])

    page = open_page(gm)
    page.goto(f"{campaign.get_absolute_url()}rules/")
    page.get_by_role("button", name="Edit our rules").click()
    page.get_by_role("link", name="Add a skill").click()
    page.locator("#id_name").fill("Chocobo Racing")
    page.get_by_label("Category").select_option(label="Wilderness")
    page.get_by_label("Attribute").select_option("SPD")
    page.get_by_role("button", name="Add another table row").click()
    for index, (name, number, shown, odds) in zip((0, 1, 3), TABLE, strict=True):
        row = page.locator(f"#tasks-{index}")
        row.get_by_label("Name").fill(name)
        row.get_by_label("Conditional Modifier").press_sequentially(number)
        expect(row.get_by_label("Players see")).to_have_text(shown)
        expect(row.get_by_label("Odds at 50")).to_have_text(odds)
    page.get_by_role("button", name="Save", exact=True).click()
    address = page.locator(".messagelist a").get_attribute("href")
    page.get_by_role("link", name="The Long Road", exact=True).click()
    expect(page.get_by_role("heading", name="The Long Road")).to_be_visible()

    load_dice(12)
    page = open_page(player)
    page.goto(f"{kessa.get_absolute_url()}build/#step-skills")
    page.get_by_label("Find a skill").fill("chocobo")
    page.get_by_label("Chocobo Racing", exact=True).fill("40")
    finish_building(page)
    tap(page.locator("#skills").get_by_role("link", name="Chocobo Racing"))
    drawer = page.locator("#drawer")
    tap(drawer.get_by_role("button", name="Derby"))
    go_ahead(page)
    expect(drawer).to_contain_text("Success by 8")
    assert last_roll().character == kessa

    page = open_page(outsider)
    page.goto(f"{rivals.get_absolute_url()}find/")
    expect(page.locator("main")).to_contain_text("Riding")
    expect(page.locator("main")).not_to_contain_text("Chocobo Racing")
    assert page.goto(address).status == 403
    page.goto(f"{rivals.get_absolute_url()}rules/")
    page.get_by_role("button", name="Edit our rules").click()
    page.get_by_role("link", name="Skills", exact=True).click()
    expect(page.locator("#result_list")).to_contain_text("Riding")
    expect(page.locator("#result_list")).not_to_contain_text("Chocobo Racing")
    assert page.goto(address).status == 404


def assert_usable(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_admin_fits_a_phone_and_passes_axe(open_page, campaign_in, client_for, gm, scheme):
    campaign = campaign_in("ffrpg")
    ours, editor = own_rulebook(campaign), client_for(gm)
    skill = ours.skills.get(key="teaching")
    save(editor, url(skill), {"name": "W" * 60}, tasks=[{"name": "A dunce", "number": 40}])
    gm.is_superuser = True
    gm.save()
    page, url_of_user = open_page(gm, scheme=scheme), f"/admin/accounts/user/{gm.pk}/change/"

    pages = ["/admin/", "/admin/rules/category/", url(ours), url(ours, "history")]
    pages += ["/admin/accounts/user/", url_of_user, url_of_user.replace("change", "password")]
    for address in (*pages, f"/admin/campaigns/campaign/{campaign.pk}/change/"):
        page.goto(address)
        assert_usable(page)

    page.goto(url(skill))
    page.locator("#id_tasks-0-number").fill("999")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errornote")).to_be_visible()
    assert_usable(page)
    page.goto(add_use_page(skill))
    page.get_by_role("button", name="Add another question").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errornote")).to_be_visible()
    assert_usable(page)

    page.goto(url(ours, "spreadsheets"))
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"Name,Learned,Hue\nSwords,yes,Red"}
    page.locator("#id_file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("button", name="Import 1 change")).to_be_visible()
    assert_usable(page)


def test_a_gm_adds_a_use_that_pays_and_a_players_next_roll_pays(
    open_page, bob, gm, player, load_dice
):
    skill = own_rulebook(bob.campaign).skills.get(key="acrobatics")
    page = open_page(gm)
    page.goto(url(skill))
    page.get_by_role("link", name="Add a use").click()
    page.locator("#id_name").fill("Tumble for coins")
    reward = page.locator("#rewards-0")
    reward.get_by_label("Amount").fill("(Level + AGY) × 3")
    expect(reward).to_contain_text("Did you mean AGI?")
    reward.get_by_label("Amount").fill("(Level + AGI) × 3")
    expect(reward).to_contain_text("(Level 1 + AGI 10) × 3")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("link", name="Earns (Level + AGI) × 3 G")).to_be_visible()

    load_dice(1)
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    tap(page.locator("#skills").get_by_role("link", name="Acrobatics"))
    drawer = page.locator("#drawer")
    tap(drawer.get_by_role("link", name="Tumble for coins"))
    expect(drawer).to_contain_text("Earns 33 G")
    tap(drawer.get_by_role("button", name="Roll Acrobatics: Standard"))
    expect(drawer.locator(".effects")).to_contain_text("Earns 33 G")
    assert fresh(bob).sheet.gil == 533


def test_a_use_and_its_rewards_show_only_the_fields_of_their_kind(open_page, campaign_in, gm):
    skill = own_rulebook(campaign_in("boogey")).skills.get(key="acrobatics")
    page = open_page(gm)
    page.goto(add_use_page(skill))
    page.get_by_role("button", name="Add another cost or reward").click()
    reward = page.locator("#rewards-1")

    def shown():
        labels = ("Effect", "Its name", "The item’s note", "For the GM")
        return [label for label in labels if reward.get_by_label(label).is_visible()]

    assert shown() == ["Effect"]
    reward.get_by_label("What").select_option("item")
    assert shown() == ["Effect", "Its name", "The item’s note"]
    reward.get_by_label("What").select_option("words")
    assert shown() == ["For the GM"]
    reward.get_by_label("Words", exact=True).fill("The crowd cheers.")

    page.locator("#id_name").fill("Juggle")
    page.get_by_role("heading", name="Rolling it").click()
    page.get_by_label("Plain roll").check()
    page.get_by_label("Kind").select_option("no_roll")
    expect(page.get_by_role("heading", name="Rolling it")).to_be_hidden()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist")).to_be_in_viewport()
    page.get_by_label("Plain roll").uncheck()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_be_visible()
    assert [row.text for row in skill.uses.get(kind="no_roll").rewards.all()] == [
        "The crowd cheers."
    ]


@pytest.mark.parametrize("javascript", [True, False])
def test_no_error_is_left_inside_a_fold(open_page, campaign_in, gm, javascript):
    skill = own_rulebook(campaign_in("ffrpg")).skills.get(key="teaching")
    page = open_page(gm, javascript=javascript)
    page.goto(url(skill))
    page.get_by_role("heading", name="Buying it").click()
    page.get_by_label("Free rating").fill("999")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist:visible")).to_have_count(1)
    expect(page.get_by_label("Opposed by")).to_be_hidden()

    page.goto(add_use_page(skill))
    expect(page.locator("#id_rewards-0-thing")).to_be_visible(visible=not javascript)
    page.locator("#rewards-0").get_by_text("Target, margin and to-do").click()
    page.locator("#id_rewards-0-margin_from").fill("d6")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".errorlist:visible")).to_have_count(3)
