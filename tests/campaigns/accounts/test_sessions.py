"""How long a sign-in lasts, and what happens without one."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.accounts.sessions import RENEWAL_SECONDS
from tests.passwords import age_session

pytestmark = pytest.mark.django_db

PAGE = "/accounts/password/"


def test_a_stranger_is_sent_to_sign_in(client):
    assert client.get(PAGE).url == f"/accounts/login/?next={PAGE}"


@pytest.mark.parametrize(
    ("current", "back_to"),
    [("http://testserver/rolls/?page=2", "%2Frolls%2F%3Fpage%3D2"), ("http://x.invalid/a", "%2F")],
)
def test_htmx_without_a_session_leaves_for_sign_in_and_comes_back(client, current, back_to):
    response = client.post(PAGE, headers={"HX-Request": "true", "HX-Current-URL": current})
    assert response.status_code == 200
    assert response["HX-Redirect"] == f"/accounts/login/?next={back_to}"


def test_reading_a_page_writes_nothing(client_for, player):
    client = client_for(player)
    with CaptureQueriesContext(connection) as queries:
        client.get(PAGE)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("idle", [RENEWAL_SECONDS - 60, RENEWAL_SECONDS, 90 * 24 * 60 * 60])
def test_a_sign_in_lasts_90_days_from_its_last_use(client_for, player, settings, idle):
    client = client_for(player)
    age_session(client, idle)
    response = client.get(PAGE)
    assert response.status_code == 200
    assert (Session.objects.get().expire_date - timezone.now()).days == 90
    assert (settings.SESSION_COOKIE_NAME in response.cookies) == (idle >= RENEWAL_SECONDS)


def test_an_unused_sign_in_ends(client_for, player):
    client = client_for(player)
    age_session(client, 92 * 24 * 60 * 60)
    assert client.get(PAGE).status_code == 302


def test_a_sign_in_from_before_the_upgrade_lasts(client, player):
    client.force_login(player, backend="django.contrib.auth.backends.ModelBackend")
    assert client.get(PAGE).status_code == 302
    migration = import_module("campaigns.accounts.migrations.0003_keep_sign_ins")
    migration.rename_the_backend(apps, SimpleNamespace(connection=connection))
    assert client.get(PAGE).status_code == 200
