"""Replies to rolls, and the to-dos that they settle."""

import pytest

from campaigns.models import Post
from characters.models import Event
from tests.playing import act, amend, last_roll, reply, roll, text, timeline


def to_do(client, campaign):
    return (
        text(client.get(campaign.get_absolute_url())).partition("To do")[2].partition("Who can")[0]
    )


def test_anyone_replies_to_an_open_roll_and_its_roller_is_called(me, neighbour, campaign, bob):
    roll(me, bob, "athletics")
    reply(neighbour, "Well jumped")
    assert [user.username for user in Event.objects.first().called.all()] == ["player"]
    assert timeline(me, campaign)[-1].startswith("Sir Bob: Athletics other_player")
    assert timeline(me, campaign)[-2].endswith("other_player Well jumped")
    assert "Well jumped" in text(me.get(f"{last_roll().get_absolute_url()}reply/"))


@pytest.mark.parametrize(
    ("secrecy", "told"), [("private", True), ("blind", True), ("unseen", False)]
)
def test_a_reply_to_a_secret_roll_stays_a_whisper(
    me, the_gm, neighbour, campaign, bob, other_player, secrecy, told
):
    roll(the_gm, bob, "athletics", secrecy=secrecy)
    assert neighbour.get(f"{last_roll().get_absolute_url()}reply/").status_code == 404
    for wider in ("all", other_player.pk):
        assert reply(the_gm, "Hush", to=wider).status_code == 422
    reply(the_gm, "Hush")
    amend(the_gm, "release", how="reveal")
    heard = ["Hush" in " ".join(timeline(each, campaign)) for each in (the_gm, me, neighbour)]
    assert heard == [True, told, False]


def test_a_scans_fact_is_owed_until_a_gm_replies(me, the_gm, campaign, bob, load_dice):
    load_dice(100)
    roll(me, bob, "insight", "scan", subject="the ogre")
    assert "ogre" not in to_do(the_gm, campaign)
    load_dice(1)
    roll(me, bob, "insight", "scan", subject="the troll")
    reply(me, "Well?")
    assert "one new fact about the troll" in to_do(the_gm, campaign)
    reply(the_gm, "It fears fire")
    assert "troll" not in to_do(the_gm, campaign)
    answer = Post.objects.latest("event_id")
    act(the_gm, f"{campaign.get_absolute_url()}posts/{answer.pk}/", "delete_post")
    assert "troll" in to_do(the_gm, campaign)
    amend(the_gm, "void")
    assert "troll" not in to_do(the_gm, campaign)


def test_a_potions_benefit_is_owed_and_can_be_said_aloud(me, the_gm, hero_in, load_dice):
    hero = hero_in("frogg")
    load_dice(1)
    roll(me, hero, "alchemy", "brew", name="Tonic", price=10, task="easy")
    assert "benefit of Tonic" in to_do(the_gm, hero.campaign)
    reply(the_gm, "", aloud="Answered at the table.")
    assert "Tonic" not in to_do(the_gm, hero.campaign)
