"""Makes gear of a pasted item, from its slot, its brackets and the catalogue."""

import re
from dataclasses import asdict
from typing import Any

from characters.files.paste import words
from characters.files.paste.vocabulary import Vocabulary
from rules.compound import bonus_in
from rules.engine.formulas import name_key
from rules.engine.names import find, fold
from rules.engine.sheet import Slot

_TIER = re.compile(r"tier:? ?(\d|10)", re.IGNORECASE)


def as_gear(
    item: dict[str, Any], label: str, notes: list[str], vocabulary: Vocabulary
) -> tuple[dict[str, Any], list[str]]:
    """The item, and the notes that say more. What is written counts before the catalogue."""
    book, ware = vocabulary.book, vocabulary.gear.get(fold(item["name"]))
    place = words.PLACES.get(fold(label), "")
    slot = Slot.SHIELD if place == words.OFF_HAND else place
    slot = ware.slot if ware else slot
    if slot not in vocabulary.system.slots:
        return item, [label, *notes]
    gear: dict[str, Any] = {"slot": slot, "bonuses": {}}
    if ware:
        action = ware.item().action
        gear |= {"class": ware.item_class, "tier": ware.tier, "bonuses": dict(ware.bonuses)}
        gear |= {"price": ware.price, "abilities": ware.abilities}
        gear["action"] = action and asdict(action)
    rest = []
    for part in (part.strip() for note in notes for part in re.split(", |; | / ", note)):
        if (bonus := bonus_in(part)) and (name := vocabulary.bonuses.get(name_key(bonus[0]))):
            gear["bonuses"][name] = bonus[1]
        elif tier := _TIER.fullmatch(part):
            gear["tier"] = tier[1]
        elif key := find(book.weapon_classes, part) or find(book.weapon_classes, f"{part}s"):
            gear |= {"class": book.weapon_classes[key].name, "slot": Slot.WEAPON}
        else:
            rest.append(part)
    if place and int(item.get("quantity", 1)) == 1:
        gear["equipped"] = True
        gear["off_hand"] = place == words.OFF_HAND and gear["slot"] == Slot.WEAPON
    return item | gear, rest
