"""FFRPG's uses: Teaching and Two Weapons."""

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import Effect, on_success
from rules.engine.errors import Refused
from rules.engine.names import alphabetical, key_of, name_of, spelling
from rules.engine.rulebook import UseKind
from rules.engine.rulings import Ruling
from rules.engine.systems.ffrpg.ratings import owned_ratings, value_of
from rules.engine.terms import Term
from rules.engine.uses import Plan, Procedure, Question, SkillUse, whole, words
from rules.engine.wording import count, signed

TAUGHT_RATING = 20
FLUENT = 50
LESSON_DAYS = {10: 20, 5: 0, 2: -20, 1: -60}


def _skills(skill_use: SkillUse, *, weapons: bool = False) -> tuple[tuple[str, str], ...]:
    book, sheet = skill_use.scene.book, skill_use.sheet
    return tuple(
        (ref, f"{name_of(book.skills, ref)}: {value_of(book, sheet, ref)}")
        for ref in sorted(owned_ratings(book, sheet), key=alphabetical)
        if not weapons or book.skills[key_of(ref)].weapon
    )


class Teach(Procedure):
    summary = "Teaches a skill to a pupil"

    def ask(self, skill_use: SkillUse) -> list[Question]:
        pupils = [member for member in skill_use.scene.party if member.id != skill_use.scene.me]
        if not pupils:
            raise Refused("There is nobody else in the party to teach.")
        days = tuple((str(n), f"{count(n, 'day')}: {signed(b)}") for n, b in LESSON_DAYS.items())
        return [
            skill_use.whom("Pupil", pupils),
            Question("subject", "Skill to teach", "choice", choices=_skills(skill_use)),
            Question("days", "Time", "choice", choices=days, default="5"),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        book, pupil = skill_use.scene.book, skill_use.target(answers)
        subject, days = words(answers, "subject"), whole(answers, "days")
        if subject not in owned_ratings(book, skill_use.sheet):
            raise Refused("A teacher must own the skill.", "subject")
        if days not in LESSON_DAYS:
            raise Refused("Choose how long the lesson takes.", "days")
        name, skill = name_of(book.skills, subject), book.skills[key_of(subject)]
        known = owned_ratings(book, pupil.sheet)
        if spelling(subject, known) in known:
            raise Refused(f"{pupil.name} already has {name}.", "subject")
        if skill.retired:
            raise Refused(f"{name} has been retired from this rulebook.", "subject")
        modifiers = [Term(f"In {count(days, 'day')}", LESSON_DAYS[days])]
        if value_of(book, skill_use.sheet, subject) < FLUENT:
            modifiers.append(Term(f"Under {FLUENT} in {name}", -20))
        if not skill.learned:
            modifiers.append(Term("Intuitive subject", 20))
        changes = tuple(Change(part, subject, after=TAUGHT_RATING) for part in ("skills", "taught"))
        learns = Effect(f"{pupil.name} learns {name} at {TAUGHT_RATING}", changes, pupil.id)
        return Plan(
            subject=f"{name} to {pupil.name}",
            modifiers=tuple(term for term in modifiers if term.amount),
            days=days,
            branches=(on_success(learns),),
            rulings=(Ruling.TEACHING,),
        )


class TwoWeapons(Procedure):
    summary = "Attacks with two weapons"
    checks = 2
    HANDS = (("first", "First weapon"), ("second", "Second weapon"))

    def ask(self, skill_use: SkillUse) -> list[Question]:
        weapons = _skills(skill_use, weapons=True)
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
            if weapon not in dict(_skills(skill_use, weapons=True)):
                raise Refused(f"{skill_use.skill.name} needs each weapon’s own skill too.", key)
            lower = min(weapon, skill_use.ref, key=lambda ref: value_of(book, sheet, ref))
            limit = "" if lower == weapon else f", at the {skill_use.skill.name} rating"
            strikes.append((lower, f"{label.lower()}: {name_of(book.skills, weapon)}{limit}"))
        return Plan(strikes=tuple(strikes))


PROCEDURES: dict[UseKind, Procedure] = {UseKind.TEACH: Teach(), UseKind.TWO_WEAPONS: TwoWeapons()}
