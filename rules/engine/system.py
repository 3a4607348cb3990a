"""The protocol that each skill system fulfils, with the parts that they share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import ClassVar, Protocol

from rules.engine import gear
from rules.engine.actions.combat import Combat
from rules.engine.build_steps import BuildStep
from rules.engine.checks import Attempt, Basis, Check, Growth, Scene, Verdict
from rules.engine.effects import Effect
from rules.engine.errors import Refused
from rules.engine.fights.turn_order import TurnOrder
from rules.engine.gadgets import better_of, gadget_rating
from rules.engine.limits import Problem
from rules.engine.names import key_of, name_of
from rules.engine.numbers import TOP_LEVEL, WORK_HOURS, Number
from rules.engine.odds import Outcome, Target
from rules.engine.placeholders import filled, look_up
from rules.engine.rulebook import Rulebook, Skill, Statistic, Task, Use, UseKind
from rules.engine.rulings import Ruling, quoted_on_rolls
from rules.engine.settings import Settings
from rules.engine.sheet import HIGHEST_SCORE, Item, Sheet, Slot
from rules.engine.shops import SELLING
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON_ACTIVITIES, Activity, Procedure, Question, SkillUse
from rules.engine.wording import signed


@dataclass(frozen=True)
class Scale:
    """How a system names and bounds a typed difficulty."""

    label: str
    lowest: int
    highest: int
    hint: str
    column: str
    """The rulebook's name for the number, which heads its column in the admin and its files."""
    meaning: str
    """What the number does, for whoever edits a table."""
    typed: str = ""
    """The name of the number that players see and type, if it is not the stored one."""
    harder: int = 1
    """1 if a higher stored number is harder, and -1 if it is easier."""

    unpicked: ClassVar[str] = "Standard"
    """The name for a check with no difficulty picked."""


class Doubts(Protocol):
    """How an import tells its user what it decided, and asks what it cannot."""

    remarks: list[str]

    def ask(self, text: str, options: list[str], *, otherwise: str) -> str: ...


