"""How the builder offers Skill Levels."""

from rules.engine.build_steps import BoughtSkills
from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet
from rules.engine.systems.d12.levels import cost
from rules.engine.wording import count


class SkillLevels(BoughtSkills):
    def rule(self, book: Rulebook, sheet: Sheet) -> str:
        return (
            "Choose each Skill Level (SL). A check is a d12 plus the SL. "
            "Points can be saved for later."
        )

    def hint(self, book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> str:
        level = sheet.skills.get(ref, 0)
        spent = cost(book, level)
        parts = [count(spent, "point")] if level else ["Can’t be tried at 0"] * skill.learned
        if level < len(book.costs):
            parts.append(f"{'next' if parts else 'SL 1'} costs {book.costs[level]}")
        return " · ".join(parts)
