"""The numbers behind the d12 system's points and plain rolls."""

from rules.engine.numbers import Number

STARTING_POINTS = Number("starting_points", "Skill points", "Points", 0, 999, "At level 1")
POINTS_PER_LEVEL = Number(
    "points_per_level", "Skill points a level", "Points", 0, 99, "For each level after the first"
)
TRAINING = Number(
    "training_stat_points", "Stat points from Training", "Stats", 0, 50, "For each Skill Level"
)
DEFAULT_DIFFICULTY = Number(
    "default_difficulty",
    "Default difficulty",
    "Checks",
    -19,
    19,
    "Added to the ladder’s Average when no difficulty is picked",
)
PRICE_RISE = Number(
    "price_rise_past_chart", "Rise in price past the chart", "Points", 0, 99, "For each further SL"
)

NUMBERS = (DEFAULT_DIFFICULTY, STARTING_POINTS, POINTS_PER_LEVEL, PRICE_RISE)
