"""What an action does to one target once its dice are known, and what that brings back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.engine import statuses
from rules.engine.actions.action import Action, Does
from rules.engine.actions.attacker import Attacker, strongest
from rules.engine.actions.combat import statistic
from rules.engine.actions.damage import in_plain_sight, is_share, taken
from rules.engine.actions.riders import Rider, against
from rules.engine.actions.targets import aimed, is_undead, stopped, useless
from rules.engine.actions.texts import needs_target
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects
from rules.engine.changes import Change
from rules.engine.checks import Check, Member
from rules.engine.effects import Adjustment, Effect, Payout
from rules.engine.payouts import forecast, formula_of, paid, usual_words
from rules.engine.resolve import target_of
from rules.engine.rulebook import Reward, Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statistics import Values
from rules.engine.statuses.course import Course
from rules.engine.wording import number

SPIKES_GO_BY = "MAG"


@dataclass(frozen=True, kw_only=True)
class Hit:
    action: Action
    amount: Payout | None
    """Its formula, as it leaves whoever acts."""
    dice: Sequence[int] = ()
    riders: Sequence[Rider] = ()
    die_for: Callable[[int], int] | None = None
    """Gives the die of a rider, by its place among them."""
    fatal: Check | None = None
    """What a revival must pass to fell the undead. Its die comes after the riders'."""
    attacker: Attacker | None = None
    """None for damage that nobody deals, or whose dealer has left."""
    by_hand: Sequence[Adjustment] = ()
    armoured: bool = True
    total_known: bool = False
    """Whether players have seen what it came to before any armour."""

    @property
    def foregone(self) -> bool:
        """Whether it has no dice, and comes from someone whose numbers players know."""
        known = self.attacker and not self.attacker.me.veiled
        return bool(known and self.amount and not formula_of(self.amount.reward).dice)


def after(sheets: Mapping[str, Sheet], done: Iterable[Effect]) -> dict[str, Sheet]:
    """The sheets, by their ids, as some effects leave them."""
    left = dict(sheets)
    for effect in done:
        if effect.changes:
            course = Course(left[effect.target])
            course.add([effect])
            left[effect.target] = course.sheet
    return left


def upon(member: Member, effect: Effect) -> Effect:
    """Its words are for everyone who can see the member, and its sum for those who know all."""
    return replace(effect, target=member.id, for_gm=effect.for_gm or member.unseen, told=True)


def landing(
    book: Rulebook, hit: Hit, member: Member, sheets: Mapping[str, Sheet] | None = None
) -> list[Effect]:
    """`sheets` are those that earlier parts of the same action have changed."""
    return _Landing(book, hit, member, sheets or {}).run()


def by_hand(book: Rulebook, member: Member, amount: int, does: Does, element: str) -> list[Effect]:
    """Damage that no roll dealt, less all that would lessen a roll's."""
    action = Action(name="", effect=does, formula=str(amount), element=element)
    payout = Payout(reward=Reward(key="", amount=action.formula))
    return landing(book, Hit(action=action, amount=payout), member)


