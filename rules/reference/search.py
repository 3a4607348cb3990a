"""Finds the parts of the reference that hold every word of a query."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.engine.names import name_of, unaccented
from rules.engine.rulebook import Task
from rules.reference import skills
from rules.reference.alterations import abilities_in, statuses_in
from rules.reference.catalogue import LISTS, listings
from rules.reference.edition import Edition, current
from rules.reference.levels import level_lines, price_text
from rules.reference.monsters import monster_lines
from rules.reference.rulings import readings

LONGEST_QUERY = 100
LINES_SHOWN = 3


@dataclass(frozen=True)
class Entry:
    title: str
    kind: str
    url: str
    lines: list[str]


def book_entries(edition: Edition) -> Iterator[Entry]:
    book, url = edition.book, edition.url
    retired = [skill for skill in book.skills.values() if skill.retired]
    owned = edition.owned() if retired else set()
    for skill in (*edition.skills, *(skill for skill in retired if skill.key in owned)):
        lines = [
            skill.description,
            skill.note,
            f"Also found as: {', '.join(skill.aliases)}" if skill.aliases else "",
            skills.summary(edition, skill),
            *skills.facts(edition, skill),
            *(_line(edition, task) for task in current(skill.tasks)),
            *(
                " ".join([f"{use.name}.", *skills.use_facts(edition, skill, use)])
                for use in current(skill.uses)
            ),
        ]
        kind = "Retired skill" if skill.retired else "Skill"
        yield Entry(skill.name, kind, edition.skill_url(skill.key), list(filter(None, lines)))
    for heading, text in edition.primer.items():
        yield Entry(heading, "How it works", f"{url}#checks", [text])
    ladder = [_line(edition, band) for band in current(book.bands.values())]
    yield Entry("Odds by difficulty", "Chart", f"{url}#odds", ladder)
    if book.costs:
        steps = [f"SL {level}: {cost} points" for level, cost in enumerate(book.costs, 1)]
        yield Entry("Cost of Skill Levels", "Chart", f"{url}#costs", steps)
    for support in current(book.supports.values()):
        lines = [*filter(None, [support.description]), *skills.support_facts(edition, support)]
        yield Entry(support.name, "Support skill", f"{url}#support-{support.key}", lines)
    for label, lines in level_lines(book).items():
        yield Entry(label, "Levels", f"{url}#levels", lines)
    for label, lines in monster_lines(book).items():
        yield Entry(f"Monsters: {label}", "Monsters", f"{url}#monsters", lines)
    for trait in current(book.traits.values()):
        lines = [*filter(None, [trait.description]), price_text(trait)]
        yield Entry(trait.name, "Trait", f"{url}#trait-{trait.key}", lines)
    yield from _alteration_entries(edition)
    for job in current(book.jobs.values()):
        affinity = name_of(book.categories, job.affinity) or "no"
        line = f"{job.points} skill points, {affinity} {edition.system.affinity}"
        yield Entry(job.name, "Job", f"{url}#job-{job.key}", [line])
    for race in current(book.races.values()):
        most = ", ".join(f"{name} {race.maximums[name]}" for name in edition.system.attributes)
        yield Entry(race.name, "Race", f"{url}#race-{race.key}", [f"At most {most}"])
    for each in listings(edition):
        place = f"{edition.catalogue_url}?list={each.place}#{each.anchor}"
        line = " · ".join([each.cost, *each.lines])
        yield Entry(each.name, each.group or LISTS[each.place], place, [line])


def _alteration_entries(edition: Edition) -> Iterator[Entry]:
    for kind, listing in (("Status", statuses_in), ("Ability", abilities_in)):
        for row in listing(edition.book):
            lines = [*filter(None, [row.text, row.facts])]
            yield Entry(row.name, kind, f"{edition.url}#{row.anchor}", lines)


def _line(edition: Edition, task: Task) -> str:
    return f"{task.name}: {edition.system.difficulty_text(task.number, edition.settings)}"


def ruling_entries(editions: Sequence[Edition]) -> Iterator[Entry]:
    first = editions[0]
    for key, one in readings([each.book for each in editions], first.settings).items():
        yield Entry(one.title, one.mark, f"{first.rulings_url}#{key}", [one.text])


def search(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Those named for the query come first. Each keeps the lines that show why it matched."""
    words = [unaccented(word) for word in query.split()]

    def matches(text: str) -> int:
        plain = unaccented(text)
        return sum(word in plain for word in words)

    found = [e for e in entries if matches(" ".join([e.title, e.kind, *e.lines])) == len(words)]
    found.sort(key=lambda entry: rank(entry, query))
    return [
        replace(entry, lines=_telling(entry, [matches(line) for line in entry.lines]))
        for entry in found
    ]


def rank(entry: Entry, query: str) -> tuple[bool, int]:
    title, wanted = unaccented(entry.title), query.split()
    return title != unaccented(query), sum(unaccented(word) not in title for word in wanted)


def _telling(entry: Entry, scores: list[int]) -> list[str]:
    best = max(scores, default=0)
    lines = [line for line, score in zip(entry.lines, scores, strict=True) if score == best]
    return lines[: LINES_SHOWN if best else 1]
