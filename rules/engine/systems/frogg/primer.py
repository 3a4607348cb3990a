"""What Frogg adds to Boogey's system, in a few paragraphs."""

from rules.engine.settings import Settings


def primer(settings: Settings) -> dict[str, str]:
    whose = "any check" if settings.asked_rolls_grow else "a check that you chose to make"
    return {
        "Growth": (
            f"A Primary skill grows when you pass {whose}: +1 for passing by more than 20, +2 by "
            "more than 40, or +3 for a natural 1. Lore skills grow only by the GM’s award."
            + (" Each gain waits for the GM’s approval." if settings.growth_needs_approval else "")
        ),
        "Alchemy’s growth": (
            "A Very Easy brew teaches nothing, and an Easy one a point less. A Difficult one "
            "gives a point more and a Very Difficult one two, on any pass."
        ),
        "Level rolls": (
            "At level 1 and each level after it, roll one Primary skill, but not the one that you "
            "picked last time. It gains the usual growth plus 1, so from 1 to 4 points."
        ),
    }
