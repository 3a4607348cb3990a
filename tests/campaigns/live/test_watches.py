"""Each committed event is noticed once, whichever connection wrote it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, connections, transaction

from campaigns.live.watches import start_watch
from campaigns.settings.services import create_campaign
from characters.ledger.events import EVERYONE, Kind, record
from characters.models import Event
from tests.campaigns.site.servers import eventually


@pytest.fixture
def noticed(transactional_db, campaign):
    """From a thread of its own, as the hub watches."""

    def look():
        return list(Event.objects.filter(pk__in=watch.wait(0.02)))

    with ThreadPoolExecutor(1) as thread:
        with closing(thread.submit(start_watch).result()) as watch:
            yield lambda: thread.submit(look).result()
        thread.submit(connections.close_all).result()


def test_an_event_is_noticed_once_and_only_when_committed(noticed, campaign, gm):
    with transaction.atomic():
        record(gm, campaign, Kind.POST, EVERYONE)
        transaction.set_rollback(True)
    with transaction.atomic():
        event = record(gm, campaign, Kind.POST, EVERYONE)
        assert noticed() == []
    assert eventually(noticed) == [event]
    gm.save()
    assert noticed() == []


@pytest.mark.only_on("postgresql")
def test_an_event_that_commits_after_a_later_one_is_noticed(noticed, campaign, gm):
    def elsewhere():
        with closing(connection):
            return record(None, other, Kind.POST, EVERYONE)

    other = create_campaign(gm, "Other", campaign.rulebook)
    with transaction.atomic(), ThreadPoolExecutor(1) as thread:
        early, late = record(gm, campaign, Kind.POST, EVERYONE), thread.submit(elsewhere).result()
        assert eventually(noticed) == [late]
    assert eventually(noticed) == [early]
    assert early.pk < late.pk
