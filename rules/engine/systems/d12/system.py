"""The d12 system's ratings, limits and checks."""

from collections.abc import Iterable

from rules.engine.checks import Basis, Check, Verdict
from rules.engine.effects import Effect
from rules.engine.errors import Refused
from rules.engine.limits import Problem, overspent
from rules.engine.names import key_of, specialisation_of
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import Rulebook, Statistic, Task, Use, UseKind
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.system import Scale, extras
from rules.engine.systems.d12 import crafting, uses
from rules.engine.systems.d12.levels import cost, skill_level
from rules.engine.systems.d12.numbers import (
    DEFAULT_DIFFICULTY,
    NUMBERS,
    POINTS_PER_LEVEL,
    STARTING_POINTS,
    TRAINING,
)
from rules.engine.systems.d12.primer import primer
from rules.engine.systems.d12.steps import SkillLevels
from rules.engine.systems.zodiac.system import STATS, Zodiac
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON
from rules.engine.wording import number, signed

NO_LADDER_TARGET = 8
"""Stands in for Average in a rulebook that has no such step."""


class D12(Zodiac):
    key = "zodiac-d12"
    blurb = "A d12 plus a Skill Level against a Target Number."
    known_as = "d12"
    sides = 12
    sheet_fields = ("skills",)
    build_steps = (STATS, SkillLevels())
    rating_format = "SL {}"
    scale = Scale(
        "Target Number",
        1,
        20,
        "Any TN from 1 to 20.",
        column="Target Number",
        meaning="d12 + SL must reach it, so higher is harder.",
    )
    procedures = COMMON | uses.PROCEDURES | crafting.PROCEDURES
    activities = crafting.ACTIVITIES
    sample_ratings = (0, 2, 4, 6, 8)
    trained_text = "Needs SL 1."
    learned_text = "Needs SL 1 to be tried at all."
    ruling_packages = (*Zodiac.ruling_packages, __package__)
    numbers = (*NUMBERS, *Zodiac.numbers, TRAINING, *uses.NUMBERS, *crafting.NUMBERS)
    typical_rating = 2
    rule_fields = {
        "skill": ("learned", "specialised", "samples"),
        "task": (),
        "use": (),
        "band": ("lowest", "highest"),
        "coststep": (),
    }
    rule_help = {"learned": "It cannot be tried below SL 1.", "trained": "It needs SL 1."}

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        return primer(book, self._usual_target(book))

    def _usual_target(self, book: Rulebook) -> int:
        average = book.bands["average"].number if "average" in book.bands else NO_LADDER_TARGET
        return min(max(average + DEFAULT_DIFFICULTY(book), self.scale.lowest), self.scale.highest)

    def values(self, book: Rulebook) -> dict[str, int]:
        return super().values(book) | {"usual_target": self._usual_target(book)}

    def judging_numbers(self, book: Rulebook, use: Use) -> dict[str, int]:
        judging = {each.key: each(book) for each in uses.JUDGING}
        return judging | {"usual_target": self._usual_target(book)}

    def owned(self, book: Rulebook, sheet: Sheet) -> list[str]:
        refs = {**sheet.skills, **sheet.awards, **sheet.carried}
        return [ref for ref in refs if skill_level(sheet, ref) > 0 and key_of(ref) in book.skills]

    def rating(self, book: Rulebook, sheet: Sheet, ref: str) -> Rating:
        skill = self.skill(book, ref)
        rating = Rating.of(Term("Skill Level", sheet.skills.get(ref, 0)), *extras(sheet, ref))
        if skill.learned and rating.value < 1:
            raise Refused(f"{skill.name} takes training: it needs SL 1 to be tried at all.")
        return rating

    def _owned_with(self, book: Rulebook, sheet: Sheet, kind: UseKind) -> list[str]:
        return sorted(ref for ref in self.owned(book, sheet) if self.skill(book, ref).has_use(kind))

    def trained_stat_points(self, book: Rulebook, sheet: Sheet) -> int:
        refs = self._owned_with(book, sheet, UseKind.TRAINING)
        return TRAINING(book) * sum(skill_level(sheet, ref) for ref in refs)

    def weapon_kinds(self, book: Rulebook, sheet: Sheet) -> list[str]:
        return [specialisation_of(ref) for ref in self._owned_with(book, sheet, UseKind.ACCURACY)]

    def statistic_terms(self, book: Rulebook, sheet: Sheet, statistic: Statistic) -> list[Term]:
        if statistic.key != uses.ACCURACY_KEY:
            return []
        return [
            Term(self.name(book, ref), uses.ACCURACY(book) * skill_level(sheet, ref))
            for ref in self._owned_with(book, sheet, UseKind.ACCURACY)
            if uses.weapon_for(sheet, ref)
        ]

    def points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        budget = STARTING_POINTS(book) + POINTS_PER_LEVEL(book) * (sheet.level - 1)
        spent = sum(cost(book, level) for level in sheet.skills.values())
        extra = sheet.bonus_points.get("general", 0)
        return [Pool("general", "Skill points", spent, budget + extra)]

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        highest = len(book.costs)
        return [
            *super().broken_limits(book, sheet),
            *overspent(self.points(book, sheet)),
            *(
                Problem(
                    f"high/{ref}",
                    f"{self.name(book, ref)} is SL {level}, but the highest is SL {highest}.",
                    level - highest,
                )
                for ref, level in sorted(sheet.skills.items())
                if level > highest
            ),
        ]

    def difficulty(self, book: Rulebook, number: int | None) -> Task:
        target = self._usual_target(book) if number is None else number
        bands = [band for band in book.bands.values() if not band.retired]
        names = (
            band.name
            for band in sorted(bands, key=lambda band: band.number != target)
            if band.number == target
            or (band.lowest or band.number) <= target <= (band.highest or band.number)
        )
        return Task(key="", name=next(names, self.scale.label), number=target)

    def usual_difficulty(self, book: Rulebook, check: Check) -> Task:
        return self.difficulty(book, check.numbers["usual_target"])

    def difficulty_text(self, number: int, settings: Settings) -> str:
        return f"TN {number}"

    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target:
        needed = difficulty.number if difficulty else NO_LADDER_TARGET
        bonus = basis.rating.value + total(basis.modifiers)
        return Target(self.sides, needed - bonus, roll_high=True)

    def working(self, check: Check, die: int) -> str:
        basis = check.basis
        parts = [f"rolled {die} + SL {number(basis.rating.value)}"]
        parts += [f"{term.label} {signed(term.amount)}" for term in basis.modifiers if term.active]
        needed = check.difficulty.number if check.difficulty else NO_LADDER_TARGET
        result = die + basis.rating.value + total(basis.modifiers)
        return f"{', '.join(parts)} → {number(result)}, needed {needed} or more"

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        proposed = check.difficulty and (
            check.difficulty.key or check.difficulty.number == check.numbers["usual_target"]
        )
        return [Ruling.D12_TARGET] if proposed and not check.days else []

    def untested(self, check: Check, dice: tuple[int, ...]) -> Verdict:
        if check.kind is UseKind.SET_TRAP:
            return uses.trap_damage(check, dice[0])
        return super().untested(check, dice)

    def aftermath(
        self, check: Check, dice: tuple[int, ...], outcome: Outcome, margin: int
    ) -> Iterable[Effect]:
        if not outcome.passed and check.kind is UseKind.FLAW:
            yield Effect(f"It has a flaw: the check failed by {-margin}.", for_gm=True)
        if not outcome.passed and check.kind is UseKind.PICK_POCKET:
            yield uses.being_seen(check, dice)
