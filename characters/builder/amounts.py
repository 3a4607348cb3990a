"""The builder's HP, MP and gil. Where the rulebook has a formula, an empty box follows it."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from django import forms
from django.utils.functional import cached_property

from characters.builder.services import Casting
from characters.web.fields import WholeNumber, Words
from rules.engine.errors import Refused
from rules.engine.levels import gains
from rules.engine.levels.formulas import Die, Sum
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet

if TYPE_CHECKING:
    from characters.builder.forms import BuildForm


def _box(label: str, value: int | None) -> WholeNumber:
    return WholeNumber(0, HIGHEST_AMOUNT, label=label, initial=value, required=False)


class Maximum:
    """Of HP or of MP."""

    def __init__(self, form: "BuildForm", gauge: str) -> None:
        self.form, self.book, self.gauge = form, form.book, gauge
        self.name, self.label = f"max_{gauge}", gauge.upper()
        self.old: int = getattr(form.sheet, self.name)
        self.starts = form.draft or not self.old
        start, later = self._start(form.sheet), self._gains(form.sheet)
        follows = bool(start and start.value == self.old) if self.starts else bool(later)
        form.fields[self.name] = _box(
            f"Maximum {self.label}", None if follows else self.old or None
        )
        form.fields[f"{gauge}_die"] = die = Words(
            label=f"Your own {self.label} die", required=False
        )
        die.widget.attrs["inputmode"] = "numeric"

    def _start(self, sheet: Sheet) -> Sum | None:
        return gains.starting(self.book, sheet, self.gauge) if self.starts else None

    def _gains(self, sheet: Sheet) -> dict[int, Sum]:
        """A level's gain is worked out before its attribute point."""
        return gains.gains(self.book, sheet if self.form.draft else self.form.sheet, self.gauge)

    @cached_property
    def typed(self) -> int:
        """A box that cannot be read keeps what the sheet has."""
        form = self.form
        return (form.value(self.name, self.old) if form.is_bound else form[self.name].initial) or 0

    @cached_property
    def start(self) -> Sum | None:
        return None if self.typed else self._start(self.form.chosen)

    @property
    def base(self) -> int:
        """What the new levels add to."""
        if self.typed or not self.ruled:
            return self.typed
        return (self.start and self.start.value) or 0 if self.starts else self.old

    @cached_property
    def later(self) -> dict[int, Sum]:
        """What is typed for a finished build is the new maximum itself."""
        if (self.typed and not self.form.draft) or not (self.base or self.start):
            return {}
        return self._gains(self.form.chosen)

    @property
    def sums(self) -> dict[int, Sum]:
        first = {gains.built_level(self.form.chosen): self.start} if self.start else {}
        return first | self.later

    @property
    def uncast(self) -> list[Die]:
        return [die for each in self.sums.values() for die in each.dice if die.face is None]

    @property
    def total(self) -> int:
        return self.base + sum(gain.value or 0 for gain in self.later.values())

    @property
    def value(self) -> int:
        """A draft saves itself, so its new levels count only once it is done."""
        return self.base if self.form.draft and not self.form.done else self.total

    @property
    def ruled(self) -> bool:
        """Whether an empty box would follow a formula."""
        return bool(self._start(self.form.chosen) if self.starts else self._gains(self.form.sheet))

    @property
    def box(self) -> forms.BoundField:
        if self.ruled:
            self.form.fields[self.name].widget.attrs["placeholder"] = "By the rules"
        return self.form[self.name]

    @property
    def die_box(self) -> forms.BoundField:
        box = self.form[f"{self.gauge}_die"]
        box.field.widget.attrs["placeholder"] = " ".join(f"d{die.sides}" for die in self.uncast)
        return box

    def casting(self) -> Casting:
        name = f"{self.gauge}_die"
        typed = re.findall(r"[^\s,+]+", self.form.value(name, ""))
        if not all(re.fullmatch("[0-9]{1,4}", face) for face in typed):
            raise Refused("Type the number that the die shows.", name)
        dice = {die: level for level, each in self.sums.items() for die in each.dice}
        return Casting(self.label, dice, tuple(map(int, typed)), name)


class Gil:
    """A draft's. One that was given starting gil has a box for that, since some may be spent."""

    def __init__(self, form: "BuildForm") -> None:
        self.form, self.book, self.given = form, form.book, form.sheet.starting_gil
        if self.given is None:
            form.fields["gil"] = _box("Gil", form.sheet.gil or None)
            return
        ruled = gains.starting_gil(self.book, form.sheet)
        follows = ruled and ruled.value == self.given
        form.fields["gil"] = box = _box("Starting gil", None if follows else self.given)
        box.widget.attrs["placeholder"] = "By the rules"

    @cached_property
    def ruled(self) -> Sum | None:
        return gains.starting_gil(self.book, self.form.chosen)

    @property
    def availability(self) -> int | None:
        return gains.lowest_availability(self.book, self.form.chosen)

    def choose(self, sheet: Sheet) -> Sheet:
        if self.given is None:
            return replace(sheet, gil=self.form.value("gil", sheet.gil) or 0)
        wanted = self.form.value("gil", self.given)
        if wanted is None:
            wanted = self.given if not self.ruled or self.ruled.value is None else self.ruled.value
        # What has been spent cannot be given back.
        now = self.form.character.sheet
        return replace(sheet, starting_gil=max(wanted, (now.starting_gil or 0) - now.gil))
