"""What Frogg adds to Boogey's system, in a few paragraphs."""

from collections.abc import Mapping

from rules.engine.placeholders import filled
from rules.engine.settings import Settings


def primer(values: Mapping[str, int], settings: Settings) -> dict[str, str]:
    whose = "any check" if settings.asked_rolls_grow else "a check that you chose to make"
    lucky = " or less" * (values["natural_growth_die"] > 1)
    paragraphs = {
        "Growth": (
            f"A Primary skill grows when you pass {whose}: "
            "{growth_points:+} for passing by more than {growth_margin}, {great_growth_points:+} "
            "by more than {great_growth_margin}, or {natural_growth_points:+} for a natural "
            f"{{natural_growth_die}}{lucky}. Lore skills grow only by the GM’s award."
            + (" Each gain waits for the GM’s approval." if settings.growth_needs_approval else "")
        ),
        "Alchemy’s growth": (
            "A Very Easy brew teaches nothing, and an Easy one {alchemy_easy_penalty:point} less. "
            "A Difficult one gives {alchemy_difficult_bonus:point} more and a Very Difficult one "
            "{alchemy_very_difficult_bonus}, on any pass."
        ),
        "Level rolls": (
            "At level 1 and each level after it, roll one Primary skill, but not the one that you "
            "picked last time. It gains the usual growth plus {level_roll_bonus}, so from "
            "{level_roll_bonus} to {most_level_growth:point}."
        ),
    }
    return {heading: filled(text, values) for heading, text in paragraphs.items()}
