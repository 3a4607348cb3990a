"""The d12 system's uses, apart from crafting."""

from rules.engine.checks import Answers, Check, Verdict
from rules.engine.effects import Effect, on_failure, on_success
from rules.engine.errors import Refused
from rules.engine.gear import weapons
from rules.engine.names import fold, specialisation_of, spelling
from rules.engine.numbers import Number
from rules.engine.odds import Outcome
from rules.engine.rulebook import Rulebook, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item, Sheet
from rules.engine.systems.d12.levels import skill_level
from rules.engine.systems.d12.numbers import TRAINING
from rules.engine.uses import Plan, Procedure, Question, SkillUse, cure, whole, words
from rules.engine.wording import number, signed

ACCURACY = Number("accuracy_per_level", "Weapon Skill", "Skills", 0, 50, "Accuracy for each SL")
SEEN = Number(
    "seen_per_point", "A pickpocket is seen", "Skills", 0, 100, "Percent for each point of die − SL"
)
TRAP_DIE = Number("trap_die", "A trap’s die", "Skills", 2, 100, "Its sides")
TRAP_BASE = Number(
    "trap_base", "A trap’s damage", "Skills", 0, 999, "Added to the die, for each SL"
)
NUMBERS = (ACCURACY, SEEN, TRAP_DIE, TRAP_BASE)
JUDGING = (SEEN, TRAP_BASE)
ACCURACY_KEY = "accuracy"
"""Of the statistic that a Weapon Skill adds to."""


class Accuracy(Procedure):
    summary = "Adds to Accuracy for each SL"
    passive = True

    def detail(self, skill_use: SkillUse) -> str:
        book, sheet = skill_use.book, skill_use.sheet
        bonus = ACCURACY(book) * skill_level(sheet, skill_use.ref)
        if weapon := weapon_for(sheet, skill_use.ref):
            return f"Accuracy {signed(bonus)} with {weapon.name}"
        base = sheet.numbers.get(spelling("Accuracy", sheet.numbers))
        if base is None or weapons(sheet):
            return f"Accuracy {signed(bonus)}"
        return f"Accuracy {number(base + bonus)} ({number(base)} + {bonus})"


def weapon_for(sheet: Sheet, ref: str) -> Item | None:
    """The equipped weapon, if its class is this specialisation. A Sword is one of Swords."""
    kind = fold(specialisation_of(ref)).removesuffix("s")
    held = weapons(sheet).values()
    return next((w for w in held if kind and fold(w.item_class).removesuffix("s") == kind), None)


class Training(Procedure):
    summary = "Gives stat points for each SL"
    passive = True

    def detail(self, skill_use: SkillUse) -> str:
        points = TRAINING(skill_use.scene.book) * skill_level(skill_use.sheet, skill_use.ref)
        return f"{signed(points)} stat points"


class Flaw(Procedure):
    summary = "Tells the GM how badly it failed"
    one_tap = True


class PickPocket(Procedure):
    summary = "A failure may be seen"
    one_tap = True

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        # The d100 is cast even on a pass, so that a re-judged roll needs no new die.
        return Plan(more_dice=(100,), rulings=(Ruling.PICK_POCKET,))


def being_seen(check: Check, dice: tuple[int, ...]) -> Effect:
    die, notice, *_ = dice
    level, step = check.basis.rating.value, check.numbers[SEEN.key]
    chance = min(max((die - level) * step, 0), 100)
    return Effect(
        f"{'Seen' if notice <= chance else 'Not seen'}: a {chance}% chance of being seen, "
        f"from ({die} − SL {level}) × {step}, and the d100 showed {notice}.",
        from_rating=True,
    )


class SetTrap(Procedure):
    summary = "Sets a trap, with no check"
    tested = takes_difficulty = False

    def sides(self, book: Rulebook) -> int:
        return TRAP_DIE(book)

    def ask(self, skill_use: SkillUse) -> list[Question]:
        hint = "For AP and Defense, or MAP and M. Defense. A minus lowers the damage."
        return [
            Question("adjustment", "Adjustment", "number", -9999, 9999, required=False, hint=hint)
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        return Plan(adjustment=whole(answers, "adjustment"), rulings=(Ruling.SET_TRAP,))


def trap_damage(check: Check, die: int) -> Verdict:
    level, base = check.basis.rating.value, check.numbers[TRAP_BASE.key]
    damage = (die + base) * level
    working = f"rolled {die}, ({die} + {base}) × SL {level} = {damage}"
    if check.adjustment:
        working += f", adjusted by {signed(check.adjustment)}"
    headline = f"Trap set for {max(damage + check.adjustment, 0)} damage"
    return Verdict(outcome=Outcome.DONE, headline=headline, working=working)


class Treat(Procedure):
    summary = "Treats a named injury"
    own_limit = aims = True

    def ask(self, skill_use: SkillUse) -> list[Question]:
        hint = "Each has its own daily tries."
        return [
            skill_use.whom("Patient", skill_use.scene.party),
            Question("injury", "Injury or illness", "text", hint=hint, stand_in="injury"),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        patient, injury = skill_use.target(answers), words(answers, "injury")
        if not injury:
            raise Refused("Name the injury.", "injury")
        status = spelling(injury, patient.sheet.statuses)
        treated = Effect(f"Treats {patient.name}’s {status}", target=patient.id)
        if status in patient.sheet.statuses:
            treated = cure(patient, status)
        return Plan(
            subject=f"{patient.name}’s {status}",
            try_key=f"{patient.id}/injury/{fold(injury)}",
            branches=(on_success(treated), on_failure(Effect("No better until another day"))),
        )


PROCEDURES: dict[UseKind, Procedure] = {
    UseKind.ACCURACY: Accuracy(),
    UseKind.FLAW: Flaw(),
    UseKind.PICK_POCKET: PickPocket(),
    UseKind.SET_TRAP: SetTrap(),
    UseKind.TRAINING: Training(),
    UseKind.TREAT: Treat(),
}
