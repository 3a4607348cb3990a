"""Teaching a skill to another member of the party."""

from rules.engine.changes import Change
from rules.engine.checks import Answers
from rules.engine.effects import Effect, on_success
from rules.engine.errors import Refused
from rules.engine.names import alphabetical, key_of, name_of, spelling
from rules.engine.numbers import Number
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.rulings import Ruling
from rules.engine.sheet import Sheet
from rules.engine.systems.ffrpg.ratings import covering, owned_ratings, value_of
from rules.engine.terms import Term
from rules.engine.uses import Plan, Procedure, Question, SkillUse, whole, words
from rules.engine.wording import count, signed

GROUP = "Learning a skill"
TAUGHT_RATING = Number("taught_rating", "A pupil’s new Rating", GROUP, 1, 100)
FLUENT = Number("teacher_rating", "A teacher should have", GROUP, 0, 200, "In the subject.")
UNFLUENT = Number("weak_teacher_penalty", "Penalty for having less", GROUP, 0, 100)
INTUITIVE = Number("intuitive_subject_bonus", "Bonus for an Intuitive subject", GROUP, 0, 100)
LESSONS = tuple(
    (
        Number(f"{pace}_lesson_days", f"Days of a {pace} lesson", GROUP, 1, 365),
        Number(f"{pace}_lesson_modifier", f"Modifier of a {pace} lesson", GROUP, -100, 100),
    )
    for pace in ("long", "standard", "short", "rushed")
)
NUMBERS = (TAUGHT_RATING, FLUENT, UNFLUENT, INTUITIVE, *(n for pair in LESSONS for n in pair))


def lessons(book: Rulebook) -> dict[int, int]:
    """Each length with its modifier, longest first. Of two alike, the better counts."""
    lengths = dict(sorted((days(book), modifier(book)) for days, modifier in LESSONS))
    return dict(reversed(lengths.items()))


def ask_time(book: Rulebook) -> Question:
    days = tuple((str(n), f"{count(n, 'day')}: {signed(b)}") for n, b in lessons(book).items())
    return Question("days", "Time", "choice", choices=days, default=str(LESSONS[1][0](book)))


def lesson_terms(book: Rulebook, subject: Skill, days: int, *more: Term) -> tuple[Term, ...]:
    if days not in lessons(book):
        raise Refused("Choose how long the lesson takes.", "days")
    if subject.retired:
        raise Refused(f"{subject.name} has been retired from this rulebook.", "subject")
    time = Term(f"In {count(days, 'day')}", lessons(book)[days])
    intuitive = Term("Intuitive subject", 0 if subject.learned else INTUITIVE(book))
    return tuple(term for term in (time, *more, intuitive) if term.amount)


def require_new(book: Rulebook, sheet: Sheet, who: str, ref: str) -> None:
    known = owned_ratings(book, sheet)
    if covering(book.skills[key_of(ref)], sheet, spelling(ref, known)) in known:
        raise Refused(f"{who} already has {name_of(book.skills, ref)}.", "subject")


def learned(ref: str, rating: int) -> tuple[Change, ...]:
    return tuple(Change(part, ref, after=rating) for part in ("skills", "taught"))


def skill_choices(skill_use: SkillUse, *, weapons: bool = False) -> tuple[tuple[str, str], ...]:
    book, sheet = skill_use.scene.book, skill_use.sheet
    return tuple(
        (ref, f"{name_of(book.skills, ref)}: {value_of(book, sheet, ref)}")
        for ref in sorted(owned_ratings(book, sheet), key=alphabetical)
        if not weapons or book.skills[key_of(ref)].weapon
    )


class Teach(Procedure):
    summary = "Teaches a skill to a pupil"
    aims = True
    rulings: tuple[Ruling, ...] = (Ruling.TEACHING,)

    def new_rating(self, book: Rulebook, pupil: Sheet, skill: Skill) -> int:
        return TAUGHT_RATING(book)

    def ask(self, skill_use: SkillUse) -> list[Question]:
        scene = skill_use.scene
        pupils = [each for each in scene.party if each.id != scene.me and not each.secret]
        if not pupils:
            raise Refused("There is nobody else in the party to teach.")
        return [
            skill_use.whom("Pupil", pupils),
            Question("subject", "Skill to teach", "choice", choices=skill_choices(skill_use)),
            ask_time(scene.book),
        ]

    def plan(self, skill_use: SkillUse, answers: Answers) -> Plan:
        book, pupil = skill_use.scene.book, skill_use.target(answers)
        subject, days = words(answers, "subject"), whole(answers, "days")
        if subject not in owned_ratings(book, skill_use.sheet):
            raise Refused("A teacher must own the skill.", "subject")
        name, skill = name_of(book.skills, subject), book.skills[key_of(subject)]
        weak = value_of(book, skill_use.sheet, subject) < FLUENT(book)
        penalty = Term(f"Under {FLUENT(book)} in {name}", -UNFLUENT(book) * weak)
        modifiers = lesson_terms(book, skill, days, penalty)
        require_new(book, pupil.sheet, pupil.name, subject)
        rating = self.new_rating(book, pupil.sheet, skill)
        text = f"{pupil.name} learns {name} at {rating}"
        return Plan(
            subject=f"{name} to {pupil.name}",
            modifiers=modifiers,
            days=days,
            branches=(on_success(Effect(text, learned(subject, rating), pupil.id)),),
            rulings=self.rulings,
        )
