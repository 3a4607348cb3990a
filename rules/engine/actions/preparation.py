"""Turns an action into an ordinary check, with a forecast of what it would do to its targets."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property

from rules.engine import statuses
from rules.engine.actions.action import Does, Targets
from rules.engine.actions.attacker import Attacker
from rules.engine.actions.combat import SIDES, evaded
from rules.engine.actions.damage import taken
from rules.engine.actions.repertoire import Offer
from rules.engine.actions.riders import Rider, against, riders_of
from rules.engine.actions.targets import aimed, chosen, is_undead, stopped, unaimed, useless
from rules.engine.actions.texts import chance_from, needs_target, skill_of, values_for
from rules.engine.alterations.changes import Changes
from rules.engine.changes import Change
from rules.engine.checks import Attempt, Basis, Check, Member, Need, Scene, Strike
from rules.engine.effects import PASSES, Adjustment, Branch, Effect, Payout
from rules.engine.errors import Refused
from rules.engine.formulas import Formula, parse
from rules.engine.odds import Outcome
from rules.engine.payouts import forecast, paid
from rules.engine.resolve import bare_check, target_of
from rules.engine.rulebook import Reward, Verb, What
from rules.engine.rulings import Ruling
from rules.engine.skill_lines import PLAIN
from rules.engine.statistics import Values, values_of
from rules.engine.statuses.changes import worded
from rules.engine.terms import Rating
from rules.engine.wording import count, listed, percent


def prepare_action(
    scene: Scene, offer: Offer, targets: Sequence[str] = (), *, pulled: bool = False
) -> Check:
    """To show before the roll. `targets` are ids in the scene's party."""
    preparation = Preparation(scene, offer, pulled=pulled)
    return preparation.forecast(chosen(scene, offer, targets))


def usual_targets(scene: Scene, offer: Offer) -> list[str]:
    """Whom one tap aims it at."""
    if not offer.is_for_oneself(scene.book):
        return []
    if offer.action.targets is Targets.GROUP:
        me = next(member for member in scene.party if member.id == scene.me)
        if scene.fighting:
            friends = [each for each in scene.party if each.foe == me.foe]
        else:
            friends = [each for each in scene.party if each is me or not (each.secret or me.secret)]
        return [each.id for each in friends]
    return [scene.me]


