"""What the site as a whole answers: headers, health and static files."""

import pytest
from django.db import OperationalError, connection
from django.urls import reverse

pytestmark = pytest.mark.django_db


def policy(response):
    directives = (part.split() for part in response["Content-Security-Policy"].split(";"))
    return {name: set(sources) for name, *sources in directives}


def test_only_the_admin_may_use_inline_styles_and_nobody_inline_scripts(admin_client):
    admin = policy(admin_client.get("/admin/"))
    page = policy(admin_client.get(reverse("password_change")))
    assert page["default-src"] == page["script-src"] == page["style-src"] == {"'self'"}
    assert admin == page | {"style-src": {"'self'", "'unsafe-inline'"}}


def test_a_signed_in_page_stays_out_of_shared_caches(client_for, player):
    assert "private" in client_for(player).get(reverse("password_change"))["Cache-Control"]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_page_and_its_fragment_are_cached_apart(client_for, player, bob, headers):
    response = client_for(player).get(bob.get_absolute_url(), headers=headers)
    assert "HX-Request" in response["Vary"].split(", ")


def test_health_needs_no_sign_in_and_one_query(client, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert client.get("/healthz").text == "ok\n"


def test_health_fails_with_the_database(client):
    def refuse(*args):
        raise OperationalError

    with connection.execute_wrapper(refuse):
        assert client.get("/healthz").status_code == 503


def test_static_files_need_no_sign_in(client):
    assert b"htmx" in client.get("/static/django_htmx/htmx-2.min.js").getvalue()
