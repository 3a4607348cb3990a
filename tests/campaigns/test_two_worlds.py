"""Plays one scene twice, differing only in a secret. Nothing that a player can get may differ."""

import pytest
from django.test import Client

from campaigns.models import Campaign, Post, Request
from characters.models import Roll
from tests.pictures import plain, upload
from tests.playing import (
    act,
    amend,
    ask,
    confirm,
    edit_item,
    fresh,
    pass_days,
    post,
    reply,
    roll,
)
from tests.two_worlds import THING, World, assert_alike

pytestmark = pytest.mark.slow


def roll_each_way(world, client, character, secrecy):
    answers = {**THING, "target": world.friend.pk, "damage": 20, "subject": "swords"}
    for skill in world.scene["plain"]:
        world.do(client, roll, character, skill, secrecy=secrecy)
    for use in world.scene["uses"]:
        world.do(client, roll, character, *use.split("/"), secrecy=secrecy, **answers)


def test_blind_rolls_look_alike_at_their_best_and_worst(stage, load_dice):
    margins = []

    def play(world, die):
        load_dice(die)
        me, neighbour, gm, hero, friend = (
            world.me,
            world.neighbour,
            world.gm,
            world.hero,
            world.friend,
        )
        skill, blind = world.scene["contest"], {"secrecy": "blind"}
        against = world.campaign.book.skills[skill].opposed_by or skill
        roll_each_way(world, me, hero, "blind")
        world.do(gm, amend, "believe", belief="It went well")
        world.do(gm, amend, "rejudge", difficulty=19)

        world.do(gm, ask, world.campaign, "acrobatics", hero, friend, **blind)
        world.do(me, roll, hero, "acrobatics")

        guards = {"stranger_rating": 5, "strangers": 2}
        world.start("contest", skill, actor=hero.pk, resisters=friend.pk, **guards, **blind)
        world.do(me, roll, hero, skill)
        world.start("contest", skill, actor=world.npc.pk, resisters=hero.pk, **blind)
        world.look_around()
        world.do(neighbour, roll, friend, against)
        world.do(me, roll, hero, against)

        if world.campaign.groupwork_bonuses:
            team = {"leader": hero.pk, "helpers": friend.pk, "bonus": ""}
            world.start("groupwork", "awareness", **team, **blind)
            world.do(neighbour, roll, friend, "awareness")
            work = Request.objects.get(kind="groupwork").pk
            world.do(gm, act, world.url, "request", request=work, how="30" if die == 1 else "10")
            world.do(me, roll, hero, "awareness")
        world.do(gm, pass_days, world.campaign, 9)
        margins.append([made.verdict.margin for made in Roll.objects.all()])

    assert_alike(stage, ["me", "neighbour"], lambda w: play(w, 1), lambda w: play(w, 100))
    assert all(best != worst for best, worst in zip(*margins, strict=True))


def test_private_rolls_look_alike_to_everyone_else(stage, load_dice):
    def play(world, die):
        load_dice(die)
        skill = world.scene["contest"]
        roll_each_way(world, world.gm, world.hero, "private")
        sides = {"actor": world.hero.pk, "resisters": world.friend.pk}
        world.start("contest", skill, secrecy="private", **sides)
        world.do(world.me, roll, world.hero, skill)

    assert_alike(stage, ["neighbour"], lambda w: play(w, 1), lambda w: play(w, 100))


@pytest.mark.parametrize("secrecy", ["private", "blind"])
def test_a_secret_rolls_words_reach_no_other_player(stage, load_dice, secrecy):
    def play(world, words):
        load_dice(11)
        gm, hero = world.gm, world.hero
        answers = {**THING, "target": world.friend.pk, "damage": 20, "subject": "swords"}
        answers |= {"kind": "basic"} | dict.fromkeys(("name", "injury", "reason"), words)
        for use in [*world.scene["uses"], *world.scene.get("worded", ())]:
            world.do(gm, roll, hero, *use.split("/"), secrecy=secrecy, **answers)
            world.do(gm, amend, "release", how="apply")
        world.do(gm, pass_days, world.campaign, 9)
        for made in Roll.objects.all():
            if str(made.uuid) in fresh(hero).sheet.items:
                world.do(world.me, edit_item, hero, made.uuid, name=f"My {words}", note=words)
        voided = amend(gm, "void", reason=words)
        if voided.status_code == 409:
            confirm(gm, voided)

    assert_alike(
        stage, ["neighbour"], lambda w: play(w, "Poison for Quina"), lambda w: play(w, "Tea")
    )


