"""The forms that change a sheet's numbers, statuses and notes by hand."""

from typing import Any, NamedTuple

from django import forms

from characters.builder import services as building
from characters.ledger.warnings import ask_first
from characters.sheet import edits
from characters.sheet.edits import Edit
from characters.sheet.status_fields import status_fields, status_given
from characters.web.access import SheetSeat
from characters.web.actions import Action, Actions
from characters.web.fields import Paragraphs, WholeNumber, Words, reason_field
from characters.web.ids import stamp_of
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.gear import owns_weapon
from rules.engine.levels.experience import experience, spend, spent_so_far
from rules.engine.names import alphabetical
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_SCORE, Sheet
from rules.engine.statistics import number_label, statistics_of
from rules.engine.statuses import immune


class SheetAction(Action[SheetSeat]):
    def edit(self, change: Edit, reason: str) -> str:
        return "; ".join(edits.edit(self.seat.user, self.seat.character, change, reason).lines)


class Amount(NamedTuple):
    label: str
    now: int
    most: int | None = None


def named_numbers(book: Rulebook, sheet: Sheet) -> dict[str, str]:
    """Each as the sheet holds it, with its label."""
    labels = {name: number_label(book, name) for name in sheet.numbers}
    return dict(sorted(labels.items(), key=lambda pair: alphabetical(pair[1])))


def amounts(book: Rulebook, sheet: Sheet) -> dict[str, Amount]:
    """The numbers that can be changed by hand."""
    xp = experience(book, sheet).name
    named = ({xp: xp} | named_numbers(book, sheet)).items()
    return {
        "hp/": Amount("HP", sheet.hp, sheet.max_hp),
        "mp/": Amount("MP", sheet.mp, sheet.max_mp),
        "gil/": Amount("Gil", sheet.gil),
        **{f"numbers/{name}": Amount(label, sheet.numbers.get(name, 0)) for name, label in named},
        "max_hp/": Amount("Max HP", sheet.max_hp),
        "max_mp/": Amount("Max MP", sheet.max_mp),
    }


class Adjust(SheetAction):
    do = "adjust"
    what = forms.ChoiceField(widget=forms.RadioSelect, initial="hp/")
    amount = WholeNumber(1, HIGHEST_AMOUNT)
    reason = reason_field()
    sign = forms.TypedChoiceField(choices=[("-1", "Lose"), ("1", "Gain")], coerce=int)

    def prepare(self) -> None:
        offered = amounts(self.seat.campaign.book, self.seat.character.sheet)
        self.offer("what", [(key, amount.label) for key, amount in offered.items()])

    def perform(self, data: dict[str, Any]) -> str:
        field, _, key = data["what"].partition("/")
        change = edits.shift(field, data["sign"] * data["amount"], key)
        return self.edit(change, data["reason"] or "Changed by hand")


class SettleXp(SheetAction):
    do = "settle_xp"
    seen = forms.IntegerField()
    total = forms.BooleanField(required=False)

    def perform(self, data: dict[str, Any]) -> str:
        book = self.seat.campaign.book

        def changes(sheet: Sheet) -> list[Change]:
            xp = experience(book, sheet)
            if not xp.doubt or xp.value != data["seen"]:
                raise Refused("The XP has changed since. Look at it again.")
            return spend(
                book, sheet, min(spent_so_far(book, sheet), xp.value) if data["total"] else 0
            )

        how = "a running total, less what its levels cost" if data["total"] else "all unspent"
        return self.edit(changes, f"Counted {data['seen']} XP as {how}")


class AddStatus(SheetAction):
    do = "add_status"
    button = "Add the status"

    def prepare(self) -> None:
        self.fields |= status_fields(self.seat.campaign.book, "name")

    def perform(self, data: dict[str, Any]) -> str:
        book = self.seat.campaign.book
        given = status_given(book, data["name"], data)
        if why := immune(book, self.seat.character.sheet, given.name):
            ask_first(self.accepted, f"{why} keeps {given.name} off.")
        return self.edit(edits.give_status(book, given, despite_immunity=True), "Changed by hand")


class AddNumber(SheetAction):
    do = "add_number"
    button = "Add the number"
    name = Words(help_text="Accuracy, Defense, Reputation…")
    value = WholeNumber(-HIGHEST_AMOUNT, HIGHEST_AMOUNT)

    def perform(self, data: dict[str, Any]) -> str:
        return self.edit(edits.put_number(data["name"], data["value"]), "Changed by hand")


