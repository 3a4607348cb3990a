"""Does what an editor of rules does, through the admin's real pages."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.loader import frozen
from rules.models import Rulebook
from tests.playing import hidden


def rules_of(book):
    return frozen(Rulebook.objects.get(pk=book.pk))


def url(obj, view="change"):
    return reverse(f"admin:rules_{obj._meta.model_name}_{view}", args=[obj.pk])


def add_page(book, model):
    return f"/admin/rules/{model}/add/?rulebook={book.pk}"


def add_use_page(skill):
    return f"{add_page(skill.rulebook, 'use')}&skill={skill.pk}"


def values(form):
    shown = {field.html_name: field.value() for field in form}
    return {name: value for name, value in shown.items() if value is not None}


def filled(client, address, changes=None, **new_rows):
    """A page's form as it was shown, with `changes` and any new inline rows."""
    context = client.get(address).context
    data = values(context["adminform"].form) | {"seen": context.get("seen", "")}
    for inline in context.get("inline_admin_formsets") or []:
        formset = inline.formset
        for form in [formset.management_form, *formset.forms]:
            data |= values(form)
        for number, new in enumerate(new_rows.get(formset.prefix, []), len(formset.forms)):
            for name, value in values(formset.empty_form).items():
                data[name.replace("__prefix__", str(number))] = value
            data |= {f"{formset.prefix}-{number}-{name}": value for name, value in new.items()}
            data[f"{formset.prefix}-TOTAL_FORMS"] = number + 1
    return data | (changes or {})


def submit(client, address, changes=None, **new_rows):
    return client.post(address, filled(client, address, changes, **new_rows))


def save(client, address, changes=None, **new_rows):
    response = submit(client, address, changes, **new_rows)
    assert response.status_code == 302, response.context["errors"]


def revert_page(client, book, nth=0):
    """The address that reverts the latest edit, or one before it."""
    edit, _ = client.get(url(book, "history")).context["edits"][nth]
    return reverse("admin:rules_rulebook_revert", args=[book.pk, edit.id])


def revert(client, book, nth=0):
    address = revert_page(client, book, nth)
    return client.post(address, {"version": hidden(client.get(address), "version")})


def download(client, book, kind, suffix):
    response = client.get(reverse("admin:rules_rulebook_export", args=[book.pk, kind, suffix]))
    return response.getvalue()


def upload(client, book, data):
    data = data.encode() if isinstance(data, str) else data
    return client.post(url(book, "spreadsheets"), {"file": SimpleUploadedFile("rules", data)})


def confirm(client, book, preview):
    assert not preview.context.get("problems")
    fields = {name: hidden(preview, name) for name in ("upload", "version")}
    return client.post(url(book, "spreadsheets"), fields)


def send_file(client, book, data, **fields):
    data = data.encode() if isinstance(data, str) else data
    return client.post(url(book, "file"), {"file": SimpleUploadedFile("r.toml", data), **fields})


def agree(client, book, preview):
    assert not preview.context.get("problems")
    fields = {name: hidden(preview, name) for name in ("upload", "version")}
    return client.post(url(book, "file"), fields)


def apply_file(client, book, tables, **fields):
    """Uploads and saves a file that extends the rulebook's own system."""
    preview = send_file(client, book, f'extends = "{book.system}"\n{tables}', **fields)
    assert agree(client, book, preview).status_code == 302


def go_back(client, book):
    address = url(book, "reset")
    return client.post(address, {"version": hidden(client.get(address), "version")})
