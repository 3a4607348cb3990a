"""How the rules say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):  # noqa: N818
    """Something the rules do not allow. The message tells the user why.

    `field` names the question whose answer caused it, where one did.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class NotTheirs(Refused):
    """A value that this character does not have, as a Knight has no Expertise."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Lays any refusal at that field."""
    try:
        yield
    except Refused as refusal:
        raise Refused(str(refusal), field) from None
