"""Random equipping, giving and undoing never parts a sheet from its ledger, or doubles an item."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.items import inventory, wearing
from characters.ledger.ledger import replay
from characters.sheet import edits
from rules.engine.equipment import problems
from rules.engine.errors import Refused
from tests.builds import BUILDS
from tests.playing import add_character, fresh

pytestmark = pytest.mark.slow

KIT = {"iron-knife": 3, "iron-spear": 1, "wooden-shield": 2}
MOVES = ["equip", "equip", "off_hand", "unequip", "give", "undo", "undo"]
STEP = st.tuples(st.sampled_from(MOVES), st.integers(0, 1), st.integers(0, 5))


def test_gear_adds_up_and_never_breaks_a_rule(campaign_in, player):
    campaign = campaign_in("ffrpg")
    book, skills = campaign.book, {"Knives": 50, "Two Weapons": 30}
    party = [add_character(campaign, player, BUILDS["ffrpg"], skills=skills) for _ in range(2)]
    for hero in party:
        for key, count in KIT.items():
            edits.edit(player, hero, inventory.add(book.wares[key].item(count)), "Kit")
    made = Counter()

    def move(how, hero, friend, which):
        items = hero.sheet.items
        keys = sorted(items, key=lambda key: repr(replace(items[key], quantity=1)))
        if not keys:
            return
        if how == "undo":
            entries = list(hero.entries.exclude(reason="Kit").order_by("-pk"))
            edits.take_back(player, entries[which % len(entries)])
        elif how == "give":
            inventory.give(player, hero, friend.pk, 1, keys[which % len(keys)])
        elif how == "unequip":
            edits.edit(player, hero, wearing.unequip(keys[which % len(keys)], 1), "")
        else:
            change = wearing.equip(book, keys[which % len(keys)], 1, off_hand=how == "off_hand")
            edits.edit(player, hero, change, "")

    @settings(max_examples=25)
    @given(st.lists(STEP, min_size=8, max_size=16))
    def play(steps):
        with transaction.atomic():
            for how, who, which in steps:
                with suppress(Refused):
                    move(how, fresh(party[who]), party[1 - who], which)
                    made[how] += 1
                sheets = [fresh(hero).sheet for hero in party]
                assert [problems(book, sheet) for sheet in sheets] == [[], []]
                items = [item for sheet in sheets for item in sheet.items.values()]
                assert sum(item.quantity for item in items) == 2 * sum(KIT.values())
            assert [replay(hero) for hero in party] == sheets
            transaction.set_rollback(True)

    play()
    assert made.keys() >= {"equip", "give", "undo"}
