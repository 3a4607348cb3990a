"""The shape of a use's procedure, and the procedures that every system has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.engine.changes import Change
from rules.engine.checks import Answers, Member, Scene
from rules.engine.effects import Branch, Effect, on_failure, on_success
from rules.engine.errors import Refused
from rules.engine.rulebook import Skill, Task, Use, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.engine.terms import Term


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


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a use departs from a plain check. See `Check` for the fields that share its names."""

    subject: str = ""
    difficulty: Task | None = None
    more_dice: tuple[int, ...] = ()
    modifiers: tuple[Term, ...] = ()
    adjustment: int = 0
    price: int = 0
    days: int = 0
    try_key: str = ""
    """What the daily limit counts, if not this character's tries of this use."""
    upfront: tuple[Effect, ...] = ()
    branches: tuple[Branch, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    strikes: tuple[tuple[str, str], ...] = ()
    """The skill to roll in this one's place, and a subject, for each of two checks."""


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
    needs_product = False
    """Whether its use must say what it makes."""
    tested = True
    """Whether there is a check to pass."""
    takes_difficulty = True
    """Whether the roller picks a difficulty."""
    unmodified = False
    """Whether nobody, a GM included, may make it easier or harder."""
    rolls = True
    sides = 0
    """The die's, if it is not the system's own."""
    checks = 1
    crafts = False
    lasting = False
    """Whether what it makes is kept, rather than used up."""
    passive = False
    """Whether it is only something that the sheet shows, with nothing to do."""
    own_limit = False
    """Whether its plan says what the daily limit counts."""
    unlimited = False
    """Whether it is exempt from its skill's daily limit."""

    @property
    def ignored_fields(self) -> list[str]:
        """The fields of a `Use` that mean nothing to it."""
        checked = self.tested and not self.passive
        read = {
            "plain": self.one_tap,
            "product": self.needs_product,
            "daily_limit": not self.passive,
            **dict.fromkeys(("modifier", "blind", "on_success", "on_failure", "for_gm"), checked),
        }
        return [name for name, is_read in read.items() if not is_read]

    def ask(self, skill_use: SkillUse) -> list[Question]:
        return []

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        return Plan()

    def detail(self, skill_use: SkillUse) -> str:
        """A few words to show beside the skill."""
        return ""


class PlainCheck(Procedure):
    summary = "An ordinary check"
    one_tap = True


class NoRoll(Procedure):
    summary = "Succeeds with no roll"
    tested = takes_difficulty = rolls = False


class ResistDamage(Procedure):
    """Takes typed damage off the roller's HP: all of it on a failure, a share on a success."""

    def __init__(self, summary: str, halves_left: int) -> None:
        self.summary, self.halves_left = summary, halves_left

    def ask(self, skill_use: SkillUse) -> list[Question]:
        return [Question("damage", "Damage", lowest=1, hint="The full damage, before this check.")]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        damage = whole(answers, "damage")
        return Plan(
            subject=f"{damage} damage",
            branches=(
                on_success(_hurt(skill_use.sheet, damage * self.halves_left // 2)),
                on_failure(_hurt(skill_use.sheet, damage)),
            ),
            rulings=(Ruling.DAMAGE,),
        )


def _hurt(sheet: Sheet, damage: int) -> Effect:
    if not damage:
        return Effect("Takes no damage")
    falls = " and falls" if 0 < sheet.hp <= damage else ""
    return Effect(f"Takes {damage} damage{falls}", (Change("hp", amount=-min(damage, sheet.hp)),))


def cure(patient: Member, status: str) -> Effect:
    change = Change("statuses", status, before=patient.sheet.statuses[status])
    return Effect(f"Cures {patient.name} of {status}", (change,), patient.id)


def item_name(label: str = "What are you making?") -> Question:
    return Question("name", label, "text", remembered=True)


def shop_price() -> Question:
    return Question("price", "Shop price in gil", lowest=1, remembered=True)


COMMON: dict[UseKind, Procedure] = {
    UseKind.CHECK: PlainCheck(),
    UseKind.NO_ROLL: NoRoll(),
    UseKind.HALVE_DAMAGE: ResistDamage("A pass halves damage", halves_left=1),
}
