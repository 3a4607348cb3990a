"""Plays one scene twice, differing only in a secret. Nothing that a player can get may differ."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import transaction
from django.test import Client

from campaigns.models import Campaign, Request
from characters.models import Roll
from tests.builds import BUILDS
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.crawling import crawl
from tests.playing import (
    act,
    add_character,
    amend,
    ask,
    confirm,
    edit_item,
    fields_of,
    fresh,
    pass_days,
    poll,
    roll,
)

pytestmark = pytest.mark.slow

THING = {"name": "Thing", "level": 1, "learnable": 3, "price": 90, "days": "1"}
SCENES = {
    "zodiac-d12": {
        "build": {
            "skills": {
                "Craft Item": 2,
                "Armorer": 1,
                "Herbalism": 1,
                "Survival (Sea)": 1,
                "Healing": 1,
                "Alchemy": 1,
            }
        },
        "plain": ["pick-pocket", "disguise", "survival:Sea"],
        "uses": ["craft-item/craft", "armorer/forge", "herbalism/brew", "acrobatics/hazard"],
        "worded": ["healing/treat", "alchemy/potion"],
        "contest": "sneak",
    },
    "boogey": {
        "build": {},
        "plain": ["athletics"],
        "uses": ["arcana/make-item", "heal/first-aid"],
        "contest": "stealth",
    },
    "frogg": {
        "build": {},
        "plain": ["athletics", "perform"],
        "uses": ["alchemy/brew", "insight/level-roll", "heal/first-aid"],
        "contest": "stealth",
    },
    "ffrpg": {
        "build": {"skills": {"Knives": 50, "Teaching": 50, "Swords": 50, "Lockpicking": 40}},
        "plain": ["stealth", "lockpicking"],
        "uses": ["teaching/teach"],
        "contest": "stealth",
    },
}
ACCIDENTS = [
    (r'name="csrfmiddlewaretoken" value="\w+"', ""),
    # A poll's token holds only the id of an event, which is random.
    (r'data-token="[^"]*"', ""),
    (r"<time.*?</time>", ""),
    (r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "ID"),
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z]*", "TIME"),
]


def without_accidents(text):
    for pattern, replacement in ACCIDENTS:
        text = re.sub(pattern, replacement, text)
    return text


class World:
    """The cast of a scene, and everything that its watchers have received."""

    def __init__(self, stage, watchers):
        self.__dict__.update(stage)
        self.watchers, self.received, self.discord = watchers, [], Discord()
        self.url = self.campaign.get_absolute_url()
        self.tabs = [
            (client, client.get(url))
            for client in watchers
            for url in (self.url, self.hero.get_absolute_url(), self.friend.get_absolute_url())
        ]

    def note(self, label, response, body=None):
        text = without_accidents(response.text if body is None else body)
        self.received.append((without_accidents(label), response.status_code, text))

    def do(self, client, action, *arguments, **fields):
        """One step of the scene, after which every open page polls."""
        response = action(client, *arguments, **fields)
        assert response.status_code == 200, response.text
        if client in self.watchers:
            self.note("reply", response)
        for index, (watcher, page) in enumerate(self.tabs):
            news = poll(watcher, page)
            self.note("poll", news)
            if news.status_code == 200:
                self.tabs[index] = (watcher, news)

    def start(self, kind, skill, **fields):
        url = f"{self.url}{kind}/?skill={skill}"
        form = fields_of(self.gm.get(url)) | fields
        self.do(self.gm, lambda gm: gm.post(url, form, follow=True))

    def look_around(self):
        used = {self.scene["contest"], "perception", "awareness", *self.scene["plain"]}
        used |= {use.split("/")[0] for use in self.scene["uses"]}

        def follow(url):
            skill = parse_qs(urlsplit(url).query).get("skill", [self.scene["contest"]])[0]
            return url.startswith(("/campaigns/", "/characters/", "/rolls/")) and skill in used

        for client in self.watchers:
            for url, response, body in crawl(
                client, ["/"], lambda u: follow(u) and "/rules" not in u
            ):
                self.note(url, response, body)

    def everything(self):
        self.look_around()
        self.discord.send()
        return self.received + [without_accidents(message) for message in self.discord.messages]


@pytest.fixture(params=SCENES)
def stage(request, campaign_in, gm, player, other_player, me, the_gm, neighbour):
    system, scene = request.param, SCENES[request.param]
    campaign = campaign_in(system, public_links=True, webhook_url=ADDRESS)
    return {
        "campaign": campaign,
        "scene": scene,
        "hero": add_character(campaign, player, BUILDS[system], **scene["build"]),
        "friend": add_character(campaign, other_player, BUILDS[system], name="Friend", hp=9),
        "npc": add_character(campaign, gm, BUILDS[system], name="Spy", npc=True, **scene["build"]),
        "me": me,
        "gm": the_gm,
        "neighbour": neighbour,
    }


def assert_alike(stage, watchers, *plays):
    worlds = []
    for play in plays:
        with transaction.atomic():
            world = World(stage, [stage[name] for name in watchers])
            play(world)
            worlds.append(world.everything())
            transaction.set_rollback(True)
    assert len(worlds[0]) > 30
    for first, second in zip(*worlds, strict=True):
        assert first == second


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

        if world.campaign.system.groupwork_bonuses:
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
            quiet.do(gm, act, f"{world.url}notes/", "add_note", title="Plot", secret="on")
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
