"""The bar of calls, as it arrives on a page that is open."""

import re

from playwright.sync_api import expect

from campaigns.models import Ask
from characters.models import Roll
from tests.browser.tapping import close_drawer, tap
from tests.playing import act, ask


def bottom_of(part):
    box = part.bounding_box()
    return box["y"] + box["height"]


def test_a_player_who_has_scrolled_down_is_told(open_page, player, the_gm, bob, load_dice):
    load_dice(20)
    page = open_page(player)
    page.goto(f"{bob.campaign.get_absolute_url()}rules/")
    title = page.title()
    page.evaluate("scrollTo(0, 600)")
    for skill in ("stealth", "heal", "athletics"):
        ask(the_gm, bob.campaign, skill, bob, task="easy")
    expect(page).to_have_title(f"(3) Roll Athletics · {title}")
    expect(page.locator("#announcer")).to_contain_text("Athletics 67%")
    bar = page.get_by_role("region", name="Waiting for you")
    expect(bar.get_by_role("button", name="Roll")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 600
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert bottom_of(page.locator("main")) <= bar.bounding_box()["y"] + 1

    tap(bar.locator("summary"))
    expect(bar.get_by_role("button", name="Roll")).to_have_count(3)
    tap(bar.get_by_role("button", name="Roll Stealth"))
    expect(page.locator(".verdict")).to_contain_text("Success")
    close_drawer(page)
    expect(page).to_have_title(re.compile(r"^\(2\) Roll Athletics"))
    assert Roll.objects.get().skill == "stealth"


def test_a_lost_reply_ends_in_its_result_and_not_in_the_next_roll(open_page, player, the_gm, bob):
    for skill in ("stealth", "athletics"):
        ask(the_gm, bob.campaign, skill, bob)
    page = open_page(player)
    page.goto("/")
    page.route("**/check/*", lambda route: (route.fetch(), route.abort()), times=1)
    tap(page.get_by_role("button", name="Roll Athletics"))
    expect(page.get_by_role("dialog", name="Athletics").locator(".verdict")).to_be_visible()
    expect(page.locator(".call")).to_have_count(1)
    expect(page.locator("#banner")).to_be_hidden()
    assert Roll.objects.count() == 1


def test_on_a_drawers_own_page_a_roll_leads_to_its_page(open_page, player, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    page = open_page(player)
    page.goto(f"{bob.campaign.get_absolute_url()}dice/")
    tap(page.get_by_role("button", name="Roll Athletics"))
    page.wait_for_url("**/rolls/*/")
    assert page.url.endswith(Roll.objects.get().get_absolute_url())


def test_a_cancelled_request_is_no_longer_announced(open_page, player, the_gm, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    for skill in ("Stealth", "Athletics"):
        ask(the_gm, bob.campaign, skill.lower(), bob)
        expect(page.locator("#announcer")).to_contain_text(skill)
    newest = Ask.objects.latest("pk").request_id
    act(the_gm, bob.campaign.get_absolute_url(), "request", request=newest, how="cancel")
    expect(page).to_have_title(re.compile(r"^\(1\) Roll Stealth"))
    expect(page.locator("#announcer")).to_be_empty()


def test_the_tabs_title_follows_a_renaming(open_page, player, the_gm, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    for name in ("Table", "Robert $& Co"):
        act(the_gm, f"{bob.get_absolute_url()}manage/", "rename", name=name)
        expect(page).to_have_title(f"{name} · Crystal Table")


def test_a_link_opens_the_check_for_its_own_request(open_page, player, the_gm, bob):
    for reason in ("The wall", "The river"):
        ask(the_gm, bob.campaign, "athletics", bob, reason=reason)
    page = open_page(player)
    page.goto(f"{bob.campaign.get_absolute_url()}requests/")
    tap(page.locator(".request", has_text="The river").get_by_role("link", name="Answer"))
    expect(page.locator("#answering")).to_contain_text("The river")
    close_drawer(page)
    for reason in ("The river", "The wall"):
        page.locator("#calls a", has_text=reason).dispatch_event("click")
        expect(page.locator("#answering")).to_contain_text(reason)
        close_drawer(page)
