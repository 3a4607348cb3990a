"""A combatant's statistics and reactions and, for a GM, a monster's notes and spoils."""

from campaigns.fights.visibility import SeenCombatant
from rules.engine.alterations.effects import ability_names
from rules.engine.rulebook import Rulebook
from rules.engine.statistics import Shown, statistics_of
from rules.engine.wording import dotted, listed


class Figures:
    def __init__(self, book: Rulebook, who: SeenCombatant, *, for_gm: bool) -> None:
        assert who.sheet
        self.book, self.who, self.sheet = book, who, who.sheet
        self.private = for_gm and who.npc

    @property
    def kind(self) -> str:
        sheet = self.sheet
        return dotted(sheet.monster, sheet.category, f"Level {sheet.level}")

    @property
    def statistics(self) -> list[Shown]:
        """A monster is given only those that matter to it."""
        every = statistics_of(self.book, self.sheet)
        return [each for each in every if each.value or (each.value == 0 and not self.who.monster)]

    @property
    def abilities(self) -> tuple[str, ...]:
        return ability_names(self.sheet.abilities)

    @property
    def notes(self) -> str:
        return self.sheet.notes if self.private else ""

    @property
    def rewards(self) -> str:
        amounts = {"XP": self.sheet.reward_xp, "gil": self.sheet.reward_gil}
        return dotted(*(f"{n:,} {unit}" for unit, n in amounts.items() if n and self.private))

    @property
    def loot(self) -> list[str]:
        sheet = self.sheet
        if not (self.private and self.who.monster):
            return []
        carried = [item.name for item in sheet.items.values()]
        carried += [f"{sheet.gil:,} gil"] * bool(sheet.gil)
        lists = {"May drop": [str(thing) for thing in sheet.drops], "Carries": carried}
        return [f"{verb} {listed(names)}." for verb, names in lists.items() if names]
