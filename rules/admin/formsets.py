"""An inline table, which is checked as a whole and knows only its own parent's rows."""

from typing import Any

from django import forms

from rules.clashes import clashes

DELETED_MEANWHILE = (
    "After you opened this page, someone deleted {row}, so nothing was saved. "
    "Save again to add it back."
)
CHANGED_MEANWHILE = (
    "After you opened this page, someone changed “{row}”, so nothing was saved. "
    "Save again to delete it."
)


class RowFormSet(forms.BaseInlineFormSet):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.revived: list[str] = []
        if self.is_bound:
            self._leave_out_deleted_rows()

    def _leave_out_deleted_rows(self) -> None:
        """A row that has gone since the page was shown is dropped, or is new if it was edited."""
        stored = {str(row.pk) for row in self.get_queryset()}
        prefixes = [self.add_prefix(str(number)) for number in range(self.total_form_count())]
        old, new = prefixes[: self.initial_form_count()], prefixes[self.initial_form_count() :]
        kept = [prefix for prefix in old if self.data.get(f"{prefix}-id") in stored]
        if kept == old:
            return
        for prefix in (prefix for prefix in old if prefix not in kept):
            row = self.model(pk=self.data.get(f"{prefix}-id"))
            form: Any = self.form(self.data, prefix=prefix, instance=row)
            if form.touched and not self.data.get(f"{prefix}-DELETE"):
                new.append(prefix)
                name = self.data.get(f"{prefix}-name")
                self.revived.append(f"“{name}”" if name else f"a {row._meta.verbose_name}")
        self.data = {
            "seen": self.data.get("seen"),
            f"{self.prefix}-INITIAL_FORMS": len(kept),
            f"{self.prefix}-TOTAL_FORMS": len(kept) + len(new),
        } | {
            f"{self.prefix}-{number}{name.removeprefix(prefix)}": value
            for number, prefix in enumerate([*kept, *new])
            for name, value in self.data.items()
            if name.startswith(f"{prefix}-") and (prefix in kept or name != f"{prefix}-id")
        }
        del self.management_form

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # Django's own field looks each id up, among the rows of every rulebook.
        form.fields["id"] = forms.UUIDField(
            initial=form.fields["id"].initial, required=False, widget=forms.HiddenInput
        )
        if self.can_delete and not form.instance.deletable:
            form.fields["DELETE"].disabled = True
            form.fields["DELETE"].widget = forms.HiddenInput()

    def clean(self) -> None:
        super().clean()
        refusals = [DELETED_MEANWHILE.format(row=row) for row in self.revived] + [
            CHANGED_MEANWHILE.format(row=form.instance)
            for form in self.initial_forms
            if form.overtaken and form.cleaned_data.get("DELETE")
        ]
        if refusals:
            raise forms.ValidationError(refusals)
        if any(self.errors):
            return
        added = [form.instance for form in self.extra_forms if form.has_changed()]
        gone = [form.instance for form in self.forms if form.cleaned_data.get("DELETE")]
        rows = [row for row in [*self.get_queryset(), *added] if not any(row is g for g in gone)]
        if found := [clash.message for clash in clashes(self.model, rows)]:
            raise forms.ValidationError(found)
