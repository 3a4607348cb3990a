"""An FFRPG party of two, and an empty scene on its table."""

import pytest

from tests.builds import BUILDS
from tests.campaigns.prep.steps import add_scene
from tests.playing import add_character


@pytest.fixture
def hero(hero_in):
    return hero_in("ffrpg-3e", name="Kessa", skills={"Knives": 50, "Lockpicking": 50})


@pytest.fixture
def friend(hero, other_player):
    skills = {"Knives": 50, "Lockpicking": 20}
    build = BUILDS["ffrpg-3e"]
    return add_character(hero.campaign, other_player, build, name="Pim", gil=40, skills=skills)


@pytest.fixture
def scene(hero, the_gm):
    return add_scene(the_gm, hero.campaign)