class SetStatistics(SheetAction):
    """Saves the typed statistics whose boxes were changed."""

    do = "statistic"

    def prepare(self) -> None:
        statistics = self.seat.campaign.book.statistics.values()
        self.typed = [each for each in statistics if not (each.formula or each.retired)]
        for each in self.typed:
            box = WholeNumber(-HIGHEST_AMOUNT, HIGHEST_AMOUNT, required=False)
            self.fields[f"value-{each.key}"] = box
            self.fields[f"seen-{each.key}"] = forms.IntegerField(required=False)

    def clean(self) -> None:
        for each in self.typed:
            for error in self.errors.pop(f"value-{each.key}", ()):
                self.add_error(None, f"{each.name}: {error}")

    def perform(self, data: dict[str, Any]) -> str:
        boxes = [
            (each, data[f"seen-{each.key}"], data[f"value-{each.key}"] or 0) for each in self.typed
        ]
        changed = (
            edits.type_in(each, seen, value)
            for each, seen, value in boxes
            if seen not in (None, value)
        )
        return self.edit(edits.together(*changed), "Changed by hand")


def statistics_fold(book: Rulebook, sheet: Sheet, actions: Actions) -> dict[str, Any]:
    """The context of statistics.html, on a page that takes `SetStatistics`."""
    statistics = statistics_of(book, sheet)
    return {
        "statistics": statistics,
        "any_typed": any(each.number for each in statistics),
        "typing": SetStatistics.do in actions.made,
    }


class Remove(SheetAction):
    do = "remove"
    part = forms.ChoiceField(choices=[("statuses", ""), ("numbers", "")])
    name = Words()

    def perform(self, data: dict[str, Any]) -> str:
        book, name = self.seat.campaign.book, data["name"]
        if data["part"] == "numbers":
            return self.edit(edits.put_number(name, None), "Changed by hand")
        return self.edit(edits.end_status(book, name), "Changed by hand")


class Guard(SheetAction):
    do = "guard"
    evade_bonus = WholeNumber(0, HIGHEST_SCORE, label="Weapon Guard’s Evade bonus")
    guard_equipped = forms.BooleanField(label="That weapon is equipped", required=False)
    seen = forms.CharField(widget=forms.HiddenInput)
    PARTS = ("evade_bonus", "guard_equipped")

    def _stamp(self, sheet: Sheet) -> str:
        return stamp_of(*(getattr(sheet, part) for part in self.PARTS))

    def prepare(self) -> None:
        sheet = self.seat.character.sheet
        self.initial = {part: getattr(sheet, part) for part in self.PARTS}
        self.initial["seen"] = self._stamp(sheet)
        if owns_weapon(sheet):
            del self.fields["guard_equipped"]
            hint = "It counts while a weapon is equipped. With 0, that weapon’s own Evade does."
            self.fields["evade_bonus"].help_text = hint

    def perform(self, data: dict[str, Any]) -> str:
        def changes(sheet: Sheet) -> list[Change]:
            if data["seen"] != self._stamp(sheet):
                raise Refused("Someone has changed this since. Reload the page to see it.")
            return [
                Change(p, before=getattr(sheet, p), after=data[p]) for p in self.PARTS if p in data
            ]

        return self.edit(changes, "Changed weapons")


class Notes(SheetAction):
    do = "notes"
    notes = Paragraphs(edits.LONGEST_NOTES)
    seen = forms.CharField()

    def perform(self, data: dict[str, Any]) -> str:
        def changes(sheet: Sheet) -> list[Change]:
            if data["seen"] != stamp_of(sheet.notes):
                raise Refused(
                    "The notes shown above were saved while you were writing. "
                    "Copy in what you want of them, then save again."
                )
            return [Change("notes", before=sheet.notes, after=data["notes"])]

        return self.edit(changes, "Wrote notes")


class AllowProblems(SheetAction):
    do = "allow"
    gm_only = True
    seen = forms.CharField()

    def perform(self, data: dict[str, Any]) -> str:
        problems = self.seat.character.problems
        if problems and data["seen"] != stamp_of(problems):
            raise Refused("The build has changed. Look at its problems again.")
        building.allow_problems(self.seat.user, self.seat.character, problems)
        return "The build is allowed as it is."
