"""Stored JSON carries its version, and is upgraded by steps."""

from dataclasses import dataclass, field

import pytest

from characters.models.stored import Format, Unreadable


@dataclass
class Pocket:
    coins: int = 0


@dataclass
class Purse:
    gil: int
    pockets: dict[str, Pocket] = field(default_factory=dict)


def rename(record):
    record["gil"] = record.pop("gold")
    return record


def revalue(record):
    return record | {"gil": record["gil"] * 10}


PURSE = Format("purse", Purse, rename, revalue)


@pytest.mark.parametrize(
    "stored",
    [{"gold": 5}, {"version": 1, "gold": 5}, {"version": 2, "gil": 5}, {"version": 3, "gil": 50}],
)
def test_a_record_takes_only_the_steps_after_its_version(stored):
    untouched = dict(stored)
    assert PURSE.load(stored) == Purse(50)
    assert stored == untouched
    assert PURSE.dump(Purse(60), over=stored) == {"version": 3, "gil": 60, "pockets": {}}


def test_unknown_keys_survive_at_any_depth_but_what_was_removed_stays_removed():
    pockets = {"left": {"coins": 1, "lint": True}, "right": {"coins": 2, "lint": True}}
    stored = {"gold": 5, "clasp": "brass", "pockets": pockets}
    assert PURSE.dump(Purse(7, {"left": Pocket(9)}), over=stored) == {
        "version": 3,
        "gil": 7,
        "clasp": "brass",
        "pockets": {"left": {"coins": 9, "lint": True}},
    }


def test_a_newer_record_is_neither_read_nor_replaced():
    newer = {"version": 4, "gil": 5}
    with pytest.raises(Unreadable, match="newer"):
        PURSE.load(newer)
    with pytest.raises(Unreadable, match="newer"):
        PURSE.dump(Purse(1), over=newer)


@pytest.mark.parametrize(
    "stored",
    [None, [], "gil", {}, {"gold": None}, {"version": "2"}, {"version": 0}, {"version": 3}],
)
def test_any_other_shape_is_unreadable(stored):
    with pytest.raises(Unreadable, match="cannot be read"):
        PURSE.load(stored)
    with pytest.raises(Unreadable, match="cannot be read"):
        PURSE.load_all(stored or None)
