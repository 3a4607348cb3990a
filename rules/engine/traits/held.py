"""The traits on a sheet: their names, their points, and what there is to pick."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.engine.columns import as_number
from rules.engine.formulas import name_key
from rules.engine.names import key_of, name_of
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.traits.rows import Trait

AMBIDEXTROUS = "ambidextrous"
"""The trait that `Sheet.ambidextrous` gives, for no points."""
OTHERS = "Others"
_NUMBER = "[-+−]?[0-9]{1,2}"
PRICE = re.compile(rf"(?P<who>.+?) ?: ?(?:(?P<points>{_NUMBER})|barred)", re.IGNORECASE)


@dataclass(frozen=True)
class Held:
    trait: Trait
    pick: str
    name: str
    """With the pick: Multitalented (Social)."""
    points: int
    barred: bool = False


def is_points(option: str) -> bool:
    return bool(re.fullmatch(_NUMBER, option))


def trait_name(book: Rulebook, ref: str) -> str:
    key, _, pick = ref.partition(":")
    trait = book.traits.get(key)
    if trait and trait.picks and pick:
        pick = name_of(getattr(book, trait.picks), pick)
    return name_of(book.traits, f"{key}:{pick}")


def picks_of(book: Rulebook, trait: Trait) -> dict[str, str]:
    """Each pick on offer, and its label."""
    if trait.picks:
        return {key: row.name for key, row in getattr(book, trait.picks).items() if not row.retired}
    return {option: option for option in trait.options}


def price_words(book: Rulebook, trait: Trait, job: str, pick: str) -> list[str]:
    """What a line of a trait's prices can name that is true of this job and this pick."""
    words = [OTHERS, job, pick]
    if row := book.jobs.get(job):
        words += [row.name, row.job_class]
    if trait.picks and (picked := getattr(book, trait.picks).get(pick)):
        words += [picked.name, f"d{picked.die}" if trait.picks == "weapon_classes" else ""]
    return [word for word in words if word]


def priced(book: Rulebook, job: str, ref: str) -> Held:
    key, _, pick = ref.partition(":")
    trait, name = book.traits[key], trait_name(book, ref)
    usual = as_number(pick) if is_points(pick) else trait.points
    words = set(map(name_key, price_words(book, trait, job, pick)))
    for line in filter(None, map(PRICE.fullmatch, trait.prices)):
        if name_key(line["who"]) in words:
            barred = line["points"] is None
            return Held(trait, pick, name, usual if barred else as_number(line["points"]), barred)
    return Held(trait, pick, name, usual)


def held(book: Rulebook, sheet: Sheet, only: Callable[[Trait], bool] = bool) -> list[Held]:
    rows = ((ref, book.traits.get(key_of(ref))) for ref in sheet.traits)
    refs = (ref for ref, row in rows if row and only(row))
    found = [priced(book, sheet.job, ref) for ref in refs]
    free = book.traits.get(AMBIDEXTROUS)
    if free and sheet.ambidextrous and AMBIDEXTROUS not in sheet.traits:
        found.append(Held(free, "", free.name, 0))
    return found
