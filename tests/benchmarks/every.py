"""Times every page and action, with caches empty: `python -m tests.benchmarks.every`.

It follows every link and sends every form, as a GM and as a player, and then names whatever in
the URL table it did not reach. Each action is rolled back, so all of them find the same campaign.
"""

import argparse
import cProfile
import gc
import pstats
import random
import re
import statistics
import sys
import time
from dataclasses import dataclass
from functools import partial
from urllib.parse import parse_qsl, urlsplit

from tests.benchmarks.pages import application_with_an_empty_view, forget
from tests.benchmarks.site import throwaway_site

TIMES_EMPTY = {1: 20, 10: 100}
MOST_KB, MOST_LOCK_MS = 300, 100
PROFILE_LINES = 120


@dataclass
class Figures:
    times_empty: float
    ms: float
    kb: float
    queries: int
    lock_ms: float

    def misses(self, size):
        limits = {"time": (self.times_empty, TIMES_EMPTY.get(size, 100))}
        limits |= {"size": (self.kb, MOST_KB), "lock": (self.lock_ms, MOST_LOCK_MS)}
        return [name for name, (found, most) in limits.items() if found > most]


def cases_of(table, application, wanted):
    """By name, what sends each page and each action that one of two members is offered."""
    from django.urls import resolve  # noqa: PLC0415

    from tests.benchmarks.visitor import Visitor  # noqa: PLC0415
    from tests.filling import filled  # noqa: PLC0415
    from tests.forms import forms_from  # noqa: PLC0415

    cases, hero, campaign = {}, table.party[0], table.campaign
    for role, user in (("GM", table.gm), ("player", hero.owner)):
        visitor = Visitor(application, user)
        own = [each.get_absolute_url() for each in (hero, campaign, *campaign.rolls.all()[:2])]
        forms = forms_from(visitor, [*own, "/"], (*own, "/campaigns/new/", *wanted))
        for url in visitor.opened:
            parts = urlsplit(url)
            query = "&".join(f"use={v}" if k == "use" else k for k, v in parse_qsl(parts.query))
            name = f"{resolve(parts.path).url_name}?{query}".rstrip("?")
            cases.setdefault((name, "", role), partial(visitor.get, url))
        for form in (each for each in forms if each.method == "post"):
            button = next((each for each in form.buttons() if "preview" not in each), {})
            values = filled(form, 0)[0] | button
            name = (resolve(urlsplit(form.to).path).url_name, form.do or "POST", role)
            cases.setdefault(
                name, partial(visitor.post, form.to, values, visitor.opened[form.page])
            )
    return cases, partial(visitor.get, "/empty/")


def measure(send, empty, rounds):
    """Processor time, which other work on the machine alters least. None if it is refused."""
    from django.db import connection  # noqa: PLC0415

    from tests.filling import then_undone  # noqa: PLC0415

    own, base, locks = [], [], []
    for _ in range(rounds):
        queries = []

        def watch(execute, sql, *rest, queries=queries):
            queries.append((sql, time.thread_time()))
            return execute(sql, *rest)

        forget()
        with then_undone(), connection.execute_wrapper(watch):
            start = time.thread_time()
            response = send()
            own.append(time.thread_time() - start)
        if response.status_code >= 400:
            return None
        marks = [at for sql, at in queries if "SAVEPOINT" in sql]
        locks.append(marks[-1] - marks[0] if marks else 0)
        for _ in range(2):
            start = time.thread_time()
            empty()
        base.append(time.thread_time() - start)
    taken, count = statistics.median(own), sum("SAVEPOINT" not in sql for sql, _ in queries)
    html = len(response.content) / 1000 if "html" in response["Content-Type"] else 0
    lock = statistics.median(locks) * 1000
    return Figures(taken / statistics.median(base), taken * 1000, html, count, lock)


def profile(name, send):
    from tests.filling import then_undone  # noqa: PLC0415

    forget()
    with then_undone(), cProfile.Profile() as profiler:
        send()
    sys.stdout.write(f"\n{name}\n")
    pstats.Stats(profiler).sort_stats("cumulative").print_stats(PROFILE_LINES)


def report(results, size, shown):
    write = sys.stdout.write
    missed = sum(bool(each.misses(size)) for each in results.values())
    middle = statistics.median(each.times_empty for each in results.values())
    write(f"\n{size} × the usual size: {len(results)} cases, median {middle:.1f} × empty, ")
    write(f"{missed} with a miss\n\n")
    write("| Case | × empty | ms | KB | Queries | Lock, ms | Misses |\n" + "|---" * 7 + "|\n")
    worst = sorted(results.items(), key=lambda pair: -pair[1].times_empty)
    for at, (name, each) in enumerate(worst):
        if at < shown or set(each.misses(size)) - {"time"}:
            write(
                f"| {name} | {each.times_empty:.0f} | {each.ms:.0f} "
                f"| {each.kb:.0f} | {each.queries} | {each.lock_ms:.0f} "
                f"| {', '.join(each.misses(size))} |\n"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(TIMES_EMPTY))
    parser.add_argument(
        "--systems", nargs="+", default=["frogg", "ffrpg"], help="the last is in a fight"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--shown", type=int, default=40, help="how many of the slowest to list")
    parser.add_argument("--admin", action="store_true", help="the rule editor's pages too")
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    parser.add_argument("--profile", action="store_true", help="print each case's profile")
    options = parser.parse_args()
    with throwaway_site():
        application = application_with_an_empty_view()
        from characters.ledger import dice  # noqa: PLC0415
        from tests.benchmarks.evenings import furnish, start_fighting  # noqa: PLC0415
        from tests.crawling import routes  # noqa: PLC0415
        from tests.filling import actions  # noqa: PLC0415

        dice.cast, timed = partial(random.Random(1).randint, 1), set()
        for size in options.sizes:
            results = {}
            for system in options.systems:
                also = ("/rules/", "/accounts/", "/notices/", *["/admin/"] * options.admin)
                table = furnish(system, size)
                if system == options.systems[-1]:
                    start_fighting(table, size)
                cases, empty = cases_of(table, application, also)
                gc.collect()
                gc.freeze()
                for (page, do, role), send in cases.items():
                    name = ", ".join(filter(None, (page, do, role, system)))
                    if not re.search(options.only, name):
                        continue
                    if figures := measure(send, empty, options.rounds):
                        results[name] = figures
                        timed |= {page.partition("?")[0], do}
                        if options.profile:
                            profile(name, send)
            report(results, size, options.shown)
        left = {name for name, _ in routes()} | actions()
        if not options.only:
            sys.stdout.write(f"\nNot reached: {', '.join(sorted(filter(None, left - timed)))}\n")


if __name__ == "__main__":
    main()
