"""What goes into a check, the check itself, and what comes out of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.engine.actions.action import Action
from rules.engine.effects import Branch, Effect
from rules.engine.odds import Again, Outcome
from rules.engine.rulebook import Reward, Rulebook, Task, UseKind
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.terms import Rating, Term
from rules.engine.wording import number

Answers = Mapping[str, int | str | None]


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    sheet: Sheet
    secret: bool = False
    """Whether players are kept from the sheet, as from an NPC's."""
    foe: bool = False
    """Whether it fights against the party."""
    in_fight: bool = False
    """Whether players see what befalls it, even if its sheet is `secret`."""
    scanned: bool = False
    shows_odds: bool = True

    @property
    def veiled(self) -> bool:
        """Whether players are kept from its HP, statistics and reactions."""
        return self.secret and not self.scanned

    @property
    def unseen(self) -> bool:
        """Whether players are kept even from what befalls it."""
        return self.secret and not self.in_fight

    @property
    def hides_odds(self) -> bool:
        return self.veiled and not (self.in_fight and self.shows_odds)


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that a check can depend on."""

    book: Rulebook
    sheet: Sheet
    settings: Settings = field(default_factory=Settings)
    me: str = ""
    party: tuple[Member, ...] = ()
    """Whom a use can be aimed at, the roller included."""
    fighting: bool = False
    """Whether the roller is in a fight. `party` is then everyone in it who can be seen."""
    day: int = 1
    tried: Mapping[str, int] = field(default_factory=dict)
    """How often each limited thing has been tried today."""
    roll_id: str = "new"


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """What someone asks to roll."""

    skill: str
    use: str = ""
    task: str = ""
    difficulty: int | None = None
    """A typed number, which wins over the task's."""
    answers: Answers = field(default_factory=dict)
    reason: str = ""
    asked: bool = False
    """Whether a GM called for it."""
    fixed: Task | None = None
    """A difficulty settled earlier, which wins over any other."""
    given: tuple[Term, ...] = ()
    """Modifiers that the table supplies: groupwork, or a contest's carry-over."""
    stakes: tuple[Reward, ...] = ()
    """What a GM adds to the use’s own rewards."""
    opposed: bool = False
    """Whether it is known to be part of a contest."""


@dataclass(frozen=True)
class Basis:
    """What a character brings to a check, before its difficulty."""

    rating: Rating
    modifiers: tuple[Term, ...] = ()
    claim: str = ""
    """What the player claimed, which the GM may strike."""
    certain_from: int | None = 100
    """In FFRPG, the CoS at which no die can fail. None where one always can."""


@dataclass(frozen=True)
class Tries:
    key: str
    limit: int
    left: int


@dataclass(frozen=True)
class Need:
    """Something that must be in hand, other than the roller's gil."""

    label: str
    amount: int
    found: int

    @property
    def shortfall(self) -> str:
        """Empty if there is enough."""
        there = f"is only {number(self.found)}" if self.found else "is none"
        text = f"This needs {self.amount} {self.label} in hand, and there {there}."
        return text if self.amount > self.found else ""


@dataclass(frozen=True)
class Attack:
    """An action's check that is a formula, and so is judged by its system's combat rules."""

    defence: str = ""
    """The name of the target's statistic, which is its difficulty. A flat chance has none."""
    criticals: bool = False
    botches: bool = False
    critical_within: int = 0
    """Widens the range of its criticals."""
    changed_by: str = ""
    """The name of what widened its criticals, or ruled them out."""
    again: Again = Again.NEVER
    again_with: str = ""
    """The name of what gives it a second die."""
    other_die: int = 0
    """The one that was cast and not kept."""


@dataclass(frozen=True)
class Strike:
    """An aimed attack's place among those of one action, and what making another needs."""

    targets: tuple[str, ...]
    pulled: bool = False
    second_weapon: str = ""
    """The key of the attack that comes after it, whatever its outcome."""
    follows_through: bool = False
    """Whether a critical hit gives another."""
    brought_by: str = ""
    """The id of the roll that brought it on."""
    earned: bool = False
    """Whether that roll did so by being a critical hit."""

    def brings(self, roll_id: str, *, earned: bool) -> "Strike":
        return Strike(self.targets, self.pulled, brought_by=roll_id, earned=earned)


class Growth(StrEnum):
    """Which of Frogg's growth rules a check follows."""

    NONE = "none"
    USUAL = "usual"
    ALCHEMY = "alchemy"
    LEVEL = "level"


@dataclass(frozen=True, kw_only=True)
class Check:
    """A prepared check. Judging it needs no rulebook or sheet, so later edits never alter it."""

    system: str
    skill: str
    name: str
    use: str = ""
    subject: str = ""
    kind: UseKind = UseKind.CHECK
    basis: Basis
    unclaimed: Basis | None = None
    """The basis without its claim, if the skill could be tried that way."""
    difficulty: Task | None = None
    settings: Settings = field(default_factory=Settings)
    numbers: Mapping[str, int] = field(default_factory=dict)
    """Those of the rulebook's that judging it needs."""
    dice: tuple[int, ...] = ()
    """The sides of each die to cast. The first is the one that a player may type."""
    gm_dice: int = 0
    """How many of the last of them are for words that only GMs read."""
    tested: bool = True
    adjustment: int = 0
    blind: bool = False
    veiled: bool = False
    """Whether it was worked out from numbers of its target's that players are kept from."""
    belief: str = ""
    price: int = 0
    """The gil that must be in hand."""
    needs: tuple[Need, ...] = ()
    days: int = 0
    minutes: int = 0
    """Of work, if it is counted in hours."""
    work: str = ""
    """The sum of those hours."""
    lasting: tuple[str, ...] = ()
    """The keys of the items that it can make which are kept, rather than used up."""
    tries: Tries | None = None
    upfront: tuple[Effect, ...] = ()
    """What is known before the die, and so is no secret."""
    branches: tuple[Branch, ...] = ()
    growth: Growth = Growth.NONE
    rulings: tuple[Ruling, ...] = ()
    second: "Check | None" = None
    """A check rolled together with this one, as Two Weapons' other attack is."""
    action: Action | None = None
    attack: Attack | None = None
    strike: Strike | None = None
    """None for an action that can be only one roll."""
    applied: tuple[tuple[Branch, ...], ...] = ()
    """For each time that an action with no target was applied to someone afterwards."""

    @property
    def title(self) -> str:
        title = f"{self.name}: {self.use}" if self.use else self.name
        return f"{title} ({self.subject})" if self.subject else title

    @property
    def unknown_defence(self) -> str:
        """The statistic that an attack depends on, while there is no target to have it."""
        return self.attack.defence if self.attack and not self.difficulty else ""

    @property
    def without_its_target(self) -> "Check":
        """Without all that a use's formulas decide, apart from what the roller must have."""
        return replace(self, difficulty=None, days=0, minutes=0, work="", branches=())

    @property
    def betrays(self) -> bool:
        """Whether its effects, however it is judged, could give a foe's numbers away."""
        effects = (effect for branch in self.branches for effect in branch.effects)
        return self.veiled or any(effect.betrays for effect in effects)


@dataclass(frozen=True, kw_only=True)
class Verdict:
    outcome: Outcome
    margin: int | None = None
    headline: str
    working: str = ""
    effects: tuple[Effect, ...] = ()

    @property
    def growth(self) -> int:
        return sum(effect.growth for effect in self.effects)
