"""A character's actions: a weapon's attack, those written on the sheet, and those of items."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.texts import needs_target
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.catalogue import Ware
from rules.engine.errors import Refused
from rules.engine.gear import equipped, weapons, wielding
from rules.engine.names import alphabetical, fold
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet, Slot
from rules.engine.statistics import Values, values_of
from rules.engine.statuses.changes import row_of
from rules.engine.statuses.texts import with_chance
from rules.engine.systems import SYSTEMS
from rules.engine.traits.combat import damage_of

ATTACK, SECOND_ATTACK, ITEM = "attack", "second-attack", "item:"


@dataclass(frozen=True)
class Offer:
    """An action, and where a character has it from."""

    key: str
    pin: str
    """What a pin keeps. It outlasts a change of weapon, and a new pile of the same item."""
    action: Action
    item_key: str = ""
    item: Item | None = None
    kept: bool = False
    """Whether its item is gear, which using does not use up."""
    piles: Mapping[str, int] = field(default_factory=dict)
    """The count of each pile that it stands for, by that pile's own `key`."""

    @property
    def is_attack(self) -> bool:
        return self.pin in (ATTACK, SECOND_ATTACK)

    def values(self, book: Rulebook, sheet: Sheet) -> Values:
        """What its formulas can name."""
        second = self.pin == SECOND_ATTACK
        return values_of(book, wielding(sheet, self.item_key) if second else sheet)

    @property
    def uses_up(self) -> bool:
        return bool(self.item and not (self.kept or self.item.max_charges))

    def helps(self, book: Rulebook) -> bool:
        action = self.action
        if action.effect or action.cures:
            return not action.effect.harms
        given = (with_chance(book, text)[0].name for text in action.statuses)
        return {row_of(book, name).nature for name in given} == {"helpful"}

    @property
    def must_be_aimed(self) -> bool:
        return self.action.effect is Does.REVIVE or needs_target(self.action)

    @property
    def next_key(self) -> str:
        """What does the same once it has been used: its own pile, the next one, or nothing."""
        if self.piles.get(self.key) != 1:
            return self.key
        return next((key for key in self.piles if key != self.key), "")

    @property
    def lasting_key(self) -> str:
        """The same whichever of its piles is being drawn on, since the last one outlasts them."""
        return [self.key, *self.piles][-1]

    @property
    def may_be_unaimed(self) -> bool:
        return not (self.must_be_aimed or self.action.targets is Targets.SELF)

    def is_for_oneself(self, book: Rulebook) -> bool:
        """Whether one tap aims it at whoever uses it, as when a potion is drunk."""
        drunk = self.item and self.helps(book) and self.action.effect is not Does.REVIVE
        return self.action.targets is Targets.SELF or bool(drunk)


def _by_name(offer: Offer) -> tuple[tuple[str, str], str]:
    return alphabetical(offer.action.name), offer.key


def _pooled(offers: list[Offer]) -> Iterator[Offer]:
    """Charges set an item apart, and so does the note on one that was made, such as its benefit."""
    alike: dict[object, list[tuple[Offer, Item]]] = defaultdict(list)
    for each in offers:
        if (item := each.item) and each.uses_up:
            alike[each.pin, each.action, item.note if item.roll else ""].append((each, item))
        else:
            yield each
    for group in alike.values():
        group.sort(key=lambda pair: (pair[1].price, pair[0].key))
        piles = {each.key: item.quantity for each, item in group}
        yield from (replace(each, piles=piles) for each, _ in group)


