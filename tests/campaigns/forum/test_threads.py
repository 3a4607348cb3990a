"""Senders on connections of their own share the work, and keep out of a roll's way."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from campaigns.forum import outbox, sender
from tests.campaigns.forum.discord import OTHER_ADDRESS

PATIENCE = 20

with_commits = pytest.mark.django_db(transaction=True)


@pytest.fixture
def hasty(monkeypatch):
    for name in ("POLL_SECONDS", "SECONDS_BETWEEN_POSTS", "SECONDS_AFTER_AN_ERROR"):
        monkeypatch.setattr(sender, name, 0.01)


@with_commits
def test_four_senders_post_each_roll_once_and_in_order(hooked, campaign_in, discord, roll_for):
    ours, theirs = ([f"{side}{number}" for number in range(12)] for side in "ab")
    roll_for(hooked, *ours)
    roll_for(campaign_in("frogg", webhook_url=OTHER_ADDRESS), *theirs)
    together = threading.Barrier(4)

    def send(_):
        together.wait(PATIENCE)
        try:
            return discord.send()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(send, range(4))) == 24

    assert sorted(discord.reasons, key=lambda reason: reason[0]) == ours + theirs


@with_commits
def test_a_roll_is_made_while_discord_keeps_the_sender_waiting(hooked, discord, roll_for, hasty):
    asked, rolled, done = (threading.Event() for _ in range(3))
    waited = []

    def slowly():
        asked.set()
        waited.append(rolled.wait(PATIENCE))

    discord.answers = [slowly, done.set]
    roll_for(hooked, "before the start")
    stop = sender.start(discord.transport)
    try:
        assert asked.wait(PATIENCE)
        roll_for(hooked, "meanwhile")
        rolled.set()
        assert done.wait(PATIENCE)
    finally:
        stop()

    assert waited == [True]
    assert discord.reasons == ["before the start", "meanwhile"]
    assert not hooked.deliveries.exists()
    assert "sender" not in [thread.name for thread in threading.enumerate()]


@with_commits
def test_the_thread_outlives_a_database_error(hooked, discord, roll_for, hasty, monkeypatch):
    due, done = outbox.due, threading.Event()

    def fail_once():
        monkeypatch.setattr(outbox, "due", due)
        raise OperationalError("The database is restarting.")

    monkeypatch.setattr(outbox, "due", fail_once)
    discord.answers = [done.set]
    roll_for(hooked, "a")
    stop = sender.start(discord.transport)
    try:
        assert done.wait(PATIENCE)
    finally:
        stop()


def test_a_server_with_nothing_to_post_does_not_load_httpx():
    script = (
        "import sys, django; django.setup();"
        "import campaigns.site.urls, campaigns.forum.sender, campaigns.notices.outbox;"
        "print('httpx' in sys.modules or 'webpush' in sys.modules)"
    )
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings"}

    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "False\n"
