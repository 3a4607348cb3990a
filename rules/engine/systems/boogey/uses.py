"""Boogey's uses: healing, scanning and making items."""

from rules.engine.changes import Change
from rules.engine.checks import Answers, Member
from rules.engine.effects import Effect, gain, on_failure, on_success, pay
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import BonusKind, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item
from rules.engine.systems.boogey.ratings import bonuses
from rules.engine.systems.zodiac.system import tech_cost
from rules.engine.terms import Term
from rules.engine.uses import (
    Plan,
    Procedure,
    Question,
    ResistDamage,
    SkillUse,
    cure,
    item_name,
    whole,
    words,
)

FIRST_AID_HP = 20


class Aid(Procedure):
    """A use on one of the party. Those whom it can help are offered first."""

    def objection(self, patient: Member) -> str:
        raise NotImplementedError

    def effect(self, skill_use: SkillUse, patient: Member) -> Effect:
        raise NotImplementedError

    def ask(self, skill_use: SkillUse) -> list[Question]:
        party = sorted(skill_use.scene.party, key=lambda member: bool(self.objection(member)))
        return [skill_use.whom("Patient", party)]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        patient = skill_use.target(answers)
        if objection := self.objection(patient):
            raise Refused(f"{patient.name} {objection}.", "target")
        return Plan(subject=patient.name, branches=(on_success(self.effect(skill_use, patient)),))


class FirstAid(Aid):
    summary = "Restores 20 + MAG/2 HP"

    def objection(self, patient: Member) -> str:
        if not patient.sheet.max_hp:
            return "has no maximum HP on the sheet yet"
        if patient.sheet.fallen:
            return "has fallen, and must be revived first"
        return "is unhurt" if patient.sheet.hp == patient.sheet.max_hp else ""

    def effect(self, skill_use: SkillUse, patient: Member) -> Effect:
        mag = skill_use.sheet.attributes["MAG"]
        full = FIRST_AID_HP + mag // 2
        healed = min(full, patient.sheet.max_hp - patient.sheet.hp)
        why = f"{FIRST_AID_HP} + MAG {mag} ÷ 2" + (", up to the maximum" if healed < full else "")
        text = f"Restores {healed} HP to {patient.name} ({why})"
        return Effect(text, (Change("hp", amount=healed),), patient.id)


class Cure(Aid):
    summary = "Cures the lowest-level status"

    def objection(self, patient: Member) -> str:
        return "" if patient.sheet.statuses else "has no status to cure"

    def effect(self, skill_use: SkillUse, patient: Member) -> Effect:
        statuses = patient.sheet.statuses
        return cure(patient, min(statuses, key=lambda name: (statuses[name], fold(name))))


class Revive(Aid):
    summary = "Revives with 1 HP"

    def objection(self, patient: Member) -> str:
        return "" if patient.sheet.fallen else "has not fallen"

    def effect(self, skill_use: SkillUse, patient: Member) -> Effect:
        return Effect(f"{patient.name} returns with 1 HP", (Change("hp", amount=1),), patient.id)


class Poison(Procedure):
    summary = "Holds off Poison or Venom"


class Scan(Procedure):
    summary = "Scans for one fact"

    def ask(self, skill_use: SkillUse) -> list[Question]:
        return [Question("subject", "Whom are you sizing up?", "text")]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        subject = words(answers, "subject")
        fact = f"one new fact about {subject}"
        owed = Effect(f"The GM owes {fact}", owed=f"Tell {fact}")
        return Plan(subject=subject, branches=(on_success(owed),))


class MakeItem(Procedure):
    summary = "Makes a single-use item"
    needs_product = True
    crafts = True

    def _bargain(self, skill_use: SkillUse) -> Term | None:
        found = bonuses(
            skill_use.scene.book,
            skill_use.sheet,
            skill_use.skill,
            skill_use.ref,
            skill_use.use.kind,
        )
        offers = (Term(name, b.amount) for name, b in found if b.kind is BonusKind.HALF_COST)
        return next(offers, None)

    def ask(self, skill_use: SkillUse) -> list[Question]:
        questions = [item_name(), Question("level", "Tech level", "number", 1, 99, remembered=True)]
        if bargain := self._bargain(skill_use):
            label = f"{bargain.label}: half the cost, {bargain.amount} harder"
            questions.append(Question("half_cost", label, "flag", required=False))
        return questions

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        level = whole(answers, "level")
        bargain = self._bargain(skill_use) if answers.get("half_cost") else None
        cost = tech_cost(level) // 2 if bargain else tech_cost(level)
        note = f"Level {level} {skill_use.use.product or 'Tech'}, one use"
        item = Item(name=words(answers, "name"), note=note, roll=skill_use.scene.roll_id)
        return Plan(
            subject=item.name,
            modifiers=(bargain,) if bargain else (),
            price=cost,
            branches=(
                on_success(pay(cost), gain(item, f"{item.name} is ready")),
                on_failure(Effect("Costs nothing")),
            ),
            rulings=(Ruling.ITEM_TRIES,),
        )


PROCEDURES: dict[UseKind, Procedure] = {
    UseKind.CANCEL_DAMAGE: ResistDamage("A pass cancels damage", halves_left=0),
    UseKind.CURE: Cure(),
    UseKind.FIRST_AID: FirstAid(),
    UseKind.MAKE_ITEM: MakeItem(),
    UseKind.POISON: Poison(),
    UseKind.REVIVE: Revive(),
    UseKind.SCAN: Scan(),
}
