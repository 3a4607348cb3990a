"""Monsters in contests, from the bestiary and from the running fight."""

import pytest

from campaigns.bestiary.lines import groups_from
from campaigns.fights import roster
from campaigns.models import Ask
from tests.forms import fields_of
from tests.playing import act, text


@pytest.fixture
def thief(hero_in):
    return hero_in("ffrpg")


@pytest.fixture
def sneak(thief, the_gm):
    url = f"{thief.campaign.get_absolute_url()}contest/?skill=stealth"
    return lambda **fields: the_gm.post(url, fields_of(the_gm.get(url)) | fields)


def resisters():
    return sorted(Ask.objects.filter(part=Ask.Part.RESISTS).values_list("name", "rating"))


def test_a_kept_monster_resists_with_its_best_sense(thief, the_gm, sneak):
    monsters = "Hound, Sight 20, Smell 65\nSlime, HP 5"
    act(the_gm, f"{thief.campaign.get_absolute_url()}bestiary/", "keep_monsters", monsters=monsters)
    assert "Slime has no rating in Awareness" in text(sneak(stranger_name="Slime"))
    sneak(stranger_name="hound", strangers=2)
    assert resisters() == [("Hound 1", 65), ("Hound 2", 65)]


def test_a_monster_in_the_fight_resists_with_its_own_rating(thief, gm, sneak):
    foes = groups_from(thief.campaign, "Goblin ×2, HP 40, Awareness 35, Smell 60")
    fight = roster.start_fight(gm, thief.campaign, roster.FightPlan(foes=foes))
    sneak(resisters=[fight.combatants.last().character_id])
    assert resisters() == [("Goblin B", 35)]
