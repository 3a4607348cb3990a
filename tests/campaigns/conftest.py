"""A clock that the outboxes' tests can move on."""

from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def wait(monkeypatch):
    """`wait(seconds)` moves a stopped clock on."""
    clock = [timezone.now() + timedelta(minutes=10)]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])

    def wait(seconds):
        clock[0] += timedelta(seconds=seconds)

    return wait
