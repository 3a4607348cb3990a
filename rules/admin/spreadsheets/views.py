"""Downloads a rulebook's spreadsheets, and imports one after a preview."""

from io import BytesIO
from typing import Any
from uuid import UUID

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.admin.agreement import carried, save_if_agreed, signed
from rules.admin.changes import listing
from rules.admin.scope import open_rulebook, page_context, settings_of
from rules.admin.spreadsheets.columns import Columns
from rules.admin.spreadsheets.importing import Import
from rules.admin.spreadsheets.kinds import KINDS
from rules.admin.spreadsheets.matching import MatchForm, Upload
from rules.engine.errors import Refused
from rules.engine.systems import SYSTEMS
from rules.engine.wording import count
from rules.models import Rulebook
from rules.site import locks_for_itself
from rules.spreadsheets.files import FORMATS
from rules.spreadsheets.uploads import PROBLEMS_SHOWN
from rules.text import file_name

EXAMPLE_NUMBER = 10


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A CSV or XLSX file",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
    )


def export(request: HttpRequest, pk: UUID, kind: str, suffix: str) -> FileResponse:
    book = open_rulebook(request, pk)
    if kind not in KINDS or suffix not in FORMATS:
        raise Http404("There is no such file.")
    write, content_type = FORMATS[suffix]
    return FileResponse(
        BytesIO(write(Columns(book, kind).exported())),
        as_attachment=True,
        filename=f"{file_name(book.name)}-{kind}.{suffix}",
        content_type=content_type,
    )


@locks_for_itself
def import_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    book = open_rulebook(request, pk)
    if "upload" in request.POST:
        return _confirm(request, book)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return _page(request, book, form=form)
    try:
        upload = Upload.read(book, form.cleaned_data["file"])
    except Refused as refusal:
        return _page(request, book, problems=[str(refusal)])
    return _preview(request, book, upload, Import(book, upload))


def _confirm(request: HttpRequest, book: Rulebook) -> HttpResponse:
    upload = Upload(**carried(request))
    matched = MatchForm(book, upload, request.POST).matched()
    work = Import(book, matched)
    # Only what the preview showed is saved.
    if matched != upload or "preview" in request.POST:
        return _preview(request, book, matched, work)
    if not work.problems:
        done = count(len(work.draft.changes()), "change")
        says = f"Imported {done}. The history can revert them all at once."
        if saved := save_if_agreed(request, work.draft, "Imported from a file", says, "change"):
            return saved
    return _preview(request, book, upload, work, stale=True)


def _preview(
    request: HttpRequest, book: Rulebook, upload: Upload, work: Import, *, stale: bool = False
) -> HttpResponse:
    context: dict[str, Any] = {
        "upload": signed(request, vars(upload)),
        "matching": MatchForm(book, upload),
        "ignored": upload.ignored,
    }
    if problems := work.problems:
        more = max(len(problems) - PROBLEMS_SHOWN, 0)
        return _page(request, book, problems=problems[:PROBLEMS_SHOWN], more=more, **context)
    # What would be overwritten must not be lost among hundreds of new rows.
    changes = sorted(work.draft.changes(), key=lambda change: change.before is None)
    return _page(
        request,
        book,
        changes=listing(changes, work.draft.rules),
        added=sum(change.before is None for change in changes),
        changed=sum(change.before is not None for change in changes),
        unchanged=len(upload.rows) - len(changes),
        stale=stale,
        **context,
    )


def _page(request: HttpRequest, book: Rulebook, **more: Any) -> HttpResponse:
    system = SYSTEMS[book.system]
    stored = min(EXAMPLE_NUMBER, system.scale.highest)
    example = {"stored": stored, "shown": system.difficulty_text(stored, settings_of(book))}
    context = page_context(request, book, title="Spreadsheets", form=UploadForm())
    context |= {"kinds": list(KINDS.items()), "scale": system.scale, "example": example, **more}
    return render(request, "admin/rules/spreadsheets.html", context)
