"""What is sent after Back or a lost reply is done, once, and what is typed is kept."""

import re

from django.conf import settings
from playwright.sync_api import expect

from campaigns.models import Note
from characters.models import Character
from rules.engine.actions.action import Action, Does
from rules.engine.sheet import Item
from tests.acting import having
from tests.browser.tapping import open_options, open_step, tap
from tests.passwords import PASSWORD
from tests.playing import act, fresh, roll


def drafts(page):
    return page.evaluate(
        "Object.keys(localStorage).filter((key) => key.startsWith('draft')).length"
    )


def on_the_next_post(page, address, handle):
    """The page's polls go to the same address, and are left alone."""
    handlers = [handle]

    def route_it(route):
        if route.request.method == "POST" and handlers:
            handlers.pop()(route)
        else:
            route.fallback()

    page.route(address, route_it)


def hold_the_next_request(page, address):
    held = []
    on_the_next_post(page, address, held.append)
    return held


def lose_the_next_reply(page, address):
    def lose(route):
        route.fetch()
        route.abort()

    on_the_next_post(page, address, lose)


def test_a_second_character_after_back_is_made(open_page, player, campaign):
    page = open_page(player)
    page.goto(f"{campaign.get_absolute_url()}characters/new/")
    page.evaluate("window.stillHere = true")
    for name in ("Biggs", "Wedge", "Wedge"):
        page.get_by_label("Character’s name").fill(name)
        page.get_by_role("button", name="Start building").click()
        page.wait_for_url("**/build/")
        page.evaluate("history.back()")
        expect(page.get_by_role("button", name="Start building")).to_be_visible()
    assert page.evaluate("window.stillHere"), "The page did not come from the back/forward cache."
    assert [each.name for each in Character.objects.all()] == ["Biggs", "Wedge", "Wedge"]


def test_after_a_lost_reply_a_retry_is_one_change_and_another_is_a_second(open_page, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}change/")
    for _ in range(2):
        lose_the_next_reply(page, "**/change/")
        page.get_by_label("Amount").fill("10")
        with page.expect_event("requestfailed"):
            page.get_by_role("button", name="Lose").click()
    page.get_by_role("radio", name="Gil").check()
    page.get_by_label("Amount").fill("500")
    page.get_by_role("button", name="Gain").click()
    expect(page.locator("#toasts")).to_contain_text("1000")
    assert (fresh(bob).sheet.hp, fresh(bob).sheet.gil) == (60, 1000)


