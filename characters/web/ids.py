"""Short ids for elements and for values."""

import hashlib
from functools import lru_cache


@lru_cache(maxsize=4096)
def slug(ref: str) -> str:
    """A reference as an element's id."""
    if ref.replace("-", "").isalnum() and ref.isascii():
        return ref
    return "x" + hashlib.sha256(ref.encode()).hexdigest()[:10]


def stamp_of(*parts: object) -> str:
    """Stands for some values, so that a form can say which ones it was shown."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
