"""What every named row of a rulebook has."""

from dataclasses import dataclass
from typing import TypeVar


@dataclass(frozen=True, kw_only=True)
class Row:
    """Sheets and rolls refer to `key`, a slug that never changes, so a rename harms nothing."""

    key: str
    name: str
    retired: bool = False


AnyRow = TypeVar("AnyRow", bound=Row)