class _Landing:
    def __init__(
        self, book: Rulebook, hit: Hit, member: Member, sheets: Mapping[str, Sheet]
    ) -> None:
        self.book, self.hit, self.action, self.member = book, hit, hit.action, member
        parties = [member, hit.attacker.me] if hit.attacker else [member]
        self.sheets = {each.id: sheets.get(each.id, each.sheet) for each in parties}
        self.values = Values(book, self.sheets[member.id])
        self.effects: list[Effect] = []

    def run(self) -> list[Effect]:
        book, member, hit = self.book, self.member, self.hit
        stood = not self._now(member).sheet.fallen
        if hit.amount and self.action.effect:
            self._amount(hit.amount)
        sheet = self._now(member).sheet
        cured = statuses.cured(book, sheet, self.action.cures)
        self._add(member, *statuses.lost(book, sheet, cured, member.name))
        for place, rider in enumerate(hit.riders):
            if not (stood and self._now(member).sheet.fallen):
                self._ride(place, rider)
        if hit.attacker and hit.attacker.me.id != member.id:
            self._sense(hit.attacker)
            self._spikes(hit.attacker)
        return self.effects

    def _now(self, member: Member) -> Member:
        return replace(member, sheet=self.sheets[member.id])

    def _add(self, member: Member, *found: Effect) -> None:
        added = [upon(member, each) for each in found]
        self.effects += added
        self.sheets = after(self.sheets, added)

    def _amount(self, amount: Payout) -> None:
        book, action, hit, member = self.book, self.action, self.hit, self._now(self.member)
        if why := useless(book, action.effect, member):
            return self._add(member, Effect(why))
        if action.effect is Does.REVIVE and is_undead(book, member):
            return self._lay_to_rest(member)
        found = taken(
            self.values,
            action,
            amount.adjustments,
            hit.attacker,
            hit.by_hand,
            armoured=hit.armoured,
        )
        if found.unknown:
            text = f"The rulebook has no factor for {found.unknown}, so allow for it by hand"
            why = ""
            if found.stopped_by:
                dealt = replace(amount, adjustments=(*amount.adjustments, *hit.by_hand))
                why = f"it would have dealt {number(paid(dealt, hit.dice, 0, ()).amount)}"
            self._add(member, Effect(text, why=why, for_gm=member.veiled))
        if found.stopped_by:
            return self._add(member, stopped(member, action, found))
        payout = aimed(action, member, amount, found)
        effect = paid(payout, hit.dice, 0, ())
        whole = is_share(action) and paid(amount, hit.dice, 0, ()).amount >= member.sheet.max_hp
        if found.hurts and action.effect is Does.HEAL and whole:
            return self._lay_to_rest(member)
        if found.hurts:
            return self._hurt(member, payout, effect)
        self._add(member, self._told(member, payout, effect))
        return None

    @property
    def _amount_is_secret(self) -> bool:
        """Whether what is dealt, or any share of it, would betray the target's numbers."""
        action, known = self.action, self.hit.total_known or self.hit.foregone
        tells_armour = known and action.effect in self.values.system.combat.armours
        # An amount that a GM types is armour that the rules leave to the table.
        tells_armour |= any(step.amount for step in self.hit.by_hand)
        telling = tells_armour or needs_target(action) or action.effect is Does.REVIVE
        return self.member.veiled and telling

    def _veil(self, effect: Effect, vague: str) -> Effect:
        """If the amount is secret, only a GM reads its words, and the others read `vague`."""
        return (
            replace(effect, text=vague, gm_text=effect.text) if self._amount_is_secret else effect
        )

    def _told(self, member: Member, payout: Payout, effect: Effect) -> Effect:
        """Keeps out of its words whatever would betray the target's numbers."""
        hit = self.hit
        if not (member.veiled and member.in_fight):
            return effect
        falls = " and falls" * effect.text.endswith(" and falls")
        effect = replace(effect, text=usual_words(payout, number(effect.amount)) + falls)
        if self._amount_is_secret:
            amount = "" if payout.failed else number(effect.amount)
            why = ", so ".join(filter(None, [effect.why, amount]))
            return self._veil(replace(effect, why=why), usual_words(payout, "some") + falls)
        if hit.amount and hit.attacker and not hit.attacker.me.veiled:
            # Only its range, since the exact total less what was dealt is the target's armour.
            own = forecast(in_plain_sight(self.book, member.sheet, self.action.effect, hit.amount))
            return replace(effect, told_why=": ".join(filter(None, [f"from {own.text}", own.why])))
        return effect

    def _hurt(self, member: Member, payout: Payout, effect: Effect) -> None:
        attacker, sheet, whole = self.hit.attacker, member.sheet, effect.amount
        sapped = []
        for each in strongest(attacker.strikes_with(Changes.MP_DAMAGE)) if attacker else ():
            if sheet.mp and (share := whole * each.amount // 100):
                less = Adjustment(each.label, amount=-share)
                payout = replace(payout, adjustments=(*payout.adjustments, less))
                effect = paid(payout, self.hit.dice, 0, ())
                loss = (Change("mp", amount=-min(share, sheet.mp)),)
                why = f"{each.label}, {each.amount}% of {whole}"
                why += ", down to 0" * (share > sheet.mp)
                lost = Effect(f"{member.name} loses {share} MP", loss, why=why)
                sapped.append(self._veil(lost, f"{member.name} loses some MP"))
        self._add(member, self._told(member, payout, effect), *sapped)
        kind = self.action.effect if self.action.effect.harms else ""
        self._follow(member, effect.amount, kind, self.action.element)
        for gauge, changes in (("hp", Changes.HP_DRAIN), ("mp", Changes.MP_DRAIN)):
            for each in strongest(attacker.strikes_with(changes)) if attacker else ():
                assert attacker
                self._drain(attacker.me, member, gauge, each, whole)

    def _follow(self, before: Member, amount: int, kind: str = "", element: str = "") -> None:
        found = statuses.after_damage(self.book, before.sheet, amount, kind, element, before.name)
        self._add(before, *found)

    def _drain(self, me: Member, victim: Member, gauge: str, each: Alteration, dealt: int) -> None:
        me, amount = self._now(me), dealt * each.amount // 100
        secret, first = self._amount_is_secret and not me.veiled, len(self.effects)
        if me.sheet.fallen or not (amount or secret) or me.id == victim.id:
            return
        now, most = getattr(me.sheet, gauge), getattr(me.sheet, f"max_{gauge}")
        backwards = is_undead(self.book, victim)
        moved = -min(amount, now) if backwards else min(amount, most - now)
        does = f"{me.name} {'loses' if backwards else 'drains'}"
        why = f"{each.label}, {each.amount}% of {dealt}" + ", reversed" * backwards
        why += ", up to the maximum" * (0 <= moved < amount and not backwards)
        changes = (Change(gauge, amount=moved),) if moved else ()
        drained = Effect(f"{does} {amount} {gauge.upper()}", changes, why=why)
        self._add(me, self._veil(drained, f"{does} some {gauge.upper()}"))
        if backwards and gauge == "hp":
            self._follow(me, amount)
        if secret:
            self.effects[first:] = (replace(e, betrays=True) for e in self.effects[first:])
            warning = f"Once applied, this drain shows players how much {victim.name} took"
            self._add(me, Effect(warning, for_gm=True))

    def _passes(self, place: int, check: Check | None) -> tuple[bool, str]:
        """Whether a roll of its own passes, and its working."""
        if check is None or self.hit.die_for is None:
            return True, ""
        check, die = against(check, self.values), self.hit.die_for(place)
        target = target_of(check)
        return target.outcome(die).passed, self.values.system.combat.working(check, target, die)

    def _lay_to_rest(self, member: Member) -> None:
        passed, why = self._passes(len(self.hit.riders), self.hit.fatal)
        if not passed:
            return self._add(member, Effect(f"{member.name} withstands it", why=why))
        hp = member.sheet.hp
        self._add(member, Effect(f"{member.name} falls", (Change("hp", amount=-hp),), why=why))
        return self._follow(member, hp)

    def _ride(self, place: int, rider: Rider) -> None:
        member, name = self._now(self.member), rider.status.name
        # To a player, a foe's immunity looks like a roll that failed.
        shrugs = Effect(f"{member.name} shrugs off {name}", status=name)
        if proof := statuses.immune(self.book, member.sheet, name):
            return self._add(member, replace(shrugs, why=f"immune with {proof}"))
        passed, working = self._passes(place, rider.check)
        if passed:
            effect = statuses.gained(self.book, member.sheet, *rider.status, who=member.name)
        else:
            effect = shrugs
        attacker = self.hit.attacker
        if passed and attacker and not attacker.me.veiled:
            effect = replace(effect, told_why=rider.source)
        why = ": ".join(filter(None, [rider.source, working]))
        return self._add(member, replace(effect, why=why or effect.why))

    def _sense(self, attacker: Attacker) -> None:
        member, sensors = self.member, attacker.strikes_with(Changes.SENSOR)
        if sensors and member.veiled and member.in_fight and not attacker.me.foe:
            self._add(member, Effect(f"{sensors[0].label} reveals {member.name}", reveals=True))

    def _spikes(self, attacker: Attacker) -> None:
        spikes = effects(self.book, self.values.sheet, Changes.SPIKES) if attacker.in_melee else []
        for each in spikes:
            me = self._now(attacker.me)
            if me.sheet.fallen or not me.sheet.max_hp:
                return
            formula = f"{each.amount} × {SPIKES_GO_BY}"
            hit = Hit(
                action=Action(name="", effect=Does.MAGICAL, formula=formula, element=each.subject),
                amount=Payout(
                    reward=Reward(key="", amount=formula),
                    values={SPIKES_GO_BY: statistic(self.values, SPIKES_GO_BY)},
                ),
                armoured=False,
            )
            first, *rest = landing(self.book, hit, me)
            self._add(me, replace(first, text=f"{each.label}: {first.text}"), *rest)
