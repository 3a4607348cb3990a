"""A rulebook, frozen: the numbers and lists that the systems' procedures run on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal

from pydantic import TypeAdapter

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.names import Names, plain
from rules.engine.alterations.rows import Ability, Status
from rules.engine.catalogue import Spell, Ware, WeaponClass
from rules.engine.fight_uses.rows import InFight
from rules.engine.levels.rows import LevelFormula
from rules.engine.monsters.rows import MonsterValue
from rules.engine.row import Row
from rules.engine.sheet import Sheet
from rules.engine.traits.rows import Trait


class UseKind(StrEnum):
    """The procedure behind a skill's named use."""

    CHECK = "check"
    NO_ROLL = "no_roll"

    ACCURACY = "accuracy"
    BREW = "brew"
    CRAFT_ITEM = "craft_item"
    FLAW = "flaw"
    PICK_POCKET = "pick_pocket"
    POTION = "potion"
    SET_TRAP = "set_trap"
    TRAINING = "training"
    TREAT = "treat"

    CURE = "cure"

    LEVEL_ROLL = "level_roll"
    """Supplied by the system itself, never by a rulebook."""

    TEACH = "teach"
    TWO_WEAPONS = "two_weapons"
    RESEARCH = "research"


class Aim(StrEnum):
    """Whom in the party a use can be aimed at."""

    ANYONE = "anyone"
    OTHER = "other"
    HURT = "hurt"
    FALLEN = "fallen"


