"""What a use asks for, and what it costs and brings."""

from django.db import models

from rules.engine import rulebook as engine
from rules.engine.reward_text import WHENS, when_words
from rules.engine.rulebook import NAMED, Verb, What, When
from rules.engine.sheet import HIGHEST_AMOUNT
from rules.models.base import NamedRow, Row, between, key_field, unique_key
from rules.models.skills import Use, formula_column

VERBS = {
    Verb.GAIN.value: "Gains",
    Verb.LOSE.value: "Loses, as far as it goes",
    Verb.PAY.value: "Pays, and must have in hand",
    Verb.NEED.value: "Keeps, but must have in hand",
}
WHATS = {
    What.GIL.value: "Gil",
    What.HP.value: "HP",
    What.MP.value: "MP",
    What.XP.value: "XP",
    What.NUMBER.value: "A named number",
    What.ITEM.value: "An item",
    What.GEAR.value: "Gear, which is not used up",
    What.SUPPLY.value: "A supply, which joins its pile at once",
    What.STATUS.value: "A status",
    What.GROWTH.value: "Growth in this skill",
    What.WORDS.value: "Only words",
    What.REFUSAL.value: "A refusal, if the amount is above 0",
}
KINDS = {
    "number": "A number",
    "text": "Words",
    "table": "A row of a choice table",
    "item": "An item in hand",
    "ware": "An item of the catalogue",
    "skill": "A skill",
}


class Input(NamedRow):
    frozen = engine.Input
    parent_field = "use"
    rulebook_path = "use__skill__rulebook"

    use = models.ForeignKey(Use, models.CASCADE, related_name="inputs")
    kind = models.CharField("answer", max_length=10, default="number", choices=KINDS)
    table = key_field()
    having = models.CharField(
        "only those with",
        max_length=100,
        blank=True,
        help_text="Such as “Abilities” or “Slot = weapon; Tier”.",
    )
    lookup = models.CharField(
        "looked up as",
        max_length=100,
        blank=True,
        help_text="It is then not asked. Quote an earlier answer, as in {Dish tier}.",
    )
    optional = models.BooleanField(
        default=False, help_text="Folded away. It starts as the lowest, no words or the first row."
    )
    lowest = models.IntegerField(default=1, validators=between(-HIGHEST_AMOUNT, HIGHEST_AMOUNT))
    highest = models.IntegerField(
        null=True,
        blank=True,
        validators=between(-HIGHEST_AMOUNT, HIGHEST_AMOUNT),
        help_text="Leave it empty for no limit.",
    )
    hint = models.CharField(max_length=200, blank=True, help_text="Shown under the question.")
    remembered = models.BooleanField(default=True, help_text="The last answer is offered again.")

    class Meta(NamedRow.Meta):
        verbose_name = "question"
        constraints = unique_key("use")


class Reward(Row):
    frozen = engine.Reward
    parent_field = "use"
    rulebook_path = "use__skill__rulebook"

    use = models.ForeignKey(Use, models.CASCADE, related_name="rewards")
    when = models.CharField(max_length=20, default=When.SUCCESS.value, choices=WHENS)
    margin_from = formula_column("by at least", "The margin that it passed or failed by.")
    margin_below = formula_column("and by less than", "Leave both empty for any margin.")
    verb = models.CharField("effect", max_length=10, default=Verb.GAIN.value, choices=VERBS)
    what = models.CharField(max_length=10, default=What.GIL.value, choices=WHATS)
    amount = formula_column("amount", "A formula, such as (Level + AGI) × 3 or 2d6.")
    thing = models.CharField(
        "its name", max_length=100, blank=True, help_text="Quote an answer as {its question}."
    )
    note = models.CharField("the item’s note", max_length=200, blank=True)
    traits = models.CharField(
        "the item’s traits",
        max_length=300,
        blank=True,
        help_text="Such as “Class = Shields; Slot = shield; Tier = Level / 7”.",
    )
    on_target = models.BooleanField(
        "on the target", default=False, help_text="Otherwise it is on the roller."
    )
    text = models.CharField(
        "words",
        max_length=300,
        blank=True,
        help_text="Said in place of the usual ones. They can quote {amount} and {target}.",
    )
    for_gm = models.BooleanField("for the GM", default=False, help_text="Only GMs read the words.")
    owed = models.CharField(
        "the GM’s to-do", max_length=300, blank=True, help_text="Listed for GMs until it is done."
    )

    class Meta(Row.Meta):
        verbose_name = "cost or reward"
        verbose_name_plural = "costs and rewards"
        constraints = unique_key("use")

    def __str__(self) -> str:
        # Its key is made from this, so words and margins that may be secret stay out of it.
        if self.what == What.WORDS:
            return f"{WHENS.get(self.when, self.when)}: words"
        if self.what == What.REFUSAL:
            return f"Refused: {self.text}"
        named = self.thing and self.what in NAMED
        what = self.thing if named else WHATS.get(self.what, self.what)
        when = when_words(self.when, self.margin_from, self.margin_below)
        who = "the target " * self.on_target
        return " ".join(filter(None, [f"{when}: {who}{self.verb}s", self.amount, what]))

    @property
    def wholly_secret(self) -> bool:
        return self.what == What.WORDS and (self.for_gm or not self.text)

    @property
    def secret_fields(self) -> tuple[str, ...]:
        words = ("text", "amount", "margin_from", "margin_below") if self.wholly_secret else ()
        return (*words, "owed")
