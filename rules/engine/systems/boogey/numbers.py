"""The numbers behind Boogey's percentages and choices."""

from rules.engine.numbers import Number

TAGGED = Number("tagged_bonus", "Tagged bonus", "Percentages", 0, 100, "Added to a Tagged skill")
SECONDARY = Number(
    "secondary_bonus", "Secondary bonus", "Percentages", 0, 100, "Added to a Secondary skill"
)
STAT_STEP = Number(
    "stat_step", "Stat points for each 1%", "Percentages", 1, 99, "A skill gains its stat ÷ this"
)
CAP = Number("rating_cap", "Highest percentage", "Percentages", 1, 999, "After every bonus")

TAGGED_CHOICES = Number("tagged_choices", "Tagged skills", "Choices", 0, 50, "Among the Primary")
SECONDARY_CHOICES = Number(
    "secondary_choices", "Secondary skills", "Choices", 0, 50, "Among the Primary"
)
LORE_TAGS = Number("lore_tags", "Lore tags", "Choices", 0, 50, "Before those that MAG adds")
LORE_STEP = Number(
    "lore_tag_step", "MAG for each further Lore tag", "Choices", 1, 99, "At creation"
)
MOST_LORE_TAGS = Number(
    "most_lore_tags", "Most Lore tags", "Choices", 0, 50, "Before any trade", at_least=LORE_TAGS
)
LORE_TRADES = Number(
    "lore_trades", "Secondary skills to trade", "Choices", 0, 50, "Each given up for a Lore tag"
)

COMBAT_SPD = Number("combat_spd", "A skill in combat", "Skills", 0, 99, "The SPD that it costs")
FIRST_AID_HP = Number("first_aid_hp", "First aid", "Skills", 0, 9999, "HP, before MAG adds more")
FIRST_AID_STEP = Number(
    "first_aid_mag_step", "MAG for each further HP", "Skills", 1, 99, "Of first aid"
)
REVIVE_HP = Number("revive_hp", "Revive", "Skills", 1, 9999, "The HP that someone returns with")
COUNTER = Number("counter_percent", "A Counter triggers", "Skills", 0, 100, "Percent of hits")

NUMBERS = (
    TAGGED,
    SECONDARY,
    STAT_STEP,
    CAP,
    TAGGED_CHOICES,
    SECONDARY_CHOICES,
    LORE_TAGS,
    LORE_STEP,
    MOST_LORE_TAGS,
    LORE_TRADES,
    COMBAT_SPD,
    FIRST_AID_HP,
    FIRST_AID_STEP,
    REVIVE_HP,
    COUNTER,
)