class When(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    ALWAYS = "always"
    CRITICAL = "critical"
    BOTCH = "botch"
    PLAIN_SUCCESS = "no_critical"
    PLAIN_FAILURE = "no_botch"


class Verb(StrEnum):
    GAIN = "gain"
    LOSE = "lose"
    """As much of it as there is."""
    PAY = "pay"
    """A cost: the most that it can come to must be in hand."""
    NEED = "need"
    """It must be in hand, and is kept."""


class What(StrEnum):
    GIL = "gil"
    HP = "hp"
    MP = "mp"
    XP = "xp"
    NUMBER = "number"
    ITEM = "item"
    GEAR = "gear"
    """An item that is kept, rather than used up."""
    SUPPLY = "supply"
    """An item that joins its pile at once, as a material does."""
    STATUS = "status"
    GROWTH = "growth"
    WORDS = "words"
    REFUSAL = "refusal"
    """Words that stop the roll, if the amount is above 0."""


ITEMS = (What.ITEM, What.GEAR, What.SUPPLY)
NAMED = (What.NUMBER, *ITEMS, What.STATUS)


class BonusKind(StrEnum):
    POINTS = "points"
    """Adds `amount`, and `stat` // `per`, to the rating."""
    EVADE = "evade"
    """Adds the sheet's Evade bonus while that weapon is equipped."""
    HALF_COST = "half_cost"
    """Offers to halve a made item's cost for `amount` on the die."""


@dataclass(frozen=True, kw_only=True)
class Category(Row):
    base: int = 0
    """The percentage that Boogey's and Frogg's skills start from."""
    lore: bool = False
    """Whether these are Boogey's and Frogg's Lore skills rather than Primary ones."""


@dataclass(frozen=True, kw_only=True)
class Task(Row):
    """A row of one skill's table. `number` is the TN, the die modifier or FFRPG's task number."""

    number: int


@dataclass(frozen=True, kw_only=True)
class Band(Task):
    """A step of the general difficulty ladder. A d12 band also spans a range of TNs."""

    lowest: int | None = None
    highest: int | None = None


@dataclass(frozen=True, kw_only=True)
class Choice(Row):
    values: str = ""
    """Its columns, as in "Tier = 3; CP = 15"."""


@dataclass(frozen=True, kw_only=True)
class ChoiceTable(Row):
    """Rows for an input to pick from, such as recipes."""

    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Input(Row):
    """A value that a use asks for. Its formulas and texts call it by its name."""

    kind: Literal["number", "text", "table", "item", "ware", "skill"] = "number"
    table: str = ""
    """A `ChoiceTable`'s key."""
    having: str = ""
    """The columns that an item or a ware needs, to be offered: "Slot; Condition = broken"."""
    lookup: str = ""
    """The name of the answer, which is then not asked for. It can quote earlier ones."""
    optional: bool = False
    """Whether it is folded away. Unanswered, it is the lowest number, no words or the first row."""
    lowest: int = 1
    highest: int | None = None
    hint: str = ""
    remembered: bool = True


@dataclass(frozen=True, kw_only=True)
class Reward:
    """One thing that a use costs or brings."""

    key: str
    retired: bool = False
    when: When = When.SUCCESS
    margin_from: str = ""
    margin_below: str = ""
    """Formulas that bound how much the check passed or failed by."""
    verb: Verb = Verb.GAIN
    what: What = What.GIL
    amount: str = ""
    """A formula. Without one it is 1."""
    thing: str = ""
    """The name of the number, the item or the status."""
    note: str = ""
    traits: str = ""
    """What the item that it makes is like, as in "Slot = body; Tier = 2"."""
    on_target: bool = False
    text: str = ""
    """Said in place of the usual words."""
    for_gm: bool = False
    owed: str = ""
    """A to-do for the GM."""

    @property
    def is_secret(self) -> bool:
        """Whether players may not know of it. What changes a sheet is never secret."""
        return self.what is What.WORDS and (self.for_gm or not self.text)

    @property
    def makes_item(self) -> bool:
        return self.verb is Verb.GAIN and self.what in (What.ITEM, What.GEAR)


@dataclass(frozen=True, kw_only=True)
class Use(Row):
    """A named thing to do with a skill."""

    kind: UseKind = UseKind.CHECK
    description: str = ""
    plain: bool = False
    """Whether this is what one tap on Roll does. A skill has at most one such use."""
    trained: bool = False
    """Whether it needs SL 1, a Tagged or Secondary skill, or an owned one, by system."""
    support: str = ""
    """The key of the support skill that unlocks it."""
    modifier: int = 0
    """Added to the die in Boogey's and Frogg's systems, where a plus is harder."""
    daily_limit: int | None = None
    blind: bool | None = None
    """Overrides the skill's own `blind`."""
    counts_as: str = ""
    """One of its system's activities, whose support bonuses and rulings then apply to it."""
    target: Aim | Literal[""] = ""
    takes_difficulty: bool = True
    difficulty: str = ""
    """A formula for the difficulty's number, which the roller then does not pick."""
    days: str = ""
    """A formula for the days until the items that it makes are ready."""
    hours: str = ""
    """A formula for its hours of work, which add to those days."""
    on_success: str = ""
    on_failure: str = ""
    for_gm: bool = False
    """Whether only GMs read `on_success` and `on_failure`."""
    in_fight: InFight | Literal[""] = ""
    statuses: str = ""
    """Those at whose ticks it is offered, or the one that marks a disarmed foe: "Poison, Venom"."""
    inputs: tuple[Input, ...] = ()
    rewards: tuple[Reward, ...] = ()

    @property
    def activity(self) -> str:
        return self.counts_as or self.kind


@dataclass(frozen=True, kw_only=True)
class Skill(Row):
    aliases: tuple[str, ...] = ()
    """Other words that find it in a search, such as "sneak" for Stealth."""
    description: str = ""
    note: str = ""
    """The book's advice that has no numbers."""
    category: str = ""
    attribute: str = ""
    learned: bool = False
    """Needs SL 1 in d12; Learned rather than Intuitive in FFRPG."""
    specialised: bool = False
    samples: tuple[str, ...] = ()
    blind: bool = False
    belief: str = ""
    """What the roller of a blind check is always told."""
    checkless: bool = False
    """Whether the book never asks for a check of it, so that the sheet offers only its uses."""
    daily_limit: int | None = None
    opposed_by: str = ""
    """The key of the skill that usually resists this one."""
    carry_over: int = 0
    """Added to the resisting die after a pass, and taken off it after a failure."""
    tasks: tuple[Task, ...] = ()
    uses: tuple[Use, ...] = ()

    # The rest are FFRPG's alone.
    specialisable: bool = False
    """Whether it may be given a specialisation, although it needs none."""
    always_rolled: bool = False
    """Whether it can fail however high its CoS is."""
    point_cost: int = 1
    affinity_discount: bool = True
    ambidextrous_discount: bool = False
    lore_pool: bool = False
    weapon: bool = False
    free_rating: int = 0
    free_specialisation: str = ""
    groupwork: bool = True
    resists_untrained: bool = False
    """Whether a target who does not own this skill still resists with its default."""
    botch: str = ""
    stand_in: str = ""
    """The key of a skill that replaces this one at its full rating, `stand_in_when` it applies."""
    stand_in_when: str = ""

    @property
    def takes_specialisation(self) -> bool:
        return self.specialised or self.specialisable

    @property
    def free_ref(self) -> str:
        """The reference that `free_rating` goes to."""
        return f"{self.key}:{self.free_specialisation}" if self.free_specialisation else self.key

    def has_use(self, kind: UseKind) -> bool:
        return any(use.kind is kind and not use.retired for use in self.uses)


@dataclass(frozen=True, kw_only=True)
class Bonus:
    """What a support skill gives one `skill`, an `attribute`'s skills, or the `unchosen` ones."""

    key: str
    kind: BonusKind = BonusKind.POINTS
    skill: str = ""
    attribute: str = ""
    unchosen: bool = False
    amount: int = 0
    stat: str = ""
    per: int = 15
    during: str = ""
    """Limits it to the uses with this `activity`. Without one it stands on the sheet."""


@dataclass(frozen=True, kw_only=True)
class Support(Row):
    description: str = ""
    specialised: bool = False
    """Whether each pick names something, as Natural Resistance names its element."""
    samples: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    @property
    def takes_specialisation(self) -> bool:
        return self.specialised


@dataclass(frozen=True, kw_only=True)
class Job(Row):
    points: int
    affinity: str = ""
    """A category's key."""
    job_class: str = ""
    hp_die: int = 0
    mp_die: int = 0
    """The die's sides. A job with none has no MP."""
    accuracy: int = 0
    expertise_skill: str = ""
    expertise_attribute: str = ""
    str_bonus: int = 0
    """In the finished edition, added to the race's maximum to give the attribute's cap."""
    vit_bonus: int = 0
    agi_bonus: int = 0
    spd_bonus: int = 0
    mag_bonus: int = 0
    spr_bonus: int = 0

    @property
    def cap_bonuses(self) -> dict[str, int]:
        return {name[:3].upper(): getattr(self, name) for name in CAP_BONUS_FIELDS}


JOB_FIELDS = ("job_class", "hp_die", "mp_die", "accuracy", "expertise_skill", "expertise_attribute")
CAP_BONUS_FIELDS = ("str_bonus", "vit_bonus", "agi_bonus", "spd_bonus", "mag_bonus", "spr_bonus")


@dataclass(frozen=True, kw_only=True)
class Race(Row):
    maximums: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class Attribute(Row):
    """One that a rulebook adds to its system's own. Its key is its short name, such as LCK."""

    start: int = 1
    """What everyone has, for no points."""


@dataclass(frozen=True, kw_only=True)
class Statistic(Row):
    description: str = ""
    formula: str = ""
    """Without one it is typed in, as a named number of the sheet."""
    aliases: tuple[str, ...] = ()
    """What else a named number or an item's bonus may call it."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.key, *self.aliases


GEAR_TOTAL = "Gear {}"
"""Names all that equipped gear adds to a statistic."""


@dataclass(frozen=True, kw_only=True)
class Rest(Row):
    """A grade of rest. A rulebook lists them from the poorest to the best."""

    needs: str = ""
    share: int = 100
    """The percentage of maximum HP and MP that it gives back."""
    fallen_share: int = 0
    """The same for someone at 0 HP."""
    timer_drop: int | None = None
    """How far it lowers each status's timer. None ends them all."""
    lasting: tuple[str, ...] = ()
    """The statuses that it leaves alone."""
    skill: str = ""
    """The key of the skill whose check lifts it by a grade."""
    modifier: int = 0
    inn_price: int = 0
    shelter: str = ""
    """The name of an item that gives it, and is used up."""


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    """Each mapping goes from key to row, in display order, and includes the retired rows."""

    system: str
    name: str
    categories: Mapping[str, Category] = field(default_factory=dict)
    skills: Mapping[str, Skill] = field(default_factory=dict)
    bands: Mapping[str, Band] = field(default_factory=dict)
    costs: tuple[int, ...] = ()
    """d12's chart: the price of each step, from SL 0 to 1 upwards."""
    supports: Mapping[str, Support] = field(default_factory=dict)
    jobs: Mapping[str, Job] = field(default_factory=dict)
    races: Mapping[str, Race] = field(default_factory=dict)
    traits: Mapping[str, Trait] = field(default_factory=dict)
    statuses: Mapping[str, Status] = field(default_factory=dict)
    abilities: Mapping[str, Ability] = field(default_factory=dict)
    level_formulas: Mapping[str, LevelFormula] = field(default_factory=dict)
    monster_values: Mapping[str, MonsterValue] = field(default_factory=dict)
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    statistics: Mapping[str, Statistic] = field(default_factory=dict)
    rests: Mapping[str, Rest] = field(default_factory=dict)
    tables: Mapping[str, ChoiceTable] = field(default_factory=dict)
    weapon_classes: Mapping[str, WeaponClass] = field(default_factory=dict)
    wares: Mapping[str, Ware] = field(default_factory=dict)
    spells: Mapping[str, Spell] = field(default_factory=dict)
    numbers: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def statistic_names(self) -> Mapping[str, Statistic]:
        """A row's key is made from its first name, which so outlasts a renaming."""
        first = {key.replace("-", " ").capitalize(): row for key, row in self.statistics.items()}
        return first | {row.name: row for row in self.statistics.values()}

    @cached_property
    def gear_names(self) -> Mapping[str, Statistic]:
        return {GEAR_TOTAL.format(name): row for name, row in self.statistic_names.items()}

    @cached_property
    def status_names(self) -> Names[Status]:
        return Names(self.statuses.values())

    @cached_property
    def ability_names(self) -> Names[Ability]:
        groups = {plain(word) for row in self.statuses.values() for word in (row.kind, row.nature)}
        return Names(
            self.abilities.values(),
            lambda word: plain(word) in groups or bool(self.status_names.find(word)),
        )

    @cached_property
    def changes(self) -> frozenset[Changes]:
        """All that any of its traits, statuses and abilities changes."""
        tables = (self.traits, self.statuses, self.abilities)
        return frozenset(e.changes for rows in tables for row in rows.values() for e in row.effects)

    def score(self, sheet: Sheet, attribute: str) -> int:
        """A sheet holds an added attribute only once it has been changed."""
        if attribute in sheet.attributes:
            return sheet.attributes[attribute]
        return self.attributes[attribute].start


RULEBOOK = TypeAdapter(Rulebook)
