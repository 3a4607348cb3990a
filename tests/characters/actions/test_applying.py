"""Apply, Half and Heal, and what players learn of an NPC."""

from dataclasses import replace
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.db import transaction

from rules.engine.actions.action import Action, Does
from tests.acting import apply_to, having, tap, use
from tests.forms import forms_on
from tests.playing import HTMX, amend, confirm, fresh, last_roll, poll, text, timeline
from tests.two_worlds import without_accidents


@pytest.fixture
def shot(me, hero, load_dice):
    """The result of 30 physical damage, with no target."""
    load_dice(28, 10)
    return tap(me, hero, "item:rifle")


@pytest.mark.parametrize(("way", "left"), [("apply", 15), ("half", 25), ("heal", 65)])
def test_a_result_is_applied_after_armour_and_voided(the_gm, neighbour, someone, shot, way, left):
    friend = someone("Friend", hp=35, ARM=10)
    apply_to(neighbour, friend, way)
    assert fresh(friend).sheet.hp == left
    card = next(item for item in timeline(neighbour, friend.campaign) if "physical" in item)
    assert "Friend" in card
    amend(the_gm, "void")
    assert fresh(friend).sheet.hp == 35
    assert apply_to(neighbour, friend, way).status_code == 422


def test_each_submission_from_the_result_applies_once(me, hero, shot):
    form = next(form for form in forms_on("/", shot.text) if form.do == "apply")
    sent = form.values() | {"way": "half", "token": uuid4()}
    for _ in range(2):
        assert me.post(form.to, sent, headers=HTMX, follow=True).status_code == 200
        assert fresh(hero).sheet.hp == 55


def test_applying_to_the_same_character_again_asks_first(me, the_gm, hero, shot):
    apply_to(the_gm, hero, "half")
    asked = apply_to(me, hero, "half")
    assert (asked.status_code, fresh(hero).sheet.hp) == (409, 55)
    confirm(me, asked)
    assert fresh(hero).sheet.hp == 40


def test_the_choice_of_whom_to_apply_it_to_has_its_label(shot):
    page = BeautifulSoup(shot.text, "html.parser")
    label = page.select_one(".applying label")
    assert [each.name for each in page.find_all(id=label["for"])] == ["select"]


def test_what_was_applied_follows_a_rejudged_roll(the_gm, hero, shot):
    apply_to(the_gm, hero)
    amend(the_gm, "rejudge", difficulty=80)
    assert fresh(hero).sheet.hp == 70


def test_a_player_applies_only_to_their_own_and_aims_at_no_npc(me, hero, someone, shot):
    friend, spy = someone("Friend"), someone("Spy", npc=True)
    for other in (friend, spy):
        assert "Spy" not in text(refused := apply_to(me, other))
        assert refused.status_code == 422
    assert "Spy" not in text(refused := use(me, hero, "item:rifle", spy))
    assert refused.status_code == 422


def test_a_private_result_is_applied_only_by_those_who_see_it(
    me, neighbour, hero, someone, load_dice
):
    load_dice(28, 10)
    use(me, hero, "item:rifle", secrecy="private")
    assert apply_to(neighbour, someone("Friend")).status_code == 404
    apply_to(me, hero)
    assert fresh(hero).sheet.hp == 40


@pytest.mark.parametrize("scene", ["applied", "aimed", "revealed", "attacking"])
def test_an_npcs_numbers_change_nothing_that_a_player_receives(
    me, the_gm, hero, someone, load_dice, scene
):
    worlds, url = [], hero.campaign.get_absolute_url()
    for n in (2, 9):
        with transaction.atomic():
            spy = someone("Spy", npc=True, hp=20 * n // 3, EVA=n, ARM=n, **{"M.ACC": n})
            load_dice(28, 5)
            if scene == "applied":
                tap(me, hero, "item:rifle")
                page = me.get(url)
                apply_to(the_gm, spy)
                assert poll(me, page).status_code == 204
            elif scene == "attacking":
                spell = replace(hero.sheet.actions["fire"], mp=n)
                use(
                    the_gm,
                    having(spy, mp=30, max_mp=30, actions={"f": spell}),
                    "f",
                    hero,
                    secrecy="open",
                )
            else:
                use(
                    the_gm,
                    hero,
                    "item:rifle",
                    spy,
                    secrecy="open" if scene == "aimed" else "private",
                )
                amend(the_gm, "release", how="reveal")
            assert fresh(hero if scene == "attacking" else spy).sheet.hp < (
                70 if scene == "attacking" else spy.sheet.hp
            )
            pages = (url, last_roll().get_absolute_url(), hero.get_absolute_url())
            worlds.append([without_accidents(me.get(each).text) for each in pages])
            transaction.set_rollback(True)
    assert worlds[0] == worlds[1]


@pytest.mark.parametrize(
    ("system", "check", "die", "verdict", "tone"),
    [
        ("frogg", "Accuracy", 3, "3 No target", "plain"),
        ("ffrpg-3e", "ACC", 28, "28 No target", "plain"),
        ("ffrpg-3e", "ACC", 3, "3 Critical hit", "gold"),
        ("ffrpg-3e", "ACC", 100, "100 Miss", "bad"),
    ],
)
def test_an_attack_with_no_target_claims_no_margin_or_chance(
    me, hero_in, load_dice, system, check, die, verdict, tone
):
    swing = Action(name="Swing", check=check, effect=Does.PHYSICAL, formula="5*2d6")
    knight = having(hero_in(system), actions={"s": swing})
    load_dice(die, 1, 4)
    result = tap(me, knight, "s")
    shown = BeautifulSoup(result.text, "html.parser").select_one(f".verdict.{tone}")
    assert " ".join(shown.text.split()) == verdict
    assert "The chance was" not in text(result)
    assert verdict in timeline(me, knight.campaign)[-1]
