"""Reads a rulebook file over the book that it extends, by the admin's checks, with no database."""

from itertools import islice
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from rules.admin.draft import Draft
from rules.admin.hints import did_you_mean
from rules.admin.rulebook_files.overlay import MOST_PROBLEMS, FileRefused, Overlay, located
from rules.admin.rulebook_files.parsing import parse
from rules.admin.rulebook_files.values import spelled, value_for
from rules.contents import Contents, Path, model_at, unsaved_rows
from rules.engine.errors import Refused
from rules.engine.names import fold, tidy
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook

HEAD = ("name", "extends", "without")


def read(text: str, system: str, name: str, base: Contents) -> Draft:
    """`base` as the file leaves it. Raises `Refused`, or `FileRefused` with every problem."""
    file, book = parse(text), Rulebook(system=system, name=name)
    head = {spelled(key): value for key, value in file.items() if spelled(key) in HEAD}
    tables = {key: value for key, value in file.items() if spelled(key) not in HEAD}
    if len(head) + len(tables) < len(file):
        raise Refused("The file has its name, extends or without twice. Keep one of each.")
    _check_system(head.get("extends"), system)
    overlay = Overlay(book, base)
    with overlay.at("name"):
        name = _name(head.get("name", name))
    overlay.drop(head.get("without", []), tables)
    overlay.lay((), tables.items(), {})
    if overlay.problems:
        raise FileRefused(overlay.problems)
    draft = Draft(book, unsaved_rows(book, base))
    draft.put(draft.book, {"name": name})
    draft.become(dict(overlay.contents()), base)
    if problems := _problems(draft):
        raise FileRefused(problems)
    return draft


def _check_system(extends: Any, system: str) -> None:
    if not isinstance(extends, str):
        raise Refused(
            f'The file must name its book, above the first [table]: extends = "{system}".'
        )
    if fold(extends) not in SYSTEMS:
        hint = did_you_mean(extends, dict.fromkeys(SYSTEMS, ""))
        raise Refused(f"extends: There is no book called “{extends[:60]}”. {hint}")
    if fold(extends) != system:
        raise Refused(f"extends: The file is for {fold(extends)}, but the system here is {system}.")


def _name(typed: Any) -> str:
    field: Any = Rulebook._meta.get_field("name")
    try:
        return tidy(field.formfield().clean(value_for(field, typed)))
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None


def _problems(draft: Draft) -> list[str]:
    faults = islice(draft.faults(), MOST_PROBLEMS)
    found = [located(_place(row.path, field), message) for row, field, message in faults]
    clashes = islice(draft.clashes(), MOST_PROBLEMS)
    return found or [located(_place(c.rows[-1].path, c.field), c.message) for c in clashes]


def _place(path: Path, field: str) -> Path:
    return (*path, field) if model_at(path).frozen and field not in ("", NON_FIELD_ERRORS) else path
