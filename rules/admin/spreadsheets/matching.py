"""Which kind of file an upload is, and what each of its columns holds."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django import forms
from django.core.files import File
from django.utils.text import Truncator

from rules.admin.spreadsheets.columns import KEPT, Columns
from rules.admin.spreadsheets.kinds import KINDS
from rules.engine.wording import listed
from rules.models import Rulebook
from rules.spreadsheets.uploads import UNREAD, Spreadsheet, read_spreadsheet


@dataclass(frozen=True)
class Upload(Spreadsheet):
    """A table of a rulebook's rows."""

    @classmethod
    def read(cls, book: Rulebook, file: File) -> Self:
        return cls(**vars(read_spreadsheet({kind: Columns(book, kind) for kind in KINDS}, file)))

    @property
    def headings(self) -> dict[str, str]:
        return dict(zip(self.matches, self.titles, strict=True))

    def fields(self, cells: list[str]) -> dict[str, str]:
        pairs = zip(self.matches, cells, strict=True)
        return {name: text for name, text in pairs if name not in (UNREAD, KEPT)}

    def kept(self, cells: list[str]) -> dict[str, str]:
        columns = zip(self.matches, self.titles, cells, strict=True)
        return {title: text for name, title, text in columns if name == KEPT}

    def mismatches(self, columns: Columns) -> list[str]:
        found, titles = [], dict[str, str]()
        for name, title in zip(self.matches, self.titles, strict=True):
            if name in titles and name not in (UNREAD, KEPT):
                found.append(
                    f"Row {self.header}: the columns “{titles[name]}” and “{title}” mean the same. "
                    "Read only one."
                )
            titles[name] = title
        if missing := [f"“{columns.labels[n]}”" for n in columns.kind.required if n not in titles]:
            found.append(f"Row {self.header}, the header, has no column for {listed(missing)}.")
        return found


class MatchForm(forms.Form):
    kind = forms.ChoiceField(
        label="The file holds", choices=[(key, kind.label) for key, kind in KINDS.items()]
    )

    def __init__(self, book: Rulebook, upload: Upload, data: Any = None) -> None:
        super().__init__(data, initial={"kind": upload.kind})
        self.book, self.upload = book, upload
        choices = Columns(book, upload.kind).choices()
        for index, title in enumerate(upload.titles):
            if title:
                example = next((cells[index] for _, cells in upload.rows if cells[index]), "")
                self.fields[f"column-{index}"] = forms.ChoiceField(
                    label=Truncator(title).chars(60),
                    help_text=f"Such as {Truncator(example).chars(40)}" if example else "Empty",
                    choices=choices,
                    initial=upload.matches[index],
                    required=False,
                )

    def matched(self) -> Upload:
        """The upload as the form has it. With another kind, its columns are guessed again."""
        upload = self.upload
        if not self.is_valid():
            return upload
        data = self.cleaned_data
        if data["kind"] != upload.kind:
            guessed = Columns(self.book, data["kind"]).guessed(upload.titles)
            return replace(upload, kind=data["kind"], matches=guessed)
        matches = [data.get(f"column-{index}", UNREAD) for index in range(len(upload.titles))]
        return replace(upload, matches=matches)
