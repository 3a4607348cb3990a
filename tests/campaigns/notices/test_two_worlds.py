"""A secret changes nothing that Discord or a player's phone is sent, nor when."""

from dataclasses import replace

import pytest
from django.db import transaction

from campaigns.forum import services as forum
from campaigns.members import services as members
from campaigns.requests import services as requests
from campaigns.requests.contests import Side, start_contest
from campaigns.requests.services import Terms, ask_for
from campaigns.timeline import services as posts
from campaigns.timeline.services import Draft
from characters.rolls import amendments
from rules.engine.rulebook import Task
from tests.campaigns.forum.discord import Discord
from tests.playing import last_roll, roll
from tests.two_worlds import without_accidents


class Scene:
    """The cast, and what both outboxes have sent after each step."""

    def __init__(self, stage, service, watcher, gm):
        self.__dict__.update(stage)
        self.runner, self.service, self.sent = gm, service, []
        self.discord, self.phone = Discord(), service.phone_of(stage[watcher])
        service.transport = service.beside(self.discord)
        self.terms = Terms(skill=self.scene["contest"])

    def send(self):
        self.service.send()
        # A secret that was queued would fail to be worded, and be left here.
        assert not self.campaign.deliveries.exists()

    def step(self):
        """Sends, and notes all that has arrived by this step that everyone can see."""
        self.send()
        said = [(each.method, str(each.url), each.content) for each in self.discord.requests]
        self.sent.append(without_accidents(repr((said, self.phone.shown))))

    def ask(self, character, **terms):
        return ask_for(self.runner, self.campaign, [character.pk], replace(self.terms, **terms))

    def write(self, text, **draft):
        return posts.write(self.runner, self.campaign, Draft(text=text, **draft))

    def play_openly(self):
        request = self.ask(self.friend)
        self.step()
        requests.nudge(self.runner, request)
        self.write("The door creaks.", voice="narration")
        self.step()


@pytest.fixture
def assert_alike(stage, service, gm, load_dice):
    campaign = stage["campaign"]
    forum.set_posts(gm, campaign, wanted=True)
    for number, membership in enumerate(campaign.memberships.all()):
        members.set_discord_id(membership.user, membership, str(10**17 + number))

    def assert_alike(watcher, *plays):
        worlds = []
        for play in plays:
            with transaction.atomic():
                load_dice(5)
                scene = Scene(stage, service, watcher, gm)
                play(scene)
                scene.play_openly()
                worlds.append(scene.sent)
                assert scene.phone.shown
                assert any(scene.discord.pinged)
                transaction.set_rollback(True)
        assert worlds[0] == worlds[1]

    return assert_alike


@pytest.mark.slow
def test_whether_another_player_had_secrets_at_all(assert_alike, player):
    def secrets(scene):
        request = scene.ask(scene.hero, secrecy="private")
        scene.send()
        requests.nudge(scene.runner, request)
        scene.send()
        roll(scene.me, scene.hero, scene.terms.skill)
        scene.write("You are seen.", roll=last_roll().uuid)
        amendments.void(scene.runner, last_roll())
        whisper = scene.write("Psst [[d6]]", whisper_to=frozenset([player.pk]))
        scene.send()
        posts.delete(scene.runner, whisper)
        posts.write(player, scene.campaign, Draft(text="I lie.", whisper_to=frozenset()))
        scene.send()

    assert_alike("neighbour", secrets, lambda scene: None)


@pytest.mark.slow
def test_a_hidden_difficulty_and_whether_it_was_changed(assert_alike):
    def against(*numbers):
        def play(scene):
            first, *later = (Task(key="", name=f"Wall {n}", number=n) for n in numbers)
            scene.ask(scene.hero, difficulty=first, hidden=True)
            scene.step()
            worst = "1" if scene.campaign.rulebook.system == "zodiac-d12" else "94"
            roll(scene.me, scene.hero, scene.terms.skill, die=worst)
            scene.step()
            for task in later:
                amendments.rejudge(scene.runner, last_roll(), task)

        return play

    assert_alike("me", against(8), against(9, 10))


@pytest.mark.slow
def test_whether_a_secret_request_was_part_of_a_contest(assert_alike):
    def contest(scene):
        terms = replace(scene.terms, secrecy="blind")
        sides = [Side(scene.hero.name, scene.hero)], [Side(scene.npc.name, scene.npc)]
        answer(scene, start_contest(scene.runner, scene.campaign, *sides, terms.skill, terms))

    def answer(scene, request):
        requests.nudge(scene.runner, request)
        scene.step()
        roll(scene.me, scene.hero, scene.terms.skill)

    assert_alike("me", contest, lambda scene: answer(scene, scene.ask(scene.hero, secrecy="blind")))
