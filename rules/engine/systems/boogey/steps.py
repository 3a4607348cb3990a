"""How the builder offers Tagged and Secondary skills."""

from rules.engine.building import MarkedSkills
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.boogey.ratings import SECONDARY, STAT_STEP, TAGGED, is_lore


class Tags(MarkedSkills):
    marks = ("tagged", "secondary")

    def rule(self, book: Rulebook, sheet: Sheet) -> str:
        return (
            f"Tagged adds {TAGGED} and Secondary adds {SECONDARY}. You may tag 1 + MAG ÷ "
            f"{STAT_STEP} Lore skills, and one more by leaving a Secondary choice unused."
        )

    def options(self, book: Rulebook, skill: Skill, chosen: str) -> list[tuple[str, str]]:
        if is_lore(book, skill) and chosen != "secondary":
            return [("", "Untagged"), ("tagged", "Tagged")]
        return [("", "Neither"), ("secondary", "Secondary"), ("tagged", "Tagged")]
