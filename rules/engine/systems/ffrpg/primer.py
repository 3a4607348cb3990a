"""FFRPG's skills in a few paragraphs."""

from rules.engine.settings import Settings
from rules.engine.systems.ffrpg import build
from rules.engine.systems.ffrpg.synergy import SYNERGY


def primer(settings: Settings) -> dict[str, str]:
    baseline = f" It includes the baseline of {settings.baseline}." if settings.baseline else ""
    return {
        "The check": (
            "Roll a d100. You pass at or under your Chance of Success (CoS), which is your Rating "
            f"plus any bonuses. When a task is picked, add the number shown beside it.{baseline}"
        ),
        "Extremes": _extremes(settings),
        "Untrained": (
            "Without the skill, roll at half of its attribute’s Rating, which is 3 × the score "
            "+ 10. The book calls this defaulting. For a Learned skill you need an Affinity for "
            "its category. Or give a reason and roll at half of a skill that you do own."
        ),
        "Synergy": (
            f"An owned skill gets +{SYNERGY} if its attribute’s Rating is higher than its own, or "
            "if you explain how a skill at least as high helps. It counts only once."
        ),
        "Groupwork": "The leader rolls, and the GM values the help at +10, +20 or +30.",
        "Points": (
            f"Your job gives your skill points, and {build.LORE_POINTS} more go on Lore and "
            f"Language. Each level adds {build.GENERAL_PER_LEVEL} and {build.LORE_PER_LEVEL}. "
            "A point of Rating costs 1, or a half with an Affinity. A bought skill is at least "
            f"{build.LOWEST_RATING}, and at most {build.rating_cap(1)} at level 1, rising by 2 "
            f"a level to {build.HIGHEST_RATING}."
        ),
    }


def _extremes(settings: Settings) -> str:
    low = "No roll always passes."
    if settings.critical_up_to:
        low = (
            f"A roll of {settings.critical_up_to} or less always passes, and is a Critical "
            "Success if it also meets the CoS."
        )
    if settings.botch_from > 100:
        return f"{low} There are no Botches."
    return f"{low} {settings.botch_from} or more is a Botch, unless the CoS is 100 or more."
