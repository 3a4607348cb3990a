"""How the builder offers Tagged and Secondary skills."""

from rules.engine.build_steps import MarkedSkills
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.boogey.numbers import SECONDARY, TAGGED
from rules.engine.systems.boogey.primer import lore_rule
from rules.engine.systems.boogey.ratings import is_lore


class Tags(MarkedSkills):
    marks = ("tagged", "secondary")

    def rule(self, book: Rulebook, sheet: Sheet) -> str:
        return f"Tagged adds {TAGGED(book)} and Secondary adds {SECONDARY(book)}. {lore_rule(book)}"

    def options(self, book: Rulebook, skill: Skill, chosen: str) -> list[tuple[str, str]]:
        if is_lore(book, skill) and chosen != "secondary":
            return [("", "Untagged"), ("tagged", "Tagged")]
        return [("", "Neither"), ("secondary", "Secondary"), ("tagged", "Tagged")]
