"""Signing in and out, and changing a password."""

import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError
from django.urls import reverse

from campaigns.accounts.models import User
from tests.passwords import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("name", "typed"), [("bob", "Bob "), ("Élise", "éLISE")])
def test_a_name_signs_in_whatever_its_case(client, name, typed):
    user = User.objects.create_user(name, password=PASSWORD)
    response = client.post("/accounts/login/", {"username": typed, "password": PASSWORD})
    assert response.url == reverse("home")
    assert get_user(client) == user


def test_the_database_refuses_names_that_differ_only_in_case(player):
    with pytest.raises(IntegrityError):
        User.objects.create_user("PLAYER")


def test_a_renamed_user_is_found_by_the_new_name(player):
    player.username = "Cecil"
    player.save(update_fields=["username"])
    assert User.objects.get_by_natural_key("cecil") == player


@pytest.mark.parametrize("name", ["player", "nobody"])
def test_a_failed_sign_in_does_not_say_whether_the_name_exists(client, player, name):
    response = client.post(reverse("login"), {"username": name, "password": "wrong"})
    assert "That username and password do not match." in response.text
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(("wanted", "reached"), [("/rules/", "/rules/"), ("//other.invalid", "/")])
def test_sign_in_returns_only_to_a_page_of_this_site(client, player, wanted, reached):
    data = {"username": "player", "password": PASSWORD, "next": wanted}
    assert client.post(reverse("login"), data).url == reached


def test_signing_out_takes_a_post(client_for, player):
    client = client_for(player)
    assert client.get(reverse("logout")).status_code == 405
    assert get_user(client) == player
    assert client.post(reverse("logout")).url == reverse("login")
    assert not get_user(client).is_authenticated


def test_signing_out_of_an_expired_session_does_not_loop_back(client):
    assert client.post(reverse("logout")).url == reverse("login")


def test_a_new_password_signs_out_only_the_other_devices(client_for, player):
    laptop, phone = client_for(player), client_for(player)
    new = "battery-staple"
    data = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert laptop.post(reverse("password_change"), data).url == reverse("home")
    assert laptop.get(reverse("password_change")).status_code == 200
    assert phone.get(reverse("password_change")).status_code == 302


def test_the_admin_adds_a_user_but_not_a_namesake(admin_client, player):
    url = reverse("admin:accounts_user_add")
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    refused = admin_client.post(url, {"username": "Player", **passwords})
    assert list(refused.context["adminform"].errors) == ["username"]
    response = admin_client.post(url, {"username": "Rydia", **passwords}, follow=True)
    assert response.context["original"] == User.objects.named("rydia").get()
