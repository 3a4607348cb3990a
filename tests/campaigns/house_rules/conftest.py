"""A Boogey campaign with house rules, and its GM's client."""

import pytest

from tests.playing import own_rulebook


@pytest.fixture
def ours(campaign):
    return own_rulebook(campaign)


@pytest.fixture
def editor(client_for, gm):
    return client_for(gm)


@pytest.fixture
def host(client_for, django_user_model):
    return client_for(django_user_model.objects.create_superuser("host"))
