"""FFRPG's checks."""

from dataclasses import replace

from rules.engine.checks import Attempt, Basis, Check, Scene
from rules.engine.limits import Problem
from rules.engine.names import ATTRIBUTE_NAMES, key_of, name_of
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import Rulebook, Skill, Task, Use
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.system import Scale, System
from rules.engine.systems.ffrpg import build, synergy, uses
from rules.engine.systems.ffrpg.primer import primer
from rules.engine.systems.ffrpg.ratings import (
    ATTRIBUTE_MARK,
    free_rating,
    owned_ratings,
    rate,
    written,
)
from rules.engine.systems.ffrpg.steps import STEPS
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON, Question
from rules.engine.wording import number, signed

CERTAIN = 100
RANKS = (Outcome.BOTCH, Outcome.FAILURE, Outcome.SUCCESS, Outcome.CRITICAL)

ATTRIBUTE_SKILLS = {
    ATTRIBUTE_MARK + short: Skill(
        key=ATTRIBUTE_MARK + short,
        name=name,
        attribute=short,
        description=f"A test of raw {name}, for when no skill fits.",
    )
    for short, name in ATTRIBUTE_NAMES.items()
}


class Ffrpg(System):
    key = "ffrpg"
    blurb = "The Returners’ game: jobs, races and 53 percentile skills."
    sides = 100
    build_steps = STEPS
    sheet_fields = ("skills", "job", "race", "affinities", "ambidextrous", "taught")
    attributes = ATTRIBUTE_NAMES
    lowest_attribute = 1
    scale = Scale(
        "Task number",
        -100,
        200,
        "Added to the rating: a minus is harder.",
        typed="Modifier",
        column="Conditional Modifier",
        meaning="As the book prints it: higher is harder. Players see the baseline minus this.",
    )
    procedures = COMMON | uses.PROCEDURES
    contest_rulings = (Ruling.OPPOSED,)
    setting_names = ("baseline", "critical_up_to", "botch_from")
    sample_ratings = (20, 40, 60, 80, 100)
    trained_text = "Only for those who own the skill."
    learned_text = "Learned: it cannot be tried Untrained without an Affinity for its category."
    groupwork_bonuses = (
        Term("Normal help", 10),
        Term("Significant help", 20),
        Term("Extraordinary help", 30),
    )
    ruling_packages = (__package__,)
    typical_rating = 50
    rule_fields = {
        "category": (),
        "skill": (
            "category",
            "attribute",
            "learned",
            "specialised",
            "samples",
            "point_cost",
            "affinity_discount",
            "ambidextrous_discount",
            "lore_pool",
            "weapon",
            "free_rating",
            "free_specialisation",
            "groupwork",
            "resists_untrained",
            "botch",
            "stand_in",
            "stand_in_when",
        ),
        "task": (),
        "use": (),
        "band": (),
        "job": (),
        "race": (),
    }
    rule_help = {
        "attribute": "Its Default Attribute.",
        "learned": "Learned, not Intuitive: only an Affinity lets it be tried Untrained.",
        "trained": "It cannot be tried Untrained.",
        "resists_untrained": "A target who lacks this skill still resists, Untrained.",
    }
    known_as = "ffrpg"
    renamed_skills = (
        ("Seduction", "Smooth Talk"),
        ("Poach", "Scavenge"),
        ("Throwing Weapons", "Thrown Weapons"),
    )
    free_specialisation_names = (
        "common",
        "common speech",
        "common language",
        "commontongue",
        "the common tongue",
    )
    taught_rating = uses.TAUGHT_RATING

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        return primer(settings)

    def skill(self, book: Rulebook, ref: str) -> Skill:
        return ATTRIBUTE_SKILLS.get(ref) or super().skill(book, ref)

    def name(self, book: Rulebook, ref: str) -> str:
        return name_of(ATTRIBUTE_SKILLS if ref in ATTRIBUTE_SKILLS else book.skills, ref)

    def owned(self, book: Rulebook, sheet: Sheet) -> list[str]:
        return list(owned_ratings(book, sheet))

    def rating(self, book: Rulebook, sheet: Sheet, ref: str) -> Rating:
        return rate(book, sheet, self.skill(book, ref), ref)

    def standing(self, book: Rulebook, sheet: Sheet, ref: str) -> str:
        if ref in ATTRIBUTE_SKILLS or written(self.skill(book, ref), sheet, ref):
            return "Taught" if ref in sheet.taught else ""
        return "Untrained"

    def attribute_checks(self) -> list[str]:
        return list(ATTRIBUTE_SKILLS)

    def facts(self, book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
        facts = [
            ("Job", name_of(book.jobs, sheet.job)),
            ("Race", name_of(book.races, sheet.race)),
            ("Affinity", ", ".join(name_of(book.categories, key) for key in sheet.affinities)),
            ("Trait", "Ambidextrous" if sheet.ambidextrous else ""),
        ]
        return [(label, value) for label, value in facts if value]

    def attribute_pool(self, book: Rulebook, sheet: Sheet) -> Pool:
        return build.attribute_pool(sheet)

    def points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        return build.points(book, sheet)

    def bought(self, book: Rulebook, sheet: Sheet) -> dict[str, int]:
        return owned_ratings(book, sheet)

    def unbought(self, book: Rulebook, sheet: Sheet, ref: str) -> int:
        skill = book.skills.get(key_of(ref))
        return free_rating(skill, sheet, ref) if skill else 0

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        return list(build.problems(book, sheet))

    def options(self, book: Rulebook, sheet: Sheet, ref: str) -> list[Question]:
        return synergy.options(book, sheet, self.skill(book, ref), ref)

    def basis(self, scene: Scene, ref: str, use: Use, attempt: Attempt) -> Basis:
        return synergy.basis(scene.book, scene.sheet, self.skill(scene.book, ref), ref, attempt)

    def converted(self, number: int, settings: Settings) -> int:
        return _task_modifier(number, settings)

    def difficulty(self, book: Rulebook, number: int | None) -> Task | None:
        task = super().difficulty(book, number)
        # The number shown beside the name is a modifier, and not the stored task number.
        return replace(task, name="Task") if task and not task.key else task

    def difficulty_text(self, number: int, settings: Settings) -> str:
        return signed(_task_modifier(number, settings))

    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target:
        chance = basis.rating.value + total(_modifiers(basis, difficulty, settings))
        return Target(
            self.sides,
            chance,
            critical_up_to=settings.critical_up_to,
            botch_from=None if chance >= CERTAIN else settings.botch_from,
        )

    def working(self, check: Check, die: int) -> str:
        basis, settings = check.basis, check.settings
        target = self.target(basis, check.difficulty, settings)
        text = f"rolled {die}, needed {number(target.number)} or less"
        if terms := _modifiers(basis, check.difficulty, settings):
            parts = ", ".join(f"{term.label} {signed(term.amount)}" for term in terms)
            text += f" (rating {basis.rating.value}, {parts})"
        outcome = target.outcome(die)
        if outcome is Outcome.BOTCH:
            return f"{text}; {settings.botch_from} or more is a Botch"
        if outcome.passed and die > target.number:
            return f"{text}; {settings.critical_up_to} or less always passes"
        return text

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        extreme = not check.settings.critical_up_to < die < check.settings.botch_from
        used = {
            Ruling.TASK_NUMBERS: check.difficulty,
            Ruling.BASELINE: check.difficulty and check.settings.baseline,
            Ruling.EXTREMES: extreme,
        }
        return [ruling for ruling, applies in used.items() if applies]

    def resists(self, book: Rulebook, sheet: Sheet, ref: str) -> bool:
        skill = self.skill(book, ref)
        return (
            skill.resists_untrained or ref in ATTRIBUTE_SKILLS or bool(written(skill, sheet, ref))
        )

    def rank(self, outcome: Outcome) -> int:
        return RANKS.index(outcome)


def _modifiers(basis: Basis, difficulty: Task | None, settings: Settings) -> list[Term]:
    terms = [term for term in basis.modifiers if term.active]
    if difficulty:
        terms.append(Term(difficulty.name, _task_modifier(difficulty.number, settings)))
    return terms


def _task_modifier(printed: int, settings: Settings) -> int:
    return settings.baseline - printed
