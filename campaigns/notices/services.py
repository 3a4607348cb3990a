"""Turns a device's notices on and off. They belong to an account, and to no campaign."""

from collections.abc import Collection
from hashlib import sha256
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from campaigns.accounts.models import User
from campaigns.models import Device
from campaigns.notices.hosts import is_push_endpoint
from rules.engine.errors import Refused

MOST_DEVICES = 10


def _stamp(user: User) -> str:
    # Not the session's hash, which would change with the site's secret key after a restore.
    return sha256(user.password.encode()).hexdigest()


def is_signed_out(device: Device) -> bool:
    """Whether its account has been closed or given a new password."""
    return not device.user.is_active or device.password_stamp != _stamp(device.user)


def devices_of(user: User) -> QuerySet[Device]:
    return user.devices.filter(password_stamp=_stamp(user))


def turn_on(
    user: User, name: str, replaced: Collection[UUID], *, endpoint: str, p256dh: str, auth: str
) -> Device:
    """Whatever the browser got before, for any account, ends: by its address or as `replaced`."""
    from campaigns.notices.push import sealed  # noqa: PLC0415 - see its docstring

    if not settings.BEHIND_HTTPS:
        raise Refused("Notices need the site to have an HTTPS address.")
    if not is_push_endpoint(endpoint):
        raise Refused(
            "This browser’s push service is not one that the site sends to. "
            "Those of Chrome, Edge, Firefox and Safari are."
        )
    device = Device(
        user=user,
        name=name,
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
        password_stamp=_stamp(user),
    )
    try:
        sealed(device, b"", 0)
    except ValueError:
        raise Refused("This browser gave keys that cannot be used. Try again.") from None
    try:
        with transaction.atomic():
            Device.objects.filter(Q(endpoint=endpoint) | Q(pk__in=replaced)).delete()
            user.devices.exclude(password_stamp=device.password_stamp).delete()
            if user.devices.count() >= MOST_DEVICES:
                raise Refused(f"An account has at most {MOST_DEVICES} devices. Remove one first.")
            device.save(force_insert=True)
    except IntegrityError:
        raise Refused("Notices have just been turned on here, from another tab.") from None
    return device


def remove(user: User, device_id: UUID) -> None:
    user.devices.filter(pk=device_id).delete()


def queue_test(user: User, device_id: UUID) -> None:
    device = devices_of(user).filter(pk=device_id).first()
    if device is None:
        raise Refused("That device no longer gets notices.")
    if not device.notices.filter(event=None).exists():
        device.notices.create()
