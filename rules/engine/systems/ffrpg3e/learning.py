"""The finished edition's three ways to a new skill: Teaching, Research and Revelation."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.checks import Answers, Check
from rules.engine.effects import Branch, Effect, on_success, pay
from rules.engine.errors import Refused
from rules.engine.names import alphabetical, name_of, specialise
from rules.engine.numbers import Number
from rules.engine.odds import Outcome
from rules.engine.rulebook import Rulebook, Skill, UseKind
from rules.engine.rulings import Ruling
from rules.engine.sheet import HIGHEST_SCORE, Sheet
from rules.engine.systems.ffrpg import teaching
from rules.engine.systems.ffrpg.ratings import default, owned_ratings
from rules.engine.systems.ffrpg.teaching import GROUP, TAUGHT_RATING
from rules.engine.terms import total
from rules.engine.uses import Plan, Procedure, Question, SkillUse, whole, words

REVELATION = Number(
    "revelation_cos", "Revelation up to a CoS of", GROUP, 0, 200, "0 does without Revelations."
)
_FEES, _MOST = "Research fees", 1_000_000
BANDS = tuple(
    Number(f"research_band_{n}", f"Band {n} is a default up to", _FEES, 0, 200) for n in (1, 2, 3)
)
FEES = tuple(Number(f"research_fee_{n}", f"Gil in band {n}", _FEES, 0, _MOST) for n in (1, 2, 3, 4))
LEARNED_FEE = Number("research_fee_learned", "Gil for a Learned skill", _FEES, 0, _MOST)
NUMBERS = (REVELATION, *BANDS, *FEES, LEARNED_FEE)

_QUICKER = Branch("Critical Success", (Outcome.CRITICAL,), (Effect("It takes half of the time"),))


def _start(taught: int, default_rating: int) -> int:
    return min(max(taught, default_rating), HIGHEST_SCORE)


def new_rating(book: Rulebook, learner: Sheet, skill: Skill) -> int:
    return _start(TAUGHT_RATING(book), default(book, learner, skill).value)


def fee(book: Rulebook, learner: Sheet, skill: Skill) -> int:
    if skill.learned:
        return LEARNED_FEE(book)
    rating = default(book, learner, skill).value
    return FEES[sum(rating > band(book) for band in BANDS)](book)


class Teach(teaching.Teach):
    rulings = (Ruling.TEACHING, Ruling.NEW_SKILLS)

    def new_rating(self, book: Rulebook, pupil: Sheet, skill: Skill) -> int:
        return new_rating(book, pupil, skill)

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        plan = super().plan(skill_use, answers)
        return replace(plan, branches=(*plan.branches, _QUICKER))


class Research(Procedure):
    summary = "Learns a new skill from books, for a fee"
    takes_difficulty = False

    def _subjects(self, skill_use: SkillUse) -> dict[str, Skill]:
        book = skill_use.scene.book
        owned = owned_ratings(book, skill_use.sheet)
        return {k: s for k, s in book.skills.items() if not (s.retired or k in owned)}

    def ask(self, skill_use: SkillUse) -> list[Question]:
        book, sheet = skill_use.scene.book, skill_use.sheet
        subjects = sorted(self._subjects(skill_use).values(), key=lambda s: alphabetical(s.name))
        choices = tuple((s.key, f"{s.name}: {fee(book, sheet, s)} G") for s in subjects)
        hint = "For a skill that takes one, such as Lore."
        return [
            Question("subject", "Skill to learn", "choice", choices=choices),
            Question("branch", "Its specialisation", "text", required=False, hint=hint),
            teaching.ask_time(book),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        book, sheet, days = skill_use.scene.book, skill_use.sheet, whole(answers, "days")
        skill = self._subjects(skill_use).get(words(answers, "subject"))
        if skill is None:
            raise Refused("Choose a skill that the character lacks.", "subject")
        ref, branch = skill.key, words(answers, "branch")
        if branch and not skill.takes_specialisation:
            raise Refused(f"{skill.name} takes no specialisation.", "branch")
        if branch or skill.specialised:
            ref = specialise(skill, branch, sheet.skills)
        teaching.require_new(book, sheet, "This character", ref)
        name, rating = name_of(book.skills, ref), new_rating(book, sheet, skill)
        cost = fee(book, sheet, skill)
        learns = Effect(f"Learns {name} at {rating}", teaching.learned(ref, rating))
        return Plan(
            subject=name,
            modifiers=teaching.lesson_terms(book, skill, days),
            price=cost,
            days=days,
            upfront=(pay(cost),) if cost else (),
            branches=(on_success(learns), _QUICKER),
            rulings=(Ruling.RESEARCH, Ruling.NEW_SKILLS),
        )


def revelation(check: Check, outcome: Outcome, chance: int) -> Iterator[Effect]:
    """A Critical on a long shot, made by defaulting, teaches the skill."""
    terms = check.basis.rating.terms
    defaulted = any(term.ruling is Ruling.REVELATION for term in terms)
    critical = outcome is Outcome.CRITICAL and check.kind is not UseKind.TWO_WEAPONS
    if defaulted and critical and chance <= check.numbers[REVELATION.key]:
        rating = _start(check.numbers[TAUGHT_RATING.key], total(terms[:2]))
        text = f"Revelation: learns {check.name} at {rating}"
        yield Effect(text, teaching.learned(check.skill, rating), from_rating=True)
