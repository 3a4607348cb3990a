"""A slip of the finger neither tells a secret nor loses work."""

from playwright.sync_api import expect

from characters.models import Roll
from tests.browser.tapping import finish_building, open_options, open_skill, open_step, settled, tap
from tests.builds import BUILDS
from tests.playing import add_character, ask, roll


def test_a_double_tap_on_reveal_does_not_reveal_the_next_roll(open_page, gm, me, hero_in):
    hero = hero_in("frogg")
    for _ in range(2):
        roll(me, hero, "athletics", secrecy="private", die=1)
    page = open_page(gm, width=1280)
    page.goto(hero.campaign.get_absolute_url())
    box = page.locator("#waiting").get_by_role("button", name="Reveal").first.bounding_box()
    # The second tap is made as soon as the other roll's button has slid into place.
    page.evaluate(
        """([x, y]) => document.addEventListener("patched", () => {
          const button = document.elementFromPoint(x, y);
          window.secondTap = button.textContent;
          const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
          button.dispatchEvent(new MouseEvent("click", tap));
        }, { once: true })""",
        [box["x"] + 9, box["y"] + 9],
    )
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(page.locator("#waiting .card")).to_have_count(1)
    settled(page)
    assert page.evaluate("window.secondTap") == "Reveal"
    assert Roll.objects.filter(secrecy="private").count() == 1


def test_a_chosen_secrecy_outlasts_a_roll_and_a_change_of_use(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    open_skill(page, "insight")
    page.get_by_role("radio", name="Private").check()
    tap(page.get_by_role("button", name="Roll Insight: Standard"))
    expect(page.locator("#results")).to_contain_text("Private")
    tap(page.get_by_role("link", name="Again"))
    open_options(page)
    page.get_by_label("Reason").fill("The guide")
    page.locator("#uses-insight a").nth(1).click()
    page.get_by_label("Whom are you sizing up?").fill("Him")
    expect(page.get_by_label("Reason")).to_have_value("The guide")
    tap(page.locator("#roll-insight"))
    expect(page.locator("#recent .roll")).to_have_count(2)
    assert [made.secrecy for made in Roll.objects.all()] == ["private", "private"]


def test_a_draft_left_at_once_keeps_its_last_choices(open_page, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}build/")
    page.evaluate("""() => {
      document.querySelector("[aria-label^='Lower Strength']").click();
      document.querySelector("[aria-label='Finish later']").click();
    }""")
    expect(page.locator(".scores dd").first).to_have_text("9", timeout=10_000)


def test_a_name_as_long_as_allowed_fits_a_phone(open_page, gm, the_gm, player, campaign):
    hero = add_character(campaign, player, BUILDS["boogey"], name="W" * 80)
    roll(the_gm, hero, "athletics", reason="W" * 300)
    page, table = open_page(gm), campaign.get_absolute_url()
    parts = (
        "",
        "levels/",
        "party/",
        "rest/",
        "contest/?skill=stealth",
        "odds/?skill=stealth",
        "filter/",
    )
    for url in ("/", hero.get_absolute_url(), *(table + part for part in parts)):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url


def test_an_open_skill_shows_the_odds_of_a_request_that_came_meanwhile(
    open_page, player, the_gm, bob
):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.locator("#open-athletics").click()
    expect(page.locator(".ladder")).to_contain_text("47%")
    ask(the_gm, bob.campaign, "athletics", bob, task="very-difficult")
    expect(page.locator("#roll-athletics")).to_have_text("Roll · 7%")
    expect(page.locator(".ladder")).to_have_count(0)


def test_retyping_a_drafts_maximum_hp_keeps_its_wounds(open_page, player, hero_in):
    page = open_page(player)
    page.clock.install()
    page.goto(f"{hero_in('boogey', hp=40).get_absolute_url()}build/")
    page.get_by_label("Maximum HP").fill("7")
    page.clock.run_for(700)
    page.keyboard.type("5")
    page.keyboard.press("Tab")
    expect(page.locator("[data-saved]")).to_contain_text("Saved.")
    finish_building(page)
    expect(page.locator("#vitals")).to_contain_text("45 /75")


def test_opening_the_sheet_during_a_slow_save_is_not_lost(open_page, player, bob):
    page, held = open_page(player), []
    page.goto(f"{bob.get_absolute_url()}build/#step-attributes")
    page.get_by_role("textbox", name="Strength").fill("9")
    expect(page.locator("[data-saved]")).to_contain_text("Saved.")
    with page.expect_response("**/build/"):
        page.keyboard.press("Enter")
    expect(page.locator("#builder[data-dirty]")).to_have_count(0)

    def hold(route):
        held.append(route)

    open_step(page, "Skills")
    page.route("**/build/", hold, times=1)
    with page.expect_request("**/build/"):
        page.get_by_role("group", name="Heal").get_by_label("Neither").check()
    finish_building(page)
    held[0].continue_()
    expect(page.locator("#row-heal .rating")).to_have_text("21%", timeout=10_000)
