"""The shape of a use's procedure, and the procedures that every system has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.engine.checks import Answers, Member, Need, Scene
from rules.engine.effects import Branch, Effect
from rules.engine.errors import Refused
from rules.engine.rulebook import Rulebook, Skill, Task, Use, UseKind, When
from rules.engine.rulings import Ruling
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.engine.statuses.changes import ending
from rules.engine.terms import Term

_BLANK = Use(key="", name="")


@dataclass(frozen=True)
class Question:
    """Something to ask before a roll."""

    key: str
    label: str
    kind: Literal["number", "text", "choice", "flag"] = "number"
    lowest: int = 0
    highest: int = HIGHEST_AMOUNT
    choices: tuple[tuple[str, str], ...] = ()
    """The options of a choice, or suggestions for a text."""
    default: int | str | None = None
    required: bool = True
    hint: str = ""
    remembered: bool = False
    """Whether the last answer is offered again."""
    folded: bool = False
    """Whether it is out of sight until the roller wants it."""
    stand_in: str = "something"
    """What a preview says for a text that is yet to be typed."""


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a use departs from a plain check. See `Check` for the fields that share its names."""

    subject: str = ""
    difficulty: Task | None = None
    more_dice: tuple[int, ...] = ()
    gm_dice: int = 0
    modifiers: tuple[Term, ...] = ()
    adjustment: int = 0
    veiled: bool = False
    price: int = 0
    needs: tuple[Need, ...] = ()
    days: int = 0
    minutes: int = 0
    work: str = ""
    lasting: tuple[str, ...] = ()
    try_key: str = ""
    """What the daily limit counts, if not this character's tries of this use."""
    upfront: tuple[Effect, ...] = ()
    branches: tuple[Branch, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    strikes: tuple[tuple[str, str], ...] = ()
    """The skill to roll in this one's place, and a subject, for each of two checks."""


@dataclass(frozen=True)
class Activity:
    """What a use can count as."""

    label: str
    rulings: tuple[Ruling, ...] = ()


@dataclass(frozen=True)
class SkillUse:
    """One character's use of one skill."""

    scene: Scene
    skill: Skill
    ref: str
    use: Use

    @property
    def sheet(self) -> Sheet:
        return self.scene.sheet

    @property
    def book(self) -> Rulebook:
        return self.scene.book

    def opposes(self, member: Member) -> bool:
        """Whether they are on opposite sides of a fight."""
        return member.foe != any(each.foe for each in self.scene.party if each.id == self.scene.me)

    def whom(self, label: str, members: Sequence[Member]) -> Question:
        choices = tuple((member.id, member.name) for member in members)
        return Question("target", label, "choice", choices=choices, default=choices[0][0])

    def target(self, answers: Answers) -> Member:
        for member in self.scene.party:
            if member.id == answers.get("target"):
                return member
        raise Refused("Choose someone in the party.", "target")


def whole(answers: Answers, key: str) -> int:
    return int(answers.get(key) or 0)


def words(answers: Answers, key: str) -> str:
    return str(answers.get(key) or "")


class Procedure:
    """A plain check. Subclasses ask what they need and plan what follows."""

    summary = ""
    """What it does, for whoever edits a use. Without one, only the system can supply the use."""
    one_tap = False
    """Whether it can be what one tap on a skill's Roll does."""
    tested = True
    """Whether there is a check to pass."""
    takes_difficulty = True
    """Whether the roller picks a difficulty."""
    unmodified = False
    """Whether nobody, a GM included, may make it easier or harder."""
    rolls = True
    checks = 1
    crafts = False
    aims = False
    """Whether it asks for a target itself."""
    passive = False
    """Whether it is only something that the sheet shows, with nothing to do."""
    own_limit = False
    """Whether its plan says what the daily limit counts."""
    unlimited = False
    """Whether it is exempt from its skill's daily limit."""

    @property
    def takes_rows(self) -> bool:
        """Whether a use's inputs and rewards are added to it."""
        return not self.passive and self.checks == 1

    @property
    def ignored_fields(self) -> list[str]:
        """The fields of a `Use` that mean nothing to it."""
        checked = self.tested and not self.passive
        picks = checked and self.takes_difficulty
        read = {
            "plain": self.one_tap,
            **dict.fromkeys(("counts_as", "in_fight", "statuses"), not self.passive),
            "target": self.takes_rows and not self.aims,
            **dict.fromkeys(("inputs", "rewards"), self.takes_rows),
            **dict.fromkeys(("days", "hours"), self.takes_rows and not self.crafts),
            **dict.fromkeys(("takes_difficulty", "difficulty"), self.takes_rows and picks),
            "daily_limit": not self.passive,
            **dict.fromkeys(("modifier", "blind", "on_success", "on_failure", "for_gm"), checked),
        }
        return [name for name, is_read in read.items() if not is_read]

    def heeded(self, use: Use) -> Use:
        """A use keeps what was typed for an earlier kind, and retired rows, to no effect."""
        unset = {name: getattr(_BLANK, name) for name in self.ignored_fields}
        inputs = tuple(row for row in use.inputs if not row.retired)
        rewards = tuple(
            row
            for row in use.rewards
            if not row.retired and (self.tested or row.when in (When.ALWAYS, When.SUCCESS))
        )
        return replace(replace(use, inputs=inputs, rewards=rewards), **unset)

    def picks_difficulty(self, use: Use) -> bool:
        use = self.heeded(use)
        return self.takes_difficulty and use.takes_difficulty and not use.difficulty

    def sides(self, book: Rulebook) -> int:
        """The die's, if it is not the system's own."""
        return 0

    def ask(self, skill_use: SkillUse) -> list[Question]:
        return []

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        return Plan()

    def detail(self, skill_use: SkillUse) -> str:
        """A few words to show beside the skill."""
        return ""


class PlainCheck(Procedure):
    summary = "A check"
    one_tap = True


class NoRoll(Procedure):
    summary = "Succeeds with no roll"
    tested = takes_difficulty = rolls = False


def cure(patient: Member, status: str) -> Effect:
    changes = tuple(ending(patient.sheet, status))
    return Effect(f"Cures {patient.name} of {status}", changes, patient.id)


COMMON: dict[UseKind, Procedure] = {
    UseKind.CHECK: PlainCheck(),
    UseKind.NO_ROLL: NoRoll(),
}
COMMON_ACTIVITIES = {"halve_damage": Activity("Lessening damage", (Ruling.DAMAGE,))}
