"""Boogey's system in a few paragraphs."""

from rules.engine.placeholders import filled
from rules.engine.rulebook import Rulebook
from rules.engine.settings import Settings
from rules.engine.systems.boogey.numbers import LORE_TRADES


def primer(book: Rulebook, settings: Settings) -> dict[str, str]:
    bases = ", ".join(f"{c.name} {c.base}%" for c in book.categories.values() if not c.retired)
    paragraphs = {
        "The check": (
            "Roll a d100. You pass at or under your percentage. Difficulty moves the die: an easy "
            "task takes from it and a hard one adds to it."
            + (" A natural 100 always fails." if settings.natural_100_fails else "")
        ),
        "Percentages": (
            "Start from the skill’s base ({bases}), and add 1 for every {stat_step:point} of its "
            "stat. Tagged adds {tagged_bonus} and Secondary {secondary_bonus}, and support skills "
            "add more. The most is {rating_cap}%."
        ),
        "Choices": (
            "Among the Primary skills, pick {tagged_choices} Tagged and {secondary_choices} "
            f"Secondary. {lore_rule(book)}"
        ),
    }
    return {head: filled(text, book.numbers, {"bases": bases}) for head, text in paragraphs.items()}


def lore_rule(book: Rulebook) -> str:
    text = "You may tag {lore_tags} + MAG ÷ {lore_tag_step} Lore skills, up to {most_lore_tags}."
    if LORE_TRADES(book):
        text += " You may give up {lore_trades:Secondary skill} to tag {lore_trades} more."
    return filled(text, book.numbers)
