"""Statuses through the pages: by hand, in rests, in files and in a house's rules."""

import pytest
from django.urls import reverse

from rules.engine.actions.action import Action
from rules.models import Status
from tests.acting import having, tap
from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    amend,
    change,
    confirm,
    fresh,
    last_roll,
    own_rulebook,
    roll,
    text,
)
from tests.rules.editing import add_page, save, submit, url

AMULET = {"name": "Amulet", "slot": "accessory", "equipped": True, "abilities": "Blind Proof"}


def held(character):
    return [each.text for each in fresh(character).statuses]


def take_back(client, character):
    entry = character.entries.filter(kind="edit", reversal=None).first()
    return act(client, f"{character.get_absolute_url()}history/", "take_back", entry=entry.uuid)


@pytest.fixture
def hero(hero_in):
    return hero_in("ffrpg-3e")


def test_the_form_offers_the_books_and_cancels_and_is_taken_back(me, hero):
    drawer = me.get(reverse("change", args=[hero.pk]))
    assert b'<option value="Armor Break">' in drawer.content
    change(me, hero, "add_status", name="slow 4")
    change(me, hero, "add_status", name="Soggy", level=2, timer=3)
    change(me, hero, "add_status", name="haste", timer=2)
    assert "Haste 2 left Soggy 2 3 left" in text(me.get(hero.get_absolute_url()))
    take_back(me, hero)
    assert held(hero) == ["Slow (4 left)", "Soggy 2 (3 left)"]
    change(me, hero, "add_status", name="Slow", timer=1)
    change(me, hero, "remove", part="statuses", name="Soggy")
    assert fresh(hero).sheet.timers == {"Slow": 1}
    assert change(me, hero, "add_status", name="Slow", timer=100).status_code == 422


def test_a_status_changes_a_roll_and_its_sum_says_so(me, hero):
    change(me, hero, "add_status", name="Disable")
    roll(me, hero, "lockpicking", die=30)
    assert not last_roll().verdict.outcome.passed
    assert "Disable −50%" in text(me.get(last_roll().get_absolute_url()))


def test_the_drawer_reminds_of_what_is_left_to_the_table(me, hero):
    change(me, hero, "add_status", name="Blind")
    assert "needs sight" in text(me.get(reverse("change", args=[hero.pk])))


def test_example_15_pays_17_of_22_mp(me, hero):
    having(hero, mp=17, max_mp=30, actions={"a": Action(name="Flare", mp=22)})
    change(me, hero, "add_status", name="MP Quarter")
    tap(me, hero, "a")
    assert fresh(hero).sheet.mp == 0


def test_immunity_spares_one_of_a_party_and_a_gm_can_overrule_it(the_gm, hero, other_player):
    warded = add_character(hero.campaign, other_player, BUILDS["ffrpg-3e"], items=[AMULET])
    party, who = f"{hero.campaign.get_absolute_url()}party/", [hero.pk, warded.pk]
    act(the_gm, party, "party", who=who, how="add", status="Blind", timer=4)
    assert (held(hero), held(warded)) == (["Blind (4 left)"], [])
    question = change(the_gm, warded, "add_status", name="Blind")
    assert "Blind Proof" in text(question)
    confirm(the_gm, question)
    assert held(warded) == ["Blind"]
    act(the_gm, party, "party", who=who, how="cure", status="seal")
    assert held(hero) == held(warded) == []


def test_falling_by_hand_ends_statuses_and_spends_reraise(me, hero):
    having(hero, statuses={"Reraise": 0, "Haste": 0, "Toad": 0}, timers={"Haste": 3})
    change(me, hero, "adjust", what="hp/", amount=999, sign=-1)
    assert (fresh(hero).sheet.hp, held(hero)) == (7, ["Toad"])
    take_back(me, hero)
    assert (fresh(hero).sheet.hp, held(hero)) == (70, ["Haste (3 left)", "Reraise", "Toad"])


def test_a_breather_drops_timers_by_two_and_spares_the_unlimited(the_gm, hero):
    timers = {"Blind": 4, "Condemned": 2}
    having(hero, statuses=dict.fromkeys([*timers, "Venom"], 0), timers=timers)
    act(the_gm, f"{hero.campaign.get_absolute_url()}rest/", "rest", who=[hero.pk], grade="breather")
    assert (fresh(hero).sheet.hp, held(hero)) == (70, ["Blind (2 left)", "Venom"])


def test_a_voided_cure_brings_the_timer_back(me, the_gm, bob):
    change(me, bob, "add_status", name="Poison", timer=3)
    roll(me, bob, "heal", "cure", die=1, target=bob.pk)
    assert held(bob) == []
    amend(the_gm, "void")
    assert held(bob) == ["Poison 1 (3 left)"]


def test_a_gm_writes_zodiacs_poison_and_a_status_of_their_own(the_gm, me, bob):
    ours = own_rulebook(bob.campaign)
    poison = url(Status.objects.of(ours).get(key="poison"))
    assert "can name" in text(submit(the_gm, poison, {"effects-0-amount": "Luck"}))
    save(the_gm, poison, {"effects-0-amount": "5 × Points"})
    dizzy = {"changes": "checks", "subject": "AGI", "amount": "-50"}
    save(the_gm, add_page(ours, "status"), {"name": "Dizzy", "timer": 2}, effects=[dizzy])
    change(me, bob, "add_status", name="dizzy")
    roll(me, bob, "acrobatics", die=30)
    assert (held(bob), last_roll().prepared.basis.rating.value) == (["Dizzy 1 (2 left)"], 23)
    rules = text(me.get(reverse("campaign_rules", args=[bob.campaign.pk])))
    assert "Loses HP each round: 5 × Points" in rules
    assert "Checks of AGI change by −50%" in rules
    assert "Dizzy" in text(me.get(reverse("campaign_rules_changes", args=[bob.campaign.pk])))
