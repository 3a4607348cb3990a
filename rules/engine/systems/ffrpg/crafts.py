"""What the crafts' rows need of their system: an activity, and the numbers in their formulas."""

from functools import partial

from rules.engine.numbers import Number
from rules.engine.rulings import Ruling
from rules.engine.uses import COMMON_ACTIVITIES, Activity

PROJECT = "project"
ACTIVITIES = COMMON_ACTIVITIES | {
    PROJECT: Activity("A crafting project, which is always rolled", (Ruling.PROJECTS,))
}

_percent = partial(Number, group="Crafts", lowest=0, highest=100)
_hours = partial(_percent, hint="Hours.")
_rate = partial(_percent, lowest=1, hint="Craft Points × tier.")
_value = partial(_percent, highest=1000, hint="% of what its materials cost.")
NUMBERS = (
    _percent("retry_discount", "A retry saves", hint="% of the Craft Points."),
    _percent("retry_time_discount", "A retry of gear saves", hint="% of the hours."),
    _hours("gear_hours", "Gear starts from"),
    _rate("gear_rate", "Gear takes an hour more for"),
    _hours("ability_hours", "An ability starts from"),
    _rate("ability_rate", "An ability takes an hour more for"),
    _percent("strip_percent", "Stripping returns", hint="% of the ability’s CP."),
    _percent("failed_strip_percent", "Failed stripping returns", hint="% of the ability’s CP."),
    _rate("breakdown_rate", "Breaking down takes an hour for", hint="Craft Points."),
    _percent("breakdown_percent", "Breaking down returns", hint="% of the item’s own CP."),
    _percent(
        "breakdown_ability_percent", "Breaking down also returns", hint="% of the ability’s CP."
    ),
    _percent(
        "failed_breakdown_percent", "Failed breaking down returns", hint="% of the item’s own CP."
    ),
    _value("object_percent", "An object sells for"),
    _value("fine_object_percent", "After a Critical it sells for"),
    _percent("failed_help_percent", "A helper who fails supplies", hint="% of their hours."),
    _hours("brewing_hours", "Alchemy starts from"),
    _rate("brewing_rate", "Alchemy takes an hour more for"),
    _percent("critical_brew_percent", "A Critical in Alchemy adds", hint="% more items."),
    _percent("failed_brew_percent", "A failure in Alchemy loses", hint="% of the CP."),
    _percent("critical_scavenge_percent", "A Critical in scavenging adds", hint="% more CP."),
    _percent("failed_scavenge_percent", "A failure in scavenging gives", hint="% of the CP."),
    _percent("failed_blast_percent", "Failed charges remove", hint="% of their total grade."),
)
