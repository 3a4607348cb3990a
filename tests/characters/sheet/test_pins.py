"""Favourites at the top of a sheet."""

from bs4 import BeautifulSoup

from characters.rolls.pins import MOST_PINS
from rules.models import Skill
from tests.builds import THE_BOOKS_PERCENTAGES
from tests.playing import act, check_url, fresh


def pin(client, character, ref, use="", pinned="on"):
    return act(client, check_url(character, ref), "pin", ref=ref, use=use, pinned=pinned)


def tiles(client, character):
    page = BeautifulSoup(client.get(character.get_absolute_url()).text, "html.parser")
    return [tile.get("aria-label") or tile["href"] for tile in page.select("#pins .action")]


def test_a_pinned_skill_rolls_and_a_pinned_use_opens(me, bob):
    for _ in range(2):
        pin(me, bob, "athletics")
    pin(me, bob, "arcana", "make-item")
    assert tiles(me, bob) == ["Roll Athletics, 47%", check_url(bob, "arcana", "make-item")]
    for _ in range(2):
        pin(me, bob, "athletics", pinned="")
    assert tiles(me, bob) == [check_url(bob, "arcana", "make-item")]


def test_a_use_that_does_not_exist_is_not_pinned(me, bob):
    assert pin(me, bob, "athletics", "fly").status_code == 422
    assert fresh(bob).pins == []


def test_a_retired_skill_gives_up_its_place(me, bob):
    *first, last = [name.lower() for name in THE_BOOKS_PERCENTAGES if name != "Stealth"][:MOST_PINS]
    for ref in (*first, "stealth"):
        pin(me, bob, ref)
    assert pin(me, bob, last).status_code == 422
    skill = Skill.objects.get(rulebook=bob.campaign.rulebook, key="stealth")
    skill.retired = True
    skill.save()
    assert len(tiles(me, bob)) == MOST_PINS - 1
    assert pin(me, bob, last).status_code == 200
