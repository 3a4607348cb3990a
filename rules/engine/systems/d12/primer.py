"""The d12 system in a few paragraphs."""

from rules.engine.rulebook import Rulebook
from rules.engine.systems.d12.numbers import POINTS_PER_LEVEL, STARTING_POINTS
from rules.engine.wording import count


def primer(book: Rulebook, usual: int) -> dict[str, str]:
    return {
        "The check": (
            "Roll a d12 and add your Skill Level (SL). You pass if that reaches the Target Number "
            f"(TN), which is {usual} unless another is picked. No face of the die is special."
        ),
        "Skill Levels": (
            f"They run from 0 to {len(book.costs)}. Most skills can be tried at SL 0, and some "
            "need SL 1. The GM rolls in secret when you could not know how you did."
        ),
        "Points": (
            f"You start with {count(STARTING_POINTS(book), 'skill point')} and gain "
            f"{POINTS_PER_LEVEL(book)} at each level. You can save them for later."
        ),
    }
