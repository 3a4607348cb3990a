"""The bar of what waits, on every page."""

from urllib.parse import urlencode
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext

from campaigns.calls.waiting import calls_for
from campaigns.members import services as members
from campaigns.models import Ask, Request
from campaigns.settings import services as campaigns
from campaigns.timeline import services as posts
from campaigns.timeline.reading import mark_read
from campaigns.timeline.services import Draft
from characters.ledger.events import EVERYONE, Kind, record
from characters.models import Character, Roll
from tests.builds import BUILDS
from tests.forms import forms_on
from tests.playing import HTMX, act, add_character, ask, last_roll, own_rulebook, roll, text


def page_of(client, url="/calls/"):
    return BeautifulSoup(client.get(url).text, "html.parser")


def waiting(client, url="/calls/"):
    return [each.text for each in page_of(client, url).select(".call b")]


def test_a_request_shows_on_every_page_and_in_its_title(me, the_gm, neighbour, bob, hero_in):
    elsewhere, table = hero_in("ffrpg"), bob.campaign.get_absolute_url()
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    sheet = bob.get_absolute_url()
    pages = [sheet, f"{sheet}build/", f"{sheet}items/", table, f"{table}notes/", "/rules/"]
    for url in (*pages, elsewhere.get_absolute_url(), "/nowhere/"):
        assert waiting(me, url) == ["Athletics 67%"], url
        assert page_of(me, url).title.text.startswith("(1) Roll Athletics · "), url
    assert waiting(neighbour, sheet) == waiting(the_gm, sheet) == []
    assert page_of(neighbour, sheet).title.text.startswith("Sir Bob")


def test_the_admin_has_the_bar(the_gm, gm, campaign):
    ask(the_gm, campaign, "athletics", add_character(campaign, gm, BUILDS["boogey"]), task="easy")
    url = f"/admin/rules/rulebook/{own_rulebook(campaign).pk}/change/"
    assert waiting(the_gm, url) == ["Athletics 67%"]


def test_the_bar_rolls_once_however_often_it_is_sent(me, the_gm, bob, load_dice):
    load_dice(20)
    for _ in range(2):
        ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    form = forms_on("/", me.get("/calls/").text)[1]
    sent = form.values() | form.buttons()[0]
    for _ in range(2):
        assert "Success by 47" in text(me.post(form.to, sent, follow=True))
    stale_tab = me.post(form.to, sent | {"token": uuid4()}, headers=HTMX)
    assert (stale_tab.status_code, Roll.objects.count()) == (422, 1)
    assert [each.roll for each in bob.asks.all()] == [last_roll(), None]
    assert waiting(me) == ["Athletics 67%"]


def test_a_hidden_difficulty_shows_no_chance(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy", hidden="on")
    assert waiting(me) == ["Athletics"]
    assert "Easy" not in me.get("/calls/").text


def test_each_nudge_is_a_new_call_at_the_front(me, the_gm, gm, player, bob):
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    ask(the_gm, bob.campaign, "stealth", bob)
    assert waiting(me)[1] == "Athletics 67%"
    ids = {each["id"] for each in page_of(me).select(".call")}
    for _ in range(2):
        older = Request.objects.last().pk
        record(gm, bob.campaign, Kind.NUDGE, EVERYONE, subject=older, calls=[player.pk])
        ids.add(page_of(me).select_one(".call.nudged")["id"])
    assert len(ids) == 4
    assert [title.split()[0] for title in waiting(me)] == ["Athletics", "Stealth"]


def whisper(author, campaign, *players):
    draft = Draft(text="The rope was cut.", whisper_to=frozenset(each.pk for each in players))
    return posts.write(author, campaign, draft)


def test_whispers_and_replies_wait_until_they_are_read(me, the_gm, neighbour, gm, player, bob):
    roll(me, bob, "athletics")
    for _ in range(2):
        read = whisper(gm, bob.campaign, player)
    posts.write(gm, bob.campaign, Draft(text="To nobody in particular"))
    posts.write(gm, bob.campaign, Draft(text="Well done", roll=last_roll().uuid))
    whisper(player, bob.campaign)
    assert waiting(me) == ["Reply from the GM", "2 whispers from the GM"]
    assert (waiting(the_gm), waiting(neighbour)) == (["Whisper from player"], [])
    link = page_of(me).select_one(".call a")["href"]
    assert link == f"{bob.campaign.get_absolute_url()}#timeline"
    assert waiting(me, f"/calls/?{urlencode({'reading': link})}") == []
    assert "rope" not in me.get("/rules/").text
    mark_read(player, bob.campaign, read.event.uuid)
    assert waiting(me) == ["Reply from the GM"]


def test_a_deleted_whisper_does_not_wait(me, gm, player, campaign):
    posts.delete(gm, whisper(gm, campaign, player))
    assert waiting(me) == []


def test_a_former_gm_is_not_told_of_a_whisper_to_the_gms(neighbour, player, other_player, campaign):
    helper = campaign.memberships.filter(user=other_player)
    helper.update(is_gm=True)
    whisper(player, campaign)
    assert waiting(neighbour) == ["Whisper from player"]
    helper.update(is_gm=False)
    assert waiting(neighbour) == []


ENDINGS = {
    "archived": lambda gm, bob: campaigns.configure(gm, bob.campaign, archived=True),
    "deleted": lambda gm, bob: campaigns.delete(gm, bob.campaign),
    "removed": lambda gm, bob: members.remove(gm, bob.campaign.memberships.get(user=bob.owner)),
    "unreadable ask": lambda gm, bob: Ask.objects.update(difficulty_data={"version": 99}),
    "unreadable sheet": lambda gm, bob: Character.objects.update(data={"version": 99}),
}


@pytest.mark.parametrize("ending", [*ENDINGS, "bench", "delete"])
def test_nothing_waits_that_cannot_be_answered(ending, me, the_gm, gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    assert len(waiting(me)) == 1
    if ending in ENDINGS:
        ENDINGS[ending](gm, bob)
    else:
        act(me, f"{bob.get_absolute_url()}manage/", ending, benched="True")
    assert waiting(me) == []


def test_it_costs_one_query_and_one_more_for_any_number_of_requests(the_gm, player, hero_in):
    request = RequestFactory().get("/")
    request.user, counts = player, []
    for _ in range(4):
        with CaptureQueriesContext(connection) as queries:
            calls = calls_for(request)
        counts.append((len(calls), len(queries)))
        hero = hero_in("boogey")
        ask(the_gm, hero.campaign, "athletics", hero)
    assert counts == [(0, 1), (1, 2), (2, 2), (3, 2)]
