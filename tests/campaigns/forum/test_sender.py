"""Posts go in order, within Discord's limits, and outlast failures."""

import re

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.forum import outbox
from campaigns.forum.answers import Answer, Fate
from campaigns.settings import services as campaigns
from tests.campaigns.forum.discord import OTHER_ADDRESS
from tests.playing import act, gm_of, text

pytestmark = pytest.mark.usefixtures("wait")


@pytest.fixture
def neighbour(campaign_in):
    return campaign_in("frogg", webhook_url=OTHER_ADDRESS)


def test_with_nothing_due_a_poll_is_one_read(hooked, discord, roll_for):
    roll_for(hooked, "a")
    discord.answers = [httpx.Response(404)]
    discord.send()

    with CaptureQueriesContext(connection) as queries:
        discord.send()

    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_campaigns_take_turns(hooked, neighbour, discord, roll_for):
    roll_for(hooked, "a1", "a2", "a3")
    roll_for(neighbour, "b1")

    assert discord.send() == 4
    assert discord.reasons.index("b1") < 2
    assert [reason for reason in discord.reasons if reason != "b1"] == ["a1", "a2", "a3"]


@pytest.mark.parametrize("failure", [httpx.Response(502), httpx.ReadTimeout("slow")])
def test_a_failure_holds_later_posts_and_is_tried_ever_more_slowly(
    hooked, discord, roll_for, wait, failure
):
    roll_for(hooked, "a", "b")
    discord.answers = [failure] * 6
    discord.send()
    for tries, seconds in enumerate((5, 15, 60, 300, 900, 900), start=1):
        wait(seconds - 1)
        discord.send()
        assert len(discord.requests) == tries
        wait(1)
        discord.send()

    assert discord.reasons == [*"a" * 7, "b"]


@pytest.mark.parametrize(
    ("said", "seconds"),
    [
        ({"json": {"retry_after": 64.5}, "headers": {"Retry-After": "65"}}, 64.5),
        ({"text": "<html>", "headers": {"Retry-After": "3600"}}, 3600),
        ({"json": ["odd"], "headers": {"Retry-After": "nan"}}, 600),
        ({"json": {"retry_after": 0}}, 5),
        ({"json": {"retry_after": 1e300}}, 24 * 3600),
    ],
)
def test_a_429_is_waited_out_whatever_the_gm_taps(
    hooked, as_gm, page, discord, roll_for, wait, said, seconds
):
    roll_for(hooked, "a")
    discord.answers = [httpx.Response(429, **said)]
    discord.send()
    act(as_gm, page, "retry")

    wait(seconds - 0.25)
    assert discord.send() == 0
    wait(0.25)
    assert discord.send() == 1


def test_a_spent_limit_holds_even_a_roll_made_later(hooked, discord, roll_for, wait):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    discord.answers = [httpx.Response(200, headers=spent)]
    roll_for(hooked, "a")
    assert discord.send() == 1

    roll_for(hooked, "b")
    assert discord.send() == 0
    wait(1.5)
    assert discord.send() == 1


@pytest.mark.parametrize(("everywhere", "sent"), [(True, 0), (False, 1)])
def test_only_a_global_limit_holds_other_campaigns(
    hooked, neighbour, discord, roll_for, wait, everywhere, sent
):
    discord.answers = [httpx.Response(429, json={"retry_after": 30, "global": everywhere})]
    roll_for(hooked, "a")
    discord.send()
    roll_for(neighbour, "b")

    assert discord.send() == sent
    wait(30)
    assert discord.send() == 2 - sent


def test_a_429_with_no_time_holds_every_campaign_ever_longer(
    hooked, neighbour, discord, roll_for, wait
):
    roll_for(hooked, "a")
    discord.answers = [httpx.Response(429, text="error code: 1015")] * 5
    discord.send()
    for tries, seconds in enumerate((600, 1200, 2400, 3600), start=1):
        wait(seconds - 1)
        discord.send()
        assert len(discord.requests) == tries
        wait(1)
        discord.send()

    roll_for(neighbour, "b")
    wait(3599)
    assert discord.send() == 0
    wait(1)
    assert discord.send() == 2


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "3600"}])
def test_a_ban_that_another_campaign_met_is_shown(
    hooked, neighbour, as_gm, page, discord, roll_for, headers
):
    roll_for(neighbour, "b")
    discord.answers = [httpx.Response(429, text="<html>", headers=headers)]
    discord.send()
    roll_for(hooked, "a")

    assert discord.send() == 0
    assert 'id="webhook-held"' in as_gm.get(page).text


def test_a_post_has_the_user_agent_that_discord_requires(hooked, discord, roll_for):
    roll_for(hooked, "a")
    discord.send()

    agent = discord.requests[0].headers["User-Agent"]
    assert re.match(r"DiscordBot \(https://\S+, \d[\w.]*\)", agent)


@pytest.mark.parametrize(
    "answer",
    [
        httpx.Response(401),
        httpx.Response(403),
        httpx.Response(404),
        httpx.Response(400, json={"code": 10003}),
        httpx.Response(400, json={"code": 160005}),
        httpx.Response(400, json={"code": 220001}),
        httpx.Response(307, headers={"Location": OTHER_ADDRESS}),
    ],
)
def test_a_dead_or_redirected_webhook_is_not_tried_again(hooked, discord, roll_for, wait, answer):
    roll_for(hooked, "a", "b")
    discord.answers = [answer]
    discord.send(follow_redirects=True)
    wait(7 * 24 * 3600)
    discord.send()

    assert len(discord.requests) == 1
    assert hooked.deliveries.count() == 2


def test_a_refused_post_is_set_aside_and_the_next_goes(hooked, discord, roll_for):
    roll_for(hooked, "a", "b")
    discord.answers = [httpx.Response(400)]

    assert (discord.send(), discord.send()) == (1, 0)
    assert discord.reasons == ["a", "b"]


def test_a_post_that_cannot_be_worded_holds_up_no_other(hooked, discord, roll_for):
    roll_for(hooked, "a", "b")
    hooked.rolls.filter(reason="a").update(secrecy="unseen")
    discord.send()

    assert discord.reasons == ["b"]


def test_the_address_is_checked_again_when_sending(hooked, as_gm, page, discord, roll_for):
    campaigns.configure(gm_of(hooked), hooked, webhook_url="https://example.com/api/webhooks/1/t")
    roll_for(hooked, "a")
    discord.send()

    assert discord.requests == []
    assert "not a Discord webhook’s" in text(as_gm.get(page))


def test_a_post_whose_sender_died_goes_when_its_claim_ends(hooked, discord, roll_for, wait):
    roll_for(hooked, "a", "b")
    abandoned = outbox.claim_next(hooked)
    assert discord.send() == 0

    wait(outbox.CLAIM.total_seconds())
    discord.send()
    assert discord.reasons == ["a", "b"]

    outbox.settle(abandoned, Answer(Fate.STOPPED, "Too late to matter."))
    roll_for(hooked, "c")
    assert discord.send() == 1


def test_the_old_addresss_failure_does_not_stop_a_new_one(hooked, as_gm, page, discord, roll_for):
    def replaced_meanwhile():
        act(as_gm, page, "address", address=OTHER_ADDRESS, keep_posts="on")
        return httpx.Response(404)

    roll_for(hooked, "a")
    discord.answers = [replaced_meanwhile]

    assert discord.send() == 1
    assert "/222222222222222222/" in discord.requests[1].url.path
