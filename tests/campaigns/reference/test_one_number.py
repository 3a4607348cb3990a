"""A task has one number for players, and the admin says how the printed one becomes it."""

import re

import pytest

from rules.engine.checks import Attempt, Scene
from rules.engine.resolve import judge, prepare
from tests.builds import sheet_of
from tests.playing import own_rulebook, text
from tests.rules.editing import url

# The book prints a Complex lock as 50.
BASELINES = pytest.mark.parametrize(("baseline", "shown"), [(0, "−50"), (40, "−10")])


@BASELINES
def test_the_reference_and_the_sum_agree(campaign_in, client_for, player, baseline, shown):
    campaign, client = campaign_in("ffrpg", baseline=baseline), client_for(player)
    rules = f"{campaign.get_absolute_url()}rules/"
    assert f"Complex lock {shown} " in text(client.get(f"{rules}skills/lockpicking/"))
    assert f"Complex lock: {shown}" in text(client.get(rules, {"q": "complex lock"}))

    sheet = sheet_of(campaign.book, skills={"lockpicking": 80})
    scene = Scene(book=campaign.book, sheet=sheet, settings=campaign.rule_settings)
    check = prepare(scene, Attempt(skill="lockpicking", task="task:complex-lock"))
    assert judge(check, (50,)).working.endswith(f"(rating 80, Complex lock {shown})")


@BASELINES
def test_the_admin_shows_it_beside_the_printed_one(campaign_in, client_for, gm, baseline, shown):
    book = own_rulebook(campaign_in("ffrpg", baseline=baseline))
    page = client_for(gm).get(url(book.skills.get(key="lockpicking"))).text
    row = r'value="Complex lock".*?value="(\d+)".*?<output[^>]*>([^<]*)<'
    assert re.search(row, page, re.DOTALL).groups() == ("50", shown)


def test_the_spreadsheets_page_gives_an_example(campaign_in, client_for, gm):
    book = own_rulebook(campaign_in("ffrpg", baseline=40))
    assert re.search(r"\b10\b[^.]* \+30", text(client_for(gm).get(url(book, "spreadsheets"))))