def test_a_roll_that_nobody_is_told_of_looks_like_no_roll(stage, load_dice):
    def play(world, rolled):
        load_dice(1)
        gm, hero = world.gm, world.hero
        world.do(gm, ask, world.campaign, world.scene["plain"][-1], hero)
        world.do(
            world.me, act, f"{hero.get_absolute_url()}change/", "add_number", name="XP", value=1
        )
        if rolled:
            quiet = World(stage, [])
            for skill in world.scene["plain"][:-1]:
                quiet.do(gm, roll, hero, skill, secrecy="unseen")
            for skill in world.scene["plain"]:
                quiet.do(gm, ask, world.campaign, skill, hero, world.friend, secrecy="unseen")
            quiet.do(gm, amend, "rejudge", difficulty=19)
            quiet.do(gm, amend, "void")
            roll_each_way(quiet, gm, world.npc, "unseen")
            quiet.do(gm, act, f"{world.url}dice/", "dice", formula="d20", secrecy="unseen")
            quiet.do(gm, act, f"{world.url}notes/", "add_note", title="Plot", audience="gms")
            for made in Roll.objects.all():
                assert Client().get(made.get_absolute_url()).status_code == 302
        world.do(gm, lambda gm: gm.get(world.url))

    assert_alike(stage, ["me", "neighbour"], lambda w: play(w, True), lambda w: play(w, False))


def test_a_hidden_difficulty_looks_alike_whatever_it_is(stage):
    Campaign.objects.update(asked_rolls_grow=True)
    d12 = stage["campaign"].system.sides == 12
    skill = "perform" if "perform" in stage["scene"]["plain"] else "acrobatics"

    def play(world, difficulty):
        world.do(
            world.gm, ask, world.campaign, skill, world.hero, difficulty=difficulty, hidden="on"
        )
        world.look_around()
        world.do(world.me, roll, world.hero, skill, die=11)

    one, other = (9, 1) if d12 else (5, -5)
    assert_alike(stage, ["me", "neighbour"], lambda w: play(w, one), lambda w: play(w, other))


def test_whispers_and_replies_to_secrets_look_like_nothing_at_all(stage, player):
    def play(world, secrets):
        gm, me, campaign, quiet = world.gm, world.me, world.campaign, World(stage, [])
        world.do(gm, post, campaign, "The ring is gold", voice="narration")
        world.do(me, roll, world.hero, "acrobatics", die=1)
        if secrets:
            quiet.do(gm, reply, "The ring is cursed", to=player.pk)
            picture = upload(plain("red"))
            quiet.do(gm, post, campaign, "A ring [[d6]]", to=player.pk, picture=picture)
            quiet.do(me, post, campaign, "I take the ring", to="gms", voice=world.hero.pk)
            address = f"{world.url}posts/{Post.objects.latest('event_id').pk}/"
            quiet.do(me, act, address, "delete_post")
            for secrecy in ("private", "blind", "unseen"):
                quiet.do(gm, roll, world.hero, "acrobatics", secrecy=secrecy)
                quiet.do(gm, reply, "The ring hums")
        # A name that was typed cannot be told from an NPC with a sheet.
        voice = {"voice": world.npc.pk} if secrets else {"voice": "speech", "name": "Spy"}
        world.do(gm, post, campaign, "Good evening", **voice)
        for query in ("q=ring", "show=whispers", f"character={world.npc.pk}"):
            world.note(query, world.neighbour.get(f"{world.url}?{query}"))

    assert_alike(stage, ["neighbour"], lambda w: play(w, True), lambda w: play(w, False))
