"""Encrypts one notice, sends it to a push service, and reads the answer.

It is imported only when needed, since its libraries take memory that most servers can save.
"""

from http import HTTPStatus
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from webpush import WebPush
from webpush.types import WebPushMessage, WebPushSubscription
from webpush.vapid import VAPID

from campaigns.forum.answers import Answer, Fate, stated_seconds
from campaigns.forum.client import call, is_passing_trouble
from campaigns.models import Device, PushKey
from campaigns.notices.hosts import is_push_endpoint


def site_key() -> PushKey:
    """Made at its first use. If two servers make one at once, both get the first."""
    if found := PushKey.objects.first():
        return found
    private, public, for_browsers = VAPID.generate_keys()
    made = {
        "private_pem": private.decode(),
        "public_pem": public.decode(),
        "for_browsers": for_browsers,
    }
    return PushKey.objects.get_or_create(made, pk=1)[0]


def sealed(device: Device, payload: bytes, ttl: int) -> WebPushMessage:
    """Raises `ValueError` if the device's keys are not keys."""
    key = site_key()
    # Push services want a contact, and the site has no mailbox. Its host says who is sending.
    contact = f"postmaster@{urlsplit(settings.PUBLIC_URL).hostname}"
    signer = WebPush(key.private_pem.encode(), key.public_pem.encode(), contact, ttl=ttl)
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    subscription = WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})
    return signer.get(payload, subscription)


def deliver(client: httpx.Client, device: Device, payload: bytes, ttl: int) -> Answer:
    if not is_push_endpoint(device.endpoint):
        return Answer(Fate.STOPPED)
    message = sealed(device, payload, ttl)
    # At a lower urgency, a phone that is asleep may leave it for hours.
    headers = {**message.headers, "content-type": "application/octet-stream", "urgency": "high"}
    response = call(client, "POST", device.endpoint, content=message.encrypted, headers=headers)
    if response is None:
        return Answer(Fate.FAILED, "Its push service could not be reached.")
    status = response.status_code
    if response.is_success:
        return Answer(Fate.SENT)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Fate.STOPPED)
    if status == HTTPStatus.TOO_MANY_REQUESTS or is_passing_trouble(response):
        wait = stated_seconds(response.headers.get("Retry-After"))
        return Answer(Fate.FAILED, f"Its push service is busy or down (HTTP {status}).", wait)
    trouble = f"Its push service refused a notice (HTTP {status}). Remove it, and turn it on again."
    return Answer(Fate.REFUSED, trouble)
