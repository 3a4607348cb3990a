"""A site behind HTTPS, whose `player` has a phone."""

import pytest

from campaigns.requests.services import Terms, ask_for
from tests.campaigns.notices.phones import SITE, PushService


@pytest.fixture(autouse=True)
def https(settings):
    settings.PUBLIC_URL, settings.BEHIND_HTTPS = SITE, True


@pytest.fixture
def service():
    return PushService()


@pytest.fixture
def phone(service, me):
    return service.phone_of(me)


@pytest.fixture
def ask_bob(gm, campaign, bob):
    def ask_bob(skill="stealth", **terms):
        return ask_for(gm, campaign, [bob.pk], Terms(skill=skill, **terms))

    return ask_bob
