"""What whoever acts brings to an action: their weapon's abilities, and their own statuses."""

from dataclasses import replace
from functools import cached_property

from rules.engine import statuses
from rules.engine.actions.action import Action, Does
from rules.engine.actions.repertoire import ITEM, Offer
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, about, effects
from rules.engine.checks import Attack, Member, Scene
from rules.engine.effects import Adjustment
from rules.engine.gear import class_of, weapons
from rules.engine.names import key_of
from rules.engine.odds import Again
from rules.engine.rulebook import UseKind
from rules.engine.sheet import Item
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.traits.combat import damage_notes, for_weapon

_AGAIN = {Changes.BETTER_OF_TWO: Again.BETTER, Changes.SECOND_CHANCE: Again.AFTER_A_MISS}


def strongest(found: list[Alteration]) -> list[Alteration]:
    """For what does not stack."""
    return sorted(found, key=lambda each: -each.amount)[:1]


def summed(found: list[Alteration]) -> list[Adjustment]:
    return [Adjustment(each.label, percent=each.amount, summed=True) for each in found]


class Attacker:
    def __init__(self, scene: Scene, offer: Offer) -> None:
        self.scene, self.offer, self.book = scene, offer, scene.book
        self.me: Member = next(member for member in scene.party if member.id == scene.me)
        self.system = SYSTEMS[scene.book.system]
        self.weapon = offer.item if offer.is_attack else None
        kind = class_of(self.book, self.weapon) if self.weapon else None
        abilities = f"{scene.sheet.abilities}, {kind.abilities if kind else ''}"
        self._sheet = replace(scene.sheet, abilities=abilities)
        self._idle = set(weapons(scene.sheet)) - {offer.item_key}
        natural = bool(scene.sheet.monster) and offer.action.effect is Does.PHYSICAL
        self.attacks = offer.is_attack or natural
        """Whether it is a plain attack. A monster has no weapon, so any physical one of its is."""

    def has(self, changes: Changes) -> list[Alteration]:
        """A weapon that does not strike gives nothing."""
        found = (e for e in effects(self.book, self._sheet, changes) if e.item not in self._idle)
        return for_weapon(self.book, found, self.weapon)

    def strikes_with(self, changes: Changes) -> list[Alteration]:
        """For what works only on a plain attack."""
        return self.has(changes) if self.attacks else []

    @cached_property
    def action(self) -> Action:
        """As it is done, with any element or check that something gives it."""
        action = self.offer.action
        if not action.element and (given := self.strikes_with(Changes.ELEMENT)):
            action = replace(action, element=given[0].subject)
        technique = action.effect is Does.PHYSICAL and not (self.attacks or self.offer.item)
        if technique and not action.check and (chance := self.has(Changes.TECHNIQUE_CHANCE)):
            action = replace(action, check=str(chance[0].amount))
        return action

    @cached_property
    def values(self) -> Values:
        sheet = self.scene.sheet
        if self._paired and self.weapon:
            # Each of a pair is wielded as one of two weapons, and adds its bonuses only once.
            other = Item(name=self.weapon.name, slot=self.weapon.slot, equipped=True, off_hand=True)
            other = replace(other, item_class=self.weapon.item_class)
            sheet = replace(sheet, items={**sheet.items, "": other})
        return self.offer.values(self.book, sheet)

    @cached_property
    def _paired(self) -> bool:
        if not (self.scene.fighting and self.weapon and self.has(Changes.PAIRED)) or self._idle:
            return False
        owned = map(key_of, self.system.owned(self.book, self.scene.sheet))
        skills = filter(None, map(self.book.skills.get, owned))
        return any(skill.has_use(UseKind.TWO_WEAPONS) for skill in skills)

    @property
    def second_weapon(self) -> str:
        """The key of the attack that comes straight after this one, in a fight."""
        if self._paired:
            return self.offer.key
        return ITEM + min(self._idle) if self._idle and self.scene.fighting and self.weapon else ""

    @property
    def in_melee(self) -> bool:
        return self.attacks and not self.has(Changes.RANGED)

    def turned_by(self, target: Member) -> str:
        """What would send it on from a target to somebody else, if anything."""
        action = self.action
        spell = action.is_magic and not self.offer.item
        mirrors = effects(self.book, target.sheet, Changes.REFLECTS) if spell else []
        lifted = statuses.cured(self.book, target.sheet, action.cures) if mirrors else []
        return next((each.label for each in mirrors if each.status not in lifted), "")

    def attack(self, attack: Attack) -> Attack:
        for changes, again in _AGAIN.items():
            if found := self.strikes_with(changes):
                attack = replace(attack, again=again, again_with=found[0].label)
                break
        return self._with_criticals(attack) if attack.criticals else attack

    def _with_criticals(self, attack: Attack) -> Attack:
        """The widest range counts, unless something allows none."""
        found = self.has(Changes.CRITICALS)
        if found:
            best = max(found, key=lambda effect: (effect.amount <= 0, effect.amount))
            attack = replace(
                attack,
                criticals=best.amount > 0,
                critical_within=best.amount,
                changed_by=best.label,
            )
        elif self.scene.sheet.monster:
            return replace(attack, criticals=False)
        for each in strongest(self.has(Changes.CRITICAL_RANGE)) if attack.criticals else ():
            reach = max(attack.critical_within, self.scene.settings.critical_up_to)
            attack = replace(
                attack,
                critical_within=reach * (100 + each.amount) // 100,
                changed_by=" and ".join(filter(None, [attack.changed_by, each.label])),
            )
        return attack

    def steps(self, *, critical: bool, group: bool, pulled: bool) -> list[Adjustment]:
        """Those of the damage that are on this side."""
        book, action, combat = self.book, self.action, self.system.combat
        steps = damage_notes(book, self.scene.sheet, self.weapon) if self.weapon else []
        steps += combat.share(book, action) if group else []
        if not action.effect.harms:
            return steps
        if critical:
            greater = summed(strongest(self.strikes_with(Changes.CRITICAL_DAMAGE)))
            steps += greater or combat.critical(book)
        steps += combat.pulled(book) if pulled else []
        steps += summed(about(self.has(Changes.DEALT), action.effect))
        if action.element and not self.attacks:
            held = effects(book, self._sheet, Changes.ENHANCES)
            steps += summed(strongest(about(held, action.element)))
        caps = about(self.has(Changes.DEALS_AT_MOST), action.effect)
        return steps + [Adjustment(each.label, highest=each.amount) for each in caps]
