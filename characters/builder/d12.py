"""The builder's step for ZODIAC's d12 system."""

from characters.builder.bought import BoughtSkillsForm
from rules.engine.rulebook import Skill
from rules.engine.systems.d12.levels import cost
from rules.engine.wording import count


class D12Form(BoughtSkillsForm):
    step_template = "characters/builder/d12.html"
    first_value = stride = 1

    def hint(self, skill: Skill, ref: str) -> str:
        level = self.result.skills.get(ref, 0)
        spent = cost(self.book, level)
        parts = [count(spent, "point")] if level else ["Can’t be tried at 0"] * skill.learned
        if level < len(self.book.costs):
            parts.append(
                f"next costs {self.book.costs[level]}"
                if parts
                else f"SL 1 costs {self.book.costs[0]}"
            )
        return " · ".join(parts)
