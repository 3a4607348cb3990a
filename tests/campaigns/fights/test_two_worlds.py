"""Plays a fight twice, differing only in what players may not know of their foes."""

from functools import partial

import pytest

from tests.acting import key_of, use, write_action
from tests.campaigns.fights.pages import fight_url, fighter, hurt, override, send, start
from tests.playing import change, last_roll, roll
from tests.two_worlds import World, assert_alike

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("stage", ["ffrpg", "frogg"], indirect=True)]


def watch(world):
    world.tabs.append((world.me, world.me.get(fight_url(world.campaign))))


def play_a_round(world):
    for _ in range(4):
        world.do(world.gm, send, world.campaign, "next")


def test_a_hidden_foe_looks_like_no_foe(stage, load_dice):
    def play(world, lurking):
        load_dice(3)
        gm, campaign, quiet = world.gm, world.campaign, World(stage, [])
        watch(world)
        world.do(gm, start, campaign, "Shade, HP 9, hidden\n" * lurking + "Goblin, HP 40")
        world.do(gm, send, campaign, "next")
        if lurking:
            quiet.do(gm, send, campaign, "quick_add", monsters="Goblin ×2, HP 9, hidden")
            npc = {"who": world.npc.pk, "foe": "on", "hidden": "on"}
            quiet.do(gm, send, campaign, "add_character", "add/", **npc)
            quiet.do(gm, change, fighter("Shade"), "add_status", name="Poison", timer=2)
            quiet.do(gm, roll, world.npc, "stealth", secrecy="unseen")
            for how in ("scan", "ally", "removed", "back"):
                quiet.do(gm, override, "Shade", how=how)
            quiet.do(gm, hurt, "Spy", 999)
        play_a_round(world)

    assert_alike(stage, ["me"], lambda w: play(w, True), lambda w: play(w, False))


def test_a_foe_looks_alike_whatever_its_numbers(stage, load_dice):
    def play(world, numbers, damage):
        load_dice(20)
        gm, campaign, hero = world.gm, world.campaign, world.hero
        accuracy = "ACC" if campaign.book.system == "ffrpg" else "Accuracy"
        write_action(gm, hero, name="Kick", effect="physical", formula="4 + d6", check=accuracy)
        watch(world)
        world.do(gm, start, campaign, f"Ogre, {numbers}, Club 3 + d4", odds="off")
        ogre = fighter("Ogre")
        world.do(gm, hurt, "Ogre", damage)
        world.do(gm, change, ogre, "add_status", name="Poison", timer=2)
        world.do(gm, send, campaign, "next")
        world.do(world.me, use, hero, key_of(hero, "Kick"), ogre)
        assert last_roll().character == hero
        world.do(gm, override, "Ogre", "give_turn")
        club = {"who": ogre.pk, "action": next(iter(ogre.sheet.actions)), "targets": hero.pk}
        world.do(gm, partial(send, **club), campaign, "act")
        assert last_roll().character == ogre
        play_a_round(world)

    one = "HP 400, MP 7, EVA 1, ACC 95, XP 90, Awareness 35, Fire Weakness, Drops Potion 25%"
    other = "HP 530, MP 31, EVA 4, ACC 99, XP 700, Awareness 60, Ice Ward, Carries 30 gil"
    assert_alike(stage, ["me"], lambda w: play(w, one, 11), lambda w: play(w, other, 57))
