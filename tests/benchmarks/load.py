"""A bounded load run against `serve` on loopback: `python -m tests.benchmarks.load`.

Each campaign has six open tabs that poll every second, as a page does while its table is active:
the GM's dashboard, two players' dashboards and three sheets. Memory is read from Linux's /proc.
"""

import argparse
import asyncio
import gzip
import random
import re
import socket
import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

from tests.benchmarks.site import throwaway_site

HOST = "127.0.0.1"
SYSTEMS = ("zodiac-d12", "boogey", "frogg", "ffrpg")
_ROLL = re.compile(r'id="(?:result|feed)-([-0-9a-f]{36})"')


@dataclass
class Run:
    port: int
    errors: Counter = field(default_factory=Counter)
    polls: int = 0
    sent_at: dict = field(default_factory=dict)
    """For each acknowledged roll, its campaign and when it was sent."""
    seen_at: dict = field(default_factory=dict)
    """For each campaign, each of its dashboards' record of when a roll first showed."""
    memory: list = field(default_factory=list)


class Browser:
    """One kept-alive connection. A full HTTP client would take a core from the server."""

    def __init__(self, run, cookie):
        self.run, self.cookie, self.streams = run, cookie, None

    async def send(self, url, form=None, headers=""):
        body = urlencode(form or {})
        head = f"{'POST' if form else 'GET'} {url} HTTP/1.1\r\nHost: {HOST}\r\n{headers}"
        head += f"Cookie: {self.cookie}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}\r\n"
        try:
            if self.streams is None or self.streams[0].at_eof():
                self.streams = await asyncio.open_connection(HOST, self.run.port)
            reader, writer = self.streams
            writer.write(
                f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
            )
            reply = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 30)).decode().lower()
            length = re.search(r"content-length: (\d+)", reply)
            content = await reader.readexactly(int(length[1]) if length else 0)
        except (OSError, EOFError) as error:
            self.run.errors[type(error).__name__] += 1
            self.streams = None
            return ""
        if reply[9:12] not in ("200", "204"):
            self.run.errors[reply[9:12]] += 1
        return (gzip.decompress(content) if "encoding: gzip" in reply else content).decode()


async def keep_open(browser, url, page, seen, until):
    await asyncio.sleep(random.random())
    while (start := time.monotonic()) < until:
        token = re.search(r'data-token="(.*?)"', page)[1]
        polling = "HX-Request: true\r\nHX-Trigger: live\r\nHX-Target: live"
        news = await browser.send(url, headers=f"{polling}\r\nX-Live: {token}\r\n")
        browser.run.polls += 1
        page = news if "data-token" in news else page
        for roll in _ROLL.findall(news):
            seen.setdefault(roll, time.monotonic())
        await asyncio.sleep(1 - (time.monotonic() - start))


async def roll_once(run, campaign, cookie, sheet, csrf):
    form = {"csrfmiddlewaretoken": csrf, "token": uuid4(), "quick": ""}
    browser, start = Browser(run, cookie), time.monotonic()
    reply = await browser.send(f"{sheet}check/?skill=acrobatics", form, "HX-Request: true\r\n")
    for roll in _ROLL.findall(reply):
        run.sent_at[roll] = campaign, start
    if browser.streams:
        browser.streams[1].close()


def megabytes(pid):
    """Proportional set size, which counts a page shared by the server's processes once."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = (int(child) for task in tasks for child in task.read_text().split())
    own = int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024
    return own + sum(map(megabytes, children))


async def play(run, tabs, rollers, csrf, options, pid):
    opened = []
    for campaign, cookie, url in tabs:
        browser, seen = Browser(run, cookie), {}
        if url.startswith("/campaigns/"):
            run.seen_at.setdefault(campaign, []).append(seen)
        opened.append((browser, url, await browser.send(url), seen))
    start = time.monotonic() + 1
    tasks = [asyncio.create_task(keep_open(*tab, start + options.seconds + 3)) for tab in opened]
    for number in range(options.seconds * options.rate):
        await asyncio.sleep(start + number / options.rate - time.monotonic())
        tasks.append(asyncio.create_task(roll_once(run, *random.choice(rollers), csrf)))
        if number % (5 * options.rate) == 0:
            run.memory.append(megabytes(pid))
    await asyncio.gather(*tasks)
    run.memory.append(megabytes(pid))


def serve(options):
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}"]
    server = subprocess.Popen(command + options.serve, stdout=subprocess.DEVNULL)
    for _ in range(300):
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                break
        time.sleep(0.1)
    return server, port


def report(run, stored, options):
    delays = [
        seen.get(roll, float("inf")) - sent
        for roll, (campaign, sent) in run.sent_at.items()
        for seen in run.seen_at[campaign]
    ]
    figures = {
        "Rolls sent": options.seconds * options.rate,
        "Rolls acknowledged": len(run.sent_at),
        "Acknowledged but not stored": len(run.sent_at.keys() - stored),
        "Polls": run.polls,
        "Errors": dict(run.errors) or 0,
        "Median time to another screen": f"{statistics.median(delays):.2f} s",
        "95th percentile": f"{sorted(delays)[len(delays) * 95 // 100]:.2f} s",
        "Within 1.5 s": f"{sum(delay <= 1.5 for delay in delays) / len(delays):.1%}",
        "Most memory": f"{max(run.memory):.0f} MB",
    }
    sys.stdout.write("".join(f"| {name} | {value} |\n" for name, value in figures.items()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=100)
    parser.add_argument("--rate", type=int, default=20, help="rolls a second")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("serve", nargs="*", help="options for serve, after --")
    options = parser.parse_args()
    random.seed(1)
    with throwaway_site():
        from characters.models import Roll  # noqa: PLC0415
        from tests.benchmarks.tables import CSRF, cookie_of, make_table  # noqa: PLC0415

        tabs, rollers = [], []
        for number in range(options.campaigns):
            table = make_table(SYSTEMS[number % len(SYSTEMS)], players=5, rolls=25)
            dashboard = table.campaign.get_absolute_url()
            tabs.append((number, cookie_of(table.gm), dashboard))
            for seat, character in enumerate(table.party):
                cookie, sheet = cookie_of(character.owner), character.get_absolute_url()
                tabs.append((number, cookie, dashboard if seat < 2 else sheet))
                rollers += [(number, cookie, sheet)] * (seat >= 2)
        server, port = serve(options)
        try:
            run = Run(port)
            asyncio.run(play(run, tabs, rollers, CSRF, options, server.pid))
        finally:
            server.terminate()
            server.wait()
        report(run, {str(uuid) for uuid in Roll.objects.values_list("uuid", flat=True)}, options)


if __name__ == "__main__":
    main()
