"""A player can learn nothing of a scene, nor of what a check would have brought."""

import pytest

from tests.campaigns.prep.steps import add_beat, add_scene, edit_scene, fire
from tests.pictures import plain, upload
from tests.playing import act, post, roll
from tests.two_worlds import assert_alike

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("stage", ["frogg", "ffrpg"], indirect=True)]


def test_a_prepared_scene_looks_like_none(stage):
    def play(world, prepared):
        gm, campaign = world.gm, world.campaign
        if prepared:
            scene = add_scene(gm, campaign)
            edit_scene(gm, scene, notes="The butler", picture=upload(plain("red")))
            add_beat(gm, scene, "narration", text="Psst", whisper="on", who=world.hero.pk)
            add_beat(gm, scene, "contest", skill="stealth", opponents="Dog, Smell 40")
            add_beat(gm, scene, "fight", foes="Goblin ×3, HP 40")
            add_beat(gm, scene, "shop", stock="Rope, 5")
            last = add_beat(gm, scene, "reward", gil=50, loot="Crown")
            unseen = {"secrecy": "unseen", "success_gil": "5", "failure_damage": "5"}
            fire(gm, add_beat(gm, scene, "check", skill="acrobatics", **unseen))
            url = scene.get_absolute_url()
            act(gm, url, "move", part=last.pk)
            act(gm, url, "copy_scene", to=campaign.pk)
            act(gm, url, "delete_part", part=last.pk)
        world.do(gm, lambda gm: gm.get(world.url))
        world.do(gm, post, campaign, "Good evening")
        world.note("prep", world.me.get(f"{world.url}prep/"))

    assert_alike(stage, ["me"], lambda w: play(w, True), lambda w: play(w, False))


@pytest.mark.parametrize("hidden", ["off", "on"])
def test_a_check_shows_nothing_of_the_outcome_that_did_not_come(stage, load_dice, hidden):
    def play(world, secrets):
        load_dice(30)
        scene = add_scene(world.gm, world.campaign, secrets.get("name", "Cliff"))
        typed = {"skill": "acrobatics", "who": world.hero.pk, "success_words": "Across!", **secrets}
        world.do(world.gm, fire, add_beat(world.gm, scene, "check", hidden=hidden, **typed))
        world.note("panel", world.me.get(f"{world.hero.get_absolute_url()}check/?skill=acrobatics"))
        world.do(world.me, roll, world.hero, "acrobatics", die=2)

    cruel = {"name": "The trap", "notes": "It is a trap", "failure_words": "Spikes"}
    cruel |= {"failure_damage": "3d6", "failure_statuses": "Poison", "failure_items": "Splinter"}
    assert_alike(stage, ["me"], lambda w: play(w, cruel), lambda w: play(w, {}))
