"""The sheet in one hand: how many taps each thing takes, and how tall it is."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaigns.samples import add_samples
from characters.models import Character, Roll
from tests.acting import having
from tests.browser.tapping import close_drawer, open_options, settled, tap
from tests.playing import amend, ask, change, check_url, fresh, roll


def sheet_of(open_page, user, character):
    page = open_page(user)
    page.goto(character.get_absolute_url())
    return page


def test_a_plain_check_and_its_copy_take_a_tap_each(open_page, player, bob, load_dice):
    load_dice(40)
    page = sheet_of(open_page, player, bob)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tap(page.get_by_role("button", name="Roll Athletics"))
    expect(page.locator(".verdict")).to_contain_text("Success by 7")
    for within in ("#drawer", "#recent"):
        tap(page.locator(within).get_by_role("button", name="Copy"))
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.startswith("[b]Sir Bob: Athletics[/b]\n[b]Success by 7[/b]")
        page.evaluate("navigator.clipboard.writeText('')")
        close_drawer(page)


def test_a_request_takes_one_tap_and_its_result_follows_the_gm(
    open_page, player, the_gm, bob, load_dice
):
    load_dice(20)
    ask(the_gm, bob.campaign, "stealth", bob, secrecy="blind")
    page = sheet_of(open_page, player, bob)
    answer = page.locator("#calls").get_by_role("button", name="Roll Stealth")
    expect(answer).to_be_in_viewport()
    tap(answer)
    expect(page.locator(".verdict")).to_contain_text("Rolled in secret")
    amend(the_gm, "release", how="reveal")
    expect(page.locator(".verdict")).to_contain_text("Success by 2")
    amend(the_gm, "rejudge", task="difficult")
    expect(page.locator(".verdict")).to_contain_text("Failure by 18")


def test_a_result_shows_even_if_the_poll_hears_of_the_roll_first(open_page, player, the_gm, bob):
    ask(the_gm, bob.campaign, "stealth", bob)
    page, held = sheet_of(open_page, player, bob), []
    page.route("**/check/*", lambda route: held.append(route), times=1)  # noqa: PLW0108
    tap(page.locator("#calls").get_by_role("button"))
    settled(page)
    with page.expect_response(lambda news: "/calls/" in news.url and "Stealth" not in news.text()):
        reply = held[0].fetch()
    held[0].fulfill(response=reply)
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#calls")).to_have_count(0)


def test_a_named_difficulty_takes_two_taps(open_page, player, bob, load_dice):
    load_dice(54)
    page = sheet_of(open_page, player, bob)
    tap(page.locator("#open-athletics"))
    tap(page.get_by_role("button", name="Roll Athletics: Easy"))
    expect(page.locator(".verdict")).to_contain_text("Success by 13")


def test_a_double_tap_on_a_name_does_not_roll_what_opens_under_it(open_page, player, bob):
    page = sheet_of(open_page, player, bob)
    page.emulate_media(reduced_motion="reduce")
    page.locator("#untrained > summary").click()
    box = page.locator("#open-arcana").bounding_box()
    # The page's clock is held, so that the second tap comes at once however slow the reply is.
    page.evaluate("Object.defineProperty(MouseEvent.prototype, 'timeStamp', { get: () => 1e9 })")
    spot = (box["x"] + 9, box["y"] + 20)
    page.mouse.click(*spot)
    expect(page.locator(".ladder")).to_be_visible()
    assert page.evaluate("([x, y]) => !!document.elementFromPoint(x, y).closest('.ladder')", spot)
    page.mouse.click(*spot)
    assert page.locator(".htmx-request:not(#live)").count() == 0
    assert not Roll.objects.exists()


def test_a_double_tap_does_not_fall_through_a_closing_drawer(open_page, player, bob):
    page = sheet_of(open_page, player, bob)
    tap(page.locator("#tap-athletics"))
    done = page.locator("#drawer").get_by_text("Done")
    done.hover()
    settled(page)
    page.evaluate("Object.defineProperty(MouseEvent.prototype, 'timeStamp', { get: () => 1e9 })")
    page.evaluate("addEventListener('click', ({ target }) => { window.reached = target })")
    done.dblclick()
    expect(page.locator("#drawer")).to_be_hidden()
    assert page.evaluate("reached.textContent").strip() == "Done"


def test_changing_hp_takes_two_taps_and_the_digits_whatever_was_left_typed(open_page, player, bob):
    page = sheet_of(open_page, player, bob)
    tap(page.locator("#vitals-hp"))
    page.get_by_label("Amount").fill("5")
    close_drawer(page)
    tap(page.locator("#vitals-hp"))
    expect(page.get_by_label("Amount")).to_be_focused()
    for digit in "12":
        tap(page.locator("#keypad").get_by_role("button", name=digit))
    tap(page.get_by_role("button", name="Lose → 58"))
    expect(page.locator("#drawer")).to_be_hidden()
    expect(page.locator("#vitals-hp")).to_contain_text("58")
    assert fresh(bob).sheet.hp == 58


def test_a_pinned_use_opens_with_its_roll_in_view(open_page, player, bob):
    page = sheet_of(open_page, player, bob)
    tap(page.locator("#open-nature"))
    tap(page.get_by_role("link", name="Make an item").last)
    page.get_by_label("What are you making?").fill("Dust")
    tap(page.get_by_role("button", name="Pin"))
    expect(page.get_by_role("button", name="Pin")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("What are you making?")).to_have_value("Dust")
    close_drawer(page)
    tap(page.locator("#pins a"))
    open_options(page)
    expect(page.locator("#roll-nature")).to_be_in_viewport(ratio=1)


def test_on_a_checks_own_page_a_refusal_comes_into_view(open_page, player, hero_in):
    page = open_page(player)
    page.goto(check_url(having(hero_in("frogg"), gil=0), "alchemy", "brew"))
    page.get_by_label("What are you making?").fill("Tonic")
    page.get_by_label("Shop price").fill("200")
    tap(page.locator(".ladder > button").first)
    expect(page.locator("#obstacles [role=alert]")).to_be_in_viewport(ratio=1)


def test_back_closes_a_drawer_and_a_drawer_leaves_no_step_in_the_history(open_page, player, bob):
    page, sheet = open_page(player), bob.get_absolute_url()
    page.goto("/rules/")
    page.goto(sheet)
    drawer = page.locator("#drawer")

    def back():
        page.evaluate("history.back()")

    tap(page.locator("#open-athletics"))
    expect(drawer).to_be_visible()
    back()
    expect(drawer).to_be_hidden()
    expect(page.locator("#open-athletics")).to_be_focused()

    tap(page.locator("#vitals-hp"))
    expect(drawer).to_be_visible()
    close_drawer(page)
    tap(page.locator("#tap-athletics"))
    tap(drawer.locator("summary"))
    tap(drawer.get_by_role("link", name="Open the roll"))
    page.wait_for_url("**/rolls/*/")
    back()
    expect(page).to_have_url(sheet)
    expect(drawer).to_be_hidden()
    back()
    expect(page).to_have_url("/rules/")


def test_a_search_finds_an_untrained_skill(open_page, player, bob):
    page = sheet_of(open_page, player, bob)
    expect(page.locator("#tap-thievery")).to_be_hidden()
    page.get_by_label("Find a skill").fill("thiev")
    expect(page.locator("#skills li:visible")).to_have_count(1)
    expect(page.locator("#tap-thievery")).to_be_visible()


def test_reveal_by_keyboard_leaves_focus_on_the_roll(open_page, gm, me, hero_in):
    hero = hero_in("frogg")
    roll(me, hero, "athletics", secrecy="private", die=1)
    page = sheet_of(open_page, gm, hero)
    page.get_by_role("button", name="Reveal").press("Enter")
    expect(page.locator("#recent summary")).to_be_focused()
    expect(page.get_by_role("button", name="Remove growth")).to_be_visible()


def test_taking_back_by_keyboard_leaves_focus_on_that_entry(open_page, player, me, bob):
    change(me, bob, "adjust", what="gil/", amount=5, sign=1)
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}history/")
    page.get_by_role("button", name="Take back").press("Enter")
    expect(page.locator("li.reversed")).to_be_focused()


def test_every_demo_sheet_is_at_most_two_screens_tall(open_page, rulebooks, gm, load_dice):
    load_dice(6)
    add_samples(gm)
    page, heights = open_page(gm), {}
    for character in Character.objects.all():
        page.goto(character.get_absolute_url())
        heights[character.name] = page.evaluate("document.documentElement.scrollHeight")
    assert len(heights) >= 16
    assert {name: height for name, height in heights.items() if height > 2 * 740} == {}


def test_the_sheet_and_its_drawers_pass_axe(open_page, player, me, hero_in):
    hero = hero_in("ffrpg")
    roll(me, hero, "knives", die=7)
    page = sheet_of(open_page, player, hero)
    page.emulate_media(reduced_motion="reduce")
    found = []
    for control, shown in (
        ("#open-lockpicking", ".ladder"),
        (".options > summary", ".secrecy"),
        (".ladder > button", ".verdict"),
        ("#done", "#recent .roll"),
        ("#vitals-hp", "#keypad"),
    ):
        tap(page.locator(control).first)
        expect(page.locator(shown).first).to_be_visible()
        settled(page)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page, options={"resultTypes": ["violations"]})
            found += [
                (shown, scheme, each["id"], each["nodes"][0]["target"])
                for each in results.response["violations"]
                if each["impact"] in ("serious", "critical")
            ]
    assert found == []


def test_a_chance_with_a_decimal_fits_its_column(open_page, player, hero_in):
    page = open_page(player)
    page.goto(check_url(hero_in("zodiac-d12", skills={"Healing": 2}), "healing"))
    chance = page.locator(".ladder .lead", has_text=re.compile(r"\d\d\.\d%")).first
    assert chance.bounding_box()["height"] < 30
    assert chance.evaluate("(each) => each.scrollWidth <= each.clientWidth")
