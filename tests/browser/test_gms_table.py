"""The table in one window: its size, its keys and how many taps its work takes."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Ask, Campaign, Request
from tests.browser.tapping import tap
from tests.builds import BUILDS
from tests.playing import act, add_character, ask, change, fresh, roll


@pytest.fixture
def eight(campaign, player, bob):
    names = (f"Hero {number}" for number in range(7))
    return [bob, *(add_character(campaign, player, BUILDS["boogey"], name=n) for n in names)]


@pytest.fixture
def table(open_page, gm, campaign):
    def table(width=1280, **options):
        page = open_page(gm, width=width, **options)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(campaign.get_absolute_url())
        return page

    return table


def test_a_busy_table_fits_the_window(table, me, the_gm, eight):
    for _ in range(6):
        roll(me, eight[0], "athletics", secrecy="private")
    ask(the_gm, eight[0].campaign, "stealth", *eight)
    page = table()
    assert page.evaluate("document.documentElement.scrollHeight") == 800
    for part in ("#party", "#to_do", "#ask-footer", "#requests", "#timeline"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_the_odds_of_eight_side_by_side(table, eight):
    page = table(360)
    cells = page.get_by_role("button", name="Ask at Standard").locator(".cells > *")
    boxes = [cell.bounding_box() for cell in cells.all()]
    assert len(boxes) == 8
    assert boxes[-1]["x"] + boxes[-1]["width"] <= 360
    assert cells.evaluate_all("all => all.every(cell => cell.scrollWidth <= cell.clientWidth)")


@pytest.mark.parametrize("javascript", [True, False])
def test_everyone_is_asked_for_a_recent_skill_in_two_taps(table, the_gm, eight, javascript):
    for skill in ("stealth", "athletics"):
        ask(the_gm, eight[0].campaign, skill, eight[0])
    page = table(javascript=javascript)
    page.get_by_role("navigation", name="Recent skills").get_by_text("Stealth").click()
    tap(page.get_by_role("group", name="Odds at Stealth").get_by_label("Ask at Easy"))
    expect(page.locator("#open-requests > li")).to_have_count(3)
    assert [each.skill for each in Request.objects.first().asks.all()] == ["stealth"] * 8


def test_slash_finds_a_skill_which_keeps_the_chosen_secrecy_and_follows_the_party(
    table, me, campaign, other_player, bob
):
    page = table()
    page.locator("#ask-options summary").click()
    page.get_by_role("radio", name="Private").check()
    page.get_by_label("Reason").fill("The guard")
    page.get_by_label("Reason").blur()
    page.keyboard.press("/")
    page.keyboard.type("rumour")
    page.keyboard.press("Enter")
    odds = page.get_by_role("group", name="Odds at Speechcraft")
    expect(odds).to_be_visible()
    expect(page.get_by_label("A skill or a task")).to_have_value("")
    add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")
    odds.get_by_role("checkbox", name="Nyx").uncheck()
    for asked in (1, 2):
        tap(odds.get_by_label("Ask at Standard"))
        expect(page.locator("#open-requests > li")).to_have_count(asked)
    made = Ask.objects.values_list("name", "secrecy", "request__reason")
    assert list(made) == [("Sir Bob", "private", "The guard"), ("Sir Bob", "private", "")]


def test_an_npcs_hp_changes_in_two_taps(table, gm, campaign, bob):
    ogre = add_character(campaign, gm, BUILDS["boogey"], name="Ogre", npc=True)
    page = table()
    card = page.locator(f"#member-{ogre.pk}")
    card.get_by_role("link", name="HP").click()
    page.get_by_label("Amount").fill("12")
    tap(page.get_by_role("dialog").locator("[name=sign][value='-1']"))
    expect(card).to_contain_text("58 /70")
    assert fresh(bob).sheet.hp == 70


def test_a_player_answers_from_the_table_in_one_tap(open_page, player, the_gm, bob, load_dice):
    load_dice(20)
    page = open_page(player)
    page.goto(bob.campaign.get_absolute_url())
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    tap(page.get_by_role("button", name="Roll Athletics 67%"))
    expect(page.get_by_role("dialog")).to_contain_text("Success")
    expect(page.locator("#calls")).to_have_count(0)
    change(the_gm, bob, "adjust", what="hp/", amount=12, sign=-1)
    expect(page.locator("#own-hp")).to_contain_text("58")


def test_a_rest_passes_the_day_and_both_are_undone(table, the_gm, campaign, bob):
    act(the_gm, f"{campaign.get_absolute_url()}party/", "party", how="-hp", amount=9, who=bob.pk)
    page = table(360)
    page.get_by_role("link", name="Rest").click()
    tap(page.get_by_role("button", name="Rest and pass the day"))
    expect(page.locator("#subtitle")).to_contain_text("Day 2")
    expect(page.locator("#party")).to_contain_text("70 /70")
    tap(page.get_by_role("link", name="Rest"))
    tap(page.get_by_role("button", name="Undo", exact=True))
    expect(page.locator("#party")).to_contain_text("61 /70")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Days", exact=True).click()
    tap(page.get_by_role("button", name="Undo: back to day 1"))
    expect(page.locator("#subtitle")).to_contain_text("Day 1")
    assert Campaign.objects.get().day == 1


def test_the_dice_page_shows_each_result_at_once(open_page, player, campaign, load_dice):
    page = open_page(player)
    page.goto(f"{campaign.get_absolute_url()}dice/")
    page.get_by_role("textbox", name="Dice").fill("2d6+3")
    for dice, total in (((4, 6), 13), ((1, 2), 6)):
        load_dice(*dice)
        tap(page.get_by_role("button", name="Roll the dice"))
        expect(page.locator("#dice-result")).to_contain_text(f"Total {total}")
    load_dice(77)
    tap(page.get_by_role("button", name="Roll a d100"))
    expect(page.locator("#dice-result")).to_contain_text("Total 77")
