"""Plays a contest of many against many twice. What a player receives must not differ."""

import pytest

from campaigns.models import Request
from tests.playing import act, amend, roll
from tests.two_worlds import assert_alike

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("stage", ["boogey", "ffrpg"], indirect=True),
]


def sneak(world, secrecy, **sides):
    guards = {"stranger_name": "Guard", "stranger_rating": 36, "strangers": 2}
    world.start("contest", "stealth", secrecy=secrecy, **guards | sides)


def nudge(world):
    world.do(world.gm, act, world.url, "request", request=Request.objects.get().pk, how="nudge")


def watch(world):
    against = world.campaign.book.skills["stealth"].opposed_by
    world.do(world.neighbour, roll, world.friend, against)


def test_a_blind_contest_looks_alike_whoever_slips_past(stage, load_dice):
    summaries = []

    def play(world, *dice):
        load_dice(*dice)
        thieves = {"actor": [world.hero.pk, world.npc.pk], "actor_rating": 40}
        sneak(world, "blind", resisters=world.friend.pk, **thieves)
        nudge(world)
        world.do(world.me, roll, world.hero, "stealth")
        watch(world)
        world.do(world.gm, amend, "void", world.npc.rolls.get())
        world.do(world.gm, act, world.url, "answer", ask=world.npc.asks.get().uuid, how="again")
        world.do(world.gm, amend, "rejudge", world.hero.rolls.get(), difficulty=19)
        summaries.append(world.gm.get(f"{world.url}requests/").context["requests"][0].summary)

    assert_alike(
        stage,
        ["me", "neighbour"],
        lambda world: play(world, 1, 1, 1, 90, 90, 90, 1),
        lambda world: play(world, 90, 1, 90, 1, 1, 1, 90),
    )
    assert summaries[0] == "All 3 slip past" != summaries[1]


def test_a_private_contest_does_not_tell_a_thief_who_else_is_in_it(stage, load_dice):
    def play(world, crowded):
        load_dice(11)
        # A first roll ends a character's draft, which anyone can see.
        world.do(world.neighbour, roll, world.friend, "acrobatics")
        actors = [world.hero.pk, world.friend.pk, world.npc.pk] if crowded else [world.hero.pk]
        sneak(world, "private", actor=actors, strangers=5 if crowded else 1)
        world.do(world.me, roll, world.hero, "stealth")
        if crowded:
            roll(world.neighbour, world.friend, "stealth")
        world.do(world.gm, lambda gm: gm.get(world.url))

    assert_alike(stage, ["me"], lambda w: play(w, True), lambda w: play(w, False))


def test_an_open_contest_keeps_the_ratings_of_npcs(stage, load_dice):
    def play(world, rating):
        load_dice(99, 1, 2, 30, 93)
        thieves = {"actor": [world.hero.pk, world.friend.pk], "actor_rating": rating}
        sneak(world, "open", stranger_rating=rating, **thieves)
        world.do(world.me, roll, world.hero, "stealth")
        world.do(world.neighbour, roll, world.friend, "stealth")

    assert_alike(stage, ["me", "neighbour"], lambda w: play(w, 35), lambda w: play(w, 45))
