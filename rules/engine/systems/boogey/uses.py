"""Boogey's cure, which no row can say, and the activities that support skills help with."""

from rules.engine.checks import Answers
from rules.engine.effects import on_success
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import UseKind
from rules.engine.rulings import Ruling
from rules.engine.uses import COMMON_ACTIVITIES, Activity, Plan, Procedure, Question, SkillUse, cure


class Cure(Procedure):
    summary = "Cures the lowest-level status"
    aims = True

    def ask(self, skill_use: SkillUse) -> list[Question]:
        party = sorted(
            skill_use.scene.party, key=lambda m: (skill_use.opposes(m), not m.sheet.statuses)
        )
        return [skill_use.whom("Patient", party)]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        patient = skill_use.target(answers)
        statuses = patient.sheet.statuses
        if not statuses:
            raise Refused(f"{patient.name} has no status to cure.", "target")
        lowest = min(statuses, key=lambda name: (statuses[name], fold(name)))
        return Plan(subject=patient.name, branches=(on_success(cure(patient, lowest)),))


PROCEDURES: dict[UseKind, Procedure] = {UseKind.CURE: Cure()}
ACTIVITIES = COMMON_ACTIVITIES | {
    "cancel_damage": Activity("Cancelling damage", (Ruling.DAMAGE,)),
    "first_aid": Activity("First aid"),
    "make_item": Activity("Making a single-use item", (Ruling.ITEM_TRIES,)),
    "poison": Activity("Holding off Poison or Venom"),
    "revive": Activity("Reviving"),
    "scan": Activity("Scanning"),
}
