"""What is posted to Discord, and what never is."""

import json
from dataclasses import replace

import pytest

from campaigns.forum import messages
from campaigns.requests import contests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms, ask_for
from campaigns.settings import services as campaigns
from campaigns.table.dice_box import roll_dice
from characters.models import PUBLIC
from characters.rolls.visibility import see
from rules.engine.rulebook import Task
from tests.playing import amend, gm_of, last_roll, roll

WALL = Task(key="", name="Greased wall", number=17)


def test_an_open_roll_is_posted_once_and_pings_nobody(hooked, bob, player, client_for, discord):
    roll(client_for(player), bob, "athletics", die="12", reason="@everyone <@1> look")

    assert (discord.send(), discord.send()) == (1, 0)
    body = json.loads(discord.requests[0].content)
    assert body["allowed_mentions"] == {"parse": []}
    assert body["content"].startswith("**Sir Bob: Athletics**  \n“\\@everyone \\<\\@1\\> look”")
    assert body["content"].endswith(f"(http://testserver/rolls/{last_roll().uuid}/)")


@pytest.mark.parametrize("secrecy", ["private", "blind", "unseen"])
def test_a_secret_roll_is_posted_only_once_revealed(hooked, gm, as_gm, discord, secrecy):
    roll_dice(gm, hooked, "d6", reason="The ambush", secrecy=secrecy)
    assert discord.send() == 0

    amend(as_gm, "release", how="reveal")
    discord.send()
    assert discord.reasons == ["The ambush"]


def test_a_request_says_who_is_to_roll_what(hooked, bob, gm, discord):
    terms = Terms(skill="athletics", difficulty=WALL, reason="Over the top")
    ask_for(gm, hooked, [bob.pk], terms)
    ask_for(gm, hooked, [bob.pk], replace(terms, secrecy="private"))
    discord.send()

    [message] = discord.messages
    assert message.startswith("**Roll requested: Athletics**  \n“Over the top”  \nFor Sir Bob")
    assert "Greased wall, 17 harder" in message


def test_a_hidden_difficulty_stays_hidden(hooked, bob, gm, player, client_for, discord):
    ask_for(gm, hooked, [bob.pk], Terms(skill="athletics", difficulty=WALL, hidden=True))
    roll(client_for(player), bob, "athletics", die="12")
    discord.send()

    asked, rolled = discord.messages
    assert "For Sir Bob  \nHidden difficulty · [See" in asked
    assert "**Success** · rolled 12  \n" in rolled
    assert "Greased" not in asked + rolled


def test_a_crowded_contest_is_cut_to_fit_and_keeps_its_link(hooked, bob, gm, discord):
    guards = [Side("*" * 80, rating=30)] * contests.MOST_A_SIDE
    terms = Terms(skill="stealth", reason="🐸" * 300)
    contests.start_contest(gm, hooked, [Side(bob.name, bob)], guards, "perception", terms)
    discord.send()

    [message] = discord.messages
    assert len(message.encode("utf-16-le")) // 2 <= 2000
    assert "For Sir Bob (acts), \\*" in message
    assert "…  \n[See the request](http://testserver/" in message


def test_the_longest_roll_fits(hooked, roll_for, discord, monkeypatch):
    roll_for(hooked, "a")
    long = dict.fromkeys(("name", "reason", "headline", "working", "asker"), "🐸*" * 2000)
    seen = replace(see(last_roll(), PUBLIC), **long, effects=["_" * 500] * 9)
    monkeypatch.setattr(messages, "see", lambda *_: seen)

    assert discord.send() == 1
    assert len(discord.messages[0].encode("utf-16-le")) // 2 <= 2000


def test_nothing_is_posted_for_a_deleted_campaign(hooked, roll_for, discord):
    roll_for(hooked, "a")
    campaigns.delete(gm_of(hooked), hooked)
    discord.send()
    campaigns.restore(gm_of(hooked), hooked)
    discord.send()

    assert discord.requests == []


def test_an_archived_campaign_finishes_its_posts(hooked, roll_for, discord):
    roll_for(hooked, "a")
    campaigns.configure(gm_of(hooked), hooked, archived=True)

    assert discord.send() == 1


def test_links_follow_the_site_to_its_public_address(hooked, as_gm, roll_for, discord, settings):
    settings.PUBLIC_URL = "https://table.example"
    roll_for(hooked, "a")
    discord.send()
    link = f"(https://table.example/rolls/{last_roll().uuid}/)"

    assert link in discord.messages[0]
    assert link in as_gm.get(last_roll().get_absolute_url()).content.decode()
