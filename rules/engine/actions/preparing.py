"""Turns an action and its targets into an ordinary check."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

from rules.engine.actions.action import Does, Targets
from rules.engine.actions.combat import SIDES, statistic
from rules.engine.actions.landing import landing, said, unaimed, wasted
from rules.engine.actions.listing import Offer
from rules.engine.actions.reading import chance_from, needs_target, skill_of, values_for
from rules.engine.changes import Change
from rules.engine.checks import Attempt, Basis, Check, Member, Need, Scene
from rules.engine.effects import FAILURES, PASSES, Branch, Effect, Payout
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.listing import PLAIN
from rules.engine.odds import Outcome
from rules.engine.payouts import forecast, paid, settled
from rules.engine.resolve import bare_check
from rules.engine.rulebook import Reward, Task, Verb, What
from rules.engine.rulings import Ruling
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating
from rules.engine.traits.fighting import damage_notes, with_criticals
from rules.engine.wording import count, listed


def prepare_action(
    scene: Scene, offer: Offer, targets: Sequence[str] = (), *, asked: bool = False
) -> Check:
    """`targets` are ids in the scene's party. `afford` tests the MP, the gil and the tries."""
    return _Preparation(scene, offer, _members(scene, offer, targets)).check(asked=asked)


def usual_targets(scene: Scene, offer: Offer) -> list[str]:
    """Whom one tap aims it at."""
    if offer.is_for_oneself and offer.action.targets is Targets.GROUP:
        me = _me(scene)
        return [each.id for each in scene.party if each is me or not (each.secret or me.secret)]
    return [scene.me] if offer.is_for_oneself else []


def must_be_aimed(offer: Offer) -> bool:
    return offer.action.effect is Does.REVIVE or needs_target(offer.action)


def _me(scene: Scene) -> Member:
    return next(member for member in scene.party if member.id == scene.me)


def _members(scene: Scene, offer: Offer, targets: Sequence[str]) -> list[Member]:
    action = offer.action
    members = [member for member in scene.party if member.id in targets]
    if len(members) < len(set(targets)):
        raise Refused("Choose someone who is in the party.", "targets")
    if action.targets is Targets.SELF and members != [_me(scene)]:
        raise Refused(f"{action.name} works only on whoever uses it.", "targets")
    if action.targets is Targets.ONE and len(members) > 1:
        raise Refused(f"{action.name} takes one target.", "targets")
    if not members and must_be_aimed(offer):
        raise Refused(f"Choose whom {action.name} is for.", "targets")
    reasons = [wasted(action, member) for member in members]
    if reasons and all(reasons):
        why = reasons[0] if len(reasons) == 1 else "None of them needs it"
        raise Refused(f"{why}, so {action.name} would be wasted.", "targets")
    return members


