"""A campaign with a webhook, and a clock that a test can move on."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.table.dice_box import roll_dice
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.playing import act


@pytest.fixture
def discord():
    return Discord()


@pytest.fixture
def wait(monkeypatch):
    """`wait(seconds)` moves a stopped clock on."""
    clock = [timezone.now() + timedelta(minutes=10)]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])

    def wait(seconds):
        clock[0] += timedelta(seconds=seconds)

    return wait


@pytest.fixture
def page(campaign):
    return reverse("webhook", args=[campaign.pk])


@pytest.fixture
def as_gm(client_for, gm):
    return client_for(gm)


@pytest.fixture
def hooked(campaign, as_gm, page):
    """The campaign, once its GM has saved an address."""
    act(as_gm, page, "address", address=ADDRESS)
    campaign.refresh_from_db()
    return campaign


@pytest.fixture
def roll_for(gm):
    """`roll_for(campaign, "a", "b")` makes an open roll for each reason."""

    def roll_for(campaign, *reasons):
        for reason in reasons:
            roll_dice(gm, campaign, "d6", reason=reason)

    return roll_for
