"""FFRPG's uses: Two Weapons, and the list of them all."""

from rules.engine.checks import Answers
from rules.engine.errors import Refused
from rules.engine.names import name_of
from rules.engine.rulebook import UseKind
from rules.engine.systems.ffrpg.ratings import value_of
from rules.engine.systems.ffrpg.teaching import Teach, skill_choices
from rules.engine.uses import Plan, Procedure, Question, SkillUse, words


class TwoWeapons(Procedure):
    summary = "Attacks with two weapons"
    checks = 2
    HANDS = (("first", "First weapon"), ("second", "Second weapon"))

    def ask(self, skill_use: SkillUse) -> list[Question]:
        weapons = skill_choices(skill_use, weapons=True)
        if not weapons:
            raise Refused(f"{skill_use.skill.name} needs each weapon’s own skill too.")
        return [
            Question(key, label, "choice", choices=weapons, default=weapons[0][0], remembered=True)
            for key, label in self.HANDS
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        book, sheet = skill_use.scene.book, skill_use.sheet
        strikes = []
        for key, label in self.HANDS:
            weapon = words(answers, key)
            if weapon not in dict(skill_choices(skill_use, weapons=True)):
                raise Refused(f"{skill_use.skill.name} needs each weapon’s own skill too.", key)
            lower = min(weapon, skill_use.ref, key=lambda ref: value_of(book, sheet, ref))
            limit = "" if lower == weapon else f", at the {skill_use.skill.name} rating"
            strikes.append((lower, f"{label.lower()}: {name_of(book.skills, weapon)}{limit}"))
        return Plan(strikes=tuple(strikes))


PROCEDURES: dict[UseKind, Procedure] = {UseKind.TEACH: Teach(), UseKind.TWO_WEAPONS: TwoWeapons()}
