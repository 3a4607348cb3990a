"""What a roll does to sheets, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.engine.changes import Change
from rules.engine.odds import Outcome, Target
from rules.engine.rulebook import Reward
from rules.engine.sheet import Item
from rules.engine.wording import signed

PASSES = (Outcome.CRITICAL, Outcome.SUCCESS)
FAILURES = (Outcome.FAILURE, Outcome.BOTCH)


@dataclass(frozen=True)
class Adjustment:
    """One step from what a formula came to, to what is dealt: a Critical, armour or a limit."""

    label: str
    percent: int = 0
    amount: int = 0
    lowest: int = 0
    highest: int | None = None
    note: bool = False
    """Whether a sum names it although it alters nothing."""
    summed: bool = False
    """Whether its percentage is added to those of its like that stand next to it."""

    def of(self, value: int) -> int:
        value = max(value * (100 + self.percent) // 100 + self.amount, self.lowest)
        return value if self.highest is None else min(value, self.highest)

    def __str__(self) -> str:
        if self.percent:
            return f"{self.label} {signed(self.percent)}%"
        return f"{self.label} {signed(self.amount)}" if self.amount else self.label


@dataclass(frozen=True)
class Sequel:
    """What a payout brings with it, which took the rulebook to work out."""

    text: str
    changes: tuple[Change, ...]


@dataclass(frozen=True, kw_only=True)
class Payout:
    """A reward row, with all that working it out needs apart from the dice and the margin."""

    reward: Reward
    values: Mapping[str, int] = field(default_factory=dict)
    constants: tuple[str, ...] = ()
    """Those of `values` that are the rulebook's numbers, which a sum shows without their names."""
    words: Mapping[str, str] = field(default_factory=dict)
    """What its texts quote."""
    first_die: int = 0
    """Where its own dice start, among those of its check."""
    target: str = ""
    who: str = ""
    """The target's name."""
    label: str = ""
    """The name of what it moves."""
    part: str = ""
    key: str = ""
    """With `part`, the place on the sheet, as a `Change` names it."""
    found: Any = None
    """What stood there before the roll."""
    lowest: int = 0
    highest: int = 0
    item: Item | None = None
    """The one that it makes."""
    grows: bool = False
    """Whether it is growth that a GM can approve or take back."""
    adjustments: tuple[Adjustment, ...] = ()
    failed: bool = False
    """Whether it stands for a formula that could not be worked out, and so comes to nothing."""
    audience: Literal["", "all", "gm"] = ""
    """Who reads its words, whether or not the roll's numbers are hidden."""
    sequel: Sequel | None = None
    """It follows a status that is gained or lost, or the last HP. With no `part` it is all."""


@dataclass(frozen=True)
class Effect:
    """A consequence in words, with any changes it makes to the roller's or `target`'s sheet."""

    text: str
    changes: tuple[Change, ...] = ()
    target: str = ""
    for_gm: bool = False
    from_rating: bool = False
    """Whether its words give away the roller's rating, margin or other numbers."""
    growth: int = 0
    """The points of Frogg's growth that it gives, which a GM can approve or take back."""

    owed: str = ""
    """What the GM must now tell the player, worded as a to-do."""
    why: str = ""
    """Its sum."""
    payout: Payout | None = None
    """If it has one it is only a forecast, which judging replaces with what the payout comes to."""
    amount: int = 0
    """What its payout came to, whether or not all of that fitted."""
    told: bool = False
    """Whether its words, without their sum, are open even if the roll's numbers are hidden."""
    told_why: str = ""
    """As much of its sum as is open too."""
    applied: bool = False
    """Whether someone applied it after the roll. It is then never held."""
    betrays: bool = False
    """Whether its changes would give a foe's numbers away, so that its roll is held."""
    status: str = ""
    """The status that it comes of or is about."""
    reveals: bool = False
    """Whether it shows the players its target's numbers, for the rest of a fight."""
    foretold: str = ""
    """What is said before the roll, if its own words would give something away."""
    gm_text: str = ""
    """What a GM reads, if its own words leave out an amount."""
    takes_back: str = ""
    """The id of the roll or the tick whose blow it undoes."""

    @property
    def explained(self) -> str:
        return f"{self.text} ({self.why})" if self.why else self.text

    @property
    def sentence(self) -> str:
        text = self.explained
        return text if text.endswith((".", "!", "?")) else f"{text}."

    @property
    def by_margin(self) -> bool:
        """Whether it could betray a hidden difficulty, as growth or a performer's pay would."""
        return not self.told and (bool(self.changes) or self.from_rating)


@dataclass(frozen=True)
class Branch:
    """The effects of some outcomes, optionally within a range of margins."""

    label: str
    outcomes: tuple[Outcome, ...]
    effects: tuple[Effect, ...]
    lowest: int | None = None
    highest: int | None = None
    harder: int = 0
    """How much harder the check is for it, as it is against a target who evades better."""
    blow: Payout | None = None
    """What was dealt to its target, kept where the table may still double or adjust the hit."""

    def comes_of(self, target: Target, die: int) -> bool:
        target = target.harder(self.harder)
        return self.covers(target.outcome(die), target.margin(die))

    def covers(self, outcome: Outcome, margin: int) -> bool:
        return (
            outcome in self.outcomes
            and (self.lowest is None or margin >= self.lowest)
            and (self.highest is None or margin <= self.highest)
        )


def on_success(*effects: Effect) -> Branch:
    return Branch("Success", PASSES, effects)


def on_failure(*effects: Effect) -> Branch:
    return Branch("Failure", FAILURES, effects)


def either_way(*effects: Effect) -> Branch:
    return Branch("Either way", tuple(Outcome), effects)


def pay(cost: int) -> Effect:
    return Effect(f"Pays {cost} G", (Change("gil", amount=-cost),))
