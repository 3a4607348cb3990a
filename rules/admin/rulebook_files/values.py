"""What a file's keys and values mean, however they were typed."""

import re
from typing import Any

from django.db import models
from django.utils.text import slugify

from rules.admin.spreadsheets.cells import whole_number, yes_or_no
from rules.engine.errors import Refused
from rules.models import Attribute

LARGEST = 999_999_999
_KEY = re.compile(r"[a-z0-9_-]{1,80}")


def spelled(key: str) -> str:
    """The name of a table, a field or a number."""
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def row_key(model: Any, typed: str, known: Any) -> str:
    """A known key if that is what was meant, and otherwise the key of a new row."""
    if typed in known:
        return typed
    key = typed if _KEY.fullmatch(typed) else slugify(typed[:200])
    if not _KEY.fullmatch(key):
        raise Refused("A key has 1 to 80 letters from a to z, digits and hyphens.")
    new = key.upper() if model is Attribute else key
    return next((each for each in known if each.lower() == key), new)


def required(field: Any) -> bool:
    return not (field.has_default() or field.blank)


def value_for(field: Any, typed: Any) -> Any:
    """Of the field's type. Whether it makes sense is for the row's form to say."""
    if field.default is dict:
        if not isinstance(typed, dict):
            raise Refused('This should be a table of numbers, such as { ARM = 5, "M.ARM" = 3 }.')
        return {name: _whole(amount) for name, amount in typed.items()}
    if field.name == "scales" and isinstance(typed, list):
        return [_whole(each) for each in typed]
    if isinstance(field, models.JSONField):
        return [_text(each) for each in (typed if isinstance(typed, list) else [typed])]
    if isinstance(field, models.BooleanField):
        return (
            typed if isinstance(typed, bool) else yes_or_no(_text(typed, "true or false").strip())
        )
    if isinstance(field, models.IntegerField):
        return _whole(typed)
    return _text(typed)


def _whole(typed: Any) -> int:
    return whole_number(_text(typed, "a whole number").strip())


def _text(typed: Any, wanted: str = "text in quotation marks") -> str:
    if type(typed) is int and abs(typed) > LARGEST:
        raise Refused("This number is far too large.")
    if type(typed) not in (str, int, float):
        raise Refused(f"This should be {wanted}.")
    return str(typed)
