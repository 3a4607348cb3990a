"""A second player's character, and the table's address."""

import pytest

from tests.builds import BUILDS
from tests.playing import add_character


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")


@pytest.fixture
def url(campaign):
    return campaign.get_absolute_url()