class System(ABC):
    key: str
    blurb: str
    """One line, for whoever picks a system for a new campaign."""
    sides: int
    attributes: Mapping[str, str]
    """Each one's short name and its full one. A rulebook may add more."""
    lowest_attribute: int
    """The least that any of its rulebooks lets an attribute start at."""
    sheet_fields: tuple[str, ...]
    """The fields of a sheet that only some systems have, and this one does."""
    build_steps: tuple[BuildStep, ...]
    scale: Scale
    procedures: Mapping[UseKind, Procedure]
    activities: Mapping[str, Activity] = COMMON_ACTIVITIES
    combat = Combat()
    turn_order = TurnOrder()
    contest_rulings: tuple[Ruling, ...] = ()
    stand_offs = False
    """Whether a contest that both sides fail, or that is tied, is left undecided."""
    sample_ratings: tuple[int, ...]
    """From a novice's to a master's, for charts of odds."""
    learned_text = ""
    """What it means that a skill is `learned`."""
    trained_text: str
    """What it means that a use is for the `trained`."""
    setting_names: tuple[str, ...] = ()
    rating_format = "{}"
    footnote = ""
    """Said of every skill. It may quote numbers."""
    gm_sets_stat_points = False
    award_field = "awards"
    """The part of the sheet that a GM's award to a rating goes into."""
    affinity = ""
    """Its word for a favoured category of skills, if it has them."""
    trade_skill = ""
    """The key of the skill whose check can replace an Availability roll, if it has one."""
    grows = False
    """Whether skills grow by being rolled."""
    slots: Mapping[Slot, str] = gear.SLOTS
    """Those that a character has for gear, each with its name."""
    status_levels = True
    """Whether the number that is written after a status is its level, and not its timer."""
    has_off_hand = False
    """Whether anyone can come to hold a second weapon."""
    ruling_packages: tuple[str, ...] = ()
    """The packages whose `rulings.toml` bears on it."""

    # Editing its rulebooks

    rule_fields: Mapping[str, tuple[str, ...]]
    """Each kind of row that it has, with the fields that it reads and some systems do not."""
    rule_help: Mapping[str, str] = {}
    """For the fields of a skill or a use whose meaning differs from one system to another."""
    numbers: tuple[Number, ...] = (TOP_LEVEL, SELLING, WORK_HOURS)
    """All that its rulebooks must give a value."""
    typical_rating: int
    """That of a new character who is good at a skill."""

    # Reading its sheets

    known_as: str
    """A pattern, in lower case, for the words by which a pasted sheet names it."""
    game = ""
    """Shared by the editions of one game, between which a character can move."""
    renamed_skills: tuple[tuple[str, str], ...] = ()
    """Pairs of names that its editions give one skill."""
    free_specialisation_names: tuple[str, ...] = ()
    """What else players call the specialisation that everyone has, in lower case."""

    @property
    def rulebook_file(self) -> Traversable:
        return files("rules") / "data" / f"{self.key}.toml"

    @property
    def built_fields(self) -> tuple[str, ...]:
        """Those of `sheet_fields` that the builder shows."""
        return self.sheet_fields

    @property
    def use_kinds(self) -> dict[UseKind, str]:
        """Those that a rulebook may give a use, each with what it does."""
        return {kind: each.summary for kind, each in self.procedures.items() if each.summary}

    def attributes_in(self, book: Rulebook) -> dict[str, str]:
        """Its own, and those that the rulebook adds."""
        added = {key: row.name for key, row in book.attributes.items() if not row.retired}
        return {**self.attributes, **added}

    def starting_score(self, book: Rulebook, attribute: str) -> int:
        """What everyone has in an attribute before spending any points."""
        added = book.attributes.get(attribute)
        return added.start if added else self.lowest_attribute

    def blank(self, book: Rulebook) -> Sheet:
        return Sheet(attributes={name: self.starting_score(book, name) for name in self.attributes})

    def values(self, book: Rulebook) -> dict[str, int]:
        """What a text can quote by name: the rulebook's numbers, and any that follow from them."""
        return dict(book.numbers)

    def text(self, text: str, book: Rulebook) -> str:
        """With its placeholders filled."""
        return filled(text, self.values(book), book)

    @abstractmethod
    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        """How the system works, as paragraphs by heading."""

    def skill(self, book: Rulebook, ref: str) -> Skill:
        try:
            return book.skills[key_of(ref)]
        except KeyError:
            raise Refused("This rulebook has no such skill.") from None

    def name(self, book: Rulebook, ref: str) -> str:
        return name_of(book.skills, ref)

    @abstractmethod
    def owned(self, book: Rulebook, sheet: Sheet) -> list[str]:
        """The skills that the character has put something into."""

    def trained(self, book: Rulebook, sheet: Sheet, ref: str) -> bool:
        return ref in self.owned(book, sheet)

    @abstractmethod
    def rating(self, book: Rulebook, sheet: Sheet, ref: str) -> Rating:
        """The rating before synergy. Refuses a skill that the character may not try."""

    def standing(self, book: Rulebook, sheet: Sheet, ref: str) -> str:
        """A word on how the character comes by a skill that may be tried, such as "Tagged"."""
        return ""

    def guards(self, book: Rulebook, sheet: Sheet) -> bool:
        """Whether a rating depends on the Evade bonus of an equipped weapon."""
        return False

    def attribute_checks(self, book: Rulebook) -> list[str]:
        """References to the attributes that can be rolled like skills."""
        return []

    def facts(self, book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
        """The rest of the build, as labels and values."""
        return []

    # Gear and statistics

    def score(self, book: Rulebook, sheet: Sheet, attribute: str) -> Rating:
        """An attribute with what gear adds. A build's pools and caps read `Rulebook.score`."""
        return gear.geared_score(book, sheet, attribute)

    def named_values(self, book: Rulebook, sheet: Sheet) -> dict[str, Callable[[], Rating]]:
        """What its formulas can name, beyond what every system's can."""
        return {}

    def statistic_terms(self, book: Rulebook, sheet: Sheet, statistic: Statistic) -> list[Term]:
        """What it adds to a statistic, whatever that one's formula."""
        return []

    def weapon_kinds(self, book: Rulebook, sheet: Sheet) -> list[str]:
        """The classes of weapon that a character's skills name, where a rulebook lists none."""
        return []

    def against_two_weapons(self, book: Rulebook, sheet: Sheet, weapons: Sequence[Item]) -> str:
        """Why the character may not hold these two at once. Empty if they may."""
        return "Only one weapon can be equipped."

    # Building and advancing

    @abstractmethod
    def attribute_pool(self, book: Rulebook, sheet: Sheet) -> Pool: ...

    def points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        return []

    def choices(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        return []

    def trait_points(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        """Limits, which nobody is urged to spend."""
        return []

    def bought(self, book: Rulebook, sheet: Sheet) -> dict[str, int]:
        """The number that the build gives each skill that has one, its free part included."""
        return dict(sheet.skills)

    def taught_rating(self, book: Rulebook) -> int:
        """What a teacher usually gives."""
        return 0

    def unbought(self, book: Rulebook, sheet: Sheet, ref: str) -> int:
        """What a skill stands at when nothing has been paid for it."""
        return 0

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        """Each system adds its own."""
        top = TOP_LEVEL(book)
        text = f"Level {sheet.level} is past the highest, which is {top}."
        return [Problem("level", text, sheet.level - top)] if sheet.level > top else []

    def problems(self, book: Rulebook, sheet: Sheet) -> list[str]:
        """A sentence for each broken limit."""
        return [problem.text for problem in self.broken_limits(book, sheet)]

    def checks_attributes(self, sheet: Sheet) -> bool:
        """Whether a draft's attributes are held to their pool."""
        return True

    def count_attributes(self, book: Rulebook, sheet: Sheet) -> Sheet:
        """A draft whose attributes are held to their pool from now on, at any level."""
        return sheet

    def finish(self, book: Rulebook, sheet: Sheet) -> Sheet:
        """The sheet as it stands once it stops being a draft."""
        return sheet

    def without_derived(self, sheet: Sheet) -> Sheet:
        """The sheet without what `finish` would put back, as it leaves for a file."""
        return sheet

    def own_uses(self, book: Rulebook, sheet: Sheet, skill: Skill) -> list[Use]:
        """Uses that come from the system rather than the rulebook, and are due now."""
        return []

    def rolls_due(self, sheet: Sheet) -> int:
        """How many level rolls the character has yet to make."""
        return 0

    # Ratings as players write them down

    def written_ratings(self, book: Rulebook, sheet: Sheet) -> dict[str, int]:
        bought = self.bought(book, sheet)
        return {ref: n + total(extras(sheet, ref)) for ref, n in bought.items() if n}

    def keep_ratings(
        self, book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts
    ) -> Sheet:
        """The sheet with these ratings: the build explains what it can, and the rest is carried."""
        extra = {ref: total(extras(sheet, ref)) for ref in written}
        bought = {ref: min(n - extra[ref], HIGHEST_SCORE) for ref, n in written.items()}
        sheet = replace(sheet, skills={r: n for r, n in bought.items() if n > 0} | {**sheet.skills})
        now = self.written_ratings(book, sheet)
        # A 0 beside a skill is how a form says that it was not bought.
        return carry(sheet, {ref: n - now.get(ref, extra[ref]) for ref, n in written.items() if n})

    # Checks

    def options(self, book: Rulebook, sheet: Sheet, ref: str) -> list[Question]:
        """What the roller may add to any check of this skill."""
        return []

    def bargain(self, skill_use: SkillUse) -> Term | None:
        """The modifier for which the roller may halve a use's price, if there is one."""
        return None

    def basis(self, scene: Scene, ref: str, use: Use, attempt: Attempt) -> Basis:
        own = partial(self.rating, scene.book, scene.sheet, ref)
        return Basis(better_of(gadget_rating(scene.sheet, ref), own))

    def bare_basis(self, book: Rulebook, ref: str, rating: Rating) -> Basis:
        """For someone who is only a rating. With no `ref`, in any ordinary skill."""
        return Basis(rating)

    def groupwork_bonuses(self, book: Rulebook) -> tuple[Term, ...]:
        return ()

    def difficulty(self, book: Rulebook, number: int | None) -> Task | None:
        """Names a typed difficulty, or supplies the one that stands for none."""
        if number is None:
            return None
        same = (band for band in book.bands.values() if band.number == number and not band.retired)
        return next(same, Task(key="", name=self.scale.label, number=number))

    def usual_difficulty(self, book: Rulebook, check: Check) -> Task | None:
        """The one that stood for none when a check was made."""
        return None

    def converted(self, number: int, settings: Settings) -> int:
        """Turns a stored difficulty into the number that players see, and that one back again."""
        return number

    @abstractmethod
    def difficulty_text(self, number: int, settings: Settings) -> str:
        """The one number that players see for a difficulty, whatever the rulebook stores."""

    def modifier_text(self, amount: int) -> str:
        return signed(amount)

    @abstractmethod
    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target: ...

    @abstractmethod
    def working(self, check: Check, die: int) -> str:
        """The sum, from the die to what was needed."""

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        return []

    def growth(self, scene: Scene, skill: Skill, use: Use, attempt: Attempt) -> Growth:
        return Growth.NONE

    def judging_numbers(self, book: Rulebook, use: Use) -> dict[str, int]:
        """The numbers to copy into a check, which is judged without its rulebook."""
        return {}

    def copied_numbers(self, book: Rulebook, use: Use) -> dict[str, int]:
        """Those that judging needs, and those that the rulings on a roll may quote."""
        values = self.values(book)
        found = {p: look_up(p, values, book) for p in quoted_on_rolls(self.ruling_packages)}
        quoted = {path: value for path, value in found.items() if isinstance(value, int)}
        return quoted | self.judging_numbers(book, use)

    def untested(self, check: Check, dice: tuple[int, ...]) -> Verdict:
        """The result of a use that has no check to pass."""
        working = "no check needed" if check.action else "no roll needed"
        return Verdict(outcome=Outcome.DONE, headline="Done", working=working)

    def aftermath(
        self, check: Check, dice: tuple[int, ...], outcome: Outcome, margin: int
    ) -> Iterable[Effect]:
        """The effects that are worked out from the dice themselves."""
        return ()

    # Contests

    def resists(self, book: Rulebook, sheet: Sheet, ref: str) -> bool:
        """Whether a target gets a roll of this skill against someone else's check."""
        return True

    def opposed(self, basis: Basis) -> Basis:
        """The same basis, as a contest has it."""
        return basis

    def contest_margin(self, target: Target, die: int) -> int:
        return target.margin(die)

    def rank(self, outcome: Outcome) -> int:
        """In a contest the higher rank wins, whatever the margins."""
        return int(outcome.passed)


def extras(sheet: Sheet, ref: str) -> list[Term]:
    """The terms that any system's rating can have from outside its build."""
    sources = (("GM’s award", sheet.awards), ("Carried over", sheet.carried))
    return [Term(label, amounts[ref]) for label, amounts in sources if amounts.get(ref)]


def carry(sheet: Sheet, gaps: Mapping[str, int]) -> Sheet:
    carried = dict(sheet.carried)
    for ref, gap in gaps.items():
        carried[ref] = max(min(carried.get(ref, 0) + gap, HIGHEST_SCORE), -HIGHEST_SCORE)
    return replace(sheet, carried={ref: points for ref, points in carried.items() if points})
