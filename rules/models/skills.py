"""Skills, the categories that group them, and their named uses."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.fight_uses.rows import WORDS
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.rulebook import UseKind
from rules.models.base import NamedRow, between, key_field, unique_key
from rules.models.rulebook import Rulebook


def formula_column(verbose_name: str, help_text: str) -> models.CharField:
    return models.CharField(
        verbose_name, max_length=LONGEST_FORMULA, blank=True, help_text=help_text
    )


class Category(NamedRow):
    frozen = engine.Category
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="categories")
    base = models.SmallIntegerField(
        "base percentage",
        default=0,
        validators=between(0, 99),
        help_text="What its skills start from, before stat/5 and any Tagged or Secondary bonus.",
    )
    lore = models.BooleanField(
        "Lore skills",
        default=False,
        help_text="Its skills take Lore tags, and cannot be Secondary. Otherwise they are Primary.",
    )

    class Meta(NamedRow.Meta):
        verbose_name_plural = "categories"
        constraints = unique_key("rulebook")


class Skill(NamedRow):
    frozen = engine.Skill
    retire_only = True

    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="skills")
    description = models.TextField(
        blank=True, max_length=1000, help_text="What the skill is for, as players will read it."
    )
    aliases = models.JSONField(
        default=list,
        blank=True,
        help_text="Other words that find it in a search, such as “sneak”. One on each line.",
    )
    note = models.TextField(
        blank=True,
        max_length=1000,
        help_text="Advice shown beside the skill. It changes no number.",
    )
    category = key_field()
    attribute = key_field(help_text="The stat that governs it: in FFRPG, its Default Attribute.")
    learned = models.BooleanField(
        default=False,
        help_text="Cannot be tried untrained: it needs SL 1, or in FFRPG the skill or an Affinity.",
    )
    specialised = models.BooleanField(
        default=False, help_text="Bought separately for each subject, like Language (Ancient)."
    )
    specialisable = models.BooleanField(
        "optional specialisation",
        default=False,
        help_text="Bought either whole or for one subject, like Vehicles or Vehicles (Airship).",
    )
    always_rolled = models.BooleanField(
        default=False, help_text="It can Botch however high its CoS is, as crafting can."
    )
    samples = models.JSONField(
        "sample specialisations",
        default=list,
        blank=True,
        help_text="One on each line. Players may also type their own.",
    )
    blind = models.BooleanField(default=False, help_text="Only the GM sees how the roll went.")
    belief = models.CharField(
        max_length=200, blank=True, help_text="What the player is always told after a blind roll."
    )
    checkless = models.BooleanField(
        "never rolled", default=False, help_text="The sheet offers only its uses, and no Roll."
    )
    daily_limit = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, 99),
        help_text="Tries in a game day, over all its uses. Leave it empty for no limit.",
    )
    opposed_by = key_field(help_text="The skill that usually resists it in a contest.")
    carry_over = models.SmallIntegerField(
        "carry-over",
        default=0,
        validators=between(0, 100),
        help_text="How much harder a pass makes the opposing roll, and a failure easier.",
    )
    point_cost = models.SmallIntegerField(
        default=1, validators=between(1, 10), help_text="Skill Points for one point of Rating."
    )
    affinity_discount = models.BooleanField(
        default=True, help_text="An Affinity for its category lowers the cost."
    )
    ambidextrous_discount = models.BooleanField(
        default=False, help_text="Being Ambidextrous lowers the cost."
    )
    lore_pool = models.BooleanField(
        default=False, help_text="Paid for with the Lore and Language points first."
    )
    weapon = models.BooleanField(
        "weapon skill", default=False, help_text="Counts as the weapon skill that everyone needs."
    )
    free_rating = models.SmallIntegerField(
        default=0,
        validators=between(0, 100),
        help_text="Every character has it at this Rating for no points. 0 for an ordinary skill.",
    )
    free_specialisation = models.CharField(
        max_length=60, blank=True, help_text="Which one is free, such as Common Tongue."
    )
    groupwork = models.BooleanField(default=True, help_text="Helpers can give the leader a bonus.")
    resists_untrained = models.BooleanField(
        default=False, help_text="A target who lacks this skill still resists, by defaulting."
    )
    botch = models.CharField("on a Botch", max_length=300, blank=True, help_text="What goes wrong.")
    stand_in = key_field(
        "stand-in", "A skill that replaces this one at its full Rating when this one is missing."
    )
    stand_in_when = models.CharField(
        "stands in when", max_length=100, blank=True, help_text="For example “among criminals”."
    )

    class Meta(NamedRow.Meta):
        constraints = unique_key("rulebook")


class Use(NamedRow):
    frozen = engine.Use
    parent_field = "skill"
    rulebook_path = "skill__rulebook"

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="uses")
    kind = models.CharField(
        max_length=30, default=UseKind.CHECK.value, help_text="What the app works out for it."
    )
    description = models.TextField(blank=True, max_length=1000)
    plain = models.BooleanField(
        "plain roll", default=False, help_text="One tap on the skill's Roll button does this."
    )
    trained = models.BooleanField(
        "trained only",
        default=False,
        help_text="It needs SL 1, a Tagged or Secondary skill, or in FFRPG an owned one.",
    )
    support = key_field("support skill", "Only characters with this support skill are offered it.")
    modifier = models.SmallIntegerField(
        default=0, validators=between(-100, 100), help_text="Added to the die, so a plus is harder."
    )
    daily_limit = models.SmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, 99),
        help_text="Tries of this use in a game day. Leave it empty for no limit.",
    )
    blind = models.BooleanField(null=True, blank=True, help_text="Who sees how the roll went.")
    counts_as = key_field(help_text="That activity’s support bonuses and rulings apply to it.")
    target = key_field("aimed at", "The roller chooses one, and rewards can then go to them.")
    takes_difficulty = models.BooleanField(
        "takes a difficulty", default=True, help_text="The roller picks one before rolling."
    )
    difficulty = formula_column("fixed difficulty", "A formula. The roller then picks none.")
    days = formula_column("days of work", "A formula. Its items are ready after this many.")
    hours = formula_column("hours of work", "A formula. A working day or more becomes days.")
    on_success = models.CharField(max_length=300, blank=True, help_text="Shown after a pass.")
    on_failure = models.CharField(max_length=300, blank=True, help_text="Shown after a failure.")
    for_gm = models.BooleanField(
        "for the GM", default=False, help_text="Only GMs read those two texts."
    )
    in_fight = models.CharField(
        "in a fight",
        max_length=20,
        blank=True,
        choices=WORDS,
        help_text="Left empty, it takes the turn. What is offered is free.",
    )
    statuses = models.CharField(
        max_length=100,
        blank=True,
        help_text="Those that offer it, as in “Poison, Venom”, or the one for a disarmed monster.",
    )

    class Meta(NamedRow.Meta):
        constraints = unique_key("skill")

    @property
    def secret_fields(self) -> tuple[str, ...]:
        return ("on_success", "on_failure") if self.for_gm else ()
