"""The forms that write an action, remove one, and take one from the catalogue."""

from collections import defaultdict
from typing import Any

from django import forms

from characters.actions.edits import Overtaken, put, written
from characters.sheet.forms import SheetAction
from characters.web.fields import WholeNumber, Words
from characters.web.ids import stamp_of
from rules.engine.actions.action import Action, Does, Targets, Usable
from rules.engine.actions.texts import outlook, refuse_mistakes
from rules.engine.errors import Refused
from rules.engine.fights.turn_order import Command
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.names import LONGEST_NAME, alphabetical
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_SCORE, LONGEST_NOTE

MOST_STATUSES = 20
DOES = {
    Does.NOTHING: "No amount",
    Does.PHYSICAL: "Physical damage",
    Does.MAGICAL: "Magical damage",
    Does.HEAL: "Healing",
    Does.MP: "MP restored",
    Does.REVIVE: "Revival, with HP",
}
TARGETS = {
    Targets.ONE: "One",
    Targets.SELF: "Its user",
    Targets.GROUP: "A group",
    Targets.EITHER: "One, or a group",
}


class Statuses(Words):
    """Several, with commas between them."""

    def clean(self, value: Any) -> tuple[str, ...]:
        parts = (part.strip() for part in super().clean(value).replace(";", ",").split(","))
        names = tuple(dict.fromkeys(filter(None, parts)))
        if len(names) > MOST_STATUSES or any(len(name) > LONGEST_NAME for name in names):
            raise forms.ValidationError(f"Write up to {MOST_STATUSES} short names, with commas.")
        return names

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value


class _Change(SheetAction):
    key = forms.CharField(widget=forms.HiddenInput, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def put(self, data: dict[str, Any], action: Action | None, reason: str) -> str:
        try:
            return self.edit(put(data["key"], action, data["seen"]), reason)
        except Overtaken:
            self.repost(seen=stamp_of(written(self.seat.character.sheet, data["key"])))
            raise


class WriteAction(_Change):
    do = "write_action"
    name = Words()
    effect = forms.TypedChoiceField(
        label="It deals",
        choices=DOES.items(),
        coerce=Does,
        required=False,
        empty_value=Does.NOTHING,
    )
    formula = Words(LONGEST_FORMULA, label="How much", required=False)
    check = Words(LONGEST_FORMULA, required=False)
    mp = WholeNumber(0, HIGHEST_AMOUNT, label="MP cost", required=False)
    targets = forms.TypedChoiceField(choices=TARGETS.items(), coerce=Targets)
    usable = forms.TypedChoiceField(
        label="It can be used",
        choices=[(each, each.capitalize()) for each in Usable],
        coerce=Usable,
        required=False,
    )
    gil = WholeNumber(0, HIGHEST_AMOUNT, label="Gil cost", required=False)
    ct = WholeNumber(0, HIGHEST_SCORE, label="Charge Time", required=False)
    element = Words(required=False)
    statuses = Statuses(LONGEST_NOTE, label="Statuses that it gives", required=False)
    cures = Statuses(LONGEST_NOTE, label="Statuses that it cures", required=False)
    note = Words(LONGEST_NOTE, required=False)
    FOLDED = ("targets", "usable", "gil", "ct", "element", "statuses", "cures", "note")

    def prepare(self) -> None:
        combat = self.seat.character.system.combat
        examples = {
            "formula": combat.example,
            "check": "None",
            "statuses": "Blind 4, Poison",
            "cures": "Poison, Venom",
        }
        for name, example in examples.items():
            self.fields[name].widget.attrs["placeholder"] = example
        self.fields["check"].help_text = f"{', '.join(combat.attacks)}, a skill or a chance"
        if Command.CHARGE not in self.seat.character.system.turn_order.commands:
            del self.fields["ct"]

    def start_from(self, key: str, action: Action) -> None:
        seen = stamp_of(written(self.seat.character.sheet, key))
        self.initial = {name: value or None for name, value in vars(action).items()}
        self.initial |= {"key": key, "seen": seen}

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FOLDED if name in self.fields]

    @property
    def unfolded(self) -> bool:
        usual = (None, "", Targets.ONE, Usable.ALWAYS)
        return any(field.errors or field.value() not in usual for field in self.folded)

    @property
    def outlook(self) -> str:
        typed = (str(self[name].value() or "").strip() for name in ("formula", "check"))
        return outlook(self.seat.campaign.book, self.seat.character.sheet, *typed)

    def perform(self, data: dict[str, Any]) -> str:
        parts = {
            name: value for name, value in data.items() if value and name not in ("key", "seen")
        }
        action = Action(**parts)
        refuse_mistakes(self.seat.campaign.book, self.seat.character.sheet, action)
        return self.put(data, action, "Wrote an action")


class RemoveAction(_Change):
    do = "remove_action"

    def perform(self, data: dict[str, Any]) -> str:
        if not data["key"]:
            raise Refused("That is no longer on the sheet.")
        return self.put(data, None, "Removed an action")


class TakeSpell(SheetAction):
    do = "spell"
    spell = forms.ChoiceField(
        label="From the catalogue", error_messages={"required": "Choose a spell."}
    )

    def prepare(self) -> None:
        self.schools: dict[str, list[tuple[str, str]]] = defaultdict(list)
        spells = (row for row in self.seat.campaign.book.spells.values() if not row.retired)
        for row in sorted(spells, key=lambda row: (row.school, row.level, alphabetical(row.name))):
            label = f"{row.name}, {row.mp} MP" if row.mp else row.name
            self.schools[row.school or "Other"].append((row.key, label))
        self.offer("spell", [("", "Choose…"), *self.schools.items()])

    def perform(self, data: dict[str, Any]) -> str:
        action = self.seat.campaign.book.spells[data["spell"]].action
        return self.edit(put("", action, ""), "Learned a spell")
