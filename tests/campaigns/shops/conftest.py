"""A second character for the party."""

import pytest

from tests.builds import BUILDS
from tests.playing import add_character


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx")
