"""Boogey's system in a few paragraphs."""

from rules.engine.rulebook import Rulebook
from rules.engine.settings import Settings
from rules.engine.systems.boogey.ratings import CAP, SECONDARY, STAT_STEP, TAGGED


def primer(book: Rulebook, settings: Settings, tagged: int, secondary: int) -> dict[str, str]:
    bases = ", ".join(f"{c.name} {c.base}%" for c in book.categories.values() if not c.retired)
    return {
        "The check": (
            "Roll a d100. You pass at or under your percentage. Difficulty moves the die: an easy "
            "task takes from it and a hard one adds to it."
            + (" A natural 100 always fails." if settings.natural_100_fails else "")
        ),
        "Percentages": (
            f"Start from the skill’s base ({bases}), and add 1 for every {STAT_STEP} points of "
            f"its stat. Tagged adds {TAGGED} and Secondary {SECONDARY}, and support skills add "
            f"more. The most is {CAP}%."
        ),
        "Choices": (
            f"Among the Primary skills, pick {tagged} Tagged and {secondary} Secondary. Tag "
            f"1 + MAG ÷ {STAT_STEP} Lore skills, or one more if you give up a Secondary."
        ),
    }
