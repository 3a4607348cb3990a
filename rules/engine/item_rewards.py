"""Finds the place on a sheet for a reward that is an item: a new one, or the piles in hand."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from uuid import NAMESPACE_OID, uuid5

from rules.engine.checks import Scene
from rules.engine.effects import Payout
from rules.engine.inputs import Answered, UseNames
from rules.engine.made_items import listed_as, with_traits
from rules.engine.names import fold
from rules.engine.payouts import formula_of, is_certain
from rules.engine.rulebook import Verb, When
from rules.engine.sheet import Item, Sheet

MOST_MADE = 999
MOST_IN_A_PILE = 9999


@dataclass
class ItemRewards:
    scene: Scene
    answers: Answered
    names: UseNames
    quoted: Callable[[str], str]
    days: int
    """Until what is made is ready."""
    made: list[object]
    """One entry for each key that is taken. The first key is the roll's id."""

    def placed(self, payout: Payout, sheet: Sheet) -> list[Payout]:
        payout = replace(payout, part="items")
        if payout.reward.makes_item:
            return [self._making(payout)]
        payout = replace(payout, highest=MOST_IN_A_PILE)
        reward = payout.reward
        if self.days and reward.verb is Verb.GAIN and reward.when is not When.BOTCH:
            return [self._awaited(payout, sheet)]
        if keys := self._piles(payout, sheet):
            return list(_drawn_from(payout, {key: sheet.items[key] for key in keys}))
        return [self._new_pile(payout, sheet)]

    def _making(self, payout: Payout) -> Payout:
        """Rows that make one thing share its key, so that re-judging alters the item in place."""
        scene, reward, which = self.scene, payout.reward, (payout.target, fold(payout.label))
        self.made += [which] * (which not in self.made)
        index = self.made.index(which)
        picked = scene.sheet.items.get(self.answers.item_key(reward.thing))
        item = picked or self._listed(payout) or Item(name=payout.label)
        item = with_traits(scene.book, item, reward.traits, self.quoted, self.names.fixed)
        item = replace(
            item,
            note=self.quoted(reward.note) or item.note,
            ready_day=scene.day + self.days if self.days else 0,
            roll=scene.roll_id,
            maker=item.maker or (scene.me if item.skill else ""),
        )
        if self.days or payout.target or item.condition == "broken":
            item = replace(item, equipped=False, off_hand=False)
        key = f"{scene.roll_id}-{index}" if index else scene.roll_id
        return replace(payout, label=item.name, key=key, item=item, highest=MOST_MADE)

    def _piles(self, payout: Payout, sheet: Sheet) -> list[str]:
        """The item that was picked, or else those of that name, the largest first."""
        if not payout.target and (picked := self.answers.item_key(payout.reward.thing)):
            return [picked]
        held = (
            (item.quantity, key)
            for key, item in sheet.items.items()
            if fold(item.name) == fold(payout.label) and item.in_hand(self.scene.day)
        )
        return [key for _, key in sorted(held, reverse=True)]

    def _new_pile(self, payout: Payout, sheet: Sheet) -> Payout:
        key = new_pile_key(sheet, payout.label)
        own = Item(name=payout.label, note=self.quoted(payout.reward.note), roll=self.scene.roll_id)
        return replace(payout, key=key, item=self._listed(payout) or own)

    def _awaited(self, payout: Payout, sheet: Sheet) -> Payout:
        """What long work yields has a pile of its own, which is not in hand until it ends."""
        pile, scene = self._new_pile(payout, sheet), self.scene
        assert pile.item
        item = replace(pile.item, ready_day=scene.day + self.days)
        return replace(pile, key=new_pile_key(sheet, f"{scene.roll_id} {pile.label}"), item=item)

    def _listed(self, payout: Payout) -> Item | None:
        """A name that the roller typed never fetches a ware."""
        typed = self.answers.has_typed_words(payout.reward.thing)
        return None if typed else listed_as(self.scene.book, payout.label)


def new_pile_key(sheet: Sheet, name: str) -> str:
    """It comes from the name, so that rolls which are held all start the same pile."""
    key = str(uuid5(NAMESPACE_OID, fold(name)))
    while key in sheet.items:
        key = str(uuid5(NAMESPACE_OID, key))
    return key


def _drawn_from(payout: Payout, piles: dict[str, Item]) -> Iterator[Payout]:
    """A known cost that one pile cannot meet goes on to the next."""
    reward, formula = payout.reward, formula_of(payout.reward)
    splits = reward.verb in (Verb.PAY, Verb.LOSE) and is_certain(formula)
    owed = formula.work_out(payout.values).value if splits else 0
    for key, item in piles.items():
        here = replace(payout, key=key, found=asdict(item), reward=reward)
        if owed <= item.quantity or key == list(piles)[-1]:
            yield here
            return
        yield replace(here, reward=replace(reward, amount=str(item.quantity)))
        owed -= item.quantity
        reward = replace(reward, amount=str(owed))
