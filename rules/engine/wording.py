"""Numbers as the sheet prints them."""

from collections.abc import Iterable
from fractions import Fraction


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def harder(amount: int) -> str:
    """An amount that is added to a die which should be low."""
    return f"{abs(amount)} {'harder' if amount > 0 else 'easier'}" if amount else "no change"


def count(value: int, noun: str, plural: str = "") -> str:
    return f"{number(value)} {noun if value == 1 else plural or noun + 's'}"


def dotted(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))


def duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(count(value, noun) for value, noun in parts if value)


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeio' else 'a'} {noun}"


def percent(chance: Fraction) -> str:
    """To a tenth, and never rounded up to a certainty or down to no chance."""
    tenths = (chance.numerator * 2000 // chance.denominator + 1) // 2
    if 0 < chance < 1:
        tenths = min(max(tenths, 1), 999)
    whole, tenth = divmod(tenths, 10)
    return f"{whole}.{tenth}%" if tenth else f"{whole}%"


def listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
