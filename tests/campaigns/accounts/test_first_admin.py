"""The one-time link that makes the first admin."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.urls import reverse

from campaigns.accounts.models import FirstAdminLink, User
from campaigns.site.first_admin import LinkUsedError, claim_site, first_admin_path
from tests.passwords import PASSWORD

pytestmark = pytest.mark.django_db

CID = {"username": "Cid", "password1": PASSWORD, "password2": PASSWORD}


def test_the_link_makes_an_admin_and_signs_them_in(client):
    assert client.post(first_admin_path(), CID).url == reverse("home")
    assert get_user(client).is_superuser
    assert client.get(reverse("admin:index")).status_code == 200
    assert first_admin_path() is None


def test_the_link_outlives_a_restart_a_visit_and_a_refused_form(client):
    path = first_admin_path()
    assert client.get(path).status_code == 200
    assert client.post(path, CID | {"password2": "typo"}).status_code == 200
    assert first_admin_path() == path


def test_a_used_link_stays_dead_even_if_its_admin_is_gone(client):
    path = first_admin_path()
    client.post(path, CID)
    User.objects.update(is_superuser=False)
    assert first_admin_path() not in {path, None}
    assert client.post(path, CID | {"username": "Kefka"}).status_code == 404


def test_an_admin_made_another_way_ends_the_link(client):
    path = first_admin_path()
    User.objects.create_superuser("root")
    assert client.post(path, CID).status_code == 404


def test_a_wrong_link_makes_nobody(client):
    first_admin_path()
    assert client.post(reverse("first_admin", args=["guess"]), CID).status_code == 404
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_simultaneous_claims_one_wins():
    first_admin_path()
    token = FirstAdminLink.objects.get().token
    names = ["cid", "edge", "rosa", "yang"]
    together = Barrier(len(names))

    def claim(name):
        try:
            connection.ensure_connection()
            together.wait(timeout=30)
            claim_site(token, User(username=name))
        except LinkUsedError:
            return None
        finally:
            connection.close()
        return name

    with ThreadPoolExecutor(len(names)) as pool:
        winners = [name for name in pool.map(claim, names) if name]
    assert winners == [User.objects.get(is_superuser=True).username]
    assert User.objects.count() == 1
