"""A bounded load run against `serve` on loopback: `python -m tests.benchmarks.load`.

Each campaign has six open tabs, each with a socket: the GM's table, two players' tables and three
sheets. Every other action is a roll, and the rest change a sheet. A tab fetches its page's changes
when it is told to. Memory is read from Linux's /proc. For PostgreSQL, run it under `.ci/postgres`.
"""

import argparse
import asyncio
import gzip
import os
import random
import re
import statistics
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.benchmarks.site import HOST, serving, throwaway_site

QUIET_SECONDS = 3
OPENING_AT_ONCE = 4
SYSTEMS = ("zodiac-d12", "boogey", "frogg", "ffrpg")
_ACTION = re.compile(r'(?:id="result-|/rolls/|Tip )([-0-9a-f]{36})')
"""A roll's id, or the one in a change's reason."""


@dataclass
class Run:
    ports: tuple
    errors: Counter = field(default_factory=Counter)
    fetches: int = 0
    sent_at: dict = field(default_factory=dict)
    """For each acknowledged action, its campaign and when it was sent."""
    seen_at: dict = field(default_factory=dict)
    """For each campaign, each of its dashboards' record of when an action first showed."""
    memory: list = field(default_factory=list)
    processor: float = 0


class Browser:
    """One kept-alive connection. A full HTTP client would take a core from the server."""

    def __init__(self, run, cookie):
        self.run, self.cookie, self.streams = run, cookie, None
        self.port = random.choice(run.ports)

    async def send(self, url, form=None, headers=""):
        body = urlencode(form or {})
        head = f"{'POST' if form else 'GET'} {url} HTTP/1.1\r\nHost: {HOST}\r\n{headers}"
        head += f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n"
        reused = self.streams is not None and not self.streams[0].at_eof()
        try:
            if not reused:
                self.streams = await asyncio.open_connection(HOST, self.port)
            reader, writer = self.streams
            writer.write(
                f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
            )
            reply = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)).decode().lower()
            length = re.search(r"content-length: (\d+)", reply)
            content = await reader.readexactly(int(length[1]) if length else 0)
        except (OSError, EOFError) as error:
            self.streams = None
            if reused and not isinstance(error, TimeoutError):
                # The server closed an idle connection just then. A browser sends it again too.
                return await self.send(url, form, headers)
            self.run.errors[type(error).__name__] += 1
            return ""
        if reply[9:12] == "302":
            return await self.send(re.search(r"location: (\S+)", reply)[1], headers=headers)
        if reply[9:12] not in ("200", "204"):
            self.run.errors[reply[9:12]] += 1
        return (gzip.decompress(content) if "encoding: gzip" in reply else content).decode()


async def open_socket(browser, page):
    about = dict(re.findall(r'data-(campaign|character)="(.*?)"', page))
    site = f"{HOST}:{browser.port}"
    tab = await connect(
        f"ws://{site}/live/?{urlencode(about)}",
        origin=f"http://{site}",
        additional_headers={"Cookie": browser.cookie},
        proxy=None,
        ping_interval=None,
    )
    await tab.send("visible")
    return tab


async def keep_open(browser, tab, url, page, seen):
    """As a page does, it has one fetch under way, and at most one more due."""
    stale = asyncio.Event()

    async def listen():
        with suppress(ConnectionClosed):
            async for word in tab:
                if word == "page":
                    stale.set()
        browser.run.errors["socket closed"] += 1

    async with tab, asyncio.TaskGroup() as group:
        group.create_task(listen())
        while await stale.wait():
            stale.clear()
            token = re.search(r'data-token="(.*?)"', page)[1]
            polling = "HX-Request: true\r\nHX-Trigger: live\r\nHX-Target: live\r\nX-Socket: told"
            news = await browser.send(url, headers=f"{polling}\r\nX-Live: {token}\r\n")
            browser.run.fetches += 1
            page = news if "data-token" in news else page
            for roll in _ACTION.findall(news):
                seen.setdefault(roll, time.monotonic())


async def act_once(run, campaign, cookie, sheet, csrf, *, rolls):
    form = {"csrfmiddlewaretoken": csrf, "token": (token := str(uuid4()))}
    browser, start, htmx = Browser(run, cookie), time.monotonic(), "HX-Request: true\r\n"
    if rolls:
        reply = await browser.send(f"{sheet}check/?skill=acrobatics", form | {"quick": ""}, htmx)
        if roll := _ACTION.search(reply):
            run.sent_at[roll[1]] = campaign, start
    else:
        form |= {"do": "adjust", "what": "gil/", "amount": 1, "sign": 1, "reason": f"Tip {token}"}
        closing = f"{htmx}X-Closes: true\r\n"
        if "notice success" in await browser.send(f"{sheet}change/", form, closing):
            run.sent_at[token] = campaign, start
    if browser.streams:
        browser.streams[1].close()


