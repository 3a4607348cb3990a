"""Notices go once, signed and encrypted, and outlast a push service's trouble."""

import re
import threading
from base64 import urlsafe_b64decode
from concurrent.futures import ThreadPoolExecutor

import httpx
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.management import call_command
from django.db import connection

from campaigns.forum.answers import CLAIM
from campaigns.models import Campaign, Device, Notice, PushKey
from campaigns.notices import outbox
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.campaigns.notices.phones import PAGE
from tests.playing import text

TWO_DAYS = 2 * 24 * 3600


def key_on(page):
    return re.search(r'data-site-key="(.*?)"', page.text)[1]


def test_a_push_is_signed_with_the_key_that_the_page_gave(me, service, phone, ask_bob, wait):
    key = key_on(me.get(PAGE))
    ask_bob()
    wait(60)
    service.send()

    [request] = service.requests
    token, named = re.fullmatch("vapid t=(.*), k=(.*)", request.headers["Authorization"]).groups()
    public = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), urlsafe_b64decode(f"{key}=")
    )
    claims = jwt.decode(token, public, ["ES256"], audience="https://fcm.googleapis.com")
    assert (named, claims["sub"]) == (key, "mailto:postmaster@table.example")
    assert request.headers["TTL"] == str(TWO_DAYS - 60)
    assert request.headers["Content-Encoding"] == "aes128gcm"
    assert b"Stealth" not in request.content


def test_a_failure_holds_later_notices_and_is_tried_ever_more_slowly(service, phone, ask_bob, wait):
    ask_bob("stealth")
    ask_bob("athletics")
    service.answers = [httpx.Response(503), httpx.ReadTimeout("slow"), httpx.Response(429)]
    service.send()
    for tries, seconds in enumerate((5, 15, 60), start=1):
        wait(seconds - 1)
        service.send()
        assert len(service.requests) == tries
        wait(1)
        service.send()

    assert [notice["title"].split()[-1] for notice in phone.shown] == ["Stealth", "Athletics"]
    assert Device.objects.get().trouble == ""


def test_a_stated_wait_holds_that_device_alone(client_for, player, service, phone, ask_bob, wait):
    service.phone_of(client_for(player))
    ask_bob()
    service.answers = [httpx.Response(429, headers={"Retry-After": "120"})]

    assert service.send() == 1
    wait(119)
    assert service.send() == 0
    wait(1)
    assert service.send() == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_ends_the_device(service, phone, ask_bob, status):
    ask_bob("stealth")
    ask_bob("athletics")
    service.answers = [httpx.Response(status)]
    service.send()

    assert (len(service.requests), Device.objects.count(), Notice.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize("status", [307, 400, 403, 413])
def test_a_refusal_or_a_redirect_drops_the_notice_and_is_shown(me, service, phone, ask_bob, status):
    ask_bob()
    service.answers = [httpx.Response(status, headers={"Location": phone.endpoint})]
    service.send(follow_redirects=True)

    assert (len(service.requests), Notice.objects.count()) == (1, 0)
    assert f"HTTP {status}" in text(me.get(PAGE))


def test_the_address_is_checked_again_when_sending(service, phone, ask_bob):
    Device.objects.update(endpoint="https://example.com/a")
    ask_bob()
    service.send()

    assert (service.requests, Device.objects.count()) == ([], 0)


def test_a_notice_is_given_up_after_two_days(service, phone, ask_bob, wait):
    ask_bob()
    wait(TWO_DAYS)
    service.send()

    assert (service.requests, Notice.objects.count()) == ([], 0)


def test_a_notice_whose_sender_died_goes_when_its_claim_ends(service, phone, ask_bob, wait):
    ask_bob()
    assert outbox.claim_next(Device.objects.get().pk)

    assert service.send() == 0
    wait(CLAIM.total_seconds())
    assert service.send() == 1


def test_a_long_discord_queue_holds_up_no_notice(campaign, service, phone, ask_bob):
    Campaign.objects.update(webhook_url=ADDRESS)
    for _ in range(3):
        ask_bob()
    discord = Discord()
    service.transport = service.beside(discord)
    service.send()

    assert service.hosts == ["discord.com", "fcm.googleapis.com"] * 3


@pytest.mark.django_db(transaction=True)
def test_four_senders_send_each_notice_once(client_for, player, service, phone, ask_bob):
    other = service.phone_of(client_for(player))
    reasons = [f"“{ask_bob(reason=str(number)).reason}”" for number in range(8)]
    together = threading.Barrier(4)

    def send(_):
        together.wait(20)
        try:
            return service.send()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(send, range(4))) == 16
    for each in (phone, other):
        assert [notice["body"].split()[-1] for notice in each.shown] == reasons


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_key_and_the_devices_outlast_a_restore_under_another_secret(
    me, client_for, player, service, phone, ask_bob, settings, tmp_path
):
    key, backup = key_on(me.get(PAGE)), tmp_path / "backup.sqlite3"
    call_command("backup", backup)
    PushKey.objects.all().delete()
    Device.objects.all().delete()
    settings.SECRET_KEY = "another server’s"
    call_command("restore", backup, "--replace")
    ask_bob()

    assert key_on(client_for(player).get(PAGE)) == key
    assert service.send() == 1
