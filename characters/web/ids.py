"""Turns a reference into an element's id."""

import hashlib
from functools import lru_cache


@lru_cache(maxsize=4096)
def slug(ref: str) -> str:
    """A reference as an element's id."""
    if ref.replace("-", "").isalnum() and ref.isascii():
        return ref
    return "x" + hashlib.sha256(ref.encode()).hexdigest()[:10]
