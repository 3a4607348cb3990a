"""The readings of the books that a check can lean on, so that a roll can cite them."""

import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any

from rules.engine.placeholders import quoted


class Ruling(StrEnum):
    DAMAGE = "damage"
    CRAFTING_TIME = "crafting-time"
    ZODIAC_CONTESTS = "zodiac-contests"
    SEVERAL_TARGETS = "several-targets"
    STATUS_CHECKS = "status-checks"
    ZODIAC_ATTACKS = "zodiac-attacks"
    SKILLS_AT_FOES = "skills-at-foes"
    OFFERS = "offers"

    D12_TARGET = "d12-target"
    FORGE_PAYMENT = "forge-payment"
    PICK_POCKET = "pick-pocket"
    SET_TRAP = "set-trap"

    CAP_LAST = "cap-last"
    NATURAL_100 = "natural-100"
    ITEM_TRIES = "item-tries"

    GROWTH = "growth"
    ALCHEMY_GROWTH = "alchemy-growth"
    LEVEL_ROLL = "level-roll"
    MARGIN_TIERS = "margin-tiers"

    ATTRIBUTE_RATING = "attribute-rating"
    TASK_NUMBERS = "task-numbers"
    BASELINE = "baseline"
    EXTREMES = "extremes"
    DEFAULT_SYNERGY = "default-synergy"
    REPLACING = "replacing"
    TEACHING = "teaching"
    OPPOSED = "opposed"
    ATTACKS = "attacks"
    PROJECTS = "projects"

    RULE_OF_TEN = "rule-of-ten"
    NO_ROLL = "no-roll"
    OPPOSED_ROLLS = "opposed-rolls"
    LOW_SKILLS = "low-skills"
    NEW_SKILLS = "new-skills"
    RESEARCH = "research"
    REVELATION = "revelation"


@cache
def written_rulings(package: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "rulings.toml").read_text(encoding="utf-8"))


@cache
def quoted_on_rolls(packages: tuple[str, ...]) -> tuple[str, ...]:
    """The values that are quoted by those of the packages' rulings that a roll can cite."""
    cited = (
        ruling
        for package in packages
        for key, ruling in written_rulings(package)["rulings"].items()
        if key in set(Ruling)
    )
    return tuple(dict.fromkeys(p for one in cited for p in quoted(one["title"] + one["text"])))
