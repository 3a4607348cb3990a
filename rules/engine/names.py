"""Names as people type them, and the references that sheets store.

A reference is a row's key, with any specialisation after a colon: `athletics`, `lore:Magic`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules.engine.errors import Refused
from rules.engine.row import Row
from rules.engine.rulebook import Skill, Support

LONGEST_NAME = 80

ATTRIBUTE_NAMES = {
    "STR": "Strength",
    "VIT": "Vitality",
    "AGI": "Agility",
    "SPD": "Speed",
    "MAG": "Magic",
    "SPR": "Spirit",
}

# Only the accents of Latin, Greek and Cyrillic. In other scripts a mark is a vowel or a new sound.
_ACCENTS = re.compile("[\u0300-\u036f]")
_TYPED_AS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'", "−": "-"}
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return re.sub(r" ?([/():]) ?", r"\1", tidy(text)).casefold()


def unaccented(text: str) -> str:
    """For searching and sorting only. Two names that are equal in this form may still differ."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return fold(letters).translate(_TYPED_AS)


def alphabetical(name: str) -> tuple[str, str]:
    """The sort key of a name, which puts É with E and ignores case."""
    return unaccented(name), name


def matches(query: str, text: str, *, from_the_start: bool = False) -> bool:
    """Whether `text` holds every word of `query`, whatever their case and accents.

    With `from_the_start`, each must begin one of its words.
    """
    searched, edge = unaccented(text), r"(?<!\w)" * from_the_start
    return all(re.search(edge + re.escape(unaccented(word)), searched) for word in query.split())


def spelling(text: str, known: Iterable[str]) -> str:
    """The known spelling of `text` if there is one, else `text` tidied."""
    folded = fold(text)
    return next((name for name in known if fold(name) == folded), tidy(text))


def key_of(ref: str) -> str:
    return ref.partition(":")[0]


def specialisation_of(ref: str) -> str:
    return ref.partition(":")[2]


def name_of(rows: Mapping[str, Row], ref: str) -> str:
    key, _, specialisation = ref.partition(":")
    name = rows[key].name if key in rows else key
    return f"{name} ({specialisation})" if specialisation else name


def specialise(row: Skill | Support, text: str, owned: Iterable[str] = ()) -> str:
    """The reference to one specialisation, spelled as the sheet or the book already has it."""
    if not tidy(text):
        example = f", such as {row.name} ({row.samples[0]})" if row.samples else ""
        raise Refused(f"{row.name} needs a specialisation{example}.")
    if len(text) > LONGEST_NAME:
        raise Refused(f"A specialisation has at most {LONGEST_NAME} characters.")
    return spelling(f"{row.key}:{tidy(text)}", [*owned, *(f"{row.key}:{s}" for s in row.samples)])


def find(rows: Mapping[str, Row], name: str) -> str | None:
    """The key of the row called `name`."""
    folded = fold(name)
    return next((key for key, row in rows.items() if fold(row.name) == folded), None)


def find_specialised(rows: Mapping[str, Row], name: str) -> tuple[str, str] | None:
    """Splits "Lore (Magic)" into a row's key and the words in brackets."""
    if key := find(rows, name):
        return key, ""
    name = tidy(name)
    if name.endswith(")"):
        for bracket in re.finditer(r"\(", name):
            if key := find(rows, name[: bracket.start()]):
                return key, tidy(name[bracket.end() : -1])
    return None
