"""What a roll does to sheets, as plain data."""

from dataclasses import asdict, dataclass

from rules.engine.changes import Change
from rules.engine.odds import Outcome
from rules.engine.sheet import Item

PASSES = (Outcome.CRITICAL, Outcome.SUCCESS)
FAILURES = (Outcome.FAILURE, Outcome.BOTCH)


@dataclass(frozen=True)
class Effect:
    """A consequence in words, with any changes it makes to the roller's or `target`'s sheet."""

    text: str
    changes: tuple[Change, ...] = ()
    target: str = ""
    for_gm: bool = False
    from_rating: bool = False
    """Whether its words give away the roller's rating."""
    growth: int = 0
    """The points of Frogg's growth that it gives, which a GM can approve or take back."""

    owed: str = ""
    """What the GM must now tell the player, worded as a to-do."""

    @property
    def sentence(self) -> str:
        return self.text if self.text.endswith((".", "!", "?")) else f"{self.text}."

    @property
    def by_margin(self) -> bool:
        """Whether it could betray a hidden difficulty, as growth or a performer's pay would."""
        return bool(self.changes) or self.from_rating


@dataclass(frozen=True)
class Branch:
    """The effects of some outcomes, optionally within a range of margins."""

    label: str
    outcomes: tuple[Outcome, ...]
    effects: tuple[Effect, ...]
    lowest: int | None = None
    highest: int | None = None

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


def pay(cost: int) -> Effect:
    return Effect(f"Pays {cost} G", (Change("gil", amount=-cost),))


def gain(item: Item, text: str) -> Effect:
    return Effect(text, (Change("items", item.roll, after=asdict(item)),))
