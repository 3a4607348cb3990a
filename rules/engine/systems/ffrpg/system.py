"""FFRPG's checks, as its draft has them. The finished edition varies this."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from rules.engine.build_steps import BuildStep
from rules.engine.checks import Attempt, Basis, Check, Scene
from rules.engine.gadgets import gadget_rating
from rules.engine.limits import Problem
from rules.engine.monsters.fairness import FAIR_FROM, FAIR_TO
from rules.engine.monsters.numbers import EJECTED
from rules.engine.names import ATTRIBUTE_NAMES, key_of, name_of
from rules.engine.numbers import Number
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import JOB_FIELDS, Race, Rulebook, Skill, Task, Use
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Item, Sheet
from rules.engine.shops import QUALITY_BASE, QUALITY_DROP
from rules.engine.system import Scale, System
from rules.engine.systems.ffrpg import (
    build,
    checks,
    crafts,
    ratings,
    synergy,
    teaching,
    traits,
    turns,
    uses,
)
from rules.engine.systems.ffrpg.attacks import NUMBERS as COMBAT_NUMBERS
from rules.engine.systems.ffrpg.attacks import FfrpgCombat
from rules.engine.systems.ffrpg.primer import primer
from rules.engine.systems.ffrpg.ratings import (
    ATTRIBUTE_MARK,
    attribute_skill,
    covering,
    free_rating,
    owned_ratings,
)
from rules.engine.systems.ffrpg.steps import STEPS
from rules.engine.systems.ffrpg.wielder import Wielder
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON, Question
from rules.engine.wording import number, signed

RANKS = (Outcome.BOTCH, Outcome.FAILURE, Outcome.SUCCESS, Outcome.CRITICAL)


class Ffrpg(System):
    key = "ffrpg"
    blurb = "The 2007 draft of the skill chapter, exactly as printed: 53 skills, harsh tables."
    affinity = "Affinity"
    sides = 100
    build_steps: tuple[BuildStep, ...] = STEPS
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
    activities = crafts.ACTIVITIES
    contest_rulings: tuple[Ruling, ...] = (Ruling.OPPOSED,)
    stand_offs = True
    status_levels = False
    has_off_hand = True
    combat = FfrpgCombat()
    turn_order = turns.Initiative()
    setting_names: tuple[str, ...] = ("baseline", "critical_up_to", "botch_from")
    sample_ratings = (20, 40, 60, 80, 100)
    trained_text = "Only for those who own the skill."
    learned_text = "Learned: it cannot be tried Untrained without an Affinity for its category."
    help_names = ("Normal", "Significant", "Extraordinary")
    ruling_packages = (__package__, f"{__package__}.draft")
    numbers: tuple[Number, ...] = (
        *build.NUMBERS,
        *traits.NUMBERS,
        *ratings.NUMBERS,
        *synergy.NUMBERS,
        *checks.NUMBERS,
        *turns.NUMBERS,
        *COMBAT_NUMBERS,
        *teaching.NUMBERS,
        *crafts.NUMBERS,
        EJECTED,
        FAIR_FROM,
        FAIR_TO,
        *System.numbers,
        QUALITY_BASE,
        QUALITY_DROP,
    )
    trade_skill = "trade"
    trial = synergy.Trial
    typical_rating = 50
    rule_fields = {
        "category": (),
        "spell": ("ct",),
        "ware": ("ct",),
        "skill": (
            "category",
            "attribute",
            "learned",
            "specialised",
            "specialisable",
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
        "job": JOB_FIELDS,
        "race": (),
    }
    rule_help = {
        "attribute": "Its Default Attribute.",
        "learned": "Learned, not Intuitive: only an Affinity lets it be tried Untrained.",
        "trained": "It cannot be tried Untrained.",
        "resists_untrained": "A target who lacks this skill still resists, Untrained.",
    }
    known_as = "ffrpg"
    game = "ffrpg"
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

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        return primer(book, settings, self.affinity)

    def skill(self, book: Rulebook, ref: str) -> Skill:
        return attribute_skill(book, ref) or super().skill(book, ref)

    def name(self, book: Rulebook, ref: str) -> str:
        attribute = attribute_skill(book, ref)
        return attribute.name if attribute else name_of(book.skills, ref)

    def owned(self, book: Rulebook, sheet: Sheet) -> list[str]:
        return list(owned_ratings(book, sheet))

    def rating(self, book: Rulebook, sheet: Sheet, ref: str) -> Rating:
        return self._trial(book, sheet, ref).rating()

    def _trial(self, book: Rulebook, sheet: Sheet, ref: str) -> synergy.Trial:
        skill = self.skill(book, ref)
        return self.trial(book, sheet, skill, covering(skill, sheet, ref), self.affinity)

    def standing(self, book: Rulebook, sheet: Sheet, ref: str) -> str:
        if ref.startswith(ATTRIBUTE_MARK) or self._trial(book, sheet, ref).owns:
            return "Taught" if ref in sheet.taught else ""
        return "Untrained"

    def attribute_checks(self, book: Rulebook) -> list[str]:
        return [ATTRIBUTE_MARK + short for short in self.attributes_in(book)]

    def taught_rating(self, book: Rulebook) -> int:
        return teaching.TAUGHT_RATING(book)

    def groupwork_bonuses(self, book: Rulebook) -> tuple[Term, ...]:
        named = zip(self.help_names, checks.GROUPWORK, strict=True)
        return tuple(Term(f"{name} help", bonus(book)) for name, bonus in named)

    def facts(self, book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
        favoured = traits.favoured(book, sheet)
        facts = [
            ("Job", name_of(book.jobs, sheet.job)),
            ("Race", name_of(book.races, sheet.race)),
            (self.affinity, ", ".join(name_of(book.categories, key) for key in favoured)),
        ]
        return [(label, value) for label, value in facts if value]

    def score(self, book: Rulebook, sheet: Sheet, attribute: str) -> Rating:
        return ratings.score_of(book, sheet, attribute)

    def named_values(self, book: Rulebook, sheet: Sheet) -> dict[str, Callable[[], Rating]]:
        return Wielder(self, book, sheet).named_values()

    def against_two_weapons(self, book: Rulebook, sheet: Sheet, weapons: Sequence[Item]) -> str:
        return Wielder(self, book, sheet).against_two_weapons(weapons)

    def attribute_pool(self, book: Rulebook, sheet: Sheet) -> Pool:
        return build.attribute_pool(book, sheet)

    def points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        return build.points(book, sheet)

    def trait_points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        return traits.trait_points(book, sheet)

    def bought(self, book: Rulebook, sheet: Sheet) -> dict[str, int]:
        return owned_ratings(book, sheet)

    def unbought(self, book: Rulebook, sheet: Sheet, ref: str) -> int:
        skill = book.skills.get(key_of(ref))
        return free_rating(skill, sheet, ref) if skill else 0

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        found = super().broken_limits(book, sheet)
        found += [*build.point_problems(book, sheet), *build.score_problems(book, sheet)]
        if race := book.races.get(sheet.race):
            found += self.race_problems(book, sheet, race)
        else:
            found.append(Problem("race", "Choose a race: it sets each attribute’s maximum."))
        return [*found, *build.skill_problems(book, sheet), *traits.trait_problems(book, sheet)]

    def race_problems(self, book: Rulebook, sheet: Sheet, race: Race) -> Iterator[Problem]:
        return build.race_problems(book, sheet, race)

    def options(self, book: Rulebook, sheet: Sheet, ref: str) -> list[Question]:
        return self._trial(book, sheet, ref).options()

    def basis(self, scene: Scene, ref: str, use: Use, attempt: Attempt) -> Basis:
        basis = self._trial(scene.book, scene.sheet, ref).basis(
            attempt, gadget_rating(scene.sheet, ref)
        )
        always_rolled = use.counts_as == crafts.PROJECT
        return replace(basis, certain_from=None if always_rolled else checks.CERTAIN(scene.book))

    def bare_basis(self, book: Rulebook, ref: str, rating: Rating) -> Basis:
        return Basis(rating, certain_from=checks.CERTAIN(book))

    def converted(self, number: int, settings: Settings) -> int:
        return settings.baseline - number

    def difficulty(self, book: Rulebook, number: int | None) -> Task | None:
        task = super().difficulty(book, number)
        # The number shown beside the name is a modifier, and not the stored task number.
        return replace(task, name="Task") if task and not task.key else task

    def difficulty_text(self, number: int, settings: Settings) -> str:
        return signed(self.converted(number, settings))

    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target:
        chance = basis.rating.value + total(self._modifiers(basis, difficulty, settings))
        certain = basis.certain_from is not None and chance >= basis.certain_from
        return Target(
            self.sides,
            chance,
            critical_up_to=settings.critical_up_to,
            botch_from=settings.botch_from,
            certain=certain,
        )

    def _modifiers(self, basis: Basis, difficulty: Task | None, settings: Settings) -> list[Term]:
        terms = [term for term in basis.modifiers if term.active]
        if difficulty:
            terms.append(Term(difficulty.name, self.converted(difficulty.number, settings)))
        return terms

    def sum_text(self, check: Check) -> str:
        """What the CoS is made of, if it is more than the rating."""
        terms = self._modifiers(check.basis, check.difficulty, check.settings)
        parts = ", ".join(f"{term.label} {signed(term.amount)}" for term in terms)
        return f" (rating {check.basis.rating.value}, {parts})" if terms else ""

    def working(self, check: Check, die: int) -> str:
        basis, settings = check.basis, check.settings
        target = self.target(basis, check.difficulty, settings)
        text = f"rolled {die}, needed {number(target.number)} or less{self.sum_text(check)}"
        outcome = target.outcome(die)
        if outcome is Outcome.BOTCH:
            return f"{text}; {settings.botch_from} or more is a Botch"
        if target.certain and die > target.number:
            return f"{text}; nothing fails from a CoS of {basis.certain_from}"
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
        trial = self._trial(book, sheet, ref)
        return trial.skill.resists_untrained or ref.startswith(ATTRIBUTE_MARK) or trial.owns

    def rank(self, outcome: Outcome) -> int:
        return RANKS.index(outcome)
