"""Guessing is slowed down, and nobody can lock the table out."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db import connection
from django.db.models import F
from django.test import Client
from django.urls import reverse

from campaigns.accounts.models import Tally, User
from campaigns.settings.services import renew_invite
from tests.passwords import PASSWORD, guess, sign_in
from tests.playing import gm_of, text

pytestmark = pytest.mark.django_db


def wait(minutes):
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
    Tally.objects.update(since=F("since") - timedelta(minutes=minutes))


def sign_up(url, name):
    return Client().post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def test_five_wrong_passwords_pause_that_name_for_ten_minutes(player):
    assert guess("player") == [200, 200, 200, 200, 429]
    wait(9)
    refused = sign_in("player")
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert "paused for 10 minutes" in text(refused)
    wait(1)
    assert sign_in("player").status_code == 302


def test_a_pause_is_only_for_that_name_at_that_address(player, gm):
    guess("player")
    assert sign_in("gm").status_code == 302
    assert sign_in("player", REMOTE_ADDR="192.0.2.7").status_code == 302


def test_guessing_a_name_does_not_lock_out_its_owners_browser(player, gm):
    phone, guessers = Client(), Client()
    for client, name in ((phone, "player"), (guessers, "gm")):
        sign_in(name, client=client)
        client.post(reverse("logout"))
    guess("player")
    assert sign_in("player", client=guessers).status_code == 429
    assert sign_in("Player", client=phone).status_code == 302


def test_a_known_browser_is_throttled_too(player, client):
    sign_in("player", client=client)
    client.post(reverse("logout"))
    assert [sign_in("player", "guess", client).status_code for _ in range(5)][-1] == 429


def test_signing_in_clears_the_count(player):
    for _ in range(2):
        assert set(guess("player", 4)) == {200}
        assert sign_in("player").status_code == 302


def test_the_admins_sign_in_is_no_way_around(client):
    User.objects.create_superuser("host", password=PASSWORD)
    guess("host")
    client.post(reverse("admin:login"), {"username": "host", "password": PASSWORD}, follow=True)
    assert not get_user(client).is_authenticated


def test_wrong_invite_links_are_throttled_and_the_right_one_still_opens(client, campaign):
    answers = [client.get(f"/join/wrong{n}/").status_code for n in range(21)]
    assert answers == [404] * 20 + [429]
    assert sign_up(f"/join/{campaign.invite_code}/", "Rydia").status_code == 302
    wait(10)
    assert client.get("/join/wrong/").status_code == 404


def test_one_link_makes_twenty_accounts_at_a_time_and_a_new_link_more(campaign):
    answers = [sign_up(f"/join/{campaign.invite_code}/", f"u{n}").status_code for n in range(21)]
    assert answers == [302] * 20 + [429]
    assert not User.objects.named("u20").exists()
    renew_invite(gm_of(campaign), campaign)
    campaign.refresh_from_db()
    assert sign_up(f"/join/{campaign.invite_code}/", "u20").status_code == 302


def test_open_sign_up_is_throttled(settings):
    settings.OPEN_SIGNUP = True
    answers = [sign_up(reverse("signup"), f"u{n}").status_code for n in range(21)]
    assert answers == [302] * 20 + [429]


def test_wrong_invite_links_are_counted_for_each_address_and_not_as_sign_ins(client):
    for _ in range(20):
        client.get("/join/wrong/")
    assert client.get("/join/wrong/", REMOTE_ADDR="192.0.2.7").status_code == 404
    assert not AccessAttempt.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_limit_holds_across_database_connections():
    def miss(_):
        try:
            return Client().get("/join/wrong/").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(miss, range(30))) == [404] * 20 + [429] * 10
