"""The lines of a copied sheet that have an exact form, and how they are read back."""

import json
import re
from collections.abc import Mapping
from typing import Any

from characters.files.format import DIE, FileAction, FileItem
from characters.files.paste import words
from characters.files.paste.entries import QUOTED, unquoted
from rules.engine.names import fold, tidy
from rules.engine.sheet import Slot
from rules.engine.wording import count

STATISTICS, DICE = "Statistics, worked out", "Dice cast"

_OF_AN_ACTION = [key for key in FileAction.model_fields if key not in ("name", "note")]
_OF_GEAR = ["slot", "equipped", "off_hand", "class", "tier", "bonuses", "price", "abilities"]
_OF_GEAR += ["condition", "skill", "rating", "maker"]
_OF_ITS_ACTION = {"action": "name", "action_note": "note"} | {key: key for key in _OF_AN_ACTION}
_LABEL = "|".join(key.replace("_", " ") for key in (*_OF_GEAR, *_OF_ITS_ACTION))
_DETAIL = rf'; ({_LABEL}): ((?:{QUOTED}|(?! — )[^;"])++)'
_NOTE = r"(?: — (?P<note>.*))?"
_ITEM = re.compile(
    rf"(?:(?P<place>(?i:{'|'.join(words.PLACES)})): )?"
    rf"(?P<name>{QUOTED}|[^×]{{1,80}}) × (?P<quantity>\d{{1,9}})"
    r"(?:, (?P<charges>\d{1,9}) of (?P<max_charges>\d{1,9}) charges)?"
    r"(?:, recharge (?P<recharge_cost>\d{1,9}) G)?"
    r"(?:, (?P<failed>failed, )?(?P<days_left>\d{1,9}) days? left)?"
    rf"(?P<details>(?:{_DETAIL})*+){_NOTE}"
)
_ACTION = re.compile(rf'(?P<name>{QUOTED}|[^;"]{{1,80}})(?P<details>(?:{_DETAIL})++){_NOTE}')
_PART = re.compile(rf'(?:{QUOTED}|[^,"])++')
_NUMBERED = re.compile(r"(.+) ([-+]?[0-9]{1,12})")
_CAST = re.compile(r"([A-Za-z ]+) at level ([0-9]+)(?: die ([0-9]{1,3}))? \(d([0-9]+)\)")


def plain(text: str) -> str:
    """In quotes, if it has a mark that parts one thing from the next."""
    return json.dumps(text, ensure_ascii=False) if re.search(r'[×",;|:—]', text) else text


def _said(text: str) -> str:
    return unquoted(text.strip()) or text.strip()


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{plain(name)} {amount:+}" for name, amount in value.items())
    if isinstance(value, list):
        return ", ".join(map(plain, value))
    return "yes" if value is True else plain(str(value))


def _numbers(text: str) -> dict[str, int] | None:
    found = [_NUMBERED.fullmatch(part.strip()) for part in _PART.findall(text)]
    return {_said(f[1]): int(f[2]) for f in found if f} if found and all(found) else None


def _line(start: str, details: Mapping[str, Any], note: str) -> str:
    parts = (f"{key.replace('_', ' ')}: {_written(value)}" for key, value in details.items())
    return tidy("; ".join([start, *parts]) + (f" — {note}" if note else ""))


def _details(text: str) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for label, value in re.findall(_DETAIL, text):
        if label == "bonuses":
            details[label] = _numbers(value) or value
        elif label in ("statuses", "cures"):
            details[label] = [_said(part) for part in _PART.findall(value)]
        else:
            details[label.replace(" ", "_")] = _said(value)
    return details


def item_line(item: FileItem, slots: Mapping[Slot, str]) -> str:
    parts = [f"{plain(item.name)} × {item.quantity}"]
    parts += [f"{item.charges} of {item.max_charges} charges"] * bool(item.max_charges)
    parts += [f"recharge {item.recharge_cost} G"] * bool(item.recharge_cost)
    parts += ["failed"] * item.failed
    parts += [f"{count(item.days_left, 'day')} left"] * bool(item.days_left)
    given = item.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    place, action = "", given.get("action", {})
    if item.equipped and item.slot:
        second = item.slot == Slot.WEAPON and given.pop("off_hand", False)
        place = f"{'Off hand' if second else slots.get(item.slot, item.slot.capitalize())}: "
        del given["slot"], given["equipped"]
    details = {key: given[key] for key in _OF_GEAR if key in given}
    details |= {label: action[key] for label, key in _OF_ITS_ACTION.items() if key in action}
    return _line(place + ", ".join(parts), details, item.note)


def copied_item(line: str) -> dict[str, Any] | None:
    found = _ITEM.fullmatch(line)
    if found is None:
        return None
    name = unquoted(found["name"])
    if name is None and re.search("[,;|]", found["name"]):
        return None
    item: dict[str, Any] = {key: value for key, value in found.groupdict().items() if value}
    item |= _details(item.pop("details", ""))
    if place := words.PLACES.get(fold(item.pop("place", ""))):
        second = place == words.OFF_HAND
        item = {"slot": Slot.WEAPON if second else place, "off_hand": second} | item
        item["equipped"] = True
    action = {key: item.pop(label) for label, key in _OF_ITS_ACTION.items() if label in item}
    item |= {"name": name or found["name"], "failed": bool(found["failed"])}
    return item | {"action": action or None}


def action_line(action: FileAction) -> str:
    """It always has its targets, which tell it from any other line."""
    given = action.model_dump(mode="json", exclude_defaults=True) | {"targets": action.targets}
    details = {key: given[key] for key in _OF_AN_ACTION if key in given}
    return _line(plain(action.name), details, action.note)


def copied_action(line: str) -> dict[str, Any] | None:
    found = _ACTION.fullmatch(line)
    return found and _details(found["details"]) | {
        "name": _said(found["name"]),
        "note": found["note"],
    }


def numbers_line(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{plain(name)} {value}" for name, value in numbers.items())


def copied_numbers(label: str, line: str) -> dict[str, int] | None:
    return _numbers(line.removeprefix(f"{label}: ")) if line.startswith(f"{label}: ") else None


def die_name(key: str) -> str:
    """A key of `level_dice` in words: "HP gain at level 2 (d8)"."""
    if not (found := DIE.fullmatch(key)):
        return key
    gives = re.sub(r"\b[hm]p\b", lambda gauge: gauge[0].upper(), found[1].replace("_", " "))
    nth = f" die {int(found[3]) + 1}" * (found[3] != "0")
    return f"{gives} at level {found[2]}{nth} (d{found[4]})"


def die_key(name: str) -> str:
    if not (found := _CAST.fullmatch(name)):
        return name
    return f"{found[1].lower().replace(' ', '_')}-{found[2]}-{int(found[3] or 1) - 1}-d{found[4]}"
