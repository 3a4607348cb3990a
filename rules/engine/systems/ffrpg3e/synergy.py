"""Defaulting and synergy in the finished edition, where the GM decides what is related."""

from rules.engine.names import ATTRIBUTE_NAMES, key_of
from rules.engine.rulings import Ruling
from rules.engine.system import extras
from rules.engine.systems.ffrpg import synergy
from rules.engine.systems.ffrpg.ratings import (
    ATTRIBUTE_MARK,
    attribute_term,
    default,
    own_rating,
)
from rules.engine.terms import Rating, Term


class Trial(synergy.Trial):
    def rating(self) -> Rating:
        book, sheet, skill, rating = self.book, self.sheet, self.skill, super().rating()
        if self.owns:
            fallback = default(book, sheet, skill, "Better than the skill", Ruling.LOW_SKILLS)
        elif self.ref.startswith(ATTRIBUTE_MARK) or (skill.specialised and self.ref == skill.key):
            return rating
        else:
            # The ruling also marks the check as one that can bring a Revelation.
            fallback = default(book, sheet, skill, ruling=Ruling.REVELATION)
        fallback = Rating.of(*fallback.terms, *extras(sheet, self.ref))
        return rating if self.owns and rating.value >= fallback.value else fallback

    def helped_rating(self) -> Rating:
        """A defaulted roll gets no synergy, so an owner who names one rolls the skill itself."""
        return own_rating(self.sheet, self.skill, self.ref) if self.owns else self.rating()

    def helpers(self) -> dict[str, synergy.Source]:
        book, helpers = self.book, self.owned()
        live = (key for key, row in book.attributes.items() if not row.retired)
        for short in (*ATTRIBUTE_NAMES, *live):
            ref, rating = ATTRIBUTE_MARK + short, Rating.of(attribute_term(book, self.sheet, short))
            helpers[ref] = synergy.Source(ref, f"{short} Rating", rating)
        return helpers

    def automatic(self, rating: int) -> Term | None:
        return None

    def is_related(self, ref: str) -> bool:
        return key_of(ref) == self.skill.key and not self.skill.specialised
