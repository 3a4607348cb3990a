"""Plays a fight twice, differing only in what players may not know of their foes."""

from dataclasses import replace
from functools import partial

import pytest

from campaigns.models import FightOffer
from characters.actions.services import roll_action
from characters.rolls.services import RollOptions
from rules.engine.actions.action import Action, Does
from rules.engine.sheet import Item, Slot
from rules.shipped.following import editing
from tests.acting import apply_to, having, key_of, write_action
from tests.campaigns.fights.pages import fight_url, fighter, hurt, override, send, start
from tests.campaigns.fights.pane import strike
from tests.playing import change, fresh, last_roll, own_rulebook, preview, roll
from tests.two_worlds import World, assert_alike

pytestmark = pytest.mark.slow
in_both_games = pytest.mark.parametrize("stage", ["ffrpg", "frogg"], indirect=True)
BLADE = Item(name="Blade", slot=Slot.WEAPON, equipped=True, item_class="Swords", tier=1)


def watch(world):
    world.tabs.append((world.me, world.me.get(fight_url(world.campaign))))


def play_a_round(world):
    for _ in range(4):
        world.do(world.gm, send, world.campaign, "next")


@in_both_games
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


@in_both_games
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
        world.do(world.me, strike, hero, key_of(hero, "Kick"), ogre)
        assert last_roll().character == hero
        drain = "target_max_mp / 4 + 1"
        write_action(gm, hero, name="Sap", effect="magical", formula=drain)
        world.do(world.me, strike, hero, key_of(hero, "Sap"), ogre)
        assert last_roll().prepared.name == "Sap"
        write_action(gm, hero, name="Split", effect="magical", formula="9 / (target_max_mp - 7)")
        world.do(world.me, strike, hero, key_of(hero, "Split"), ogre)
        assert last_roll().prepared.name == "Split"
        world.do(gm, override, "Ogre", "give_turn")
        club = {"who": ogre.pk, "action": next(iter(ogre.sheet.actions)), "targets": hero.pk}
        world.do(gm, partial(send, **club), campaign, "act")
        assert last_roll().character == ogre
        play_a_round(world)

    one = "HP 400, MP 7, EVA 1, ACC 95, XP 90, Awareness 35, Fire Weakness, Drops Potion 25%"
    other = "HP 530, MP 31, EVA 4, ACC 99, XP 700, Awareness 60, Ice Ward, Carries 30 gil"
    assert_alike(stage, ["me"], lambda w: play(w, one, 11), lambda w: play(w, other, 57))


@pytest.mark.parametrize("stage", ["ffrpg"], indirect=True)
def test_a_drain_betrays_neither_armour_nor_a_share_of_hp(stage, load_dice):
    def play(world, numbers):
        load_dice(20)
        gm, hero = world.gm, world.hero
        blade = replace(BLADE, abilities="HP Drain, MP Damage")
        reap = Action(name="Reap", effect=Does.PHYSICAL, formula="Target HP / 10")
        having(hero, hp=1, items={"blade": blade})
        watch(world)
        world.do(gm, start, world.campaign, f"Ogre, {numbers}", odds="off")
        roll_action(hero.owner, hero, "item:blade", [], RollOptions())
        world.do(gm, apply_to, fighter("Ogre"))
        assert last_roll().has_held_effects
        having(fresh(hero), items={"blade": replace(blade, action=reap)})
        roll_action(hero.owner, hero, "item:blade", [str(fighter("Ogre").pk)], RollOptions())
        world.do(gm, send, world.campaign, "next")
        assert (last_roll().prepared.subject, last_roll().has_held_effects) == ("Ogre", True)

    one, other = "HP 400, MP 90, ARM 1", "HP 530, MP 70, ARM 9"
    assert_alike(stage, ["me"], lambda w: play(w, one), lambda w: play(w, other))


