"""A campaign with a webhook."""

import pytest
from django.urls import reverse

from campaigns.table.dice_box import roll_dice
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.playing import act


@pytest.fixture
def discord():
    return Discord()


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
