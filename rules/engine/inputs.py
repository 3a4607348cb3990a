"""What a use asks the roller for, and the names that its formulas can use."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules.engine.actions.texts import TARGET, names_target
from rules.engine.checks import Answers, Member, Scene
from rules.engine.columns import as_number, cells, is_number
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.names import LONGEST_NAME, tidy
from rules.engine.payouts import MARGIN, QUOTE, quoting
from rules.engine.picks import PICKED, Answer, column_names, label, looked_up, offered
from rules.engine.rulebook import Aim, Input, Reward, Rulebook, Use, UseKind, Verb, What
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Term
from rules.engine.uses import Question, SkillUse, whole, words
from rules.engine.wording import number

SHARED_KEYS = ("name", "level", "price", "damage", "subject")
"""Those under which rolls store these answers. Any other could be a field of the roll's form."""


def _key(use: Use, row: Input) -> str:
    shared = row.key in SHARED_KEYS and use.kind in (UseKind.CHECK, UseKind.NO_ROLL)
    return row.key if shared else f"input-{row.key}"


def _question(scene: Scene, use: Use, row: Input) -> Question:
    question = Question(
        _key(use, row),
        row.name,
        "text" if row.kind == "text" else "number",
        row.lowest,
        HIGHEST_AMOUNT if row.highest is None else row.highest,
        required=not row.optional,
        hint=row.hint,
        # An item that was used last time may be gone.
        remembered=row.remembered and row.kind != "item",
        folded=row.optional,
    )
    if row.kind not in PICKED:
        return question
    choices = tuple((key, label(scene.book, each)) for key, each in offered(scene, row).items())
    if not choices:
        raise Refused(f"There is nothing to choose for “{row.name}”. {row.hint}".strip())
    return replace(question, kind="choice", choices=choices, default=choices[0][0])


def is_asked(row: Input) -> bool:
    return not (row.lookup and row.kind in PICKED)


def input_questions(scene: Scene, use: Use) -> list[Question]:
    return [_question(scene, use, row) for row in use.inputs if is_asked(row)]


class Answered:
    """A use's inputs, each with its answer."""

    def __init__(self, scene: Scene, use: Use, answers: Answers) -> None:
        self.rows: dict[Input, Answer] = {}
        self.numbers: dict[str, int] = {}
        """What formulas can name."""
        self.words: dict[str, str] = {}
        """What texts can quote, by `name_key`."""
        for row in use.inputs:
            if is_asked(row):
                answer = _answer(scene, row, _question(scene, use, row), answers)
            else:
                answer = looked_up(scene, row, tidy(quoting(row.lookup, self.words))[:LONGEST_NAME])
            self.rows[row] = answer
            names = column_names(scene.book, row)
            parts = {name: answer.cells.get(key, "") for key, name in names.items()}
            # A question's own name wins over a column that is called the same.
            self.numbers = {name: as_number(text) for name, text in parts.items()} | self.numbers
            self.numbers |= {row.name: answer.number} if is_counted(row) else {}
            self.words = {name_key(name): text for name, text in parts.items()} | self.words
            self.words |= {name_key(name): answer.text for name in (row.key, row.name)}

    @property
    def modifiers(self) -> tuple[Term, ...]:
        return tuple(answer.term(row) for row, answer in self.rows.items() if answer.modifier)

    @property
    def subject(self) -> str:
        """The first words among the answers, or else the first number."""
        asked = [
            (row, a.text) for row, a in self.rows.items() if is_asked(row) and not row.optional
        ]
        texts = [text for row, text in asked if row.kind == "text" or not is_number(text)]
        return next(iter(texts + [f"{text} {row.name.lower()}" for row, text in asked]), "")

    def item_key(self, text: str) -> str:
        """Of the item on the sheet that a text names by quoting its input, and nothing more."""
        quote = QUOTE.fullmatch(text.strip())
        for row, answer in self.rows.items():
            if quote and name_key(quote[1]) in (name_key(row.key), name_key(row.name)):
                return answer.item_key
        return ""

    def has_typed_words(self, text: str) -> bool:
        typed = (name for row in self.rows if row.kind == "text" for name in (row.key, row.name))
        return not set(map(name_key, typed)).isdisjoint(map(name_key, QUOTE.findall(text)))


def is_counted(row: Input) -> bool:
    """Whether formulas can name it. Words that may be left out count as 1 or 0."""
    return row.kind != "text" or row.optional


def _answer(scene: Scene, row: Input, question: Question, answers: Answers) -> Answer:
    key, lowest, highest = question.key, question.lowest, question.highest
    if row.kind == "number":
        value = whole(answers, key) if answers.get(key) or not row.optional else max(lowest, 0)
        if not lowest <= value <= highest:
            span = f"from {number(lowest)} to {number(highest)}"
            raise Refused(f"{row.name} must be {span}. {row.hint}".strip(), key)
        return Answer(str(value), value)
    text = words(answers, key)
    if not (text or row.optional):
        raise Refused(f"“{row.name}” needs an answer.", key)
    if row.kind == "text":
        return Answer(text, int(bool(text)))
    picked = offered(scene, row).get(text or str(question.default))
    if picked is None:
        raise Refused(f"That is no longer a choice for “{row.name}”.", key)
    return picked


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
    """Allies whom it can be aimed at are offered first."""
    scene = skill_use.scene
    party = [each for each in scene.party if use.target != Aim.OTHER or each.id != scene.me]
    if not party:
        raise Refused("There is nobody in the party to aim this at.")
    party.sort(key=lambda m: (skill_use.opposes(m), bool(_objection(use.target, m, scene.me))))
    return skill_use.whom("Patient" if use.target in (Aim.HURT, Aim.FALLEN) else "Target", party)


def target_of(skill_use: SkillUse, answers: Answers) -> Member:
    member = skill_use.target(answers)
    if objection := _objection(skill_use.use.target, member, skill_use.scene.me):
        raise Refused(f"{member.name} {objection}.", "target")
    return member


def row_reads_target(row: Reward) -> bool:
    """Whether it names or quotes one of the target's values, or depends on what that has."""
    quotes = QUOTE.findall(" ".join([row.thing, row.note, row.text, row.owed, row.traits]))
    values = (quote for quote in quotes if name_key(quote) != name_key(TARGET))
    traits = cells(QUOTE.sub("", row.traits)).values()
    formulas = (row.amount, row.margin_from, row.margin_below, *values, *traits)
    return any(map(names_target, formulas)) or (row.on_target and row.verb in (Verb.PAY, Verb.NEED))


def without_target(use: Use) -> Use:
    """Less the formulas and rows that read the target's values."""
    own = (use.difficulty, use.days, use.hours)
    difficulty, days, hours = ("" if names_target(each) else each for each in own)
    rewards = tuple(row for row in use.rewards if not row_reads_target(row))
    return replace(use, difficulty=difficulty, days=days, hours=hours, rewards=rewards)


def reads_target(use: Use) -> bool:
    return without_target(use) != use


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
            found |= {TARGET + name: partial(theirs.__getitem__, name) for name in theirs}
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
