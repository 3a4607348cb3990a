"""An attribute that a GM adds, on the sheets of every system."""

import json

import pytest

from characters.files.export import as_json, to_file
from characters.files.forum_text import as_markdown, post_of
from characters.files.imports import arrive
from characters.ledger.ledger import replay
from rules.engine.advancement import pools
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook
from tests.forms import fields_of
from tests.playing import act, build, fresh, last_roll, own_rulebook, roll, text
from tests.rules.editing import add_page, save, url


@pytest.fixture
def lucky_in(hero_in, editor, me):
    """A character who had rolled before the GM added Luck, which starts at 5."""

    def lucky_in(system):
        hero = hero_in(system)
        roll(me, hero, "acrobatics" if "acrobatics" in hero.campaign.book.skills else "awareness")
        ours = own_rulebook(hero.campaign)
        save(editor, add_page(ours, "attribute"), {"name": "Luck", "short": "LCK", "start": 5})
        return fresh(hero)

    return lucky_in


def luck(hero):
    hero = fresh(hero)
    return hero.campaign.book.score(hero.sheet, "LCK")


def award(client, hero, what, amount):
    act(client, f"{hero.get_absolute_url()}manage/", "award", what=what, amount=amount, reason="R")
    return hero.entries.first()


def undo(client, hero, entry):
    return act(client, f"{hero.get_absolute_url()}history/", "take_back", entry=entry.uuid)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sheet_has_it_at_its_start_and_raises_it_with_points(lucky_in, system, me, editor):
    hero = lucky_in(system)
    assert not hero.problems
    assert "LCK 5" in text(me.get(hero.get_absolute_url()))
    build(me, hero, LCK=7, done=1)
    assert luck(hero) == 5
    award(editor, hero, "stat_points/", 2)
    build(me, hero, LCK=7, done=1)
    assert (luck(hero), fresh(hero).problems) == (7, [])
    assert hero.entries.first().lines == ["LCK: 5 → 7"]
    undo(me, hero, hero.entries.first())
    assert (luck(hero), hero.entries.first().lines) == (5, ["LCK: 7 → 5"])


def test_awards_are_undone_in_any_order(lucky_in, editor):
    hero = lucky_in("boogey")
    undo(editor, hero, award(editor, hero, "attributes/LCK", 4))
    assert fresh(hero).sheet == hero.sheet
    first, second = (award(editor, hero, "attributes/LCK", amount) for amount in (2, 1))
    assert first.lines[0] == "LCK +2 (5 → 7)"
    undo(editor, hero, first)
    assert luck(hero) == 6
    undo(editor, hero, second)
    assert (luck(hero), replay(hero)) == (5, fresh(hero).sheet)


def test_a_builder_opened_before_it_was_added_still_saves(bob, ours, me, editor):
    page = f"{bob.get_absolute_url()}build/"
    shown = fields_of(me.get(page))
    save(editor, add_page(ours, "attribute"), {"name": "Luck", "short": "LCK", "start": 5})
    me.post(page, shown | {"gil": 7})
    assert (fresh(bob).sheet.gil, luck(bob)) == (7, 5)


def test_a_support_skills_bonus_can_grow_with_it(hero_in, me, editor):
    bob = hero_in("boogey", support=["Quickness"])
    ours = own_rulebook(bob.campaign)
    roll(me, bob, "athletics")
    before = last_roll().prepared.basis.rating.value
    save(editor, add_page(ours, "attribute"), {"name": "Luck", "short": "LCK", "start": 6})
    support = ours.supports.get(name="Quickness")
    save(editor, url(support), bonuses=[{"skill": "athletics", "stat": "LCK", "per": 2}])
    roll(me, bob, "athletics")
    assert last_roll().prepared.basis.rating.value == before + 3


@pytest.mark.parametrize("system", ["boogey", "ffrpg"])
def test_retired_it_stays_only_where_it_was_raised(lucky_in, system, me, editor):
    hero = lucky_in(system)
    entry = award(editor, hero, "attributes/LCK", 2)
    award(editor, hero, "stat_points/", 1)
    left = [pool.left for pool in pools(hero.campaign.book, fresh(hero).sheet)]
    save(editor, url(hero.campaign.rulebook.attributes.get()), {"retired": True})
    build(me, hero, LCK=8, done=1)
    hero = fresh(hero)
    assert [pool.left for pool in pools(hero.campaign.book, hero.sheet)] == left
    assert "LCK 7" in text(me.get(hero.get_absolute_url()))
    undo(editor, hero, entry)
    assert "LCK" not in text(me.get(hero.get_absolute_url()))


@pytest.mark.parametrize("system", ["boogey", "ffrpg"])
@pytest.mark.parametrize("form", ["file", "text"])
def test_it_travels_and_is_reported_where_it_is_lacking(lucky_in, system, form, editor):
    hero = lucky_in(system)
    award(editor, hero, "attributes/LCK", 2)
    book, sheet = hero.campaign.book, fresh(hero).sheet
    sent = as_json(to_file("Bo", sheet, book))
    if form == "text":
        sent = as_markdown(post_of("Bo", sheet, book))
    assert arrive(sent, book).sheet.attributes == sheet.attributes
    elsewhere = arrive(sent, shipped_rulebook(system))
    assert "LCK" not in elsewhere.sheet.attributes
    assert "LCK 7" in elsewhere.doubts.rest or elsewhere.sheet.numbers == {"LCK": 7}


def test_a_file_without_it_has_it_at_its_start(lucky_in):
    hero = lucky_in("boogey")
    data = json.loads(as_json(to_file("Bo", hero.sheet, hero.campaign.book)))
    assert data["attributes"].pop("LCK") == 5
    arrival = arrive(json.dumps(data), hero.campaign.book)
    assert (arrival.sheet.attributes, arrival.doubts.unmatched) == (hero.sheet.attributes, [])
