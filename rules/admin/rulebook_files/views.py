"""Downloads a rulebook's file, and uploads one after a preview."""

from copy import copy
from io import BytesIO
from typing import Any
from uuid import UUID

from django import forms
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.admin.agreement import carried, save_if_agreed, signed
from rules.admin.changes import Change, listing
from rules.admin.draft import Draft
from rules.admin.party import effect_on_party
from rules.admin.rulebook_files.overlay import FileRefused
from rules.admin.rulebook_files.parsing import MOST_BYTES, file_text
from rules.admin.rulebook_files.reading import read
from rules.admin.rulebook_files.writing import written
from rules.admin.scope import open_rulebook, page_context
from rules.contents import Contents, contents_of
from rules.engine.errors import Refused
from rules.engine.wording import count
from rules.models import Rulebook
from rules.shipped.following import followed
from rules.site import locks_for_itself
from rules.text import file_name


class UploadForm(forms.Form):
    file = forms.FileField(label="A rulebook file")
    keep = forms.BooleanField(label="Keep our edits that the file does not mention", required=False)


def download(request: HttpRequest, pk: UUID) -> FileResponse:
    book = open_rulebook(request, pk)
    return FileResponse(
        BytesIO(written(book).encode()),
        as_attachment=True,
        filename=f"{file_name(book.name)}.toml",
        content_type="application/toml",
    )


@locks_for_itself
def file_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    book = open_rulebook(request, pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    try:
        if "upload" in request.POST:
            return _propose(request, book, *carried(request))
        if form.is_valid():
            text = file_text(form.cleaned_data["file"].read(MOST_BYTES + 1))
            return _propose(request, book, text, form.cleaned_data["keep"])
    except Refused as refusal:
        problems = refusal.problems if isinstance(refusal, FileRefused) else [str(refusal)]
        again = UploadForm(initial={"keep": "keep" in request.POST})
        return _page(request, book, form=again, problems=problems)
    return _page(request, book, form=form)


def _propose(request: HttpRequest, book: Rulebook, text: str, keep: bool) -> HttpResponse:
    """Previews the file, or saves it if this very preview was agreed to."""
    draft, theirs = Draft(book), followed(book)
    base = contents_of(draft.every_row()) if keep else theirs
    file = read(text, book.system, book.name, base)
    contents = contents_of(file.every_row())
    draft.put(draft.book, {"name": file.book.name})
    draft.become(contents, theirs)
    # Retired house rules that the file lacks still take up room.
    if problems := [clash.message for clash in draft.clashes()]:
        raise FileRefused(problems)
    changes = draft.changes()
    says = f"Made {count(len(changes), 'change')}. The history can revert them all at once."
    if changes and (saved := save_if_agreed(request, draft, "Uploaded a rulebook file", says)):
        return saved
    made, undone = _by_cause(changes, contents, base)
    after = draft.result()
    return _page(
        request,
        book,
        form=UploadForm(initial={"keep": keep}),
        upload=signed(request, [text, keep]),
        total=len(changes),
        made=listing(made, after),
        undone=listing(undone, after),
        stale="upload" in request.POST,
        **(effect_on_party(request, book, after) if changes else {}),
    )


def _by_cause(
    changes: list[Change], contents: Contents, base: Contents
) -> tuple[list[Change], list[Change]]:
    """What the file says, and what goes back to the book because the file does not say it."""
    made, undone = [], []
    for change in changes:
        if isinstance(change.row, Rulebook):
            made.append(change)
        elif (path := change.row.path) not in contents:
            undone.append(change)
        elif path not in base or not change.before:
            (undone if contents[path] == base.get(path) else made).append(change)
        else:
            between = copy(change.before)
            for name in change.fields:
                if contents[path][name] != base[path].get(name):
                    setattr(between, name, contents[path][name])
            made.append(Change(change.before, between))
            undone.append(Change(between, change.after))
    return [each for each in made if each.fields], [each for each in undone if each.fields]


def _page(request: HttpRequest, book: Rulebook, **more: Any) -> HttpResponse:
    context = page_context(request, book, title="Rulebook file", **more)
    return render(request, "admin/rules/file.html", context)
