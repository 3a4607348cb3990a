"""A rulebook's level formulas and traits, in words."""

from rules.engine.levels.rows import LABELS
from rules.engine.rulebook import Rulebook
from rules.engine.traits.held import is_points
from rules.engine.traits.rows import Trait
from rules.engine.wording import signed


def level_lines(book: Rulebook) -> dict[str, list[str]]:
    """By what they give."""
    rows = sorted(book.level_formulas.values(), key=lambda row: row.from_level)
    lines = {
        label: [
            f"From level {row.from_level}: {row.formula}"
            for row in rows
            if row.gives is gives and not row.retired
        ]
        for gives, label in LABELS.items()
    }
    return {label: each for label, each in lines.items() if each}


def price_text(trait: Trait) -> str:
    usual = ", ".join(filter(is_points, trait.options)) or signed(trait.points)
    return "; ".join([f"Points: {usual}", *trait.prices]).replace(" -", " −")
