"""Statuses on a sheet: gaining and losing them, what they do as time passes, and their words.

Each list of effects is in order, and each effect finds the sheet as the earlier ones leave it.
"""

from rules.engine.statuses.changes import (
    after_acting,
    after_damage,
    cured,
    ended_by_damage,
    falling,
    gain,
    gained,
    immune,
    lose,
    lost,
    regained,
    status_for,
)
from rules.engine.statuses.costs import mp_cost
from rules.engine.statuses.display import Reminder, ShownStatus, reminders, shown
from rules.engine.statuses.rounds import fight_end, fight_start, round_end, timers_drop, turn_start

__all__ = [
    "Reminder",
    "ShownStatus",
    "after_acting",
    "after_damage",
    "cured",
    "ended_by_damage",
    "falling",
    "fight_end",
    "fight_start",
    "gain",
    "gained",
    "immune",
    "lose",
    "lost",
    "mp_cost",
    "regained",
    "reminders",
    "round_end",
    "shown",
    "status_for",
    "timers_drop",
    "turn_start",
]