def test_a_lost_rolls_warning_outlasts_the_pages_catching_up(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.locator("#open-athletics").click()
    open_options(page)
    lose_the_next_reply(page, "**/check/*")
    with page.expect_event("requestfinished", lambda request: "/check/" in request.url):
        tap(page.locator("#roll-athletics"))
        expect(page.locator("#recent .die")).to_have_count(1)
    expect(page.locator(".htmx-request")).to_have_count(0)
    expect(page.locator("#trouble")).to_be_visible()


def test_a_lost_use_is_a_repeat_even_when_the_next_pile_has_its_turn(open_page, player, bob):
    tonic = Item(name="Tonic", action=Action(name="Tonic", effect=Does.HEAL, formula="5"))
    having(bob, hp=10, items={"a": tonic, "b": tonic})
    page = open_page(player, width=1280)
    page.goto(bob.get_absolute_url())
    use = page.locator("#action-list").get_by_role("button", name="Use Tonic")
    lose_the_next_reply(page, "**/action/")
    tap(use)
    expect(page.locator("#action-list")).to_contain_text("×1")
    tap(use)
    expect(page.locator("#results")).to_be_visible()
    assert fresh(bob).sheet.hp == 15


def test_a_lost_tap_whose_button_has_gone_promises_no_repeat(open_page, player, bob):
    tonic = Item(name="Tonic", action=Action(name="Tonic", effect=Does.HEAL, formula="5"))
    having(bob, hp=10, items={"a": tonic, "b": tonic})
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}items/")
    lose_the_next_reply(page, "**/action/")
    tap(page.get_by_role("button", name="Use Tonic").first)
    expect(page.locator("#trouble")).to_contain_text("Look before you tap again")
    tap(page.get_by_role("button", name="Use Tonic"))
    expect(page.locator("#results")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()


def test_a_note_outlives_its_tab_with_its_secrecy_until_it_is_sent(open_page, gm, campaign):
    url, page = f"{campaign.get_absolute_url()}notes/", open_page(gm)
    page.goto(url)
    page.get_by_label("Title").fill("The traitor")
    page.get_by_label("Text").fill("It is Kain.")
    page.get_by_label(re.compile("Only GMs")).check()
    page.close()
    page = page.context.new_page()
    page.goto(url)
    expect(page.get_by_label("Text")).to_have_value("It is Kain.")
    page.get_by_role("button", name="Add the note").click()
    expect(page.get_by_role("link", name="The traitor", exact=True)).to_be_visible()
    assert Note.objects.get().audience == "gms"
    assert drafts(page) == 0


def test_signing_out_forgets_what_was_typed(open_page, gm, campaign):
    page = open_page(gm)
    page.goto(f"{campaign.get_absolute_url()}notes/")
    page.get_by_label("Text").fill("It is Kain.")
    assert drafts(page) == 1
    page.locator(".nav summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/login/")
    assert drafts(page) == 0
    page.evaluate("history.back()")
    expect(page).to_have_url(re.compile(r"/login/\?next="))


def test_restored_notes_do_not_overwrite_what_was_saved_meanwhile(open_page, player, the_gm, bob):
    url, page = bob.get_absolute_url(), open_page(player)
    page.goto(url)
    page.locator("#writing summary").click()
    page.get_by_role("textbox", name="Notes").fill("Mine")
    seen = page.locator("#writing [name=seen]").input_value()
    act(the_gm, url, "notes", notes="The GM’s", seen=seen)
    page.reload()
    expect(page.get_by_role("textbox", name="Notes")).to_have_value("Mine")
    page.get_by_role("button", name="Save the notes").click()
    expect(page.locator("#writing").get_by_role("alert")).to_be_visible()
    assert fresh(bob).sheet.notes == "The GM’s"


def test_a_tap_made_while_add_is_on_its_way_is_kept(open_page, player, hero_in):
    hero, page = hero_in("zodiac-d12"), open_page(player)
    page.goto(f"{hero.get_absolute_url()}build/#step-skills")
    page.locator("summary", has_text="Untrained").click()
    with page.expect_response("**/build/"):
        page.get_by_label("Language add a specialisation").fill("Moogle")
    held = hold_the_next_request(page, "**/build/")
    with page.expect_request("**/build/"):
        page.get_by_role("button", name="Add the Language").click()
    page.get_by_label("Raise Swim").click()
    held[0].continue_()
    expect(page.locator("#row-skill-swim")).to_contain_text("1 point")
    assert {"swim": 1, "language:Moogle": 1}.items() <= fresh(hero).sheet.skills.items()


def test_a_recalled_item_fills_the_panel_and_is_what_roll_pays_for(open_page, player, me, hero_in):
    hero = hero_in("zodiac-d12", gil=1000)
    made = {"learnable": 3, "die": 12}
    roll(me, hero, "craft-item", "craft", name="Spark", level=2, one_shot="on", **made)
    roll(me, hero, "craft-item", "craft", name="Rod", level=3, **made)
    page = open_page(player)
    page.goto(f"{hero.get_absolute_url()}items/")
    page.locator("#workshop").get_by_role("link", name="Craft Item").first.click()
    page.get_by_role("link", name="Spark").click()
    expect(page.get_by_label("What are you making?")).to_have_value("Spark")
    for count in (2, 3):
        expect(page.get_by_label("One-shot")).to_be_checked()
        open_options(page)
        page.get_by_label("Your own d12").fill("12")
        tap(page.locator("#roll-craft-item"))
        expect(page.locator("#projects").get_by_text("Spark")).to_have_count(count)
        tap(page.get_by_role("link", name="Again"))
    assert fresh(hero).sheet.gil == 1000 - 450 - 3 * 20


def test_a_tap_on_the_list_replaces_a_typed_difficulty(open_page, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}check/?skill=athletics")
    open_options(page)
    page.get_by_label("Or type the").fill("30")
    expect(page.locator("#roll-athletics")).to_contain_text("17%")
    tap(page.locator("[name=task][value=easy]"))
    expect(page.locator("#results")).to_contain_text("The chance was 67%")


def test_a_roll_asks_before_it_ends_a_draft_with_points_unspent(open_page, player, hero_in):
    hero, page = hero_in("zodiac-d12"), open_page(player)
    page.goto(hero.get_absolute_url())
    page.get_by_role("button", name="Roll Acrobatics").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("points: 1")
    assert fresh(hero).draft
    page.get_by_role("button", name="Go ahead").click()
    expect(page.locator("#results .verdict")).to_be_visible()
    assert not fresh(hero).draft


def test_a_note_changed_on_its_way_stays_whole_and_is_not_sent_by_itself(open_page, gm, campaign):
    page = open_page(gm)
    page.goto(f"{campaign.get_absolute_url()}notes/")
    page.get_by_label(re.compile("Only GMs")).check()
    held = hold_the_next_request(page, "**/notes/")
    for title in ("First", "Second"):
        page.get_by_label("Title").fill(title)
        page.get_by_role("button", name="Add the note").click()
    expect(page.locator("#trouble")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_role("link", name="First", exact=True)).to_be_visible()
    expect(page.locator("#trouble")).to_be_visible()
    page.get_by_role("button", name="Add the note").click()
    expect(page.get_by_role("link", name="Second", exact=True)).to_be_visible()
    assert [note.audience for note in Note.objects.all()] == ["gms", "gms"]


def test_a_retry_after_a_reload_is_a_repeat_and_the_same_change_later_is_not(
    open_page, player, bob
):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}change/")
    lose_the_next_reply(page, "**/change/")
    page.get_by_label("Amount").fill("4")
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Lose").click()
    page.reload()
    expect(page.get_by_label("Amount")).to_have_value("4")
    for hp in (66, 62):
        page.get_by_label("Amount").fill("4")
        page.get_by_role("button", name="Lose").click()
        expect(page.locator("#toasts")).to_contain_text(f"→ {hp}")
        expect(page.get_by_label("Amount")).to_have_value("")
    assert fresh(bob).sheet.hp == 62


