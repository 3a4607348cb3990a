"""Real servers that are killed, crowded and doubled, and lose nothing."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx
import pytest
from django.db import connection

from campaigns.models import Campaign, Delivery
from characters.ledger.ledger import replay
from characters.models import Roll
from tests.campaigns.site.servers import database_url, eventually
from tests.playing import check_url, fresh, roll

pytestmark = pytest.mark.slow

KILLS = 20
ROLL_ID = re.compile(r'id="result-([-0-9a-f]{36})"')


def rolled(visitor, character, skill="athletics", **fields):
    response = roll(Posting(visitor), character, skill, **fields)
    assert response.status_code == 200, response.text
    return ROLL_ID.search(response.text)[1]


class Posting:
    """Lets an HTTP client take a form as Django's test client does."""

    def __init__(self, visitor):
        self.visitor = visitor

    def post(self, url, data, follow=False, **options):
        data = {k: str(v) for k, v in data.items()}
        return self.visitor.post(url, data=data, follow_redirects=follow, **options)


def stored():
    return {str(uuid) for uuid in Roll.objects.values_list("uuid", flat=True)}


def test_twenty_kills_lose_no_acknowledged_roll(serve, visit, hero_in, player):
    hero, chance = hero_in("frogg"), random.Random(6)
    acknowledged, cut_short = [], []

    def keep_rolling(visitor, token):
        # It starts by sending again the form that the last kill interrupted.
        for _ in range(2000):
            try:
                acknowledged.append(rolled(visitor, hero, token=token, die=1 + token.int % 100))
            except httpx.TransportError as error:
                cut_short.append(not isinstance(error, httpx.ConnectError))
                return token
            token = uuid4()
        pytest.fail("The server was never killed.")

    server, tokens = serve(RESTARTING="1"), [uuid4() for _ in range(3)]
    visitor = visit(server, player)
    # The first roll asks before it ends the draft, so it is two forms and not one.
    acknowledged.append(rolled(visitor, hero, die=1))
    # With no other connection open, each start has to recover the write-ahead log.
    connection.close()
    for kill in range(KILLS):
        if kill:
            server.restart()
        with ThreadPoolExecutor(len(tokens)) as pool:
            enough = len(acknowledged) + 2 * len(tokens)
            rollers = [pool.submit(keep_rolling, visitor, token) for token in tokens]
            try:
                eventually(lambda n=enough, r=rollers: len(acknowledged) >= n or r[0].done())
                time.sleep(chance.uniform(0, 0.05))
            finally:
                server.kill()
        tokens = [roller.result() for roller in rollers]

    assert sum(cut_short) >= KILLS
    assert len(set(acknowledged)) == len(acknowledged) >= 6 * KILLS
    assert stored() >= set(acknowledged)
    assert len(stored()) <= len(acknowledged) + len(tokens)
    hero = fresh(hero)
    assert replay(hero) == hero.sheet
    earned = sum(Roll.objects.values_list("growth", flat=True))
    assert hero.sheet.growth["athletics"] == earned > 0


def test_two_hundred_writes_at_once_on_two_workers_all_land(serve, visit, bob, player, gm):
    server = serve("--workers", 2)
    own, gms = visit(server, player), Posting(visit(server, gm))

    def write(number):
        if number % 2:
            return rolled(own, bob)
        form = {"do": "adjust", "token": uuid4(), "what": "gil/", "sign": 1, "amount": 1}
        assert gms.post(f"{bob.get_absolute_url()}change/", form).status_code == 302
        return None

    with ThreadPoolExecutor(200) as pool:
        rolls = set(pool.map(write, range(200))) - {None}

    assert (len(rolls), stored()) == (100, rolls)
    assert fresh(bob).sheet.gil == 600
    assert replay(bob) == fresh(bob).sheet
    assert "ERROR" not in server.stop()


@pytest.mark.only_on("postgresql")
def test_two_commands_can_prepare_one_empty_database_at_once(start, transactional_db):
    name = f"{connection.settings_dict['NAME']}_empty"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    try:
        url = f"{database_url()}_empty"
        script = "from campaigns.site.upgrade import prepare_site; prepare_site()"
        both = [start("shell", "--no-imports", "-c", script, DATABASE_URL=url) for _ in range(2)]
        for process in both:
            assert (process.communicate(timeout=120)[0], process.returncode) == ("", 0)
    finally:
        connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_two_servers_on_one_database_run_one_campaign(serve, visit, posts, bob, campaign, player):
    Campaign.objects.update(webhook_url="https://discord.com/api/webhooks/1/test")
    servers = [serve(), serve()]
    visitors = [visit(server, player) for server in servers]

    # Each form goes to both servers at once, as a retry through a load balancer would.
    with ThreadPoolExecutor(2) as pool:
        made = []
        for number in range(12):
            form = {"token": uuid4(), "reason": f"Try{number}x"}
            twice = pool.map(lambda visitor, form=form: rolled(visitor, bob, **form), visitors)
            (once,) = set(twice)
            made.append(once)
    assert stored() == set(made)
    for visitor in visitors:
        table = visitor.get(campaign.get_absolute_url()).text
        assert re.findall(r"/rolls/([-0-9a-f]{36})/reply/", table) == made

    eventually(lambda: not Delivery.objects.exists())
    sent = [json.loads(line)["content"] for line in posts.read_text().splitlines()]
    assert [int(re.search(r"Try(\d+)x", post)[1]) for post in sent] == list(range(12))

    # Both have the rules in their caches by now.
    skill = campaign.rulebook.skills.get(key="athletics")
    skill.name = "Feats of Brawn"
    skill.save()
    for visitor, server in zip(visitors, servers, strict=True):
        assert "Feats of Brawn" in visitor.get(check_url(bob, "athletics")).text
        server.stop()
