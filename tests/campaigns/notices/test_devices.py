"""A person turns notices on for a device, and they end when its sign-in does."""

from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session

from campaigns.models import Device, Notice
from campaigns.notices.browser import MARK
from campaigns.notices.hosts import is_push_endpoint
from campaigns.notices.services import MOST_DEVICES
from tests.campaigns.notices.phones import PAGE, Phone, encoded
from tests.passwords import PASSWORD
from tests.playing import act, hidden, text


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://fcm.googleapis.com:443/wp/a",
        "https://android.googleapis.com/gcm/send/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b%3d",
        "https://web.push.apple.com/a",
    ],
)
def test_each_listed_host_is_taken(address):
    assert is_push_endpoint(address)


@pytest.mark.parametrize(
    "address",
    [
        "http://fcm.googleapis.com/a",
        "https://example.com/a",
        "https://example.com/fcm.googleapis.com/a",
        "https://example.com#.push.apple.com/a",
        "https://example.com?.push.apple.com/a",
        "https://example.com\\.push.apple.com/a",
        "https://fcm.googleapis.com.example.com/a",
        "https://fcm.googleapis.com@example.com/a",
        "https://name@fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://sub.fcm.googleapis.com/a",
        "https://push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://fcm.googleapıs.com/a",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/" + "a" * 2000,
    ],
)
def test_no_other_address_is(address):
    assert not is_push_endpoint(address)


@pytest.mark.parametrize(
    "wrong",
    [
        {"endpoint": "https://example.com/a"},
        {"endpoint": ""},
        {"p256dh": encoded(b"\4" * 65)},
        {"p256dh": "é"},
        {"auth": "short"},
    ],
)
def test_a_bad_subscription_is_refused_and_the_old_one_stays(me, phone, wrong):
    response = Phone().turn_on(me, **wrong)

    assert response.status_code == 422
    assert 'role="alert">This browser' in response.text
    assert Device.objects.get().endpoint == phone.endpoint


def test_over_plain_http_the_page_says_why_and_takes_nothing(me, settings):
    settings.PUBLIC_URL, settings.BEHIND_HTTPS = "", False
    page = me.get(PAGE).text

    assert 'id="needs-https"' in page
    assert 'id="turn-on"' not in page
    assert Phone().turn_on(me).status_code == 422


def test_the_page_names_a_device_and_keeps_its_address_to_itself(me, neighbour, phone):
    page = me.get(PAGE)

    assert "Chrome on Android This device" in text(page)
    assert phone.endpoint not in page.text
    assert "Chrome on Android" not in text(neighbour.get(PAGE))


def test_a_test_goes_once_to_that_device_alone(me, client_for, player, service, phone):
    other = service.phone_of(client_for(player))
    for _ in range(2):
        act(me, PAGE, "test", device=hidden(me.get(PAGE), "device"))

    assert service.requests == []
    assert service.send() == 1
    assert ([notice["url"] for notice in phone.shown], other.shown) == ([PAGE], [])


def test_only_its_owner_can_test_or_remove_a_device(me, neighbour, phone, ask_bob):
    device = Device.objects.get().pk
    assert act(neighbour, PAGE, "test", device=device).status_code == 422
    act(neighbour, PAGE, "remove", device=device)
    ask_bob()
    assert Notice.objects.count() == 1

    for _ in range(2):
        assert act(me, PAGE, "remove", device=device).status_code == 200
    assert (Device.objects.count(), Notice.objects.count()) == (0, 0)


def test_turning_on_again_replaces_the_device(me, phone):
    newer, token = Phone(), uuid4()
    for _ in range(2):
        assert "This device" in text(newer.turn_on(me, token=token))
    assert Device.objects.get().endpoint == newer.endpoint


def test_an_account_has_only_so_many_devices(client_for, player):
    answers = [Phone().turn_on(client_for(player)).status_code for _ in range(MOST_DEVICES + 1)]
    assert answers == [*[200] * MOST_DEVICES, 422]


@pytest.mark.parametrize("lost", ["nothing", "session", "cookie"])
def test_signing_out_ends_that_devices_notices_alone(
    me, client_for, player, service, phone, ask_bob, lost
):
    other = service.phone_of(client_for(player))
    ask_bob()
    if lost == "session":
        Session.objects.all().delete()
    if lost == "cookie":
        del me.cookies[MARK]
    me.post("/accounts/logout/")
    ask_bob("athletics")
    service.send()

    assert (len(phone.shown), len(other.shown)) == (0, 2)


@pytest.mark.parametrize(("name", "kept"), [("player", 1), ("gm", 0)])
def test_a_sign_in_after_an_expired_one_ends_anothers_notices(me, gm, phone, name, kept):
    Session.objects.all().delete()
    assert me.post("/accounts/login/", {"username": name, "password": PASSWORD}).status_code == 302
    assert Device.objects.count() == kept


def test_another_account_that_opts_in_takes_the_device_over(
    neighbour, other_player, service, phone, ask_bob
):
    ask_bob()
    phone.turn_on(neighbour)
    ask_bob("athletics")

    assert service.send() == 0
    assert Device.objects.get().user == other_player


@pytest.mark.parametrize("how", ["password", "closed"])
def test_a_new_password_or_a_closed_account_ends_them(player, service, phone, ask_bob, how):
    if how == "password":
        player.set_password("another-password")
    player.is_active = how != "closed"
    player.save()
    ask_bob()
    service.send()

    assert (service.requests, Device.objects.count()) == ([], 0)
