"""What the builder's steps share. Each draws one kind of step of a system's build."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from django import forms
from django.utils.functional import cached_property

from characters.builder.review import Difference, rating_text
from characters.web.ids import slug
from rules.engine.changes import Change
from rules.engine.sheet import Sheet
from rules.engine.terms import Pool

if TYPE_CHECKING:
    from characters.builder.forms import BuildForm

Rules = TypeVar("Rules")

SHORT_LIST = 20
"""The most rows that are shown unfolded to a character who has none of them yet."""


@dataclass(frozen=True, kw_only=True)
class BuildRow:
    """One thing to choose, and what comes of the choice."""

    kind: str
    """The partial in rows.html that draws it."""
    name: str
    field: forms.BoundField
    key: str = ""
    heading: str = ""
    hint: str = ""
    about: str = ""
    samples: tuple[str, ...] = ()
    rating: Difference | None = None
    picked: bool = False
    problem: str = ""

    @cached_property
    def id(self) -> str:
        return slug(self.field.name)

    @property
    def template(self) -> str:
        return f"characters/builder/rows.html#{self.kind}"

    @cached_property
    def wrong(self) -> bool:
        return bool(self.problem) or self.field.name in self.field.form.errors


class Step(Generic[Rules]):
    template: str
    title: str

    def __init__(self, form: "BuildForm", rules: Rules) -> None:
        self.form, self.rules = form, rules
        self.book, self.system, self.sheet, self.draft = (
            form.book,
            form.system,
            form.sheet,
            form.draft,
        )
        others = set(form.fields)
        self.add_fields()
        self.field_names = form.fields.keys() - others

    def add_fields(self) -> None:
        raise NotImplementedError

    def clean(self) -> None:
        """Adds to the form the errors that no one field finds."""

    def choose(self, sheet: Sheet) -> Sheet:
        """The sheet with this step's choices on it."""
        raise NotImplementedError

    def settle(self, merged: Sheet) -> tuple[Sheet, list[Change]]:
        """Undoes any change from elsewhere that cannot stand beside this step's, and returns it."""
        return merged, []

    @cached_property
    def rows(self) -> list[BuildRow]:
        return []

    @cached_property
    def pools(self) -> list[Pool]:
        """Those that this step spends."""
        return []

    @property
    def wrong(self) -> bool:
        return (
            bool(self.field_names & self.form.errors.keys())
            or any(row.problem for row in self.rows)
            or any(map(self.form.overspends, self.pools))
        )

    def rating(self, ref: str) -> Difference:
        now = rating_text(self.book, self.form.result, ref)
        before = rating_text(self.book, self.sheet, ref) if self.form.moved else now
        return Difference("", before, now)


@dataclass(frozen=True)
class Fold:
    heading: str
    rows: list[BuildRow]

    @property
    def picked(self) -> int:
        return sum(row.picked for row in self.rows)

    @property
    def wrong(self) -> bool:
        return any(row.wrong for row in self.rows)


class ListStep(Step[Rules]):
    """A long list: what the character has comes first, and the rest is folded."""

    template = "characters/builder/list.html"
    title = "Skills"
    noun = "skill"
    rest = "Untrained"

    @property
    def first_name(self) -> str:
        return f"first-{slug(self.title)}"

    @cached_property
    def first(self) -> list[BuildRow]:
        """Those picked when the page was loaded, so that no row moves under a finger."""
        if not self.form.is_bound:
            return [row for row in self.rows if row.picked]
        listed = self.form.data.get(self.first_name, "").split()
        return [row for row in self.rows if row.id in listed]

    @cached_property
    def folds(self) -> list[Fold]:
        first, groups = {row.id for row in self.first}, dict[str, list[BuildRow]]()
        for row in self.rows:
            if row.id not in first:
                groups.setdefault(row.heading, []).append(row)
        return [Fold(heading, rows) for heading, rows in groups.items()]

    @property
    def unfolded(self) -> bool:
        return not self.first and (len(self.folds) == 1 or len(self.rows) <= SHORT_LIST)
