"""Whom a request's events wait for, and the GM's nudge."""

from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.models import Request
from characters.models import Event
from tests.builds import BUILDS
from tests.campaigns.requests.steps import answer, page_of, skip, start, steer
from tests.playing import add_character, amend, ask, poll, roll, text


def called():
    """Everyone who has been called so far, in order."""
    events = Event.objects.order_by("pk")
    return [user.username for event in events for user in event.called.order_by("pk")]


def test_each_player_is_called_when_their_turn_comes(me, the_gm, bob, nyx, player, other_player):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, stranger_rating=30)
    assert called() == [player.username]
    roll(me, bob, "stealth")
    assert called() == [player.username, other_player.username]
    answer(the_gm, nyx.asks.get(), "roll")
    amend(the_gm, "void", nyx.rolls.get())
    assert len(called()) == 2
    answer(the_gm, nyx.asks.get(), "again")
    assert called()[2:] == [other_player.username]


def test_skipping_the_last_thief_calls_the_watcher(the_gm, bob, nyx, player, other_player):
    sides = {"actor_rating": 30, "resisters": nyx.pk, "secrecy": "blind"}
    start(the_gm, bob, "contest", "stealth", **sides)
    skip(the_gm, bob)
    assert called() == [player.username, other_player.username]


def test_a_leader_is_called_once_the_bonus_is_picked(the_gm, hero_in, player, other_player):
    hero = hero_in("ffrpg")
    helper = add_character(hero.campaign, other_player, BUILDS["ffrpg"], name="Helper")
    start(the_gm, hero, "groupwork", "awareness", leader=hero.pk, helpers=helper.pk, bonus="")
    steer(the_gm, "10")
    assert called() == [other_player.username, player.username]


def test_a_nudge_calls_those_yet_to_roll_at_most_once_a_minute(me, the_gm, bob, nyx, other_player):
    ask(the_gm, bob.campaign, "athletics", bob, nyx)
    roll(me, bob, "athletics")
    assert "Last nudged" not in text(the_gm.get(page_of()))
    for _ in range(2):
        assert "Last nudged" in text(steer(the_gm, "nudge"))
    assert called()[2:] == [other_player.username]
    assert "udge" not in text(me.get(page_of()))
    Request.objects.update(nudged_at=F("nudged_at") - timedelta(seconds=60))
    steer(the_gm, "nudge")
    assert called()[2:] == [other_player.username] * 2


def test_a_nudge_is_as_secret_as_its_request(neighbour, the_gm, bob, nyx, player):
    start(the_gm, bob, "contest", "stealth", resisters=nyx.pk, secrecy="private")
    page = neighbour.get(bob.campaign.get_absolute_url())
    steer(the_gm, "nudge")
    assert poll(neighbour, page).status_code == 204
    assert called() == [player.username] * 2


@pytest.mark.parametrize("ending", ["roll", "excuse"])
def test_a_stale_nudge_calls_nobody(the_gm, bob, ending):
    ask(the_gm, bob.campaign, "athletics", bob)
    answer(the_gm, bob.asks.get(), ending)
    assert steer(the_gm, "nudge").status_code == 422
    assert not Event.objects.filter(kind="nudge").exists()
