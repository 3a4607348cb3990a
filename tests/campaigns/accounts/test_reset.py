"""Setting a forgotten password by a link from the site's admin."""

import re
from datetime import datetime, timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse

from tests.passwords import guess, sign_in
from tests.playing import text

NEW = "battery-staple"
FORM = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def link_for(admin_client):
    def link_for(name):
        page = admin_client.post(reverse("site_care"), {"username": name})
        return re.search(r'id="reset-link" value="([^"]+)"', page.text)[1]

    return link_for


def test_a_link_sets_the_password_once_and_signs_out_other_devices(
    link_for, client, client_for, player
):
    stolen_phone = client_for(player)
    link = link_for("Player")
    # A chat program opens a link to preview it.
    assert Client().get(link, follow=True).status_code == 200
    assert client.post(client.get(link).url, FORM).url == reverse("home")
    assert get_user(client) == player
    assert stolen_phone.get("/").status_code == 302
    assert sign_in("player", NEW).status_code == 302
    again = Client().get(link, follow=True)
    assert (again.status_code, "This link does not work" in text(again)) == (404, True)


def test_a_link_lets_in_someone_who_has_guessed_too_often(link_for, client, player):
    guess("player")
    client.post(client.get(link_for("player")).url, FORM)
    client.post(reverse("logout"))
    assert sign_in("player", NEW, client).status_code == 302


@pytest.mark.parametrize(("hours", "status"), [(71, 200), (73, 404)])
def test_a_link_lasts_three_days(link_for, client, player, monkeypatch, hours, status):
    link, later = link_for("player"), datetime.now() + timedelta(hours=hours)  # noqa: DTZ005
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(link, follow=True).status_code == status


def test_only_a_site_admin_makes_links(client_for, gm, player):
    gm.is_staff = True
    gm.save()
    assert client_for(gm).post(reverse("site_care"), {"username": "player"}).status_code == 403


def test_a_name_that_cannot_sign_in_gets_no_link(admin_client, player):
    player.is_active = False
    player.save()
    for name, error in (("nobody", "No account has that name"), ("player", "switched off")):
        page = admin_client.post(reverse("site_care"), {"username": name})
        assert (error in page.text, "/accounts/reset/" in page.text) == (True, False)


def test_a_users_admin_page_leads_to_the_form(admin_client, player):
    page = admin_client.get(reverse("admin:accounts_user_change", args=[player.pk]))
    form = admin_client.get(re.search(r'href="([^"]+)">Make a reset link', page.text)[1])
    assert 'value="player"' in form.text
