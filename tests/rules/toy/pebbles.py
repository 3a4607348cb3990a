"""A whole system in one module: a d6, an attribute and a skill's pebbles must reach a height."""

from pathlib import Path

from rules.engine.build_steps import Attributes, BoughtSkills
from rules.engine.limits import overspent
from rules.engine.odds import Target
from rules.engine.system import Scale, System, extras
from rules.engine.terms import Pool, Rating, Term, total
from rules.engine.uses import COMMON

USUAL_HEIGHT = 7


class Piles(BoughtSkills):
    def rule(self, book, sheet):
        return "Share out 4 pebbles."


class Pebbles(System):
    key = known_as = "pebbles"
    blurb = "A d6 and a handful of pebbles."
    rulebook_file = Path(__file__).with_suffix(".toml")
    sides = 6
    attributes = {"PEP": "Peppiness", "WIT": "Wittiness"}
    lowest_attribute = 1
    sheet_fields = ("skills",)
    build_steps = (Attributes("Share out 5 points."), Piles())
    scale = Scale("Height", 1, 12, "From 1 to 12.", "Height", "The sum must reach it.")
    procedures = COMMON
    sample_ratings = (1, 3, 5)
    typical_rating = 4
    trained_text = "Needs a pebble."
    rule_fields = {"skill": ("attribute",), "task": (), "use": (), "band": ()}

    def primer(self, book, settings):
        return {"The check": "Add a d6 to the skill."}

    def owned(self, book, sheet):
        return list(sheet.skills)

    def rating(self, book, sheet, ref):
        attribute = self.skill(book, ref).attribute
        pebbles = Term("Pebbles", sheet.skills.get(ref, 0))
        return Rating.of(Term(attribute, sheet.attributes[attribute]), pebbles, *extras(sheet, ref))

    def attribute_pool(self, book, sheet):
        return Pool("attributes", "Attribute points", sum(sheet.attributes.values()), 5)

    def points(self, book, sheet):
        return [Pool("general", "Pebbles", sum(sheet.skills.values()), 4)]

    def broken_limits(self, book, sheet):
        pools = [self.attribute_pool(book, sheet), *self.points(book, sheet)]
        return super().broken_limits(book, sheet) + overspent(pools)

    def difficulty_text(self, number, settings):
        return f"height {number}"

    def target(self, basis, difficulty, settings):
        height = difficulty.number if difficulty else USUAL_HEIGHT
        needed = height - basis.rating.value - total(basis.modifiers)
        return Target(self.sides, needed, roll_high=True)

    def working(self, check, die):
        return f"rolled {die} + {check.basis.rating.value}"
