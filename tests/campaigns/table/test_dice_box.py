"""Formulas that name a character's values, in the dice box and in posts."""

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Post
from campaigns.timeline.text import as_html, with_totals
from characters.models import Roll
from rules.engine.dicebox import Total
from tests.builds import BUILDS
from tests.forms import fields_of
from tests.playing import HTMX, act, add_character, change, last_roll, post, text, timeline


def box(campaign):
    return f"{campaign.get_absolute_url()}dice/"


def throw(client, character, formula, **fields):
    sent = {"formula": formula, "character": character.pk, "secrecy": "open", **fields}
    return act(client, box(character.campaign), "dice", **sent)


def with_strength(campaign, owner, score, **changes):
    scores = BUILDS["boogey"]["attributes"] | {"STR": score}
    return add_character(campaign, owner, BUILDS["boogey"], attributes=scores, **changes)


@pytest.fixture
def ogre(campaign, gm):
    return with_strength(campaign, gm, 371, npc=True, name="Ogre")


def test_a_player_rolls_as_their_character_with_its_own_numbers(campaign, player, me, load_dice):
    hero = with_strength(campaign, player, 7)
    change(me, hero, "add_number", name="Attack", value=5)
    load_dice(4)
    shown = fields_of(me.get(box(campaign)))
    act(me, box(campaign), **shown | {"formula": "2 x str + d10 + attack"})
    assert (last_roll().character, last_roll().verdict.headline) == (hero, "Total 23")
    for page in (hero, campaign, last_roll()):
        assert "2 × STR 7 + [4] + Attack 5" in text(me.get(page.get_absolute_url()))


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_the_range_shows_before_anything_is_rolled(campaign, player, me, headers):
    sent = {"formula": "2*STR + d10", "character": with_strength(campaign, player, 7).pk}
    reply = me.post(box(campaign), sent | {"preview": 1}, headers=headers)
    outlook = BeautifulSoup(reply.text, "html.parser").select_one("output").text
    assert (outlook, Roll.objects.count()) == ("15 to 24, 19.5 on average", 0)


def test_nobody_rolls_or_previews_as_a_character_that_they_do_not_play(bob, ogre, neighbour):
    for character in (bob, ogre):
        assert throw(neighbour, character, "STR + d2").status_code == 422
        assert "average" not in text(throw(neighbour, character, "STR + d2", preview=1))
    assert not Roll.objects.exists()


def test_an_npcs_values_and_total_are_for_gms(ogre, the_gm, me, load_dice):
    load_dice(4, 5)
    assert "Total 380" in text(throw(the_gm, ogre, "STR + 2d6"))
    for page in (ogre.campaign, last_roll()):
        seen = text(me.get(page.get_absolute_url()))
        assert "rolled 4, 5" in seen
        assert not {"371", "380"} & set(seen.split())
    throw(the_gm, ogre, "2d6")
    assert "Total 10" in timeline(me, ogre.campaign)[-1]


def test_a_post_rolls_as_its_speaker(campaign, player, me, load_dice):
    hero = with_strength(campaign, player, 7)
    load_dice(4)
    assert post(me, campaign, "[[2*STR + d10]]").status_code == 422
    post(me, campaign, "[[a d20 aside]] [[2*STR + d10]] [[max(1, d6) x 2]]", voice=hero.pk)
    assert [total.value for total in Post.objects.get().dice] == [18, 8]
    assert "2 × STR 7 + [4]" in timeline(me, campaign)[-1]


def test_a_post_never_shows_players_an_npcs_values(ogre, the_gm, player):
    for to, status in (("all", 422), (player.pk, 422), ("gms", 200)):
        sent = post(the_gm, ogre.campaign, "[[STR + d6]]", voice=ogre.pk, to=to)
        assert sent.status_code == status


def test_a_post_keeps_its_totals_beside_brackets_that_were_text_when_it_was_written():
    written, dice = "[[STR + d6]] and [[-d6+03]]", (Total("− 1d6 + 3", 1, "− [2] + 3"),)
    assert with_totals(written, dice) == "[[STR + d6]] and **1** (− 1d6 + 3)"
    assert "[[STR + d6]] and <span" in as_html(written, dice)
