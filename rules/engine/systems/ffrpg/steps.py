"""How the builder offers a job, a race, attributes and skills."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.engine.build_steps import Attributes, BoughtSkills, Choice, Choices
from rules.engine.names import alphabetical, name_of
from rules.engine.row import AnyRow
from rules.engine.rulebook import Race, Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg import build
from rules.engine.systems.ffrpg.ratings import attribute_term, free_rating, value_of, written
from rules.engine.systems.ffrpg.traits import favoured


def _points(points: Fraction) -> str:
    """A price is a whole number of hundredths."""
    whole, hundredths = divmod(int(points * 100), 100)
    if hundredths == 50:
        return f"{whole or ''}½"
    return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def _offered(rows: Mapping[str, AnyRow], *held: str) -> list[AnyRow]:
    return [row for row in rows.values() if not row.retired or row.key in held]


def _proposed(book: Rulebook, job: str) -> str:
    return book.jobs[job].affinity if job in book.jobs else ""


def _other_affinities(book: Rulebook, sheet: Sheet) -> list[str]:
    return [key for key in sheet.affinities if key != _proposed(book, sheet.job)]


class JobAndRace(Choices):
    title = "Job and race"

    def __init__(self, affinity: str, affinities: str) -> None:
        """Takes the edition's word for one, and its plural."""
        self.affinity, self.affinities = affinity, affinities
        self.folded_title = affinities
        self.folded_hint = (
            f"An {affinity} lowers the price of its category’s skills, "
            "and lets you try its Learned ones Untrained."
        )

    def ask(self, book: Rulebook, sheet: Sheet) -> list[Choice]:
        jobs = []
        for job in sorted(_offered(book.jobs, sheet.job), key=lambda job: alphabetical(job.name)):
            affinity = name_of(book.categories, job.affinity) or f"no {self.affinity}"
            jobs.append((job.key, f"{job.name}: {job.points} points, {affinity}"))
        races = tuple((race.key, race.name) for race in _offered(book.races, sheet.race))
        categories = _offered(book.categories, *sheet.affinities)
        proposed = _proposed(book, sheet.job)
        taken = not proposed or proposed in sheet.affinities
        return [
            Choice("job", "Job", "one", sheet.job, tuple(jobs)),
            Choice("race", "Race", "one", sheet.race, races),
            Choice("job_affinity", f"Take the job’s {self.affinity}", "flag", taken, folded=True),
            Choice(
                "affinities",
                f"Other {self.affinities}, if your GM grants any",
                "several",
                _other_affinities(book, sheet),
                tuple((row.key, row.name) for row in categories),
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
        )

    def unfolded(self, book: Rulebook, sheet: Sheet) -> bool:
        return bool(_other_affinities(book, sheet))


class Scores(Attributes):
    def hint(self, book: Rulebook, sheet: Sheet, name: str) -> str:
        race, rating = book.races.get(sheet.race), attribute_term(book, sheet, name).amount
        if name in book.attributes:
            return f"Rating {rating} · {book.attributes[name].start} free"
        return (
            f"Rating {rating} · {self.limit(book, sheet, race, name)}"
            if race
            else f"Rating {rating}"
        )

    def limit(self, book: Rulebook, sheet: Sheet, race: Race, name: str) -> str:
        return f"{race.name} maximum {race.maximums[name]}"


class SkillRatings(BoughtSkills):
    stride = 5

    def __init__(self, affinity: str) -> None:
        self.affinity = affinity

    def first_value(self, book: Rulebook) -> int:
        return build.lowest_rating(book)

    def rule(self, book: Rulebook, sheet: Sheet) -> str:
        span = f"{build.lowest_rating(book)} to {build.rating_cap(book, sheet.level)}"
        return (
            f"At level {sheet.level} a bought skill is {span}. You need one weapon skill. "
            "Lore and Language have a pool of their own, and then use the other."
        )

    def heading(self, book: Rulebook, sheet: Sheet, skill: Skill) -> str:
        name = name_of(book.categories, skill.category)
        return f"{name} · your {self.affinity}" if skill.category in favoured(book, sheet) else name

    def hint(self, book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> str:
        each = f"Each +1 costs {_points(build.price(book, skill, sheet))}"
        each += "".join(f", with {one.label}" for one in build.surcharges(book, skill, sheet))
        if not written(skill, sheet, ref):
            if skill.learned and skill.category not in favoured(book, sheet):
                return f"{each} · Learned: cannot be tried"
            return f"{each} · Untrained {value_of(book, sheet, ref)}"
        free = free_rating(skill, sheet, ref)
        start = f"{free} free · " if free else ""
        return f"{start}{each} · {_points(build.cost(book, skill, sheet, ref))} spent"


STEPS = (
    JobAndRace("Affinity", "Affinities"),
    Scores(
        "Share out {attribute_points} points, putting at least 1 in each and no more than your "
        "race allows. Each later level gives {attribute_points_per_level} more, which may pass "
        "that maximum."
    ),
    SkillRatings("Affinity"),
)
