"""The cast's password, and signing in with it or without it."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from campaigns.accounts.sessions import RENEWED_AT

PASSWORD = "correct-horse"


def sign_in(name, password=PASSWORD, client=None, **details):
    form = {"username": name, "password": password}
    return (client or Client()).post(reverse("login"), form, **details)


def guess(name, times=5):
    # Neither the case nor the browser's name starts a new count.
    cases = (str.lower, str.upper)
    return [
        sign_in(cases[n % 2](name), "guess", headers={"User-Agent": str(n)}).status_code
        for n in range(times)
    ]


def age_session(client, seconds):
    session = client.session
    expiry = Session.objects.get().expire_date
    session[RENEWED_AT] -= seconds
    session.save()
    Session.objects.update(expire_date=expiry - timedelta(seconds=seconds))
