"""How the builder offers a job, a race, attributes and skills."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from rules.engine.building import Attributes, BoughtSkills, Choice, Choices
from rules.engine.errors import Refused
from rules.engine.names import alphabetical, name_of
from rules.engine.rulebook import Row, Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.build import (
    ATTRIBUTE_POINTS,
    LOWEST_RATING,
    cost,
    price,
    rating_cap,
)
from rules.engine.systems.ffrpg.ratings import attribute_term, free_rating, rate, written

AnyRow = TypeVar("AnyRow", bound=Row)


def _halves(points: Fraction) -> str:
    whole, half = divmod(points, 1)
    return f"{whole or ''}½" if half else str(whole)


def _offered(rows: Mapping[str, AnyRow], *held: str) -> list[AnyRow]:
    return [row for row in rows.values() if not row.retired or row.key in held]


def _proposed(book: Rulebook, job: str) -> str:
    return book.jobs[job].affinity if job in book.jobs else ""


def _other_affinities(book: Rulebook, sheet: Sheet) -> list[str]:
    return [key for key in sheet.affinities if key != _proposed(book, sheet.job)]


class JobAndRace(Choices):
    title = "Job and race"
    folded_title = "Affinities and traits"
    folded_hint = (
        "An Affinity halves the price of its category’s skills, "
        "and lets you try its Learned ones Untrained."
    )

    def ask(self, book: Rulebook, sheet: Sheet) -> list[Choice]:
        jobs = []
        for job in sorted(_offered(book.jobs, sheet.job), key=lambda job: alphabetical(job.name)):
            affinity = name_of(book.categories, job.affinity) or "no Affinity"
            jobs.append((job.key, f"{job.name}: {job.points} points, {affinity}"))
        races = tuple((race.key, race.name) for race in _offered(book.races, sheet.race))
        categories = _offered(book.categories, *sheet.affinities)
        proposed = _proposed(book, sheet.job)
        taken = not proposed or proposed in sheet.affinities
        return [
            Choice("job", "Job", "one", sheet.job, tuple(jobs)),
            Choice("race", "Race", "one", sheet.race, races),
            Choice("job_affinity", "Take the job’s Affinity", "flag", taken, folded=True),
            Choice(
                "affinities",
                "Other Affinities, if your GM grants any",
                "several",
                _other_affinities(book, sheet),
                tuple((row.key, row.name) for row in categories),
                folded=True,
            ),
            Choice(
                "ambidextrous",
                "Ambidextrous: Two Weapons at half the price",
                "flag",
                sheet.ambidextrous,
                folded=True,
            ),
        ]

    def choose(self, book: Rulebook, sheet: Sheet, answers: Mapping[str, Any]) -> Sheet:
        proposed = _proposed(book, answers["job"]) if answers["job_affinity"] else ""
        return replace(
            sheet,
            job=answers["job"],
            race=answers["race"],
            affinities=tuple(sorted({proposed, *answers["affinities"]} - {""})),
            ambidextrous=answers["ambidextrous"],
        )

    def unfolded(self, book: Rulebook, sheet: Sheet) -> bool:
        return sheet.ambidextrous or bool(_other_affinities(book, sheet))


class Scores(Attributes):
    def hint(self, book: Rulebook, sheet: Sheet, name: str) -> str:
        race, rating = book.races.get(sheet.race), f"Rating {attribute_term(sheet, name).amount}"
        return f"{rating} · {race.name} maximum {race.maximums[name]}" if race else rating


class SkillRatings(BoughtSkills):
    first_value, stride = LOWEST_RATING, 5

    def rule(self, book: Rulebook, sheet: Sheet) -> str:
        level = sheet.level
        return (
            f"At level {level} a bought skill is {LOWEST_RATING} to {rating_cap(level)}. You need "
            "one weapon skill. Lore and Language have a pool of their own, and then use the other."
        )

    def heading(self, book: Rulebook, sheet: Sheet, skill: Skill) -> str:
        name = name_of(book.categories, skill.category)
        return f"{name} · your Affinity" if skill.category in sheet.affinities else name

    def hint(self, book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> str:
        each = f"{_halves(price(skill, sheet))} a point"
        if not written(skill, sheet, ref):
            try:
                return f"{each} · Untrained {rate(book, sheet, skill, ref).value}"
            except Refused:
                return f"{each} · Learned: cannot be tried"
        free = free_rating(skill, sheet, ref)
        start = f"{free} free · " if free else ""
        return f"{start}{each} · costs {_halves(cost(skill, sheet, ref))}"


STEPS = (
    JobAndRace(),
    Scores(
        f"Share out {ATTRIBUTE_POINTS} points, putting at least 1 in each and no more than your "
        "race allows. Each later level gives one more, which may pass that maximum."
    ),
    SkillRatings(),
)
