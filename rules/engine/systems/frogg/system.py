"""Frogg's growth and level rolls."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.changes import Change
from rules.engine.checks import Attempt, Check, Growth, Scene
from rules.engine.effects import Effect
from rules.engine.names import key_of
from rules.engine.odds import Outcome
from rules.engine.rulebook import Rulebook, Skill, Use, UseKind
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.systems.boogey.ratings import is_lore
from rules.engine.systems.boogey.system import Boogey
from rules.engine.systems.frogg import uses
from rules.engine.systems.frogg.growth import (
    LEVEL_BONUS,
    NUMBERS,
    earned,
    is_lucky,
    ladder_steps,
    most_growth,
)
from rules.engine.systems.frogg.primer import primer

LEVEL_ROLL = Use(
    key="level-roll",
    name="Level roll",
    kind=UseKind.LEVEL_ROLL,
    description=(
        "One for each level. It adds up to {most_level_growth:point} to this skill, and "
        "{level_roll_bonus} if it fails."
    ),
    blind=False,
)


class Frogg(Boogey):
    key = "frogg"
    blurb = "Boogey’s system with Alchemy and Perform, and skills that grow with use."
    known_as = "frogg"
    sheet_fields = (*Boogey.sheet_fields, "growth", "level_rolls")
    grows = True
    ruling_packages = (*Boogey.ruling_packages, __package__)
    procedures = Boogey.procedures | uses.PROCEDURES
    activities = Boogey.activities | uses.ACTIVITIES
    setting_names = (*Boogey.setting_names, "asked_rolls_grow", "growth_needs_approval")
    numbers = (*Boogey.numbers, *NUMBERS, *uses.NUMBERS)
    award_field = "growth"

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        return super().primer(book, settings) | primer(self.values(book), settings)

    def values(self, book: Rulebook) -> dict[str, int]:
        most = most_growth(book) + LEVEL_BONUS(book)
        return super().values(book) | ladder_steps(book) | {"most_level_growth": most}

    def judging_numbers(self, book: Rulebook, use: Use) -> dict[str, int]:
        return {number.key: number(book) for number in NUMBERS} | ladder_steps(book)

    def rolls_due(self, sheet: Sheet) -> int:
        return len(uses.levels_due(sheet))

    def own_uses(self, book: Rulebook, sheet: Sheet, skill: Skill) -> list[Use]:
        due = uses.levels_due(sheet)
        if not due or is_lore(book, skill):
            return []
        # A voided level roll leaves a gap, whose new roll must differ from both neighbours.
        beside = {key_of(sheet.level_rolls.get(str(due[0] + step), "")) for step in (-1, 1)}
        if skill.key in beside:
            return []
        return [replace(LEVEL_ROLL, description=self.text(LEVEL_ROLL.description, book))]

    def growth(self, scene: Scene, skill: Skill, use: Use, attempt: Attempt) -> Growth:
        if use.kind is UseKind.LEVEL_ROLL:
            return Growth.LEVEL
        if is_lore(scene.book, skill) or (attempt.asked and not scene.settings.asked_rolls_grow):
            return Growth.NONE
        alchemy = any(use.counts_as == uses.ALCHEMY for use in skill.uses)
        return Growth.ALCHEMY if alchemy else Growth.USUAL

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        natural = [Ruling.GROWTH] if is_lucky(check, die) else []
        brewed = check.growth is Growth.ALCHEMY and check.difficulty is not None
        return super().rulings(check, die) + natural + [Ruling.ALCHEMY_GROWTH] * brewed

    def aftermath(
        self, check: Check, dice: tuple[int, ...], outcome: Outcome, margin: int
    ) -> Iterable[Effect]:
        points = earned(check, dice[0], margin) if outcome.passed else 0
        if check.growth is Growth.LEVEL:
            points += check.numbers[LEVEL_BONUS.key]
        if points:
            change = Change("growth", check.skill, points)
            # A level roll cannot be farmed, so it is not for the GM to approve or take back.
            chosen = 0 if check.growth is Growth.LEVEL else points
            yield Effect(f"{check.name} grows by {points}", (change,), growth=chosen)