@pytest.mark.parametrize("stage", ["boogey"], indirect=True)
def test_offers_betray_neither_a_foes_numbers_nor_an_npcs_own_offers(stage, load_dice):
    def play(world, numbers, npcs_own):
        load_dice(1)
        gm, campaign, hero, quiet = world.gm, world.campaign, world.hero, World(stage, [])
        having(hero, support=("cover", "counter-normal-attack"), numbers={"Accuracy": 90})
        having(world.npc, support=npcs_own, max_hp=70 + 9 * len(npcs_own), hp=60)
        write_action(gm, hero, name="Kick", effect="physical", formula="4 + d6", check="Accuracy")
        watch(world)
        world.do(gm, start, campaign, f"Ogre, {numbers}, Club 3 + d4", odds="off")
        world.do(
            gm, send, campaign, "add_character", "add/", who=world.npc.pk, foe="off", hidden="off"
        )
        world.do(gm, override, "Ogre", "give_turn")
        ogre = fighter("Ogre")
        club = {"who": ogre.pk, "action": next(iter(ogre.sheet.actions))}
        for victim in (hero, world.npc):
            world.do(gm, partial(send, **club, targets=victim.pk), campaign, "act")
            (mine,) = FightOffer.objects.waiting().filter(combatant__character=hero)
            theirs = FightOffer.objects.waiting().exclude(pk=mine.pk)
            assert len(theirs) == bool(npcs_own)
            if victim == hero and theirs:
                quiet.do(gm, send, campaign, "decline_offer", offered=theirs[0].pk)
            world.do(world.me, send, campaign, "take_offer", offered=mine.pk)
            world.do(gm, send, campaign, "next")
            world.do(gm, override, "Ogre", "give_turn")
        assert fighter("Ogre").sheet.hp < ogre.sheet.hp
        world.do(world.me, roll, hero, "heal", "first-aid", target=ogre.pk)

    one = partial(play, numbers="HP 400, Evade 1, Accuracy 95, Fire Weakness", npcs_own=())
    both = ("cover", "counter-normal-attack")
    other = partial(play, numbers="HP 530, Evade 4, Accuracy 99, Ice Ward", npcs_own=both)
    assert_alike(stage, ["me"], one, other)


@pytest.mark.parametrize("stage", ["boogey"], indirect=True)
def test_first_aid_does_not_tell_how_much_a_foe_lacked(stage, load_dice):
    def play(world, lost):
        load_dice(1)
        watch(world)
        world.do(world.gm, start, world.campaign, "Ogre, HP 400", odds="off")
        world.do(world.gm, hurt, "Ogre", lost)
        for step in (preview, roll):
            world.do(world.me, step, world.hero, "heal", "first-aid", target=fighter("Ogre").pk)
        assert fighter("Ogre").sheet.hp == 400

    assert_alike(stage, ["me"], lambda w: play(w, 2), lambda w: play(w, 19))


BY_THE_TARGET = {
    "difficulty": ({"difficulty": "Target Level"}, [{"amount": "Margin"}]),
    "days": ({"days": "target_level", "kind": "no_roll"}, [{"what": "item", "thing": "Charm"}]),
    "hours": ({"hours": "Target Level"}, [{"what": "words", "text": "Done"}]),
    "amount": ({}, [{"when": "always", "amount": "Target HP"}, {"amount": "d6 + Target MP"}]),
    "margin": ({}, [{"what": "words", "text": "Well done", "margin_from": "Target Level * 9"}]),
    "quote": ({}, [{"what": "words", "text": "It has {Target HP}", "owed": "Say {Target MP}"}]),
    "trait": ({}, [{"what": "item", "thing": "Horn", "traits": "Price = Target HP"}]),
    "refusal": ({}, [{"what": "refusal", "amount": "Target Level - 5"}]),
    "price": ({}, [{"when": "always", "verb": "pay", "amount": "Target HP"}]),
    "need": ({}, [{"verb": "pay", "what": "mp", "amount": "20", "on_target": True}]),
    "by_zero": ({}, [{"amount": "d6 + 90 / (Target MP - 7)"}, {"what": "mp", "amount": "d4"}]),
    "unrolled_by_zero": ({"kind": "no_roll"}, [{"amount": "d6 + 90 / (Target MP - 7)"}]),
    "too_much": ({"days": "Target Level * 500000"}, [{"what": "words", "text": "Done"}]),
}


@in_both_games
def test_a_house_rule_that_goes_by_its_target_betrays_no_foe(stage, load_dice):
    skill = stage["scene"]["contest"]
    with editing(book := own_rulebook(stage["campaign"])):
        for key, (fields, rewards) in BY_THE_TARGET.items():
            use = book.skills.get(key=skill).uses.create(name=key, target="other", **fields)
            for reward in rewards:
                use.rewards.create(**reward)

    def play(world, numbers):
        load_dice(2)
        watch(world)
        world.do(world.gm, start, world.campaign, f"Ogre, {numbers}", odds="off")
        for key in BY_THE_TARGET:
            for step in (preview, roll):
                world.do(world.me, step, world.hero, skill, key, target=fighter("Ogre").pk)
            assert (last_roll().use, last_roll().verdict.outcome.passed) == (key, True)

    one, other = "Level 1, HP 400, MP 7", "Level 9, HP 530, MP 31"
    assert_alike(stage, ["me"], lambda w: play(w, one), lambda w: play(w, other))