def test_a_draft_returns_with_choices_that_a_preview_had_already_shown(open_page, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}check/?skill=athletics")
    open_options(page)
    page.get_by_role("radio", name="Private").check()
    page.get_by_label("Or type the").fill("-20")
    expect(page.locator("#roll-athletics")).to_contain_text("67%")
    page.get_by_label("Reason").fill("To get away")
    page.reload()
    expect(page.get_by_role("radio", name="Private")).to_be_checked()
    expect(page.locator("#roll-athletics")).to_contain_text("67%")


def test_an_edit_outlives_signing_in_again(open_page, gm, the_gm, campaign):
    act(
        the_gm,
        f"{campaign.get_absolute_url()}notes/",
        "add_note",
        title="Plan",
        audience="everyone",
    )
    page = open_page(gm)
    page.goto(f"{campaign.get_absolute_url()}notes/{Note.objects.get().pk}/")
    page.get_by_label("Text").fill("Go north")
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Username").fill("gm")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_label("Text")).to_have_value("Go north")


def test_a_build_saved_on_leaving_does_not_return_as_a_draft(open_page, player, bob):
    page = open_page(player)
    page.goto(f"{bob.get_absolute_url()}build/")
    open_step(page, "Attributes")
    page.get_by_label("Lower Strength").click()
    page.goto("/")
    assert drafts(page) == 0


def test_a_retry_is_a_repeat_even_once_the_page_has_caught_up(open_page, gm, campaign):
    page = open_page(gm, 1280)
    page.goto(campaign.get_absolute_url())
    page.get_by_role("button", name="Days").click()
    lose_the_next_reply(page, f"**{campaign.get_absolute_url()}")
    for day in (2, 2, 3):
        with page.expect_request(lambda request: request.method == "POST"):
            tap(page.get_by_role("button", name="Pass days"))
        expect(page.locator("#days h2")).to_have_text(f"Day {day}")
        expect(page.locator(".htmx-request")).to_have_count(0)
    campaign.refresh_from_db()
    assert campaign.day == 3
