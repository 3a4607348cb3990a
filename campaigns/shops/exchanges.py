"""Gathers the changes of a swap, so that each sheet gets one entry for all of it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from characters.items import inventory
from characters.ledger.ledger import Ledger
from characters.ledger.locking import locked_character
from characters.models import Character, Entry
from characters.models.campaign import User
from rules.engine.changes import Change, apply
from rules.engine.errors import Refused
from rules.engine.sheet import Item, Sheet


class Side:
    """One sheet's part. Each step starts from what the earlier ones left."""

    def __init__(self, holder: Character) -> None:
        self.holder, self._sheet, self._applied = holder, holder.sheet, 0
        self.changes: list[Change] = []

    @property
    def sheet(self) -> Sheet:
        """As the changes so far leave it."""
        if waiting := self.changes[self._applied :]:
            self._sheet, self._applied = apply(self._sheet, waiting)[0], len(self.changes)
        return self._sheet

    def change(self, changes: Iterable[Change]) -> None:
        self.changes += changes

    def add(self, item: Item, key: str = "") -> None:
        self.change(inventory.add(item, key)(self.sheet))

    def take(self, key: str, count: int) -> Item:
        item = self.sheet.items.get(key)
        if item is None:
            raise Refused(f"{self.holder.name} no longer has one of those, so nothing was moved.")
        if item.equipped:
            raise Refused(f"{item.name} is equipped. Take it off first.")
        item, changes = inventory.take(self.sheet, key, count, self.holder.campaign.day)
        self.change(changes)
        return item

    def earn(self, gil: int) -> None:
        if gil:
            self.change([Change("gil", amount=gil)])

    def pay(self, gil: int) -> None:
        if gil > self.sheet.gil:
            raise Refused(f"That takes {gil:,} gil, and there is only {self.sheet.gil:,}.")
        self.earn(-gil)

    def write(self, ledger: Ledger, reason: str) -> Entry:
        entry = ledger.write(self.holder, self.changes, reason)
        if ledger.misfits:
            raise Refused(ledger.misfits[0])
        return entry


@contextmanager
def locked_trader(actor: User, character: Character) -> Iterator[Character]:
    """The whole table sees a shop and the stash change, so an NPC has no part in either."""
    with locked_character(actor, character) as character:
        if character.npc:
            raise Refused("An NPC does not use shops or the stash. Change its items by hand.")
        yield character