class Repertoire:
    def __init__(self, book: Rulebook, sheet: Sheet, day: int) -> None:
        self.book, self.sheet, self.day = book, sheet, day
        self.combat = SYSTEMS[book.system].combat

    @cached_property
    def offers(self) -> dict[str, Offer]:
        """Piles that act alike are one, which draws on the cheapest."""
        return {key: each for key, each in self.every.items() if next(iter(each.piles), key) == key}

    @cached_property
    def every(self) -> dict[str, Offer]:
        """With one for each pile."""
        groups = (self._attacks(), self.written, sorted(_pooled(self._of_items()), key=_by_name))
        return {offer.key: offer for group in groups for offer in group}

    @property
    def written(self) -> list[Offer]:
        """A monster's plain attacks lead, and the first of them stands for its weapon."""
        offers = sorted((Offer(k, k, each) for k, each in self.sheet.actions.items()), key=_by_name)
        if not self.sheet.monster:
            return offers
        plain = [o for o in offers if o.action.is_plain_attack]
        return [*plain[self._disarmed :], *(each for each in offers if each not in plain)]

    @cached_property
    def _disarmed(self) -> bool:
        return bool(effects(self.book, self.sheet, Changes.NO_WEAPON))

    def offer(self, key: str) -> Offer:
        if key not in self.every:
            raise Refused(
                f"That {'item' if key.startswith(ITEM) else 'action'} is no longer at hand."
            )
        return self.every[key]

    def pinned(self, pin: str) -> Offer | None:
        """Of several items with one name, one that has a charge left."""
        found = (offer for offer in self.offers.values() if offer.pin == pin)
        return max(found, key=lambda each: bool(each.item and each.item.charges), default=None)

    def action_of(self, item: Item) -> Action | None:
        """Its own, another pile's or else the catalogue's. A weapon's is its attack."""
        action = item.action or (None if item.slot else self._of_piles.get(fold(item.name)))
        if action is None and (ware := self._wares.get(fold(item.name))):
            # A sword that was only typed in must not be used up by swinging it.
            action = ware.item().action if bool(ware.slot) == bool(item.slot) else None
        if item.slot != Slot.WEAPON:
            return action
        attack = self._attack(item.name, action, self.combat.weapon_damage(self.book, item))
        return replace(attack, formula=damage_of(self.book, self.sheet, item, attack.formula))

    @cached_property
    def _of_piles(self) -> dict[str, Action]:
        piles = (item for _, item in sorted(self.sheet.items.items()) if not item.slot)
        return {fold(item.name): item.action for item in piles if item.action}

    @cached_property
    def _wares(self) -> dict[str, Ware]:
        return {fold(ware.name): ware for ware in self.book.wares.values()}

    def _attack(self, name: str, own: Action | None, damage: str) -> Action:
        own = own or Action(name=name)
        formula = own.formula or damage
        return replace(
            own,
            name=name,
            check=own.check or next(iter(self.combat.attacks), ""),
            effect=own.effect or (Does.PHYSICAL if formula else Does.NOTHING),
            formula=formula,
        )

    def _working(self, item: Item) -> Action | None:
        """Damaged gear has lost its ability, so a weapon makes only a plain attack."""
        action = self.action_of(item)
        if not (action and item.condition):
            return action
        plain = replace(action, element="", statuses=(), cures=())
        return plain if item.slot == Slot.WEAPON else None

    def _attacks(self) -> list[Offer]:
        attacks = [
            Offer(ITEM + key, SECOND_ATTACK if index else ATTACK, action, key, item, kept=True)
            for index, (key, item) in enumerate(weapons(self.sheet).items())
            if (action := self._working(item))
        ]
        unarmed = not attacks and (not self.sheet.monster or self._disarmed)
        if unarmed and (damage := self.combat.bare_hands(self.book)):
            return [Offer(ATTACK, ATTACK, self._attack("Bare hands", None, damage))]
        return attacks

    def _of_items(self) -> list[Offer]:
        """Gear acts only while it is equipped."""
        worn = equipped(self.sheet)
        return [
            Offer(ITEM + key, ITEM + fold(item.name), action, key, item, kept=bool(item.slot))
            for key, item in self.sheet.items.items()
            if item.in_hand(self.day) and item.slot != Slot.WEAPON
            if (key in worn or not item.slot) and (action := self._working(item))
        ]
