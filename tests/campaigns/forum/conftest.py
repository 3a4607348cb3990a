"""A pretend Discord behind a mock transport, and a clock that a test can move on."""

import json
from datetime import timedelta

import httpx
import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.forum.sender import send_due
from campaigns.table.dice_box import roll_dice
from tests.playing import act

TOKEN = "s3cret-T0ken_" * 5
ADDRESS = f"https://discord.com/api/webhooks/111111111111111111/{TOKEN}"
OTHER_ADDRESS = "https://discord.com/api/webhooks/222222222222222222/another-token"


class Discord:
    """Takes every post, once it has used up `answers`: responses, errors, or functions to call."""

    def __init__(self):
        self.requests, self.answers = [], []
        self.transport = httpx.MockTransport(self.answer)

    def answer(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if self.answers else None
        if isinstance(answer, Exception):
            raise answer
        return (answer() if callable(answer) else answer) or httpx.Response(200, json={})

    def send(self, **options):
        with httpx.Client(transport=self.transport, **options) as client:
            return send_due(client)

    @property
    def messages(self):
        return [json.loads(request.content)["content"] for request in self.requests]

    @property
    def reasons(self):
        return [message.split("“")[1].split("”")[0] for message in self.messages]


@pytest.fixture
def discord():
    return Discord()


@pytest.fixture
def wait(monkeypatch):
    """`wait(seconds)` moves a stopped clock on."""
    clock = [timezone.now() + timedelta(minutes=10)]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])

    def wait(seconds):
        clock[0] += timedelta(seconds=seconds)

    return wait


@pytest.fixture
def page(campaign):
    return reverse("webhook", args=[campaign.pk])


@pytest.fixture
def as_gm(client_for, gm):
    return client_for(gm)


@pytest.fixture
def hooked(campaign, as_gm, page):
    """The campaign, once its GM has saved an address."""
    act(as_gm, page, "address", address=ADDRESS)
    campaign.refresh_from_db()
    return campaign


@pytest.fixture
def roll_for(gm):
    """`roll_for(campaign, "a", "b")` makes an open roll for each reason."""

    def roll_for(campaign, *reasons):
        for reason in reasons:
            roll_dice(gm, campaign, "d6", reason=reason)

    return roll_for
