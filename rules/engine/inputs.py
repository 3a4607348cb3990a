"""What a use asks the roller for, and the names that its formulas can use."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from rules.engine.checks import Answers, Member
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.payouts import MARGIN
from rules.engine.rulebook import Aim, Input, Rulebook, Use, UseKind, What
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.uses import Question, SkillUse, whole, words
from rules.engine.wording import number

SHARED_KEYS = ("name", "level", "price", "damage", "subject")
"""Those under which rolls store these answers. Any other could be a field of the roll's form."""


def _question(use: Use, row: Input) -> Question:
    shared = row.key in SHARED_KEYS and use.kind in (UseKind.CHECK, UseKind.NO_ROLL)
    return Question(
        row.key if shared else f"input-{row.key}",
        row.name,
        row.kind,
        row.lowest,
        HIGHEST_AMOUNT if row.highest is None else row.highest,
        hint=row.hint,
        remembered=row.remembered,
    )


def input_questions(use: Use) -> list[Question]:
    return [_question(use, row) for row in use.inputs]


def answered(use: Use, answers: Answers) -> dict[Input, int | str]:
    found: dict[Input, int | str] = {}
    for row, question in zip(use.inputs, input_questions(use), strict=True):
        key, lowest, highest = question.key, question.lowest, question.highest
        found[row] = value = (whole if row.kind == "number" else words)(answers, key)
        if value == "":
            raise Refused(f"“{row.name}” needs an answer.", key)
        if isinstance(value, int) and not lowest <= value <= highest:
            span = f"from {number(lowest)} to {number(highest)}"
            raise Refused(f"{row.name} must be {span}. {row.hint}".strip(), key)
    return found


def _objection(aim: str, member: Member, me: str) -> str:
    sheet = member.sheet
    if aim == Aim.OTHER and member.id == me:
        return "must aim this at someone else"
    if aim == Aim.FALLEN and not sheet.fallen:
        return "has not fallen"
    if aim != Aim.HURT:
        return ""
    if not sheet.max_hp:
        return "has no maximum HP on the sheet yet"
    if sheet.fallen:
        return "has fallen, and must be revived first"
    return "is unhurt" if sheet.hp == sheet.max_hp else ""


def target_question(skill_use: SkillUse, use: Use) -> Question:
    """Those whom it can be aimed at are offered first."""
    scene = skill_use.scene
    party = [each for each in scene.party if use.target != Aim.OTHER or each.id != scene.me]
    if not party:
        raise Refused("There is nobody in the party to aim this at.")
    party.sort(key=lambda member: bool(_objection(use.target, member, scene.me)))
    return skill_use.whom("Patient" if use.target in (Aim.HURT, Aim.FALLEN) else "Target", party)


def target_of(skill_use: SkillUse, answers: Answers) -> Member:
    member = skill_use.target(answers)
    if objection := _objection(skill_use.use.target, member, skill_use.scene.me):
        raise Refused(f"{member.name} {objection}.", "target")
    return member


class UseNames(Mapping[str, int]):
    """What a use's formulas can name. Each is worked out only when it is asked for."""

    def __init__(
        self,
        book: Rulebook,
        use: Use,
        sheet: Sheet,
        rating: Callable[[], int],
        inputs: Mapping[str, int],
        target: Sheet | None,
    ) -> None:
        own = Values(book, sheet)
        # A number that the use creates counts as 0 until then.
        counted = [row.thing for row in use.rewards if row.what is What.NUMBER]
        found: dict[str, Callable[[], int]] = dict.fromkeys(["XP", *counted], int)
        found |= {name: partial(own.__getitem__, name) for name in own}
        if target:
            theirs = Values(book, target)
            found |= {f"Target {name}": partial(theirs.__getitem__, name) for name in theirs}
        # These come last, so that a player's own named number never hides one.
        rules = {**number_names(book), **inputs}
        last = {"Rating": rating} | {name: partial(int, value) for name, value in rules.items()}
        by_key = {name_key(name): (name, get) for name, get in (*found.items(), *last.items())}
        by_key.pop(name_key(MARGIN), None)
        self._found = dict(by_key.values())

    @classmethod
    def sample(cls, book: Rulebook, sheet: Sheet) -> "UseNames":
        """Those that every use has, for trying a formula. The sheet is its own target."""
        rating = SYSTEMS[book.system].typical_rating
        return cls(book, Use(key="", name=""), sheet, lambda: rating, {}, sheet)

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, name: str) -> int:
        return self._found[name]()

    def needed_by(self, text: str, *, margin: bool = False) -> dict[str, int]:
        known = dict.fromkeys([*self, MARGIN] if margin else self, 0)
        return {name: self[name] for name in parse(text).names_in(known).values() if name != MARGIN}

    def fixed(self, text: str) -> int:
        """A number that must be known before any die is cast."""
        if parse(text).dice:
            raise Refused("Only an amount can hold dice.", "formula")
        return parse(text).work_out(self).value


def number_names(book: Rulebook) -> dict[str, int]:
    return {key.replace("_", " ").capitalize(): value for key, value in book.numbers.items()}
