"""The finished edition's checks: added modifiers, and no roll for what is certain."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.engine.checks import Attempt, Basis, Check, Scene
from rules.engine.effects import Effect
from rules.engine.limits import Problem
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import CAP_BONUS_FIELDS, Race, Rulebook, Task, Use, UseKind
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.system import Scale
from rules.engine.systems.ffrpg.checks import CERTAIN
from rules.engine.systems.ffrpg.steps import JobAndRace, SkillRatings
from rules.engine.systems.ffrpg.synergy import SYNERGY
from rules.engine.systems.ffrpg.system import Ffrpg
from rules.engine.systems.ffrpg.teaching import TAUGHT_RATING
from rules.engine.systems.ffrpg3e import caps, learning
from rules.engine.systems.ffrpg3e.synergy import Trial
from rules.engine.terms import Rating

USUAL = "average"
"""The step of the ladder that picking no difficulty stands for."""


class Ffrpg3e(Ffrpg):
    key = "ffrpg-3e"
    blurb = "The finished game, which most groups play: 54 skills, modifiers from +80 to −80."
    affinity = "Aptitude"
    build_steps = (
        JobAndRace(affinity, "Aptitudes"),
        caps.Scores(
            "Share out {attribute_points} points, putting at least 1 in each and no more than "
            "your race allows. Each later level gives {attribute_points_per_level} more, up to "
            "a cap: your race’s maximum plus your job’s bonus."
        ),
        SkillRatings(affinity),
    )
    scale = Scale(
        "Modifier",
        -200,
        200,
        "Added to the rating: a minus is harder.",
        column="Modifier",
        meaning="Added to the Chance of Success: a minus is harder.",
        harder=-1,
    )
    procedures = {
        **Ffrpg.procedures,
        UseKind.TEACH: learning.Teach(),
        UseKind.RESEARCH: learning.Research(),
    }
    contest_rulings = (Ruling.OPPOSED, Ruling.OPPOSED_ROLLS)
    setting_names = ("critical_up_to", "botch_from")
    learned_text = Ffrpg.learned_text.replace(Ffrpg.affinity, affinity)
    help_names = ("Ordinary", "Major", "Exceptional")
    ruling_packages = (Ffrpg.ruling_packages[0], __package__)
    numbers = (*Ffrpg.numbers, *learning.NUMBERS)
    trial = Trial
    rule_fields = Ffrpg.rule_fields | {
        "skill": (*Ffrpg.rule_fields["skill"], "always_rolled"),
        "job": (*Ffrpg.rule_fields["job"], *CAP_BONUS_FIELDS),
    }
    rule_help = Ffrpg.rule_help | {
        "learned": "Learned, not Intuitive: only an Aptitude lets it be tried Untrained.",
        "affinity_discount": "An Aptitude for its category lowers the cost.",
    }
    known_as = r"ffrpg.{0,20}\b(3e?|3rd|third|finished)\b|\b(3e|3rd|third)\b.{0,20}ffrpg|ffrpg3"

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        # A baseline is no part of this edition.
        draft = super().primer(book, replace(settings, baseline=0))
        extremes = draft["Extremes"].partition(" There are no Botches")[0].partition(", unless")[0]
        return draft | {
            "Extremes": (
                f"{extremes.rstrip('.')}. At a CoS of {CERTAIN(book)} or more you pass with no "
                "roll, except in a contest, an attack or crafting."
            ),
            "Untrained": f"{draft['Untrained']} An owner whose default is higher rolls that.",
            "Synergy": (
                f"You get +{SYNERGY(book)} if you explain how a skill or an Attribute Rating at "
                "least as high helps. It counts only once, and the GM may strike it."
            ),
        }

    def race_problems(self, book: Rulebook, sheet: Sheet, race: Race) -> Iterator[Problem]:
        return caps.problems(book, sheet, race)

    def basis(self, scene: Scene, ref: str, use: Use, attempt: Attempt) -> Basis:
        basis = super().basis(scene, ref, use, attempt)
        attack = use.kind is UseKind.TWO_WEAPONS
        rolled = attempt.opposed or attack or self.skill(scene.book, ref).always_rolled
        return self.opposed(basis) if rolled else basis

    def bare_basis(self, book: Rulebook, ref: str, rating: Rating) -> Basis:
        basis = super().bare_basis(book, ref, rating)
        return self.opposed(basis) if ref and self.skill(book, ref).always_rolled else basis

    def converted(self, number: int, settings: Settings) -> int:
        return number

    def difficulty(self, book: Rulebook, number: int | None) -> Task | None:
        if number is not None:
            return super().difficulty(book, number)
        usual = book.bands.get(USUAL)
        return (
            None
            if not usual or usual.retired
            else Task(key="", name=usual.name, number=usual.number)
        )

    def usual_difficulty(self, book: Rulebook, check: Check) -> Task | None:
        usual = self.difficulty(book, None)
        return usual and replace(usual, number=check.numbers.get(USUAL, usual.number))

    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target:
        target = super().target(basis, difficulty, settings)
        # What takes no roll has no Critical. Its die is kept, in case a GM makes it harder.
        return replace(target, critical_up_to=0) if target.certain else target

    def working(self, check: Check, die: int) -> str:
        target = self.target(check.basis, check.difficulty, check.settings)
        if target.certain:
            return f"a CoS of {target.number}{self.sum_text(check)} passes with no roll"
        return super().working(check, die)

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        target = self.target(check.basis, check.difficulty, check.settings)
        if target.certain:
            return [Ruling.NO_ROLL]
        ordinary = check.settings.critical_up_to < die < check.settings.botch_from
        return [] if ordinary else [Ruling.RULE_OF_TEN]

    def judging_numbers(self, book: Rulebook, use: Use) -> dict[str, int]:
        judging = {number.key: number(book) for number in (learning.REVELATION, TAUGHT_RATING)}
        usual = self.difficulty(book, None)
        return judging | {USUAL: usual.number if usual else 0}

    def aftermath(
        self, check: Check, dice: tuple[int, ...], outcome: Outcome, margin: int
    ) -> Iterable[Effect]:
        return learning.revelation(check, outcome, chance=margin + dice[0])

    def opposed(self, basis: Basis) -> Basis:
        return replace(basis, certain_from=None)

    def contest_margin(self, target: Target, die: int) -> int:
        return max(target.number, target.critical_up_to) - die
