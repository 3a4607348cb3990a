"""A newcomer on a phone joins by invite, builds a character and rolls."""

import pytest
from playwright.sync_api import expect

from characters.models import Roll
from tests.browser.tapping import (
    close_drawer,
    finish_building,
    go_ahead,
    open_skill,
    open_step,
    settled,
    tap,
)
from tests.builds import THE_BOOKS_PERCENTAGES
from tests.passwords import PASSWORD

BOB = {"Strength": 10, "Magic": 5, "Vitality": 10, "Spirit": 5, "Agility": 10}


def join_and_start(page, campaign, attributes):
    page.goto(f"/join/{campaign.invite_code}/")
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Make my account and join").click()
    page.get_by_label("Character’s name").fill("Sir Bob")
    page.get_by_role("button", name="Start building").click()
    open_step(page, "Attributes")
    for name, score in attributes.items():
        page.get_by_role("textbox", name=f"{name} (").fill(str(score))
    open_step(page, "Skills")


def open_the_sheet(page):
    finish_building(page)
    page.wait_for_selector("#status")


def roll_typed(page, skill, task, odds, die, *, unspent=True):
    """Returns the result, having checked that no page was loaded."""
    page.evaluate("window.samePage = true")
    open_skill(page, skill.lower())
    page.get_by_label("Your own d").fill(str(die))
    button = page.get_by_role("button", name=f"Roll {skill}: {task}")
    expect(button).to_contain_text(odds)
    tap(button)
    if unspent:
        go_ahead(page)
    result = page.locator("#results")
    expect(result).to_contain_text("Typed die")
    assert page.evaluate("window.samePage")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return result


@pytest.mark.parametrize("system", ["boogey", "frogg"])
def test_sir_bob_is_built_and_clears_the_pit(open_page, campaign_in, system):
    page = open_page()
    join_and_start(page, campaign_in(system), BOB)
    for skill in ("Acrobatics", "Athletics", "Endurance", "Dungeoneering", "Nature"):
        page.get_by_role("group", name=skill).get_by_label("Tagged", exact=True).check()
    for skill in ("Heal", "Insight", "Perception"):
        page.get_by_role("group", name=skill).get_by_label("Secondary").check()
    expect(page.locator(".tally:visible")).to_contain_text("Lore tags 0 left", use_inner_text=True)
    open_the_sheet(page)
    for skill, rating in THE_BOOKS_PERCENTAGES.items():
        expect(page.locator(f"#row-{skill.lower()} .rating")).to_have_text(f"{rating}%")
    result = roll_typed(page, "Athletics", "Easy 20", "67%", 54, unspent=system == "frogg")
    expect(result).to_contain_text("rolled 54, Easy −20 → 34, needed 47 or less")
    expect(page.locator("#announcer")).to_contain_text("Success by 13")
    tap(page.get_by_role("link", name="Again"))
    expect(page.get_by_label("Your own d")).to_have_value("")


def test_a_d12_character_is_built_and_rolls(open_page, campaign_in):
    page = open_page()
    join_and_start(page, campaign_in("zodiac-d12"), BOB)
    for _ in range(4):
        page.get_by_label("Raise Jumping").click()
    expect(page.locator(".tally:visible")).to_contain_text("16 used, but only 15 allowed")
    page.get_by_label("Lower Jumping").click()
    open_the_sheet(page)
    result = roll_typed(page, "Jumping", "Tricky", "41.7%", 9)
    expect(result).to_contain_text("Success by 1")
    expect(result).to_contain_text("rolled 9 + SL 3 → 12, needed 11 or more")


def test_an_ffrpg_character_is_built_and_rolls(open_page, campaign_in):
    page = open_page()
    join_and_start(page, campaign_in("ffrpg"), {**BOB, "Vitality": 5, "Speed": 5})
    open_step(page, "Job and race")
    page.get_by_label("Job", exact=True).select_option("thief")
    page.get_by_label("Race", exact=True).select_option("human")
    open_step(page, "Skills")
    for skill, rating in (("Knives", "40"), ("Lockpicking", "50")):
        page.get_by_label("Find a skill").fill(skill)
        page.get_by_role("textbox", name=skill).fill(rating)
    page.get_by_label("Find a skill").fill("lore")
    page.locator("[name=add-lore]").fill(" magic ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox", name="Lore (Magic)")).to_have_value("20")
    expect(page.locator("[name=add-lore]")).to_have_value("")
    expect(page.locator(".tally:visible")).to_contain_text(
        "Skill points 195 left", use_inner_text=True
    )
    open_the_sheet(page)
    page.get_by_label("Find a skill").fill("lock")
    expect(page.locator(".skills > li:visible")).to_have_count(1)
    result = roll_typed(page, "Lockpicking", "Basic lock", "30%", 7)
    expect(result).to_contain_text("Critical Success by 23")


def test_a_double_tap_is_one_roll_and_a_later_tap_another(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.get_by_label("Roll Athletics").dblclick(delay=60)
    expect(page.locator("#recent .roll")).to_have_count(1)
    settled(page)
    assert Roll.objects.count() == 1
    expect(page.locator("#results")).to_be_visible()
    close_drawer(page)
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#recent .roll")).to_have_count(2)


def test_a_roll_whose_reply_is_lost_is_not_made_again(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.route("**/check/**", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#trouble")).to_contain_text("may not have got through")
    expect(page.locator("#recent .roll")).to_have_count(1)
    settled(page)
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#results")).to_contain_text("rolled already")
    assert Roll.objects.count() == 1


def test_a_bad_die_is_marked_and_what_was_typed_stays(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    open_skill(page, "athletics")
    page.get_by_label("Reason").fill("The pit")
    page.get_by_label("Your own d100").fill("101")
    tap(page.get_by_role("button", name="Roll Athletics: Standard"))
    expect(page.locator("#athletics-die_error")).to_contain_text("1 to 100")
    expect(page.get_by_label("Reason")).to_have_value("The pit")
    assert not Roll.objects.exists()


def test_a_whole_check_is_made_by_keyboard_alone(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())

    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("#open-athletics")
    page.keyboard.press("Enter")
    page.wait_for_selector(".ladder")
    tab_to("[name=task][value=easy]")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_contain_text("Easy −20")
    tab_to("#after-the-roll [data-close]")
    page.keyboard.press("Enter")
    expect(page.locator("#open-athletics")).to_be_focused()


def test_building_and_rolling_work_without_javascript(open_page, player, bob):
    page = open_page(player, javascript=False)
    page.goto(f"{bob.get_absolute_url()}build/")
    open_step(page, "Attributes")
    page.get_by_role("textbox", name="Strength").fill("5")
    finish_building(page)
    page.locator("#open-athletics").click()
    page.locator(".options > summary").click()
    page.get_by_label("Your own d100").fill("54")
    page.get_by_role("button", name="Roll Athletics: Easy 20 easier, 66%").click()
    page.get_by_role("button", name="Go ahead").click()
    assert "Success by 12" in " ".join(page.inner_text("main").split())
