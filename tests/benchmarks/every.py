"""Times every page and action, with caches empty: `python -m tests.benchmarks.every`.

It follows every link and presses every button, as a GM and as a player, at the table and in each
of the suite's situations. Then it visits from outside, and opens whatever is left in the URL table.
Each action is rolled back, so all of them find the same campaign.
"""

import argparse
import cProfile
import gc
import pstats
import random
import statistics
import sys
import time
from dataclasses import dataclass
from functools import partial

from tests.benchmarks.pages import application_and_empty_view, forget
from tests.benchmarks.site import throwaway_site

TIMES_EMPTY = {1: 20, 10: 100}
MOST_KB, MOST_LOCK_MS = 300, 100
PROFILE_LINES = 120


@dataclass
class Figures:
    times_empty: float
    """Against the empty view's call straight after it, as in `pages`."""
    times_warm: float
    """Against the call after that, which is quicker."""
    ms: float
    kb: float
    queries: int
    lock_ms: float

    def misses(self, size):
        limits = {"time": (self.times_empty, TIMES_EMPTY.get(size, 100))}
        limits |= {"size": (self.kb, MOST_KB), "lock": (self.lock_ms, MOST_LOCK_MS)}
        return [name for name, (found, most) in limits.items() if found > most]


def longest_transaction(queries):
    """Each is a savepoint here, inside the transaction that undoes the case."""
    begun, longest = {}, 0
    for sql, at in queries:
        name = sql.rpartition(" ")[2]
        if sql.startswith("SAVEPOINT"):
            begun[name] = at
        elif sql.startswith("RELEASE SAVEPOINT") and name in begun:
            longest = max(longest, at - begun[name])
    return longest


def measure(case, empty, rounds):
    """Processor time, which other work on the machine alters least."""
    from django.db import connection  # noqa: PLC0415

    own, base, warm, locks = [], [], [], []
    for _ in range(rounds):
        queries = []

        def watch(execute, sql, *rest, queries=queries):
            queries.append((sql, time.thread_time()))
            return execute(sql, *rest)

        forget()
        with case.undone(), connection.execute_wrapper(watch):
            start = time.thread_time()
            response = case.send()
            own.append(time.thread_time() - start)
        locks.append(longest_transaction(queries))
        for times in (base, warm):
            start = time.thread_time()
            empty()
            times.append(time.thread_time() - start)
    taken, count = statistics.median(own), sum("SAVEPOINT" not in sql for sql, _ in queries)
    html = len(response.content) / 1000 if "html" in response["Content-Type"] else 0
    lock = statistics.median(locks) * 1000
    ratios = (taken / statistics.median(times) for times in (base, warm))
    return Figures(*ratios, taken * 1000, html, count, lock)


def profile(name, case):
    forget()
    with case.undone(), cProfile.Profile() as profiler:
        case.send()
    sys.stdout.write(f"\n{name}\n")
    pstats.Stats(profiler).sort_stats("cumulative").print_stats(PROFILE_LINES)


def report(of_play, apart, size, shown):
    write = sys.stdout.write
    if of_play:
        missed = sum(bool(each.misses(size)) for each in of_play.values())
        middle = statistics.median(each.times_empty for each in of_play.values())
        write(f"\n{size} × the usual size: {len(of_play)} cases, median {middle:.1f} × empty, ")
        strict = sum(each.times_warm > TIMES_EMPTY.get(size, 100) for each in of_play.values())
        write(f"{missed} with a miss, and {strict} too slow against its second call\n")
        list_slowest(of_play, shown, lambda each: each.misses(size))
    if apart:
        write(f"\nPasswords, files and the site’s care, which have no target: {len(apart)} cases\n")
        list_slowest(apart, shown, lambda each: [])


def list_slowest(results, shown, misses):
    write = sys.stdout.write
    write("\n| Case | × empty | ms | KB | Queries | Lock, ms | Misses |\n" + "|---" * 7 + "|\n")
    worst = sorted(results.items(), key=lambda pair: -pair[1].times_empty)
    for at, (name, each) in enumerate(worst):
        if at < shown or set(misses(each)) - {"time"}:
            write(
                f"| {name} | {each.times_empty:.0f} | {each.ms:.0f} | {each.kb:.0f} "
                f"| {each.queries} | {each.lock_ms:.0f} | {', '.join(misses(each))} |\n"
            )


def cases_in(survey, fight_size, options):
    yield from survey.at_the_table(fight_size)
    if not options.table_only:
        yield from survey.in_situations()
        if fight_size:
            yield from survey.from_outside(("/admin/",) * options.admin)
        yield from survey.by_address()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=list(TIMES_EMPTY))
    parser.add_argument(
        "--systems", nargs="+", default=["frogg", "ffrpg"], help="the last is in a fight"
    )
    parser.add_argument("--rolls", type=int, default=0, help="ages each campaign by so many")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--shown", type=int, default=40, help="how many of the slowest to list")
    parser.add_argument("--admin", action="store_true", help="the rule editor's pages too")
    parser.add_argument("--table-only", action="store_true", help="only what links lead to")
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    parser.add_argument("--profile", action="store_true", help="print each case's profile")
    options = parser.parse_args()
    with throwaway_site():
        application, empty = application_and_empty_view()
        from characters.ledger import dice  # noqa: PLC0415
        from tests.benchmarks.cases import Survey  # noqa: PLC0415
        from tests.benchmarks.evenings import furnish  # noqa: PLC0415
        from tests.benchmarks.tables import age  # noqa: PLC0415
        from tests.crawling import routes  # noqa: PLC0415
        from tests.filling import actions  # noqa: PLC0415

        dice.cast, reached = partial(random.Random(1).randint, 1), set()
        for size in options.sizes:
            of_play, apart = {}, {}
            for system in options.systems:
                table = furnish(system, size)
                if options.rolls:
                    age(table, options.rolls)
                survey = Survey(application, table, options.only)
                gc.collect()
                gc.freeze()
                for case in cases_in(survey, size * (system == options.systems[-1]), options):
                    name, results = survey.name_of(case), of_play if case.of_play else apart
                    results[name] = measure(case, empty, options.rounds)
                    if options.profile:
                        profile(name, case)
                reached |= survey.reached
            report(of_play, apart, size, options.shown)
        if not options.only:
            left = ({name for name, _ in routes() if name} | actions()) - reached
            sys.stdout.write(f"\nNot reached: {', '.join(sorted(left)) or 'nothing'}\n")


if __name__ == "__main__":
    main()
