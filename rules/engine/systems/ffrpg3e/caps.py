"""The cap that a race and a job put on each attribute."""

from collections.abc import Iterator

from rules.engine.limits import Problem
from rules.engine.rulebook import Race, Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg import build, steps
from rules.engine.systems.ffrpg.ratings import ATTRIBUTE_CAP
from rules.engine.wording import dotted


def cap(book: Rulebook, sheet: Sheet, race: Race, name: str) -> int:
    job = book.jobs.get(sheet.job)
    return race.maximums[name] + (job.cap_bonuses[name] if job else 0)


def problems(book: Rulebook, sheet: Sheet, race: Race) -> Iterator[Problem]:
    if sheet.level == 1:
        yield from build.race_problems(book, sheet, race)
    if sheet.job not in book.jobs or (sheet.level == 1 and sheet.stat_points <= 0):
        return
    for name in sorted(race.maximums):
        value, most = sheet.attributes[name], cap(book, sheet, race, name)
        # Where the limit on everyone is the lower, it has been reported already.
        if value > most and most < ATTRIBUTE_CAP(book):
            who = f"{race.name} {book.jobs[sheet.job].name}"
            text = f"{name} is {value}, but the {who}’s cap is {most}."
            yield Problem(f"cap/{name}", text, value - most, (name,))


class Scores(steps.Scores):
    def limit(self, book: Rulebook, sheet: Sheet, race: Race, name: str) -> str:
        most = min(cap(book, sheet, race, name), ATTRIBUTE_CAP(book))
        later = f"cap {most}" if sheet.job in book.jobs else ""
        first = super().limit(book, sheet, race, name) if sheet.level == 1 or not later else ""
        return dotted(first, later)
