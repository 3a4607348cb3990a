"""The only source of chance."""

import secrets


def cast(sides: int) -> int:
    return secrets.randbelow(sides) + 1
