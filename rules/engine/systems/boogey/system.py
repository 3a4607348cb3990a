"""Boogey's choices, limits and checks."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.engine.build_steps import SupportSkills
from rules.engine.checks import Attempt, Basis, Check, Scene
from rules.engine.fight_uses.rows import COUNTERS
from rules.engine.gadgets import better_of, gadget_rating
from rules.engine.limits import Problem, overspent
from rules.engine.names import key_of, name_of
from rules.engine.odds import Target
from rules.engine.rulebook import BonusKind, Rulebook, Task, Use, UseKind
from rules.engine.rulings import Ruling
from rules.engine.settings import Settings
from rules.engine.sheet import Sheet
from rules.engine.system import Doubts, Scale
from rules.engine.systems.boogey import uses
from rules.engine.systems.boogey.importing import keep_percentages
from rules.engine.systems.boogey.numbers import (
    COMBAT_SPD,
    COUNTER,
    LORE_STEP,
    LORE_TAGS,
    LORE_TRADES,
    MOST_LORE_TAGS,
    NUMBERS,
    SECONDARY_CHOICES,
    TAGGED_CHOICES,
)
from rules.engine.systems.boogey.primer import lore_rule, primer
from rules.engine.systems.boogey.ratings import bonuses, is_lore, rate
from rules.engine.systems.boogey.steps import Tags
from rules.engine.systems.zodiac.system import STATS, Zodiac
from rules.engine.systems.zodiac.turns import SpeedPoints
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON, SkillUse
from rules.engine.wording import harder, number, signed

BUILT_FIELDS = ("tagged", "secondary", "support", "evade_bonus")


class BoogeyTurns(SpeedPoints):
    def check_cost(self, book: Rulebook) -> int:
        return COMBAT_SPD(book)

    def trigger_percent(self, book: Rulebook, use: Use) -> int:
        return COUNTER(book) if use.in_fight in COUNTERS else 100


class Boogey(Zodiac):
    key = "boogey"
    blurb = "Fourteen percentile skills, tagged at creation."
    known_as = "boogey"
    sides = 100
    sheet_fields: tuple[str, ...] = (*BUILT_FIELDS, "guard_equipped", "starting_mag")
    built_fields = BUILT_FIELDS
    build_steps = (STATS, Tags(), SupportSkills())
    rating_format = "{}%"
    scale = Scale(
        "Modifier",
        -100,
        100,
        "Added to the die: a plus is harder.",
        column="Die modifier",
        meaning="Added to the die: 20 is harder, and −20 is easier.",
    )
    procedures = COMMON | uses.PROCEDURES
    activities = uses.ACTIVITIES
    setting_names: tuple[str, ...] = ("natural_100_fails",)
    turn_order = BoogeyTurns()
    footnote = "In combat a skill costs {combat_spd} SPD, which is your turn."
    numbers = (*NUMBERS, *Zodiac.numbers)
    sample_ratings = (20, 35, 50, 75, 99)
    trained_text = "Needs the skill Tagged or Secondary."
    ruling_packages: tuple[str, ...] = (*Zodiac.ruling_packages, __package__)
    typical_rating = 50
    rule_fields = {
        "category": ("base", "lore"),
        "skill": ("category", "attribute", "carry_over"),
        "task": (),
        "use": ("support", "modifier"),
        "band": (),
        "support": (),
        "bonus": (),
    }
    rule_help = {
        "attribute": "The stat that governs it.",
        "trained": "It needs the skill Tagged or Secondary.",
    }

    def primer(self, book: Rulebook, settings: Settings) -> dict[str, str]:
        return primer(book, settings) | {"Time": self.text(self.footnote, book)}

    def owned(self, book: Rulebook, sheet: Sheet) -> list[str]:
        refs = (*sheet.tagged, *sheet.secondary, *sheet.growth, *sheet.awards, *sheet.carried)
        return [ref for ref in dict.fromkeys(refs) if key_of(ref) in book.skills]

    def trained(self, book: Rulebook, sheet: Sheet, ref: str) -> bool:
        return ref in sheet.tagged or ref in sheet.secondary

    def rating(self, book: Rulebook, sheet: Sheet, ref: str) -> Rating:
        return rate(book, sheet, self.skill(book, ref), ref)

    def standing(self, book: Rulebook, sheet: Sheet, ref: str) -> str:
        return "Tagged" if ref in sheet.tagged else "Secondary" if ref in sheet.secondary else ""

    def facts(self, book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
        names = ", ".join(name_of(book.supports, pick) for pick in sheet.support)
        return [("Support", names)] if names else []

    def guards(self, book: Rulebook, sheet: Sheet) -> bool:
        picks = (book.supports[key] for key in map(key_of, sheet.support) if key in book.supports)
        return any(bonus.kind is BonusKind.EVADE for pick in picks for bonus in pick.bonuses)

    def _lore(self, book: Rulebook, refs: tuple[str, ...]) -> list[str]:
        known = (ref for ref in refs if key_of(ref) in book.skills)
        return sorted(ref for ref in known if is_lore(book, self.skill(book, ref)))

    def choices(self, book: Rulebook, sheet: Sheet) -> list[Pool]:
        lore = len(self._lore(book, sheet.tagged))
        mag = sheet.attributes["MAG"] if sheet.starting_mag is None else sheet.starting_mag
        lore_budget = min(LORE_TAGS(book) + mag // LORE_STEP(book), MOST_LORE_TAGS(book))
        secondary, secondary_budget = len(sheet.secondary), SECONDARY_CHOICES(book)
        traded = max(min(lore - lore_budget, secondary_budget - secondary, LORE_TRADES(book)), 0)
        return [
            Pool("tagged", "Tagged skills", len(sheet.tagged) - lore, TAGGED_CHOICES(book)),
            Pool("secondary", "Secondary skills", secondary, secondary_budget - traded),
            Pool("lore", "Lore tags", lore, lore_budget + traded),
        ]

    def broken_limits(self, book: Rulebook, sheet: Sheet) -> list[Problem]:
        *primary, lore = self.choices(book, sheet)
        return [
            *super().broken_limits(book, sheet),
            *overspent(primary),
            *overspent([lore], f" {lore_rule(book)}"),
            *(
                Problem(
                    f"both/{ref}",
                    f"{self.name(book, ref)} is both Tagged and Secondary, but can only be one.",
                )
                for ref in sorted(set(sheet.tagged) & set(sheet.secondary))
            ),
            *(
                Problem(
                    f"secondary/{ref}",
                    f"{self.name(book, ref)} is a Lore skill, so it cannot be Secondary.",
                )
                for ref in self._lore(book, sheet.secondary)
            ),
        ]

    def finish(self, book: Rulebook, sheet: Sheet) -> Sheet:
        """Fixes the number of Lore tags, which later MAG does not raise."""
        if sheet.starting_mag is None:
            sheet = replace(sheet, starting_mag=sheet.attributes["MAG"])
        return super().finish(book, sheet)

    def without_derived(self, sheet: Sheet) -> Sheet:
        same = sheet.starting_mag == sheet.attributes["MAG"]
        return replace(sheet, starting_mag=None) if same else sheet

    def written_ratings(self, book: Rulebook, sheet: Sheet) -> dict[str, int]:
        """Every skill has a percentage."""
        offered = (s.key for s in book.skills.values() if not (s.retired or s.specialised))
        return {
            ref: rate(book, sheet, self.skill(book, ref), ref, UseKind.CHECK).value
            for ref in (*offered, *self.owned(book, sheet))
        }

    def keep_ratings(
        self, book: Rulebook, sheet: Sheet, written: Mapping[str, int], doubts: Doubts
    ) -> Sheet:
        return keep_percentages(self, book, sheet, written, doubts)

    def basis(self, scene: Scene, ref: str, use: Use, attempt: Attempt) -> Basis:
        own = partial(rate, scene.book, scene.sheet, self.skill(scene.book, ref), ref, use.activity)
        return Basis(better_of(gadget_rating(scene.sheet, ref), own))

    def bargain(self, skill_use: SkillUse) -> Term | None:
        book, sheet, activity = skill_use.book, skill_use.sheet, skill_use.use.activity
        found = bonuses(book, sheet, skill_use.skill, skill_use.ref, activity)
        offers = (Term(name, b.amount) for name, b in found if b.kind is BonusKind.HALF_COST)
        return next(offers, None)

    def difficulty_text(self, number: int, settings: Settings) -> str:
        return self.modifier_text(number)

    def modifier_text(self, amount: int) -> str:
        return harder(amount)

    def target(self, basis: Basis, difficulty: Task | None, settings: Settings) -> Target:
        needed = basis.rating.value - total(_on_the_die(basis, difficulty))
        return Target(self.sides, needed, highest_fails=settings.natural_100_fails)

    def working(self, check: Check, die: int) -> str:
        terms = _on_the_die(check.basis, check.difficulty)
        text = ", ".join([f"rolled {die}", *(f"{t.label} {signed(t.amount)}" for t in terms)])
        if terms:
            text += f" → {number(die + total(terms))}"
        text += f", needed {number(check.basis.rating.value)} or less"
        return f"{text}; a natural 100 always fails" if self._fumbled(check, die) else text

    def rulings(self, check: Check, die: int) -> list[Ruling]:
        return [Ruling.NATURAL_100] if self._fumbled(check, die) else []

    def _fumbled(self, check: Check, die: int) -> bool:
        return check.settings.natural_100_fails and die == self.sides


def _on_the_die(basis: Basis, difficulty: Task | None) -> list[Term]:
    picked = [Term(difficulty.name, difficulty.number)] if difficulty else []
    return [term for term in (*picked, *basis.modifiers) if term.active and term.amount]