class Preparation:
    """All of an action that is the same whoever it is aimed at is worked out once."""

    def __init__(
        self,
        scene: Scene,
        offer: Offer,
        *,
        asked: bool = False,
        pulled: bool = False,
        further: Strike | None = None,
    ) -> None:
        """`further` is for an attack that an earlier one brings on."""
        self.scene, self.offer, self.book = scene, offer, scene.book
        self.asked, self.pulled, self.further = asked, pulled, further
        self.attacker = Attacker(scene, offer)
        self.action, self.me = self.attacker.action, self.attacker.me
        self.formula = parse(self.action.formula) if self.action.formula else None
        self._amounts: dict[tuple[str, bool, bool], Payout] = {}

    def values(self, member: Member) -> Values:
        return values_of(self.book, member.sheet)

    @cached_property
    def test(self) -> Check:
        """The check alone, with nothing at stake."""
        scene, action, system = self.scene, self.action, self.attacker.system
        if ref := skill_of(self.book, scene.sheet, action.check):
            return replace(bare_check(scene, Attempt(skill=ref, asked=self.asked)), use=action.name)
        check = Check(
            system=system.key,
            skill="",
            name=action.name,
            basis=Basis(Rating.of()),
            settings=scene.settings,
            numbers=system.copied_numbers(self.book, PLAIN),
            tested=False,
        )
        if not action.check:
            return check
        return replace(
            check,
            basis=Basis(chance_from(action.check, self.attacker.values)),
            attack=self.attacker.attack(system.combat.attack(parse(action.check))),
            dice=(SIDES,),
            tested=True,
            rulings=system.combat.rulings,
        )

    @cached_property
    def riders(self) -> list[Rider]:
        return riders_of(self.attacker, self.test)

    def against(self, member: Member) -> Check:
        return against(self.test, self.values(member))

    def harder(self, check: Check, member: Member) -> int:
        return evaded(self.against(member)) - evaded(check)

    def check(self, targets: Sequence[Member]) -> Check:
        """Against whoever is easiest to hit, with its costs but no branch of the action's own."""
        check = min(map(self.against, targets), key=evaded, default=self.test)
        dice = check.dice + (self.formula.dice if self.formula else ())
        mp = statuses.mp_cost(self.book, self.scene.sheet, self.action.mp)
        return replace(
            check,
            action=self.action,
            subject=listed(each.name for each in targets) if targets else "",
            dice=dice,
            price=self.action.gil,
            needs=(Need("MP", mp.value, self.scene.sheet.mp),) if mp.value else (),
            upfront=tuple(self._costs(mp)),
            rulings=check.rulings + (Ruling.SEVERAL_TARGETS,) * (len(targets) > 1 and bool(dice)),
        )

    def strike(self, targets: Sequence[Member]) -> Strike | None:
        again = bool(self.attacker.strikes_with(Changes.FOLLOWS_THROUGH))
        if self.further:
            return replace(self.further, follows_through=again and not self.further.earned)
        ids, second = tuple(each.id for each in targets), self.attacker.second_weapon
        return Strike(ids, self.pulled, second, again) if ids and (second or again) else None

    def _costs(self, mp: Rating) -> list[Effect]:
        sheet, effects = self.scene.sheet, []
        discount = ", ".join([str(self.action.mp), *(term.label for term in mp.terms[1:])])
        for what, label, amount in ((What.MP, "MP", mp.value), (What.GIL, "G", self.action.gil)):
            if amount:
                reward = Reward(key="", verb=Verb.PAY, what=what, amount=str(amount))
                payout = Payout(reward=reward, label=label, part=what, found=getattr(sheet, what))
                why = discount if what is What.MP and amount != self.action.mp else ""
                effects.append(replace(paid(payout, (), 0, ()), why=why))
        effects += self._item_spent()
        return [replace(each, target=self.me.id, for_gm=self.me.veiled) for each in effects]

    def _item_spent(self) -> list[Effect]:
        item = self.offer.item
        if item is None or not (item.max_charges or self.offer.uses_up):
            return []
        if not item.max_charges:
            left, text = replace(item, quantity=item.quantity - 1), f"Uses one {item.name}"
        elif item.charges:
            left = replace(item, charges=item.charges - 1)
            text = f"Uses a charge of {item.name}, leaving {count(left.charges, 'charge')}"
        else:
            raise Refused(f"{item.name} has no charges left.")
        after = asdict(left) if left.quantity else None
        return [
            Effect(text, (Change("items", self.offer.item_key, before=asdict(item), after=after),))
        ]

    def hits(self) -> Iterator[tuple[Branch, bool]]:
        """The branches in which it works, each with whether it is a critical hit."""
        check = self.test
        if not check.tested:
            yield Branch("At once", (Outcome.DONE,), ()), False
        elif check.attack and check.attack.criticals and self.action.effect.harms:
            yield Branch("Success", (Outcome.SUCCESS,), ()), False
            yield Branch("Critical Success", (Outcome.CRITICAL,), ()), True
        else:
            yield Branch("Success", PASSES, ()), False

    def amount(self, member: Member, *, critical: bool, group: bool) -> Payout | None:
        """Its formula, with the steps on the side of whoever acts."""
        if self.formula is None:
            return None
        key = member.id if needs_target(self.action) else "", critical, group
        if key not in self._amounts:
            self._amounts[key] = self._amount(self.formula, member, critical=critical, group=group)
        return self._amounts[key]

    def _amount(self, formula: Formula, member: Member, *, critical: bool, group: bool) -> Payout:
        steps = self.attacker.steps(critical=critical, group=group, pulled=self.pulled)
        payout = Payout(
            reward=unaimed(self.action),
            first_die=len(self.test.dice),
            adjustments=tuple(steps),
            audience="gm" if self.me.unseen else "all",
        )
        try:
            values = values_for(formula, self.attacker.values, self.values(member))
        except Refused as refusal:
            if self.me.veiled or not (member.veiled and needs_target(self.action)):
                raise
            # A refusal would betray the target's numbers, so only its sum tells, for GMs.
            why = Adjustment(f"as its formula fails for this target: “{refusal}”", note=True)
            nothing = replace(payout.reward, amount="0")
            return replace(payout, reward=nothing, adjustments=(why,), failed=True)
        return replace(payout, values=values)

    def own_branches(self, *, group: bool, words: Sequence[str] = ()) -> Iterator[Branch]:
        """What it comes to before it reaches anyone."""
        told = [Effect(text, for_gm=self.me.unseen) for text in words]
        for branch, critical in self.hits():
            amount = self.amount(self.me, critical=critical, group=group)
            if effects := (*([forecast(amount)] if amount else []), *told):
                yield replace(branch, effects=effects)

    def tells_its_amount(self, *, kept_from_it: bool) -> bool:
        """With targets, only if players would not read it in what it does to them."""
        hidden = kept_from_it and not self.me.veiled
        wanted = bool(self.formula) and (hidden or not self.action.effect)
        return wanted and not needs_target(self.action)

    def forecast(self, targets: Sequence[Member]) -> Check:
        check, group = self.check(targets), len(targets) > 1
        branches: list[Branch] = []
        if not targets:
            branches += self.own_branches(group=False, words=self.words(self.action.statuses))
        elif self.tells_its_amount(kept_from_it=any(each.veiled for each in targets)):
            branches += self.own_branches(group=group)
        for member in targets:
            for branch, critical in self.hits():
                effects = self._forecasts(member, critical=critical, group=group)
                harder = self.harder(check, member)
                branches += [replace(branch, effects=effects, harder=harder)] * bool(effects)
        return replace(check, branches=(*branches, *check.branches))

    def words(self, given: Sequence[str]) -> list[str]:
        lists = {"Gives": given, "Cures": self.action.cures}
        return [f"{verb} {listed(names)}" for verb, names in lists.items() if names]

    def _forecasts(self, member: Member, *, critical: bool, group: bool) -> tuple[Effect, ...]:
        book, action, found = self.book, self.action, []
        amount = self.amount(member, critical=critical, group=group)
        if amount and (why := useless(book, action.effect, member)):
            found.append(Effect(why))
        elif action.effect is Does.REVIVE and is_undead(book, member):
            found.append(Effect(f"May fell {member.name}"))
        elif amount and action.effect:
            steps = taken(self.values(member), action, amount.adjustments, self.attacker)
            payout = aimed(action, member, amount, steps)
            found.append(stopped(member, action, steps) if steps.stopped_by else forecast(payout))
        found += statuses.lost(
            book, member.sheet, statuses.cured(book, member.sheet, action.cures), member.name
        )
        riders = (rider for rider in self.riders if critical or not rider.needs_critical)
        found += [Effect(self.prospect(rider, member, known=True)) for rider in riders]
        return tuple(replace(each, changes=(), for_gm=member.veiled) for each in found)

    def prospect(self, rider: Rider, member: Member, *, known: bool) -> str:
        """With the target's part in it only if its numbers are `known`."""
        name = worded(*rider.status)
        if known and statuses.immune(self.book, member.sheet, rider.status.name):
            return f"Immune to {rider.status.name}"
        if rider.check is None:
            return f"Gives {name}"
        if not (known or rider.flat):
            return f"May give {name}"
        chance = target_of(against(rider.check, self.values(member))).chance
        return f"{percent(chance)} to give {name}"
