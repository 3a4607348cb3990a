"""A Boogey campaign with house rules, and its GM's client."""

import pytest
from django.db import transaction

from tests.playing import own_rulebook


@pytest.fixture
def ours(campaign):
    return own_rulebook(campaign)


@pytest.fixture
def editor(client_for, gm):
    return client_for(gm)


@pytest.fixture
def host(client_for, django_user_model, monkeypatch):
    """An edit of a shipped rulebook is passed on after its commit, which no test here reaches."""
    monkeypatch.setattr(transaction, "on_commit", lambda work: work())
    return client_for(django_user_model.objects.create_superuser("host"))
