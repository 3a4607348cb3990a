"""The item that a reward makes: the catalogue's where it has one, with the row's traits."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.engine.actions.action import Action, Targets, Usable
from rules.engine.columns import columns
from rules.engine.errors import Refused
from rules.engine.formulas import name_key
from rules.engine.names import LONGEST_NAME, find_specialised, fold, spelling
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_SCORE, Item, Slot
from rules.engine.wording import listed

FORMULAS = {"tier": 10, "price": HIGHEST_AMOUNT, "rating": HIGHEST_SCORE}
"""The traits that are formulas, each with the most that it can come to."""
CHOICES = {
    "slot": ("", *Slot),
    "condition": ("", "damaged", "broken"),
    "targets": ("", *Targets),
    "usable": ("", *Usable),
}
_OF_ITS_ACTION = ("status", "targets", "usable")
TRAITS = ("name", "class", *CHOICES, "abilities", "status", "skill", *FORMULAS)


def traits_in(text: str) -> dict[str, str]:
    """As they are written, by `name_key`."""
    found = {}
    for name, value in columns(text).items():
        if (key := name_key(name)) not in TRAITS:
            raise Refused(f"An item has no {name}. It has {listed(TRAITS)}.")
        if "{" not in value:
            _chosen(key, value)
        found[key] = value
    return found


def _chosen(trait: str, value: str) -> str:
    if trait not in CHOICES:
        return value
    if fold(value) not in CHOICES[trait]:
        choices = listed(CHOICES[trait][1:])
        raise Refused(f"{trait.capitalize()} cannot be “{value}”. There are {choices}.")
    return spelling(value, CHOICES[trait])


def listed_as(book: Rulebook, name: str) -> Item | None:
    wares = (w for w in book.wares.values() if fold(w.name) == fold(name) and not w.retired)
    return next((ware.item() for ware in wares), None)


def _plainest(book: Rulebook, item_class: str, tier: int) -> Item | None:
    wares = [
        ware
        for ware in book.wares.values()
        if (fold(ware.item_class), ware.tier) == (fold(item_class), tier)
        and not (ware.abilities or ware.retired)
    ]
    return min(wares, key=lambda w: (len(w.bonuses), w.price)).item() if wares else None


def with_traits(
    book: Rulebook,
    item: Item,
    text: str,
    quoted: Callable[[str], str],
    worked_out: Callable[[str], int],
) -> Item:
    """With a class and a tier, it starts from the catalogue's plainest ware of those."""
    written = traits_in(text)
    numbers = {
        key: min(max(worked_out(written.pop(key)), 0), most)
        for key, most in FORMULAS.items()
        if key in written
    }
    words = {key: _chosen(key, quoted(value)) for key, value in written.items()}
    if words.get("class") and "tier" in numbers:
        item = _plainest(book, words["class"], numbers["tier"]) or item
    name = words.pop("name", "")[:LONGEST_NAME] or item.name
    action = _action(item.action, name, *(words.pop(key, "") for key in _OF_ITS_ACTION))
    return replace(item, name=name, action=action, **numbers, **_fields(book, words))  # type: ignore[arg-type]


def _action(
    action: Action | None, name: str, status: str, targets: str, usable: str
) -> Action | None:
    if status:
        action = replace(action or Action(name=name), statuses=(status,))
    return action and replace(
        action,
        name=name,
        targets=Targets(targets or action.targets),
        usable=Usable(usable or action.usable),
    )


def _fields(book: Rulebook, words: Mapping[str, str]) -> dict[str, str]:
    fields = {"item_class" if key == "class" else key: value for key, value in words.items()}
    if name := fields.get("skill"):
        found = find_specialised(book.skills, name)
        if found is None:
            raise Refused(f"There is no skill called {name}.")
        fields["skill"] = ":".join(filter(None, found))
    return fields