def family(pids):
    """The /proc folders of some processes and their descendants."""
    for folder in (Path(f"/proc/{pid}") for pid in pids):
        yield folder
        for task in folder.glob("task/*/children"):
            yield from family(task.read_text().split())


def megabytes(pids):
    """Proportional set size, which counts a page shared by the server's processes once."""
    found = (re.search(r"Pss:\s+(\d+)", (f / "smaps_rollup").read_text()) for f in family(pids))
    return sum(int(each[1]) for each in found) / 1024


def processor_seconds(pids):
    fields = ((f / "stat").read_text().rpartition(")")[2].split() for f in family(pids))
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


async def play(run, tabs, rollers, csrf, options, pids):
    following = []

    async def open_tabs(left):
        for campaign, cookie, url in left:
            browser, seen = Browser(run, cookie), {}
            if url.startswith("/campaigns/"):
                run.seen_at.setdefault(campaign, []).append(seen)
            page = await browser.send(url)
            tab = await open_socket(browser, page)
            following.append(asyncio.create_task(keep_open(browser, tab, url, page, seen)))

    await asyncio.gather(*map(open_tabs, [iter(tabs)] * OPENING_AT_ONCE))
    rounds = []
    for rate in options.rates:
        await act(run, rollers, csrf, rate, options.seconds, pids)
        rounds.append(replace(run))
        run.errors, run.fetches, run.sent_at, run.memory = Counter(), 0, {}, []
    for task in following:
        task.cancel()
    return rounds


async def act(run, rollers, csrf, rate, seconds, pids):
    start, tasks, used = time.monotonic() + 1, [], processor_seconds(pids)
    for number in range(seconds * rate):
        await asyncio.sleep(start + number / rate - time.monotonic())
        acting = act_once(run, *random.choice(rollers), csrf, rolls=number % 2)
        tasks.append(asyncio.create_task(acting))
        if number % (5 * rate) == 0:
            run.memory.append(megabytes(pids))
    await asyncio.gather(*tasks)
    fetched = None
    while fetched != run.fetches:
        fetched = run.fetches
        await asyncio.sleep(QUIET_SECONDS)
    run.processor = processor_seconds(pids) - used
    run.memory.append(megabytes(pids))


def report(run, stored, rate, seconds):
    delays = [
        seen.get(roll, float("inf")) - sent
        for roll, (campaign, sent) in run.sent_at.items()
        for seen in run.seen_at[campaign]
    ]
    figures = {
        "Actions a second": rate,
        "Actions sent": seconds * rate,
        "Acknowledged": len(run.sent_at),
        "Acknowledged but not stored": len(run.sent_at.keys() - stored),
        "Fetches": run.fetches,
        "Errors": dict(run.errors) or 0,
        "Median time to another screen": f"{statistics.median(delays) * 1000:.0f} ms",
        "95th percentile": f"{sorted(delays)[len(delays) * 95 // 100] * 1000:.0f} ms",
        "Within 250 ms": f"{sum(delay <= 0.25 for delay in delays) / len(delays):.1%}",
        "The servers' processor time for each": f"{run.processor / seconds / rate * 1000:.0f} ms",
        "Most memory": f"{max(run.memory):.0f} MB",
    }
    sys.stdout.write("".join(f"| {name} | {value} |\n" for name, value in figures.items()) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=100)
    parser.add_argument("--rates", type=int, nargs="+", default=[5], help="actions a second")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--servers", type=int, default=1, help="each tab picks one at random")
    parser.add_argument("serve", nargs="*", help="options for serve, after --")
    options = parser.parse_args()
    random.seed(1)
    with throwaway_site():
        from campaigns.site.server.connections import make_room  # noqa: PLC0415
        from characters.models import Entry, Roll  # noqa: PLC0415
        from tests.benchmarks.tables import CSRF, cookie_of, make_table  # noqa: PLC0415

        tabs, rollers = [], []
        for number in range(options.campaigns):
            table = make_table(SYSTEMS[number % len(SYSTEMS)], players=5, rolls=5)
            dashboard = table.campaign.get_absolute_url()
            tabs.append((number, cookie_of(table.gm), dashboard))
            for seat, character in enumerate(table.party):
                cookie, sheet = cookie_of(character.owner), character.get_absolute_url()
                tabs.append((number, cookie, dashboard if seat < 2 else sheet))
                rollers += [(number, cookie, sheet)] * (seat >= 2)
        make_room()
        with ExitStack() as stack:
            servers = [stack.enter_context(serving(options.serve)) for _ in range(options.servers)]
            pids, ports = zip(*servers, strict=True)
            rounds = asyncio.run(play(Run(ports), tabs, rollers, CSRF, options, pids))
        stored = {str(uuid) for uuid in Roll.objects.values_list("uuid", flat=True)}
        stored |= {
            why.removeprefix("Tip ") for why in Entry.objects.values_list("reason", flat=True)
        }
        for run, rate in zip(rounds, options.rates, strict=True):
            report(run, stored, rate, options.seconds)


if __name__ == "__main__":
    main()