class _Preparation:
    def __init__(self, scene: Scene, offer: Offer, targets: list[Member]) -> None:
        self.scene, self.offer, self.action, self.targets = scene, offer, offer.action, targets
        self.book, self.me = scene.book, _me(scene)
        self.system = SYSTEMS[scene.book.system]
        self.combat = self.system.combat
        self.own = offer.values(scene.book, scene.sheet)
        self.weapon = offer.item if offer.is_attack else None
        self.formula = parse(self.action.formula) if self.action.formula else None

    def check(self, *, asked: bool) -> Check:
        action, check = self.action, self._test(asked=asked)
        defence = check.attack.defence if check.attack else ""
        evasion = {
            each.id: statistic(Values(self.book, each.sheet), defence) if defence else 0
            for each in self.targets
        }
        lowest = min(evasion.values(), default=0)
        if defence and evasion:
            check = replace(check, difficulty=Task(key="", name=defence, number=lowest))
        branches = list(self._unaimed(check)) if self._tells_its_amount else []
        for member in self.targets:
            branches += self._aimed(check, member, evasion[member.id] - lowest)
        dice, upfront = check.dice + (self.formula.dice if self.formula else ()), self._costs()
        if self.targets and not dice:
            effects = (effect for branch in branches for effect in branch.effects)
            upfront, branches = upfront + settled(effects, (), 0, upfront), []
        several = len(self.targets) > 1 and bool(dice)
        return replace(
            check,
            action=action,
            subject=listed(each.name for each in self.targets) if self.targets else "",
            dice=dice,
            price=action.gil,
            needs=(Need("MP", action.mp, self.scene.sheet.mp),) if action.mp else (),
            upfront=tuple(upfront),
            branches=(*branches, *check.branches),
            rulings=check.rulings + (Ruling.SEVERAL_TARGETS,) * several,
        )

    def _test(self, *, asked: bool) -> Check:
        """The check alone, with nothing at stake."""
        scene, action = self.scene, self.action
        if ref := skill_of(self.book, scene.sheet, action.check):
            return replace(bare_check(scene, Attempt(skill=ref, asked=asked)), use=action.name)
        check = Check(
            system=self.system.key,
            skill="",
            name=action.name,
            basis=Basis(Rating.of()),
            settings=scene.settings,
            numbers=self.system.copied_numbers(self.book, PLAIN),
            tested=False,
        )
        if not action.check:
            return check
        attack = self.combat.attack(parse(action.check))
        return replace(
            check,
            basis=Basis(chance_from(action.check, self.own)),
            attack=with_criticals(self.book, scene.sheet, self.weapon, attack),
            dice=(SIDES,),
            tested=True,
            rulings=self.combat.rulings,
        )

    def _costs(self) -> list[Effect]:
        sheet, effects = self.scene.sheet, []
        for what, label in ((What.MP, "MP"), (What.GIL, "G")):
            if amount := getattr(self.action, what):
                reward = Reward(key="", verb=Verb.PAY, what=what, amount=str(amount))
                payout = Payout(reward=reward, label=label, part=what, found=getattr(sheet, what))
                effects.append(paid(payout, (), 0, ()))
        effects += self._item_spent()
        return [replace(each, target=self.me.id, for_gm=self.me.secret) for each in effects]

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

    @property
    def _tells_its_amount(self) -> bool:
        """With targets, only if players would not read it in what it does to them."""
        if not (self.targets and self.formula):
            return not self.targets
        veiled = any(each.secret for each in self.targets) and not self.me.secret
        return (veiled or not self.action.effect) and not needs_target(self.action)

    def _hits(self, check: Check) -> Iterator[tuple[Branch, bool]]:
        """The branches in which it works, each with whether it is a critical hit."""
        if not check.tested:
            yield Branch("At once", (Outcome.DONE,), ()), False
        elif check.attack and check.attack.criticals and self.action.effect.harms:
            yield Branch("Success", (Outcome.SUCCESS,), ()), False
            yield Branch("Critical Success", (Outcome.CRITICAL,), ()), True
        else:
            yield Branch("Success", PASSES, ()), False

    def _amount(self, check: Check, member: Member, *, critical: bool) -> Payout | None:
        if self.formula is None:
            return None
        theirs = Values(self.book, member.sheet)
        group = len(self.targets) > 1
        steps = damage_notes(self.book, self.scene.sheet, self.weapon) if self.weapon else []
        steps += self.combat.dealt(self.book, self.action, critical=critical, group=group)
        return Payout(
            reward=unaimed(self.action),
            values=values_for(self.formula, self.own, theirs),
            first_die=len(check.dice),
            adjustments=tuple(steps),
            audience="gm" if self.me.secret else "all",
        )

    def _unaimed(self, check: Check) -> Iterator[Branch]:
        action = self.action
        lists = {"Gives": action.statuses, "Cures": action.cures}
        words = [f"{verb} {listed(names)}" for verb, names in lists.items() if names]
        told = [] if self.targets else [said(self.me, text) for text in words]
        for branch, critical in self._hits(check):
            amount = self._amount(check, self.me, critical=critical)
            if effects := (*([forecast(amount)] if amount else []), *told):
                yield replace(branch, effects=effects)

    def _aimed(self, check: Check, member: Member, harder: int) -> Iterator[Branch]:
        for branch, critical in self._hits(check):
            amount = self._amount(check, member, critical=critical)
            if effects := landing(self.book, self.action, member, amount):
                yield replace(branch, effects=tuple(effects), harder=harder)
        if check.tested and len(self.targets) > 1:
            yield Branch(
                "Failure", FAILURES, (said(member, f"Misses {member.name}"),), harder=harder
            )
