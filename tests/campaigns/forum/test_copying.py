"""A roll or a day is copied for a forum, with only what everyone may know."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from markdown_it import MarkdownIt

from campaigns.forum import views
from campaigns.requests.services import Terms, ask_for
from campaigns.table.days import advance_day
from campaigns.table.dice_box import roll_dice
from rules.engine.rulebook import Task
from tests.builds import BUILDS
from tests.playing import add_character, amend, gm_of, last_roll, roll, text


def copies(response):
    found = re.findall(
        r'<textarea id="as-(\w+)"[^>]*>(.*?)</', response.content.decode(), re.DOTALL
    )
    return {name: html.unescape(words) for name, words in found}


def copies_of_last(client):
    return copies(client.get(last_roll().get_absolute_url()))


@pytest.fixture
def recap(campaign):
    return reverse("recap", args=[campaign.pk])


def test_a_roll_is_copied_in_both_dialects_with_its_link(campaign, player, client_for, load_dice):
    load_dice(4, 2)
    roll_dice(player, campaign, "2d6+3", reason="Falling rocks")
    link = f"http://testserver/rolls/{last_roll().uuid}/"

    assert copies_of_last(client_for(player)) == {
        "bbcode": "[b]player: 2d6 + 3[/b]\n“Falling rocks”\n"
        f"[b]Total 9[/b] · [\u200b4, 2] + 3\nDay 1 · [url={link}]See the roll[/url]",
        "markdown": "**player: 2d6 + 3**  \n“Falling rocks”  \n"
        f"**Total 9** · \\[4, 2\\] + 3  \nDay 1 · [See the roll]({link})",
    }


def test_a_copy_owns_up_to_a_typed_die_a_stand_in_and_a_void(bob, as_gm):
    roll(as_gm, bob, "athletics", die="12")
    amend(as_gm, "void")

    copy = copies_of_last(as_gm)["bbcode"]

    assert "[b]Void[/b]" in copy
    assert "rolled for them by gm · typed die" in copy


def test_names_and_reasons_stay_text(campaign, player, client_for):
    name, reason = "[/b]*Bob*", "[img]x[/img] <b>[a](https://example.com)</textarea>"
    hero, client = add_character(campaign, player, BUILDS["boogey"], name=name), client_for(player)
    roll(client, hero, "athletics", reason=reason)

    copy = copies_of_last(client)
    shown = MarkdownIt("commonmark").render(copy["markdown"])

    assert re.findall(r"\[(/?\w+)", copy["bbcode"]) == ["b", "/b", "b", "/b", "url", "/url"]
    assert set(re.findall(r"<(\w+)", shown)) == {"p", "strong", "br", "a"}
    assert shown.count("<a ") == 1
    assert name in shown
    assert reason in html.unescape(shown)


@pytest.mark.parametrize("secrecy", ["private", "blind", "unseen"])
def test_a_secret_roll_is_copied_only_once_revealed(campaign, gm, as_gm, recap, secrecy):
    before = text(as_gm.get(recap))
    roll_dice(gm, campaign, "d6", reason="The ambush", secrecy=secrecy)

    assert copies_of_last(as_gm) == {}
    assert "cannot be copied" in text(as_gm.get(last_roll().get_absolute_url()))
    assert text(as_gm.get(recap)) == before

    amend(as_gm, "release", how="reveal")
    assert "revealed" in copies_of_last(as_gm)["markdown"]
    assert "The ambush" in copies(as_gm.get(recap))["bbcode"]


def test_even_a_gms_copy_keeps_a_hidden_difficulty_hidden(
    bob, gm, as_gm, player, client_for, recap
):
    task = Task(key="", name="Greased wall", number=17)
    ask_for(gm, bob.campaign, [bob.pk], Terms(skill="athletics", difficulty=task, hidden=True))
    roll(client_for(player), bob, "athletics", die="12")

    assert "Greased wall" in text(as_gm.get(last_roll().get_absolute_url()))
    assert copies_of_last(as_gm) == copies_of_last(client_for(player))
    assert "[b]Success[/b] · rolled 12\n" in copies_of_last(as_gm)["bbcode"]
    assert "[b]Success[/b] · rolled 12\n" in copies(as_gm.get(recap))["bbcode"]


def test_a_recap_is_one_days_rolls_oldest_first(campaign, as_gm, recap, roll_for):
    roll_for(campaign, "first", "second")
    advance_day(gm_of(campaign), campaign, 3, today=1)
    roll_for(campaign, "third")

    today, earlier = as_gm.get(recap), copies(as_gm.get(recap, {"day": 1}))["markdown"]

    assert re.findall("“(.*)”", copies(today)["markdown"]) == ["third"]
    assert 'href="?day=1"' in today.text
    assert earlier.startswith("**The Long Road, day 1**\n\n")
    assert re.findall("“(.*)”", earlier) == ["first", "second"]


def test_a_long_day_comes_in_parts(campaign, as_gm, recap, roll_for, monkeypatch):
    monkeypatch.setattr(views, "ROLLS_IN_A_PART", 2)
    roll_for(campaign, *"abc")

    parts = [copies(as_gm.get(recap, {"part": part}))["bbcode"] for part in (1, 2)]

    assert [re.findall("“(.*)”", part) for part in parts] == [["a", "b"], ["c"]]
    assert "day 1, part 2 of 2" in parts[1]


def test_a_recap_refuses_what_is_no_day(as_gm, recap):
    for day in ("soon", "0", "9" * 30):
        response = as_gm.get(recap, {"day": day})
        assert response.status_code == 422
        assert "Type a whole number" in text(response)


def test_only_members_get_a_recap(recap, client_for, player, outsider):
    assert "No open rolls on day 1" in text(client_for(player).get(recap))
    assert client_for(outsider).get(recap).status_code == 404


def test_queries_do_not_grow_with_rolls(hooked, as_gm, recap, page, roll_for):
    def counts():
        for url in (recap, page):
            with CaptureQueriesContext(connection) as queries:
                as_gm.get(url)
            yield len(queries)

    roll_for(hooked, "a")
    few = list(counts())
    roll_for(hooked, *"bcdef")

    assert list(counts()) == few


def test_both_strikes_of_two_weapons_are_copied_together(hero_in, player, client_for):
    hero, client = hero_in("ffrpg", skills={"Knives": 50, "Two Weapons": 40}), client_for(player)
    roll(client, hero, "two-weapons", "attack", first="knives", second="knives")

    copy = copies(client.get(last_roll().follows.get_absolute_url()))["bbcode"]

    assert re.findall(r"(\w+) weapon: Knives", copy) == ["first", "second"]


@pytest.mark.parametrize(
    ("host", "public_url", "who"),
    [
        ("127.0.0.1:8000", "", "Only this computer"),
        ("192.168.1.20:8000", "", "Anyone on the server’s network"),
        ("127.0.0.1:8000", "https://table.test", "Anyone can"),
    ],
)
def test_the_pages_say_who_can_really_follow_a_public_link(
    campaign, as_gm, roll_for, settings, host, public_url, who
):
    settings.PUBLIC_URL = public_url
    campaign.public_links = True
    campaign.save()
    roll_for(campaign, "a")

    for url in (reverse("recap", args=[campaign.pk]), last_roll().get_absolute_url()):
        page = as_gm.get(url, headers={"Host": host}).text
        assert re.search(r'id="who-can-follow".*?>\s*(.*)', page)[1].startswith(who)
