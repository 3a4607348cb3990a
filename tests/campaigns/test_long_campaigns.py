"""A page's queries take no more steps in a long campaign than in a short one."""

import pytest
from django.db import connection

from characters.ledger import dice
from tests.benchmarks.evenings import furnish, start_fighting
from tests.benchmarks.tables import age
from tests.playing import HTMX, change

pytestmark = pytest.mark.only_on("sqlite")


def steps_of(client, url):
    """In hundreds."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 100)
    try:
        assert client.get(url, headers=HTMX).status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def test_the_pages_of_play(client, campaign_in, monkeypatch):
    campaign_in("ffrpg")
    monkeypatch.setattr(dice, "cast", lambda sides: (sides + 1) // 2)
    table = furnish("ffrpg", 1)
    url, sheet = table.campaign.get_absolute_url(), table.party[0].get_absolute_url()
    result = f"{sheet}check/?rolled={table.party[0].rolls.last().uuid}"
    pages = [url, f"{url}fight/", f"{url}requests/", sheet, f"{sheet}items/", result, "/"]
    pages += [f"{url}party/", f"{url}?character={table.party[0].pk}", f"{url}?day=2"]
    pages += [f"{url}?skill=swimming", f"{url}dice/"]
    client.force_login(table.gm)
    age(table, 300)
    start_fighting(table, 1)
    short = {page: steps_of(client, page) for page in pages}
    age(table, 1500)
    change(client, table.party[0], "adjust", what="gil/", amount=1, sign=1)
    grown = {page: steps_of(client, page) - short[page] for page in pages}
    assert {page: more for page, more in grown.items() if more > 10 + short[page] / 5} == {}
