"""The order in which a sheet lists its items."""

from characters.sheet.belongings import belongings
from rules.engine.sheet import Item, Sheet
from rules.shipped.files import shipped_rulebook


def test_namesakes_are_listed_alike_in_whatever_order_they_are_stored():
    wands = [(str(n), Item(name="Wand", charges=n, max_charges=9)) for n in (7, 2)]
    for stored in (wands, wands[::-1]):
        bag = dict(belongings(shipped_rulebook("ffrpg"), Sheet(items=dict(stored)), day=1))["Bag"]
        assert [item.charges for _, item, _ in bag] == [2, 7]
