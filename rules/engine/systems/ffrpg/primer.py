"""FFRPG's skills in a few paragraphs."""

from rules.engine.rulebook import Rulebook
from rules.engine.settings import Settings
from rules.engine.systems.ffrpg import build
from rules.engine.systems.ffrpg.checks import CERTAIN, GROUPWORK
from rules.engine.systems.ffrpg.ratings import BASE, DEFAULT, FACTOR, share
from rules.engine.systems.ffrpg.synergy import REPLACING, SYNERGY


def primer(book: Rulebook, settings: Settings, affinity: str) -> dict[str, str]:
    """`affinity` is the edition's word for one."""
    baseline = f" It includes the baseline of {settings.baseline}." if settings.baseline else ""
    ordinary, major, exceptional = (bonus(book) for bonus in GROUPWORK)
    return {
        "The check": (
            "Roll a d100. You pass at or under your Chance of Success (CoS), which is your Rating "
            f"plus any bonuses. When a task is picked, add the number shown beside it.{baseline}"
        ),
        "Extremes": _extremes(book, settings),
        "Untrained": (
            f"Without the skill, roll at {share(DEFAULT(book))} of its attribute’s Rating, which "
            f"is {FACTOR(book)} × the score + {BASE(book)}. The book calls this defaulting. For a "
            f"Learned skill you need an {affinity} for its category. Or give a reason and roll "
            f"at {share(REPLACING(book))} of a skill that you do own."
        ),
        "Synergy": (
            f"An owned skill gets +{SYNERGY(book)} if its attribute’s Rating is higher than its "
            "own, or if you explain how a skill at least as high helps. It counts only once."
        ),
        "Groupwork": (
            f"The leader rolls, and the GM values the help at +{ordinary}, +{major} "
            f"or +{exceptional}."
        ),
        "Contests": (
            "Both sides roll. A Critical Success beats a pass, and of two alike the higher margin "
            "wins. If both fail or the margins are equal, it is a stand-off: roll again."
        ),
        "Points": (
            f"Your job gives your skill points, and {build.LORE_POINTS(book)} more go on Lore and "
            f"Language. Each level adds {build.GENERAL_PER_LEVEL(book)} and "
            f"{build.LORE_PER_LEVEL(book)}. A point of Rating costs 1, or "
            f"{share(build.AFFINITY_PRICE(book))} of that with an {affinity}. A bought skill is "
            f"at least {build.lowest_rating(book)}, and at most {build.rating_cap(book, 1)} at "
            f"level 1, rising by {build.CAP_PER_LEVEL(book)} a level to "
            f"{build.HIGHEST_RATING(book)}."
        ),
    }


def _extremes(book: Rulebook, settings: Settings) -> str:
    low = "No roll always passes."
    if settings.critical_up_to:
        low = (
            f"A roll of {settings.critical_up_to} or less always passes, and is a Critical "
            "Success if it also meets the CoS."
        )
    certain = f"the CoS is {CERTAIN(book)} or more"
    if settings.botch_from > 100:
        return f"{low} There are no Botches, and nothing fails if {certain}."
    return f"{low} {settings.botch_from} or more is a Botch, unless {certain}."
