"""A disk that cannot save, and a request that is too large."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import RequestFactory
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.accounts.sessions import RENEWAL_SECONDS, RENEWED_AT
from campaigns.outages import if_it_can_be_saved
from campaigns.site import errors
from campaigns.site.first_admin import first_admin_path
from campaigns.site.upgrade import prepare_site
from characters.web.frame import THEME_COOKIE
from tests.campaigns.site.servers import every_row
from tests.passwords import PASSWORD, age_session
from tests.playing import act, roll, text

pytestmark = pytest.mark.django_db(transaction=True)

WRITES = ("INSERT", "UPDATE", "DELETE")


@contextmanager
def read_only(after=0):
    """The database itself refuses every write but the first `after`."""
    writes = count()
    on, off = {
        "sqlite": ("PRAGMA query_only=ON", "PRAGMA query_only=OFF"),
        "postgresql": (
            "SET default_transaction_read_only=ON; SET transaction_read_only=ON",
            "SET default_transaction_read_only=OFF",
        ),
    }[connection.vendor]

    def refuse(execute, sql, *details):
        if sql.startswith(WRITES) and next(writes) >= after:
            connection.connection.execute(on)
        return execute(sql, *details)

    try:
        with connection.execute_wrapper(refuse):
            yield
    finally:
        connection.cursor().execute(off)


def first_success(send):
    """Fails each of a request's writes in turn, and returns how many there are."""
    before = every_row()
    for after in range(30):
        with read_only(after):
            response = send()
        if response.status_code < 400:
            return after
        assert response.status_code == 503
        assert "disk is full or read-only" in text(response)
        assert every_row() == before
    pytest.fail("It never got through.")


def test_a_roll_is_whole_or_absent_whichever_write_fails(hero_in, client_for, player):
    hero, client = hero_in("frogg"), client_for(player)
    client.raise_request_exception = False
    assert first_success(lambda: roll(client, hero, "athletics", die=1)) >= 4


def test_joining_makes_the_account_and_its_place_or_neither(campaign, client):
    client.raise_request_exception = False
    url = reverse("join", args=[campaign.invite_code])
    form = {"username": "Rydia", "password1": PASSWORD, "password2": PASSWORD}
    with read_only(4):
        assert client.post(url, form).status_code == 503
    assert campaign.memberships.count() == User.objects.count() == 3
    assert client.post(url, form).status_code == 302
    assert campaign.memberships.filter(user=get_user(client)).exists()


@pytest.mark.only_on("sqlite")
def test_a_full_disk_changes_nothing_and_recovers(bob, client_for, player):
    client, url = client_for(player), bob.get_absolute_url()
    client.raise_request_exception = False
    form = {"notes": "word " * 1900, "seen": client.get(url).context["notes_seen"]}
    before, cursor = every_row(), connection.cursor()
    cursor.execute("VACUUM")
    # It cannot go below the present size, so the file may not grow at all.
    cursor.execute("PRAGMA max_page_count=1")
    try:
        assert act(client, url, "notes", **form).status_code == 503
    finally:
        cursor.execute("PRAGMA max_page_count=1000000")
    assert every_row() == before
    assert act(client, url, "notes", **form).status_code == 200
    assert every_row() != before


def test_pages_still_open_though_the_session_is_due_for_renewal(bob, client_for, player):
    client = client_for(player)
    age_session(client, RENEWAL_SECONDS)
    due = client.session[RENEWED_AT]
    with read_only():
        for url in ("/", bob.get_absolute_url()):
            assert "Sir Bob" in client.get(url).text
    assert client.session[RENEWED_AT] == due
    client.get("/")
    assert client.session[RENEWED_AT] > due


def test_a_site_that_is_up_to_date_starts_without_writing(rulebooks, admin_user):
    with read_only():
        prepare_site()
        assert first_admin_path() is None


def test_a_write_that_can_wait_is_dropped_but_a_fault_is_not(player):
    with read_only(), if_it_can_be_saved():
        player.save()
    with pytest.raises(Exception, match="no_such_table"), if_it_can_be_saved():
        connection.cursor().execute("SELECT * FROM no_such_table")


@pytest.mark.parametrize(
    ("kind", "megabytes"), [("multipart/form-data", 16), ("application/x-www-form-urlencoded", 1.5)]
)
def test_a_request_past_the_limit_is_refused_unread(
    client, django_assert_num_queries, kind, megabytes
):
    length = str(int(megabytes * 2**20) + 1)
    with django_assert_num_queries(0):
        response = client.post("/accounts/login/", CONTENT_TYPE=kind, CONTENT_LENGTH=length)
    assert (response.status_code, f"{megabytes} MB" in text(response)) == (413, True)


def test_a_file_several_times_too_large_still_reaches_its_form(client):
    upload = SimpleUploadedFile("photo.jpg", bytes(12 * 2**20))
    assert client.post("/accounts/login/", {"file": upload}).status_code == 200


def test_a_page_about_a_failure_has_the_chosen_theme(client, settings):
    client.cookies[THEME_COOKIE] = "parchment"
    settings.LARGEST_FORM = 10
    request = RequestFactory(headers={"Cookie": f"{THEME_COOKIE}=parchment"}).get("/")
    pages = {
        400: errors.bad_request(request, ValueError()),
        413: client.post("/", "x" * 11, content_type="text/plain"),
        500: errors.server_error(request),
    }
    for status, page in pages.items():
        assert page.status_code == status
        assert '<meta name="color-scheme" content="light">' in page.text
