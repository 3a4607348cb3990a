"""A new release adds, corrects and retires shipped rows, and never overwrites a local edit."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from django.db import connection

from rules.engine import rulebook as engine
from rules.loader import frozen
from rules.models import Rulebook, Skill, Task
from rules.shipped.files import shipped_rulebook
from rules.shipped.sync import sync_rulebook, sync_shipped

D12 = shipped_rulebook("zodiac-d12")
FISHING = engine.Skill(key="fishing", name="Fishing", description="Shipped")


@pytest.fixture
def book(db):
    sync_rulebook(D12)
    return Rulebook.objects.get(system="zodiac-d12")


def release(*skills, without=None, **changes):
    kept = {key: skill for key, skill in D12.skills.items() if key != without}
    sync_rulebook(replace(D12, skills=kept | {skill.key: skill for skill in skills}, **changes))
    return frozen(Rulebook.objects.get(system="zodiac-d12"))


def test_a_repeat_is_one_query(db, django_assert_num_queries):
    sync_shipped()
    with django_assert_num_queries(1):
        sync_shipped()


def test_a_release_adds_a_skill_with_its_table(book):
    fishing = replace(FISHING, tasks=(engine.Task(key="pond", name="Pond", number=4),))
    assert release(fishing).skills["fishing"] == fishing


def test_a_correction_reaches_only_the_fields_that_nobody_edited(book):
    book.skills.filter(key="swim").update(name="Paddle")
    swim = release(replace(D12.skills["swim"], name="Swimming", learned=True)).skills["swim"]
    assert (swim.name, swim.learned) == ("Paddle", True)
    swim = release().skills["swim"]
    assert (swim.name, swim.learned) == ("Paddle", False)


def test_a_books_own_name_is_corrected_until_it_is_edited(book):
    assert release(name="Second edition").name == "Second edition"
    Rulebook.objects.update(name="Ours")
    assert release(name="Third edition").name == "Ours"


def test_a_dropped_skill_is_retired_whole_and_can_return(book):
    assert release(without="swim").skills["swim"] == replace(D12.skills["swim"], retired=True)
    assert release().skills["swim"] == D12.skills["swim"]


def test_a_dropped_skill_that_an_admin_brought_back_stays(book):
    release(without="swim")
    book.skills.filter(key="swim").update(retired=False)
    assert not release(FISHING, without="swim").skills["swim"].retired


def test_house_rules_and_local_retirements_survive(book):
    book.skills.create(name="Juggling")
    book.skills.filter(key="swim").update(retired=True)
    skills = release(FISHING).skills
    assert (skills["juggling"].retired, skills["swim"].retired) == (False, True)


def test_a_house_rule_keeps_its_key_when_a_release_ships_the_same_one(book):
    book.skills.create(name="Fishing", description="Ours")
    assert release(FISHING).skills["fishing"].description == "Ours"


def test_a_house_rule_keeps_its_name_when_a_release_ships_the_same_one(book):
    book.skills.filter(key="swim").update(name="FISHING")
    skills = release(FISHING).skills
    assert (skills["swim"].name, skills["fishing"].name) == ("FISHING", "Fishing 2")


def test_a_house_rule_stays_the_only_plain_use(book):
    book.skills.get(key="hide").uses.create(name="Lurk", plain=True)
    hide = replace(D12.skills["hide"], uses=(engine.Use(key="duck", name="Duck", plain=True),))
    assert [use.key for use in release(hide).skills["hide"].uses if use.plain] == ["lurk"]


def test_the_cost_chart_ends_at_a_step_that_a_release_dropped(book):
    book.costs.create(level=9, cost=17)
    assert release(costs=D12.costs[:7]).costs == (1, 3, 5, 7, 9, 11, 13)


@pytest.mark.django_db(transaction=True)
def test_two_first_loads_at_once_make_one_set_of_books():
    Rulebook.objects.all().delete()
    start = Barrier(2)

    def load():
        start.wait()
        try:
            sync_shipped()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        for job in [pool.submit(load), pool.submit(load)]:
            job.result()
    assert (Rulebook.objects.count(), Skill.objects.count(), Task.objects.count()) == (5, 169, 340)


def test_aliases_reach_a_book_that_was_stored_without_them(book):
    for skill in book.skills.all():
        del skill.last_shipped["aliases"]
        skill.aliases = ["lurk"] if skill.key == "hide" else []
        skill.save()
    skills = release(FISHING).skills
    assert "stealth" in skills["sneak"].aliases
    assert skills["hide"].aliases == ("lurk",)
