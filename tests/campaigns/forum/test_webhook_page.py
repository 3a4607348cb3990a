"""A GM sets, tests and removes the webhook, and sees what fails."""

from uuid import uuid4

import httpx
import pytest
from django.urls import reverse

from campaigns.forum.address import webhook_at
from tests.campaigns.forum.discord import ADDRESS, OTHER_ADDRESS, TOKEN
from tests.playing import act, hidden, poll, text

FLAG = "Discord posts are failing"


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/t",
        "https://example.com/api/webhooks/1/t",
        "https://discord.com.example.com/api/webhooks/1/t",
        "https://discord.com@example.com/api/webhooks/1/t",
        "https://example.com/https://discord.com/api/webhooks/1/t",
        "https://discord.com:8443/api/webhooks/1/t",
        "https://cdn.discord.com/api/webhooks/1/t",
        "https://dıscord.com/api/webhooks/1/t",
        "https://discord.com/api/webhooks/١/t",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/api/webhooks/1/t/slack",
        "https://discord.com/api/webhooks/1/t?thread_id=1&wait=false",
        "https://discord.com/api/webhooks/1/t\n",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_a_discord_webhook_is_an_address(address):
    assert webhook_at(address) is None


@pytest.mark.parametrize(
    ("address", "query"),
    [
        ("https://discord.com/api/webhooks/1/t", ""),
        ("https://discordapp.com/api/webhooks/1/t/", ""),
        ("https://canary.discord.com/api/v9/webhooks/1/t?thread_id=7", "&thread_id=7"),
    ],
)
def test_each_of_discords_spellings_leads_to_discord_com(address, query):
    expected = f"https://discord.com/api/v10/webhooks/1/t?wait=true{query}"
    assert webhook_at(address).endpoint == expected


def test_a_bad_address_is_refused_unechoed_and_the_old_one_stays(hooked, as_gm, page):
    response = act(as_gm, page, "address", address=ADDRESS.replace("discord", "example"))
    hooked.refresh_from_db()

    assert response.status_code == 422
    assert "not a Discord webhook’s address" in text(response)
    assert TOKEN not in response.content.decode()
    assert hooked.webhook_url == ADDRESS


def test_only_a_gm_has_the_page(hooked, page, client_for, player, outsider):
    for user, status in ((player, 403), (outsider, 404)):
        assert client_for(user).get(page).status_code == status
        assert act(client_for(user), page, "remove").status_code == status
    hooked.refresh_from_db()
    assert hooked.webhook_url == ADDRESS


def test_a_test_sent_twice_is_posted_once(hooked, as_gm, page, discord):
    token = uuid4()
    for _ in range(2):
        act(as_gm, page, "test", token=token)
        discord.send()

    assert len(discord.messages) == 1
    assert "This is a test" in discord.messages[0]
    assert "Discord last took a post" in text(as_gm.get(page))


def test_a_test_needs_an_address(campaign, as_gm, page):
    assert "Save a webhook’s address first" in text(act(as_gm, page, "test"))


def test_the_token_is_in_no_page_or_log(hooked, as_gm, page, discord, roll_for, wait, caplog):
    caplog.set_level("DEBUG")
    roll_for(hooked, "a", "b")
    discord.answers = [httpx.Response(400, json={"message": ADDRESS}), httpx.ConnectError(ADDRESS)]
    discord.send()

    assert "Discord refused it" in text(as_gm.get(page))
    assert "Discord could not be reached" in text(as_gm.get(page))
    for url in (page, hooked.get_absolute_url(), reverse("campaign_settings", args=[hooked.pk])):
        assert TOKEN not in as_gm.get(url).content.decode()
    assert TOKEN not in caplog.text


@pytest.mark.parametrize("status", [400, 404, 503])
def test_a_failure_is_flagged_to_gms_until_a_retry_works(
    hooked, as_gm, page, discord, roll_for, client_for, player, status
):
    table, watcher = hooked.get_absolute_url(), client_for(player)
    roll_for(hooked, "a")
    watched = watcher.get(table)
    assert FLAG not in text(as_gm.get(table))

    discord.answers = [httpx.Response(status)]
    discord.send()
    assert FLAG in text(as_gm.get(table))
    assert f"HTTP {status}" in text(as_gm.get(page))
    assert "Discord" not in text(client_for(player).get(table))

    act(as_gm, page, "retry")
    assert discord.send() == 1
    assert FLAG not in text(as_gm.get(table))
    assert poll(watcher, watched).status_code == 204


def test_a_new_address_gets_unsent_posts_only_if_asked(hooked, as_gm, page, discord, roll_for):
    roll_for(hooked, "dropped")
    act(as_gm, page, "address", address=OTHER_ADDRESS)
    roll_for(hooked, "kept")
    act(as_gm, page, "address", address=ADDRESS, keep_posts="on")
    act(as_gm, page, "address", address=ADDRESS)
    discord.send()

    assert discord.reasons == ["kept"]


def test_removing_the_webhook_drops_its_posts(hooked, as_gm, page, discord, roll_for):
    roll_for(hooked, "before")
    act(as_gm, page, "remove")
    roll_for(hooked, "between")
    act(as_gm, page, "address", address=OTHER_ADDRESS, keep_posts="on")
    roll_for(hooked, "after")
    discord.send()

    assert discord.reasons == ["after"]


def test_dropping_spares_posts_that_the_page_had_not_shown(hooked, as_gm, page, discord, roll_for):
    roll_for(hooked, "shown")
    newest = hidden(as_gm.get(page), "newest")
    roll_for(hooked, "since")
    act(as_gm, page, "discard", newest=newest)
    discord.send()

    assert discord.reasons == ["since"]
