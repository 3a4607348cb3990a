"""A newcomer on a phone joins by invite, builds a character and rolls."""

import pytest
from playwright.sync_api import expect

from characters.models import Roll
from tests.browser.tapping import finish_building, go_ahead, open_step, settled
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
    """Returns the skill's row, having checked that no page was loaded."""
    page.evaluate("window.samePage = true")
    row = page.locator(f".skill[data-name='{skill}']")
    row.locator("summary").first.click()
    row.get_by_role("radio", name=task).first.check()
    button = row.get_by_role("button", name=f"Roll · {odds}")
    expect(button).to_be_visible()
    row.get_by_label("Your own d").fill(str(die))
    button.click()
    if unspent:
        go_ahead(page)
    expect(row.locator(".result")).to_contain_text("Typed die")
    assert page.evaluate("window.samePage")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    return row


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
        expect(page.locator(f".skill[data-name={skill}] .rating")).to_have_text(f"{rating}%")
    row = roll_typed(page, "Athletics", "Easy 20", "67%", 54, unspent=system == "frogg")
    expect(row).to_contain_text("Success by 13 · rolled 54, Easy −20 → 34, needed 47 or less")
    expect(page.locator("#announcer")).to_contain_text("Success by 13")
    expect(row.get_by_label("Your own d")).to_have_value("")


def test_a_d12_character_is_built_and_rolls(open_page, campaign_in):
    page = open_page()
    join_and_start(page, campaign_in("zodiac-d12"), BOB)
    for _ in range(4):
        page.get_by_label("Raise Jumping").click()
    expect(page.locator(".tally:visible")).to_contain_text("16 used, but only 15 allowed")
    page.get_by_label("Lower Jumping").click()
    open_the_sheet(page)
    row = roll_typed(page, "Jumping", "Tricky", "41.7%", 9)
    expect(row).to_contain_text("Success by 1 · rolled 9 + SL 3 → 12, needed 11 or more")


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
    expect(page.locator(".skill:visible")).to_have_count(1)
    row = roll_typed(page, "Lockpicking", "Basic lock", "30%", 7)
    expect(row).to_contain_text("Critical Success by 23")


def test_a_double_tap_is_one_roll_and_a_later_tap_another(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.get_by_label("Roll Athletics").dblclick(delay=60)
    expect(page.locator("#recent .roll")).to_have_count(1)
    settled(page)
    assert Roll.objects.count() == 1
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#recent .roll")).to_have_count(2)


def test_a_roll_whose_reply_is_lost_is_not_made_again(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.route("**/check/**", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#trouble")).to_contain_text("did not get through")
    expect(page.locator("#recent .roll")).to_have_count(1)
    settled(page)
    page.get_by_label("Roll Athletics").click()
    expect(page.locator("#row-athletics")).to_contain_text("rolled already")
    assert Roll.objects.count() == 1


def test_a_bad_die_is_marked_and_what_was_typed_stays(open_page, player, bob):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.locator("#row-athletics summary").click()
    page.get_by_label("Reason").fill("The pit")
    page.get_by_label("Your own d100").fill("101")
    page.keyboard.press("Enter")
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

    tab_to("#row-athletics summary")
    page.keyboard.press("Enter")
    page.wait_for_selector("#roll-athletics")
    tab_to("[name=task]")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#roll-athletics")).to_have_text("Roll · 67%")
    tab_to("#roll-athletics")
    page.keyboard.press("Enter")
    expect(page.locator("#result-athletics")).to_contain_text("Easy −20")
    expect(page.locator("#roll-athletics")).to_be_focused()


def test_building_and_rolling_work_without_javascript(open_page, player, bob):
    page = open_page(player, javascript=False)
    page.goto(f"{bob.get_absolute_url()}build/")
    open_step(page, "Attributes")
    page.get_by_role("textbox", name="Strength").fill("5")
    finish_building(page)
    page.locator("#row-athletics summary").click()
    page.get_by_role("link", name="Open Athletics").click()
    page.get_by_role("radio", name="Easy 20").check()
    page.get_by_role("button", name="Update the odds").click()
    page.get_by_label("Your own d100").fill("54")
    page.get_by_role("button", name="Roll · 66%").click()
    page.get_by_role("button", name="Go ahead").click()
    assert "Success by 12" in page.inner_text("main")
