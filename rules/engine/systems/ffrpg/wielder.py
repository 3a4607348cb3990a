"""What FFRPG's statistics take from a job and from the weapon in hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.engine.errors import NotTheirs, Refused
from rules.engine.gadgets import GADGET
from rules.engine.gear import class_of, weapons
from rules.engine.names import find, key_of, name_of
from rules.engine.rulebook import Job, Rulebook, UseKind
from rules.engine.sheet import Item, Sheet
from rules.engine.system import System
from rules.engine.terms import Rating, Term

BARE_HANDS = "bare-hands"
"""The key of the weapon class for fighting with no weapon."""


def unarmed(book: Rulebook) -> Item:
    return Item(name="bare hands", item_class=name_of(book.weapon_classes, BARE_HANDS))


@dataclass(frozen=True)
class Wielder:
    system: System
    book: Rulebook
    sheet: Sheet

    def named_values(self) -> dict[str, Callable[[], Rating]]:
        return {
            "Job ACC": self.job_accuracy,
            "Weapon skill": self.weapon_skill,
            "Expertise skill": self.expertise_skill,
            "Expertise attribute": self.expertise_attribute,
        }

    def job_accuracy(self) -> Rating:
        job = self.book.jobs.get(self.sheet.job)
        return Rating.of(Term(job.name, job.accuracy) if job else Term("No job", 0))

    def weapon_skill(self) -> Rating:
        held = list(weapons(self.sheet).values())
        main = held[0] if held else unarmed(self.book)
        key = self._skill_for(main)
        if key not in self.book.skills:
            return Rating.of(Term(f"No skill for {main.name}", 0))
        limits = self._two_weapons() if len(held) > 1 else []
        return Rating.of(min(map(self._rated, [key, *limits]), key=lambda term: term.amount))

    def expertise_skill(self) -> Rating:
        return Rating.of(self._rated(self._expert().expertise_skill))

    def expertise_attribute(self) -> Rating:
        return self.system.score(self.book, self.sheet, self._expert().expertise_attribute)

    def against_two_weapons(self, pair: Sequence[Item]) -> str:
        skills = self._two_weapons()
        if not any(map(self._owned, skills)):
            name = self.book.skills[skills[0]].name if skills else "Two Weapons"
            return f"A second weapon needs the {name} skill."
        for item in pair:
            skill = self.book.skills.get(self._skill_for(item))
            if skill and not self._owned(skill.key):
                return f"With two weapons, {item.name} needs the {skill.name} skill too."
        return ""

    def _expert(self) -> Job:
        job = self.book.jobs.get(self.sheet.job)
        attributes = (*self.system.attributes, *self.book.attributes)
        if (
            job
            and job.expertise_skill in self.book.skills
            and job.expertise_attribute in attributes
        ):
            return job
        raise NotTheirs("This job has no Expertise.")

    def _skill_for(self, weapon: Item) -> str:
        """A class that the rulebook lacks may still be a skill's name, such as Cudgels."""
        kind = class_of(self.book, weapon)
        return kind.skill if kind else find(self.book.skills, weapon.item_class) or ""

    def _two_weapons(self) -> list[str]:
        return [key for key, row in self.book.skills.items() if row.has_use(UseKind.TWO_WEAPONS)]

    def _owned(self, key: str) -> list[str]:
        return [ref for ref in self.system.owned(self.book, self.sheet) if key_of(ref) == key]

    def _rated(self, key: str) -> Term:
        """The best of its specialisations or its default, or a gadget's rating, or else 0."""
        system, book, owned = self.system, self.book, sorted(self._owned(key))
        try:
            values = {ref: system.rating(book, self.sheet, ref).value for ref in owned or [key]}
        except Refused:
            values = {key: 0}
        best = max(values, key=values.__getitem__)
        gadget = max((n for ref, n in self.sheet.gadgets.items() if key_of(ref) == key), default=0)
        if gadget > values[best]:
            return Term(f"{GADGET} for {system.name(book, key)}", gadget)
        return Term(f"{'' if owned else 'Untrained '}{system.name(book, best)}", values[best])
