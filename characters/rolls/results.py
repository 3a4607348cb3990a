"""A roll, worded for its result: the verdict first, and then how it was worked out."""

from typing import Any

from django.utils.functional import cached_property

from characters.rolls.visibility import SeenRoll
from rules.engine.odds import Target
from rules.engine.resolve import rulings_of, target_of
from rules.engine.rulings import Ruling
from rules.engine.systems import SYSTEMS
from rules.engine.wording import dotted, duration, percent


class Result:
    def __init__(self, roll: SeenRoll) -> None:
        self.roll, self.check = roll, roll.check

    @property
    def word(self) -> str:
        """The headline without its margin."""
        return self.roll.headline.partition(" by ")[0] if self.roll.outcome else "Rolled in secret"

    @property
    def margin(self) -> str:
        return self.roll.headline.removeprefix(self.word).strip()

    @cached_property
    def target(self) -> Target | None:
        """None if there was no check, nobody to hit, or the viewer is kept from its numbers."""
        check = self.check
        return target_of(check) if check and check.tested and not check.unknown_defence else None

    @cached_property
    def needed(self) -> int | None:
        """The worst face that would have passed."""
        target = self.target
        if target is None:
            return None
        passing = [die for die in target.faces if target.outcome(die).passed]
        return (min if target.roll_high else max)(passing, default=None)

    @property
    def scale(self) -> dict[str, str]:
        """Where to mark the die and what it needed, along the faces."""
        assert self.target is not None
        sides, die, needed = self.target.sides, self.roll.dice[0], self.needed
        marks = {"rolled": die}
        # Labels that are close together would overlap.
        if needed and self.target.chance < 1 and abs(needed - die) * 14 > sides:
            marks["needed"] = needed
        return {name: f"{(face - 0.5) / sides:.1%}" for name, face in marks.items()}

    @property
    def chance(self) -> str:
        return percent(self.target.chance) if self.target else ""

    @property
    def difficulty(self) -> str:
        check = self.check
        if check is None or check.difficulty is None:
            return ""
        if check.attack:
            return f"{check.difficulty.name} {check.difficulty.number}"
        number = SYSTEMS[check.system].difficulty_text(check.difficulty.number, check.settings)
        return ", ".join(filter(None, [check.difficulty.name, number]))

    @property
    def subtitle(self) -> str:
        reason = self.roll.reason and f"“{self.roll.reason}”"
        work = duration(self.check.minutes) if self.check else ""
        return dotted(self.roll.name, reason, self.difficulty, work)

    @property
    def modifiers(self) -> list[dict[str, Any]]:
        assert self.check is not None
        system = SYSTEMS[self.check.system]
        return [
            {"term": term, "text": system.modifier_text(term.amount)}
            for term in self.check.basis.modifiers
        ]

    @property
    def rulings(self) -> list[Ruling]:
        return rulings_of(self.check, self.roll.dice) if self.check else []
