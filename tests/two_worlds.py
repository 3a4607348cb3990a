"""Plays a scene twice, and compares all that its watchers receive."""

import re
from difflib import unified_diff
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import transaction

from tests.builds import BUILDS
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.crawling import crawl
from tests.listening import Listener
from tests.playing import (
    add_character,
    fields_of,
    poll,
)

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
    # The key of a turn's pane is a digest of the id of a roll.
    (r'("targets-|"options-|"do-act" value=")x[0-9a-f]{10}', ""),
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
        self.sockets = [
            Listener(each, shown) for each in watchers for shown in (self.campaign, None)
        ]
        self.tabs = [
            (client, client.get(url))
            for client in watchers
            for url in (self.url, self.hero.get_absolute_url(), self.friend.get_absolute_url())
        ]

    def note(self, label, response, body=None):
        text = without_accidents(response.text if body is None else body)
        self.received.append((without_accidents(label), response.status_code, text))

    def do(self, client, action, *arguments, **fields):
        """One step of the scene, after which every open page hears its socket, and polls."""
        response = action(client, *arguments, **fields)
        assert response.status_code == 200, response.text
        if client in self.watchers:
            self.note("reply", response)
        self.received += [socket.heard() for socket in self.sockets]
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
        assert first == second, "\n".join(unified_diff(_lines(first), _lines(second), n=1))


def _lines(received):
    return str(received).split("\\n")
