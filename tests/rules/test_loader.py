"""Stored rulebooks freeze to what the files say, and every kind of edit shows at once."""

import pytest
from django.db import transaction
from django.db.models import ProtectedError

from rules.loader import frozen
from rules.models import Bonus, Rulebook, Skill, Task
from rules.shipped.files import shipped_rulebook

pytestmark = pytest.mark.usefixtures("rulebooks")


def stored(system="ffrpg"):
    return Rulebook.objects.shipped().get(system=system)


def skill(key):
    return stored().skills.get(key=key)


def test_each_stored_book_freezes_to_its_file_in_the_same_order():
    books = list(Rulebook.objects.shipped())
    assert [book.system for book in books] == ["zodiac-d12", "boogey", "frogg", "ffrpg", "ffrpg-3e"]
    for book in books:
        # Unlike ==, repr sees the order of a mapping, and an enum that came back as a string.
        assert repr(frozen(book)) == repr(shipped_rulebook(book.system))


def test_a_known_version_costs_no_query(django_assert_num_queries):
    first, again = frozen(stored()), stored()
    with django_assert_num_queries(0):
        assert frozen(again) is first


def test_bulk_writes_show_at_once():
    def table():
        return [task.number for task in frozen(stored()).skills["swords"].tasks]

    assert table() == []
    [task] = Task.objects.bulk_create(
        [Task(skill=skill("swords"), key="parry", name="Parry", number=10, position=1)]
    )
    assert table() == [10]
    Task.objects.filter(key="parry", number=10).update(number=20)
    assert table() == [20]
    task.number = 30
    Task.objects.bulk_update([task], ["number"])
    assert table() == [30]
    skill("swords").tasks.all().delete()
    assert table() == []


def test_renaming_a_book_shows_at_once():
    book = stored()
    frozen(book)
    book.name = "Ours"
    book.save(update_fields=["name"])
    assert frozen(stored()).name == "Ours"


def test_an_edit_leaves_the_other_books_versions_alone():
    before = stored("boogey").version
    stored("frogg").skills.update(blind=True)
    assert stored("boogey").version == before


def test_an_edit_that_was_rolled_back_is_not_cached_under_the_old_version():
    stored().renew_version()
    before = stored()
    with transaction.atomic():
        Skill.objects.filter(key="swords").update(name="Blades")
        assert frozen(before).skills["swords"].name == "Blades"
        transaction.set_rollback(True)
    assert frozen(stored()).skills["swords"].name == "Swords"


def test_a_retired_bonus_no_longer_applies():
    Bonus.objects.filter(support__key="flight", key="stealth").update(retired=True)
    bonuses = frozen(stored("boogey")).supports["flight"].bonuses
    assert [bonus.skill for bonus in bonuses] == ["acrobatics"]


def test_a_key_comes_from_the_first_name_and_is_never_reused():
    first = stored().skills.create(name=" Chocobo   Racing ")
    assert (first.key, first.name) == ("chocobo-racing", "Chocobo Racing")
    first.name = "Bird Racing"
    first.save()
    stored().skills.create(name="Chocobo Racing")
    stored().skills.create(name="釣り")
    assert list(frozen(stored()).skills)[-3:] == ["chocobo-racing", "chocobo-racing-2", "skill"]


def test_skills_and_shipped_rows_cannot_be_deleted():
    with pytest.raises(ProtectedError):
        stored().skills.create(name="Fishing").delete()
    with pytest.raises(ProtectedError):
        skill("acting").tasks.all().delete()


def test_a_house_rulebook_takes_its_rows_with_it():
    book = Rulebook.objects.create(system="ffrpg", name="Ours")
    book.skills.create(name="Fishing").tasks.create(name="Pond", number=10)
    book.delete()
    assert not Task.objects.filter(name="Pond").exists()
