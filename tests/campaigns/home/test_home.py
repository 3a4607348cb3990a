"""The home page tells of what waits, and of what happened while its reader was away."""

from datetime import timedelta

from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.live.presence import Register
from campaigns.models import Request
from campaigns.timeline.services import Draft, write
from characters.models import Event
from tests.builds import BUILDS
from tests.forms import fields_of, forms_on
from tests.playing import (
    HTMX,
    act,
    add_character,
    ask,
    change,
    last_roll,
    poll,
    roll,
    text,
)


def parts(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return [" ".join(each.get_text(" ").split()) for each in found]


def news(client):
    return parts(client.get("/"), "#news [data-at]")


def card(client):
    return parts(client.get("/"), ".campaign")[0]


def say(author, campaign, words, **draft):
    return write(author, campaign, Draft(text=words, **draft))


def form_to(response, path):
    return next(form for form in forms_on("/", response.text) if path in form.to)


def secret_contest(client, campaign, actor):
    url = f"{campaign.get_absolute_url()}contest/?skill=stealth"
    choices = {"actor": actor.pk, "stranger_rating": 30, "secrecy": "blind"}
    client.post(url, fields_of(client.get(url)) | choices)
    return Request.objects.get()


def test_an_absent_player_learns_of_damage_and_of_a_revealed_contest(
    me, the_gm, neighbour, other_player, bob
):
    campaign = bob.campaign
    nyx = add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")
    contest = secret_contest(the_gm, campaign, nyx)
    roll(neighbour, nyx, "stealth")
    assert news(me) == []
    change(the_gm, bob, "adjust", what="hp/", amount=30, sign=-1)
    act(the_gm, campaign.get_absolute_url(), "request", request=contest.pk, how="reveal")
    damage, revealed = news(me)
    assert "Sir Bob" in damage
    assert "70 → 40" in damage
    assert "Nyx" in revealed
    assert "Contest" in revealed
    assert "2 new" in card(me)


def test_a_request_is_shown_once_and_answered_from_home(me, the_gm, bob, load_dice):
    load_dice(20)
    ask(the_gm, bob.campaign, "athletics", bob, task="easy")
    home = me.get("/")
    alone = me.get("/", headers={**HTMX, "HX-Target": "for-me"})
    assert parts(home, ".call b") == parts(alone, "#for-me .call b") == ["Athletics 67%"]
    assert parts(home, "title")[0].startswith("(1) Roll Athletics")
    assert not parts(alone, ".campaign")
    form = form_to(home, "/check/")
    assert "Success by 47" in text(me.post(form.to, form.values() | form.buttons()[0], follow=True))
    assert parts(me.get("/"), "#for-me li") == []


def test_mark_read_leaves_what_came_after_the_page(me, neighbour, gm, campaign_in):
    first, second = campaign_in("boogey"), campaign_in("frogg")
    say(gm, first, "One")
    say(gm, second, "Two")
    stale = form_to(me.get("/"), "/read/")
    say(gm, first, "Three")
    me.post(stale.to, stale.values())
    assert [item.split()[-1] for item in news(me)] == ["Three"]
    newer = form_to(me.get("/"), "/read/")
    for form in (newer, stale):
        me.post(form.to, form.values())
    assert news(me) == []
    assert [item.split()[-1] for item in news(neighbour)] == ["One", "Three", "Two"]


def test_a_long_absence_is_counted_and_only_its_end_is_listed(me, gm, player, campaign):
    for number in range(9):
        say(gm, campaign, f"Line {number}")
    say(player, campaign, "My own words")
    assert [item[-1] for item in news(me)] == list("345678")
    assert "9 new" in card(me)
    assert "My own words" in card(me)


def test_secrets_change_neither_the_page_nor_its_poll(
    me, the_gm, neighbour, gm, other_player, campaign
):
    nyx = add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")
    roll(neighbour, nyx, "athletics")
    Event.objects.update(created_at=timezone.now() - timedelta(hours=2, minutes=5))
    before = me.get("/")
    assert "2 hours ago" in card(me)
    say(gm, campaign, "Psst", whisper_to=frozenset([other_player.pk]))
    roll(neighbour, nyx, "stealth", secrecy="private")
    secret_contest(the_gm, campaign, nyx)
    Register().report([(campaign.pk, other_player.pk)])
    assert text(me.get("/")) == text(before)
    assert poll(me, before).status_code == 204
    assert "Playing now · 1 here" in card(the_gm)
    say(gm, campaign, "Aloud")
    assert "Aloud" in text(poll(me, before))


def test_an_open_page_loses_a_campaign_that_its_reader_has_left(me, the_gm, player, campaign):
    before = me.get("/")
    act(me, f"{campaign.get_absolute_url()}members/", "leave")
    assert len(parts(before, ".campaign")) == 1
    assert parts(poll(me, before), "#main .campaign, #main .splash h1") == [
        "Your story starts here"
    ]


def test_a_gm_is_told_of_an_answer_owed_until_they_reply(me, the_gm, gm, bob, load_dice):
    load_dice(1)
    roll(me, bob, "insight", "scan", subject="the troll")
    assert "1 answer owed" in parts(the_gm.get("/"), "#for-me li")[0]
    assert parts(the_gm.get("/"), "#to-waiting") == ["1 waiting for you"]
    assert parts(me.get("/"), "#for-me li") == []
    say(gm, bob.campaign, "It fears fire.", roll=last_roll().uuid)
    assert parts(the_gm.get("/"), "#for-me li") == []


def test_queries_grow_with_neither_items_nor_characters(me, the_gm, gm, player, campaign):
    counts = []
    for number in range(4):
        hero = add_character(campaign, player, BUILDS["boogey"], name=f"Hero {number}")
        roll(the_gm, hero, "athletics")
        change(the_gm, hero, "adjust", what="hp/", amount=1, sign=-1)
        ask(the_gm, campaign, "stealth", hero)
        say(gm, campaign, "Psst", whisper_to=frozenset([player.pk]))
        with CaptureQueriesContext(connection) as queries:
            me.get("/")
        counts.append(len(queries))
    assert counts == counts[:1] * 4
