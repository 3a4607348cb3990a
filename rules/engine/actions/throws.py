"""Casts an action's dice, and writes into its check what they would do for each outcome.

Judging needs no rulebook, and so cannot work out a fall or a drain. Only the first die's outcome
can change afterwards, so each branch holds its effects ready made.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rules.engine import statuses
from rules.engine.actions.combat import SIDES
from rules.engine.actions.hits import Hit, after, landing, upon
from rules.engine.actions.preparation import Preparation
from rules.engine.actions.riders import added_check
from rules.engine.checks import Check, Member
from rules.engine.effects import FAILURES, Branch, Effect, either_way
from rules.engine.errors import Refused
from rules.engine.odds import Again, Outcome
from rules.engine.resolve import target_of
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Thrown:
    check: Check
    dice: tuple[int, ...]
    veiled: bool
    """Whether its sums hold numbers that players are kept from."""


def throw(
    preparation: Preparation,
    targets: Sequence[Member],
    cast: Callable[[int], int],
    typed: int | None = None,
) -> Thrown:
    """`cast` gives a die of so many sides. A `typed` first die is the one that its player kept."""
    return _Throw(preparation, cast).at(targets, typed)


def thrown_again(
    check: Check, faces: Sequence[int], cast: Callable[[int], int]
) -> tuple[Check, list[int]]:
    """Gives an attack the second die that it is due, if it has had none.

    The die that is kept comes first, where every page looks for it.
    """
    attack = check.attack
    if not (attack and attack.again):
        return check, list(faces)
    target, first = target_of(check), faces[0]
    if attack.again is Again.AFTER_A_MISS and target.outcome(first).passed:
        return check, list(faces)
    second = attack.other_die or cast(SIDES)
    compared = attack.other_die or attack.again is Again.BETTER
    if compared and target.margin(first) >= target.margin(second):
        first, second = second, first
    return replace(check, attack=replace(attack, other_die=first)), [second, *faces[1:]]


class _Throw:
    def __init__(self, preparation: Preparation, cast: Callable[[int], int]) -> None:
        self.plan, self.cast, self.book = preparation, cast, preparation.book
        self.sides: list[int] = []
        self.faces: list[int] = []
        self._rider_dice: dict[int, int] = {}

    def _die(self, sides: int) -> int:
        self.sides.append(sides)
        self.faces.append(self.cast(sides))
        return self.faces[-1]

    def _die_for(self, place: int) -> int:
        """One for each status, which serves every target."""
        if place not in self._rider_dice:
            self._rider_dice[place] = self._die(SIDES)
        return self._rider_dice[place]

    def at(self, targets: Sequence[Member], typed: int | None) -> Thrown:
        plan = self.plan
        check = plan.check(targets)
        for member in targets or [plan.me]:
            # A formula that some throw would spoil is refused before any die is cast.
            plan.amount(member, critical=False, group=False)
        if typed is not None and check.dice and not 1 <= typed <= check.dice[0]:
            raise Refused(f"A d{check.dice[0]} shows 1 to {check.dice[0]}.", "die")
        for sides in check.dice:
            self._die(sides)
        bounces = [self._bounced(member) for member in targets]
        reached = [member for member, _ in bounces]
        if reached != list(targets):
            check = replace(plan.check(reached), subject=check.subject)
        if typed is None:
            check, self.faces = thrown_again(check, self.faces, self.cast)
        elif self.faces:
            self.faces[0] = typed
        told = [effect for _, said in bounces for effect in said]
        check = self._aimed(check, reached, told) if targets else self._unaimed(check)
        veiled = any(each.veiled for each in (plan.me, *targets, *reached))
        check = replace(check, dice=tuple(self.sides), strike=plan.strike(targets))
        return Thrown(check, tuple(self.faces), veiled)

    def _bounced(self, member: Member) -> tuple[Member, list[Effect]]:
        plan = self.plan
        if not (mirror := plan.attacker.turned_by(member)):
            return member, []
        party = plan.scene.party
        enemies = [each for each in party if each.foe != member.foe and not each.sheet.fallen]
        enemies = enemies or [plan.me]
        other = enemies[self._die(len(enemies)) - 1 if len(enemies) > 1 else 0]
        text = f"{member.name}’s {mirror} turns it onto {other.name}"
        return other, [upon(member, Effect(text))]

    def _unaimed(self, check: Check) -> Check:
        """Its action then says all that is left to apply."""
        plan, given = self.plan, []
        critical = check.tested and target_of(check).outcome(self.faces[0]) is Outcome.CRITICAL
        for place, rider in enumerate(plan.riders):
            flat = rider.flat and target_of(rider.flat)
            passed = not flat or flat.outcome(self._die_for(place)).passed
            if passed and (critical or not rider.needs_critical):
                given.append(rider.text if rider.source else plan.action.statuses[place])
        branches = plan.own_branches(group=False, words=plan.words(given))
        return replace(
            check,
            action=replace(plan.action, statuses=tuple(given)),
            branches=(*branches, *self._toll({plan.me.id: plan.me.sheet}), *check.branches),
        )

    def _aimed(self, check: Check, targets: list[Member], told: list[Effect]) -> Check:
        plan, group = self.plan, len(targets) > 1
        spent = [each for each in check.upfront if all(c.field == "mp" for c in each.changes)]
        sheets = after({each.id: each.sheet for each in plan.scene.party}, spent)
        branches = [either_way(*told)] if told else []
        if plan.tells_its_amount(kept_from_it=any(each.unseen for each in targets)):
            branches += plan.own_branches(group=group)
        for member in targets:
            harder, found = plan.harder(check, member), []
            for branch, critical in plan.hits():
                hit = self._hit(member, critical=critical, group=group)
                effects = tuple(landing(self.book, hit, member, sheets))
                blow = hit.amount if plan.attacker.system.combat.by_hand else None
                blow = blow and replace(blow, target=member.id, who=member.name)
                found.append(replace(branch, effects=effects, harder=harder, blow=blow))
            if check.tested and group:
                missed = upon(member, Effect(f"Misses {member.name}"))
                found.append(Branch("Failure", FAILURES, (missed,), harder=harder))
            for branch in found:
                if not check.tested or branch.comes_of(target_of(check), self.faces[0]):
                    sheets = after(sheets, branch.effects)
            branches += [branch for branch in found if branch.effects]
        branches += self._toll(sheets)
        # A GM may yet halve or adjust a blow, which takes its branch.
        alterable = plan.action.effect.harms and any(branch.blow for branch in branches)
        if self.faces or alterable or any(rider.check for rider in plan.riders):
            return replace(check, branches=(*branches, *check.branches))
        certain = [effect for branch in branches for effect in branch.effects]
        return replace(check, upfront=(*check.upfront, *(replace(e, payout=None) for e in certain)))

    def _hit(self, member: Member, *, critical: bool, group: bool) -> Hit:
        plan = self.plan
        return Hit(
            action=plan.action,
            amount=plan.amount(member, critical=critical, group=group),
            dice=tuple(self.faces),
            riders=[rider for rider in plan.riders if critical or not rider.needs_critical],
            die_for=self._die_for,
            fatal=None if plan.action.effect.harms else added_check(plan.attacker, plan.test),
            attacker=plan.attacker,
        )

    def _toll(self, sheets: dict[str, Sheet]) -> list[Branch]:
        """What acting at all costs whoever acts."""
        me = self.plan.me
        found = statuses.after_acting(self.book, sheets[me.id])
        named = (replace(each, text=f"{me.name}: {each.text}") for each in found)
        return [either_way(*(upon(me, each) for each in named))] if found else []
