"""A page's address by its name. A list has several in each row, and `reverse` is slow."""

from functools import cache
from uuid import UUID, uuid4

from django.urls import reverse


def address(name: str, *parts: object) -> str:
    """As `reverse`. Ids need no quoting, so an address with only those is looked up once."""
    for part in parts:
        if not isinstance(part, UUID):
            return reverse(name, args=parts)
    return _blank(name, len(parts)).format(*parts)


@cache
def _blank(name: str, count: int) -> str:
    ids = [uuid4() for _ in range(count)]
    url = reverse(name, args=ids)
    for at, each in enumerate(ids):
        url = url.replace(str(each), f"{{{at}}}")
    return url
