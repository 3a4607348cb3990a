"""Campaigns and characters for tests to play with."""

import pytest
from django.apps import apps
from django.db import connection, transaction

from campaigns.members import services as members
from campaigns.settings import services as campaigns
from characters.ledger import dice
from rules.models import Rulebook
from rules.shipped.sync import sync_shipped
from tests.builds import BUILDS
from tests.playing import add_character


@pytest.fixture(scope="session")
def shipped_rows(django_db_setup, django_db_blocker):
    """The statements that load the shipped rulebooks, taken from one sync that is rolled back."""
    with django_db_blocker.unblock(), transaction.atomic():
        sync_shipped()
        inserts = [insert_of(model) for model in apps.get_app_config("rules").get_models()]
        transaction.set_rollback(True)
    return [(sql, values) for sql, values in inserts if values]


def insert_of(model):
    meta, quote = model._meta, connection.ops.quote_name
    columns = [quote(field.column) for field in meta.concrete_fields if field != meta.auto_field]
    table, names = quote(meta.db_table), ", ".join(columns)
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {names} FROM {table}")
        rows = cursor.fetchall()
    marks = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
    return f"INSERT INTO {table} ({names}) VALUES {marks}", [v for row in rows for v in row]


def stock(shipped_rows, *, wanted):
    """Loads the shipped rulebooks or takes them out, unless they are as wanted already."""
    if Rulebook.objects.exists() == wanted:
        return
    tables = (model._meta.db_table for model in apps.get_app_config("rules").get_models())
    emptying = ((f"DELETE FROM {connection.ops.quote_name(table)}", None) for table in tables)
    with transaction.atomic(), connection.cursor() as cursor:
        for sql, values in shipped_rows if wanted else emptying:
            cursor.execute(sql, values)


@pytest.fixture(autouse=True)
def _rulebooks_as_wanted(request, django_db_blocker):
    """Runs before a test's transaction begins, so that the next test finds them loaded."""
    names = request.fixturenames
    if {"db", "transactional_db", "live_server"} & {*names} or "django_db" in request.keywords:
        shipped_rows = request.getfixturevalue("shipped_rows")
        with django_db_blocker.unblock():
            stock(shipped_rows, wanted="rulebooks" in names)


@pytest.fixture
def rulebooks(shipped_rows, db):
    """The shipped rulebooks, by system. Their versions repeat, so each is frozen only once."""
    stock(shipped_rows, wanted=True)
    return {book.system: book for book in Rulebook.objects.shipped()}


@pytest.fixture
def campaign_in(rulebooks, gm, player, other_player):
    """`campaign_in(system)` is run by `gm`, and joined by `player` and `other_player`."""

    def campaign_in(system, **settings):
        campaign = campaigns.create_campaign(gm, "The Long Road", rulebooks[system], **settings)
        for user in (player, other_player):
            members.join(user, campaign, campaign.invite_code)
        return campaign

    return campaign_in


@pytest.fixture
def campaign(campaign_in):
    return campaign_in("boogey")


@pytest.fixture
def bob(campaign, player):
    """The book's own Sir Bob, with 70 HP and 500 G, played by `player`."""
    return add_character(campaign, player, BUILDS["boogey"])


@pytest.fixture
def hero_in(campaign_in, player):
    """`hero_in(system, skills=…)` is `player`'s character in a new campaign of that system."""

    def hero_in(system, settings=None, **changes):
        return add_character(
            campaign_in(system, **settings or {}), player, BUILDS[system], **changes
        )

    return hero_in


@pytest.fixture
def load_dice(monkeypatch):
    """`load_dice(3, 90)` decides the next dice that the server casts. The last one repeats."""

    def load_dice(*faces):
        queue = list(faces)

        def cast(sides):
            return min(queue.pop(0) if len(queue) > 1 else queue[0], sides)

        monkeypatch.setattr(dice, "cast", cast)

    return load_dice


@pytest.fixture
def me(client_for, player):
    """`player`, signed in."""
    return client_for(player)


@pytest.fixture
def the_gm(client_for, gm):
    return client_for(gm)


@pytest.fixture
def neighbour(client_for, other_player):
    return client_for(other_player)
