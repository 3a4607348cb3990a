"""A message in Discord follows what everyone may know of its roll or request."""

from dataclasses import replace

import httpx
import pytest

from campaigns.requests import services as requests
from campaigns.requests.contests import Side, start_contest
from campaigns.requests.services import Terms, ask_for
from campaigns.requests.visibility import see_request
from characters.models import PUBLIC
from characters.rolls import amendments
from rules.engine.rulebook import Task
from tests.campaigns.forum.discord import ADDRESS, OTHER_ADDRESS, TOKEN
from tests.playing import act, amend, last_roll, roll

WALL = Task(key="", name="Greased wall", number=17)


def test_a_void_edits_the_message_in_its_thread(campaign, as_gm, page, discord, roll_for):
    act(as_gm, page, "address", address=f"{ADDRESS}?thread_id=7")
    roll_for(campaign, "a", "b")
    discord.send()
    amend(as_gm, "void")
    discord.send()

    hook = f"https://discord.com/api/v10/webhooks/111111111111111111/{TOKEN}"
    assert discord.methods == ["POST", "POST", "PATCH"]
    assert discord.requests[2].url == f"{hook}/messages/2?thread_id=7"
    assert discord.bodies[2]["allowed_mentions"] == {"parse": []}
    assert ["**Void**" in message for message in discord.messages] == [False, False, True]


def test_each_rejudging_edits_the_same_message(hooked, bob, gm, me, discord):
    roll(me, bob, "athletics", die="12")
    for number in (17, 90):
        discord.send()
        amendments.rejudge(gm, last_roll(), replace(WALL, number=number))
    discord.send()

    assert [request.url.path[-11:] for request in discord.requests[1:]] == ["/messages/1"] * 2
    assert ["Success" in message for message in discord.messages] == [True, True, False]
    assert "re-judged" in discord.messages[2]


def test_a_void_before_the_first_send_makes_one_message(hooked, as_gm, discord, roll_for):
    roll_for(hooked, "a")
    amend(as_gm, "void")
    discord.send()

    assert discord.methods == ["POST"]
    assert "**Void**" in discord.messages[0]
    assert not hooked.deliveries.exists()


def test_a_void_while_the_message_is_on_its_way_edits_it(hooked, gm, discord, roll_for):
    roll_for(hooked, "a")
    discord.answers = [lambda: amendments.void(gm, last_roll())]
    discord.send()

    assert discord.methods == ["POST", "PATCH"]


def test_an_edit_that_fails_is_tried_again(hooked, as_gm, discord, roll_for, wait):
    roll_for(hooked, "a")
    discord.send()
    amend(as_gm, "void")
    discord.answers = [httpx.Response(502)]
    discord.send()
    wait(5)
    discord.send()

    assert discord.methods == ["POST", "PATCH", "PATCH"]


def test_a_message_deleted_in_discord_is_let_go(hooked, bob, gm, me, discord, roll_for):
    roll(me, bob, "athletics", die="12")
    discord.send()
    discord.answers = [httpx.Response(404, json={"code": 10008})]
    amendments.rejudge(gm, last_roll(), WALL)
    discord.send()
    amendments.void(gm, last_roll())
    roll_for(hooked, "next")
    discord.send()

    assert discord.methods == ["POST", "PATCH", "POST"]
    assert not hooked.deliveries.exists()


def test_an_edit_that_finds_the_webhook_gone_stops_the_outbox(hooked, as_gm, discord, roll_for):
    roll_for(hooked, "a")
    discord.send()
    discord.answers = [httpx.Response(404, json={"code": 10015})]
    amend(as_gm, "void")
    roll_for(hooked, "b")
    discord.send()

    assert discord.methods == ["POST", "PATCH"]
    assert hooked.fails_to_post()


@pytest.mark.parametrize("address", [OTHER_ADDRESS, f"{ADDRESS}?thread_id=7"])
def test_another_webhook_or_thread_gets_no_edit(hooked, as_gm, page, discord, roll_for, address):
    roll_for(hooked, "a")
    discord.send()
    act(as_gm, page, "address", address=address)
    amend(as_gm, "void")
    discord.send()

    assert discord.methods == ["POST"]


@pytest.mark.parametrize("said", [{}, {"id": "../../other"}])
def test_a_message_with_no_usable_id_is_not_edited(hooked, as_gm, discord, roll_for, said):
    roll_for(hooked, "a")
    discord.answers = [httpx.Response(200, json=said)]
    discord.send()
    amend(as_gm, "void")
    discord.send()

    assert discord.methods == ["POST"]


def test_a_rejudging_that_only_gms_know_of_queues_nothing(hooked, bob, gm, me, discord):
    ask_for(gm, hooked, [bob.pk], Terms(skill="athletics", difficulty=WALL, hidden=True))
    roll(me, bob, "athletics", die="12")
    discord.send()
    amendments.rejudge(gm, last_roll(), replace(WALL, number=16))

    assert not hooked.deliveries.exists()


def test_a_cancelled_request_says_so(hooked, bob, gm, discord):
    request = ask_for(gm, hooked, [bob.pk], Terms(skill="athletics"))
    discord.send()
    requests.cancel(gm, request)
    discord.send()

    assert discord.methods == ["POST", "PATCH"]
    assert "**Cancelled**" in discord.messages[1]


def test_a_contests_summary_follows_its_rolls_and_then_their_fate(
    hooked, bob, gm, me, discord, load_dice
):
    load_dice(99)
    guards = [Side("Guard", rating=30), Side("Dog", rating=30)]
    start_contest(gm, hooked, [Side(bob.name, bob)], guards, "perception", Terms(skill="stealth"))
    roll(me, bob, "stealth", die="2")
    summary = see_request(hooked, PUBLIC, hooked.requests.get().pk).summary
    discord.send()

    assert summary
    assert [summary in message for message in discord.messages].count(True) == 1
    assert summary in discord.messages[-1]

    posted = len(discord.requests)
    amendments.void(gm, hooked.rolls.get(character=bob))
    discord.send()
    assert set(discord.methods[posted:]) == {"PATCH"}
    assert discord.requests[-1].url.path.endswith(f"/messages/{posted}")
    assert summary not in discord.messages[-1]
