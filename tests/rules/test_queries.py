"""A prepared read gives what the ORM gives, the first time and from then on."""

from uuid import uuid4

import pytest
from django.apps import apps
from django.db.models import BooleanField, Exists, OuterRef

from characters.ledger.batches import batched
from characters.ledger.events import EVERYONE, Kind, record
from characters.models import Character, Entry, Event, Roll, Viewer
from rules.queries import columns, rows
from tests.playing import post, roll


def stored(row):
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]


def test_every_field_of_every_model_is_read_as_the_orm_reads_it(me, bob):
    roll(me, bob, "acrobatics")
    post(me, bob.campaign, "Hello")
    filled = [model for model in apps.get_models() if model._base_manager.exists()]
    assert {Character, Entry, Event, Roll} <= set(filled)
    for model in filled:
        read = rows()(lambda keys, model=model: model._base_manager.filter(pk__in=keys))
        for row in [model._base_manager.first(), model._base_manager.last()]:
            (found,) = read([row.pk])
            assert list(map(repr, stored(found))) == list(map(repr, stored(row)))


def test_a_function_is_called_once_for_each_shape_and_reads_each_calls_values(gm, player, campaign):
    calls = []

    @columns("kind", "actor__username")
    def log(campaign, viewer, kinds, *, most):
        calls.append(most)
        found = Event.objects.filter(campaign=campaign.pk, kind__in=kinds).visible_to(viewer)
        return found[:most]

    record(gm, campaign, Kind.DAY, EVERYONE)
    record(None, campaign, Kind.NOTE, EVERYONE._replace(everyone=False))
    day, note = ("day", gm.username), ("note", None)
    boss, other = Viewer(gm.pk, True), Viewer(player.pk, False)
    assert log(campaign, boss, ["day", "note", "post"], most=5) == [note, day]
    assert log(campaign, boss, ["day", "' OR 1 --", "%s", "post"], most=5) == [day]
    assert log(Character(pk=uuid4()), boss, ["day", "note", "post"], most=5) == []
    assert calls == [5]
    assert log(campaign, other, ["day", "note", "post"], most=5) == [day]
    assert log(campaign, boss, ["day", "note", "post"], most=1) == [note]
    assert calls == [5, 5, 1]


def test_related_rows_are_shared_and_a_given_row_is_not_read_again(
    me, bob, django_assert_num_queries
):
    first = Entry.objects.filter(roll=OuterRef("pk"))

    @rows(
        "character__owner",
        "asker",
        without=["character__data"],
        by="roller__username",
        did=BooleanField,
    )
    def made_in(campaign):
        return Roll.objects.filter(campaign=campaign.pk).annotate(did=Exists(first))

    for _ in range(2):
        roll(me, bob, "acrobatics")
    campaign, owner = bob.campaign, bob.owner
    for _ in range(2):
        with django_assert_num_queries(1):
            one, two = made_in(campaign)
            assert one.character is two.character
            assert one.campaign is one.character.campaign is campaign
            assert (one.character.owner, one.asker, one.by) == (owner, None, owner.username)
        assert one.did is False
        assert one.character.get_deferred_fields() == {"data"}


def test_an_empty_list_costs_no_query(db, django_assert_num_queries):
    read = columns("pk")(lambda keys: Event.objects.filter(pk__in=keys))
    with django_assert_num_queries(0):
        assert read([]) == read([]) == []


def test_the_first_call_inside_a_batch_finds_what_waited(gm, campaign):
    read = columns("says")(lambda wanted: Event.objects.filter(kind=wanted))
    with batched():
        record(gm, campaign, Kind.DAY, EVERYONE, says="Dawn")
        assert read("day") == ["Dawn"]
        record(gm, campaign, Kind.DAY, EVERYONE, says="Dusk")
        assert read("day") == ["Dusk", "Dawn"]


def test_a_query_that_uses_no_argument_is_refused(campaign):
    with pytest.raises(TypeError, match="must use"):
        columns("pk")(Event.objects.all)()
