"""A rule row's fields and values, in the words that its form uses."""

from typing import Any

from django.utils.text import capfirst

from rules.compound import line_of
from rules.engine.names import name_of
from rules.engine.reward_text import AIMS
from rules.engine.rulebook import Rulebook
from rules.engine.systems import SYSTEMS
from rules.models.base import REFERS_TO

ON_LINES = ("aliases", "samples")
"""The lists whose entries may hold a comma."""


def label(rules: Rulebook, model: Any, field: str) -> str:
    if field == "number":
        return SYSTEMS[rules.system].scale.column
    return str(capfirst(model._meta.get_field(field).verbose_name))


def in_words(rules: Rulebook, row: Any, field: str) -> str | int:
    if row._meta.get_field(field).choices:
        return str(getattr(row, f"get_{field}_display")())
    value = getattr(row, field)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | dict):
        return "\n".join(value) if field in ON_LINES else line_of(value)
    if field in REFERS_TO:
        return name_of(getattr(rules, REFERS_TO[field]), value)
    if field in ("during", "counts_as") and value in SYSTEMS[rules.system].activities:
        return SYSTEMS[rules.system].activities[value].label
    if field == "target":
        return AIMS.get(value, "")
    if field in ("kind", "during"):
        return SYSTEMS[rules.system].use_kinds.get(value, value.replace("_", " "))
    plain: str | int = "" if value is None else value
    return plain
