"""Adds a use's rows to its procedure: what it asks for, what it costs and what it brings."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from functools import cached_property, partial

from rules.engine.changes import Change
from rules.engine.checks import Answers, Member, Need
from rules.engine.effects import FAILURES, PASSES, Branch, Effect, Payout, either_way, on_failure
from rules.engine.errors import Refused
from rules.engine.formulas import name_key, parse
from rules.engine.formulas.formula import Constant, Operation
from rules.engine.inputs import (
    Answered,
    UseNames,
    input_questions,
    number_names,
    reads_target,
    row_reads_target,
    target_of,
    target_question,
    without_target,
)
from rules.engine.item_rewards import ItemRewards
from rules.engine.names import LONGEST_NAME, fold, tidy
from rules.engine.numbers import WORK_HOURS
from rules.engine.odds import Outcome
from rules.engine.payouts import (
    QUOTE,
    count_of,
    forecast,
    formula_of,
    is_certain,
    paid,
    quoting,
    spread,
    without_amount,
)
from rules.engine.rulebook import ITEMS, Reward, Rulebook, Use, Verb, What, When
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_SCORE, LONGEST_NOTE, Item, Sheet
from rules.engine.statistics import number_for, number_label, typed_as, without_dice
from rules.engine.status_rewards import on_falling, status_payouts
from rules.engine.system import System
from rules.engine.terms import Term
from rules.engine.traits.combat import received
from rules.engine.uses import Plan, Question, SkillUse

LONGEST_WORK = 999
UNTOLD = "A GM can see why, on its page in the rulebook."
LABELS = {What.GIL: "G", What.HP: "HP", What.MP: "MP", What.XP: "XP"}
OUTCOMES = {
    When.SUCCESS: ("Success", PASSES),
    When.FAILURE: ("Failure", FAILURES),
    When.CRITICAL: ("Critical Success", (Outcome.CRITICAL,)),
    When.BOTCH: ("Botch", (Outcome.BOTCH,)),
    When.PLAIN_SUCCESS: ("Ordinary success", (Outcome.SUCCESS,)),
    When.PLAIN_FAILURE: ("Failure short of a Botch", (Outcome.FAILURE,)),
}


def questions_of(system: System, skill_use: SkillUse) -> list[Question]:
    procedure = system.procedures[skill_use.use.kind]
    use, own = procedure.heeded(skill_use.use), procedure.ask(skill_use)
    questions = [*own, *input_questions(skill_use.scene, use)]
    if is_aimed(use) and not procedure.aims:
        questions.insert(0, target_question(skill_use, use))
    if bargain := _bargain(system, skill_use, use):
        label = f"{bargain.label}: half the cost, {system.modifier_text(bargain.amount)}"
        questions.append(Question("half_cost", label, "flag", required=False))
    return questions


def is_aimed(use: Use) -> bool:
    return bool(use.target) or any(row.on_target for row in use.rewards)


def _is_price(reward: Reward) -> bool:
    return (reward.verb, reward.what, reward.on_target) == (Verb.PAY, What.GIL, False)


def _bargain(system: System, skill_use: SkillUse, use: Use) -> Term | None:
    return system.bargain(skill_use) if any(map(_is_price, use.rewards)) else None


def plan_of(
    system: System, skill_use: SkillUse, answers: Answers, stakes: tuple[Reward, ...] = ()
) -> Plan:
    """Refuses a row that some throw would spoil, so that nothing can go wrong after the die."""
    procedure = system.procedures[skill_use.use.kind]
    use, plan = procedure.heeded(skill_use.use), procedure.plan(skill_use, answers)
    if stakes:
        use = replace(use, rewards=use.rewards + stakes)
    if activity := system.activities.get(use.counts_as):
        plan = replace(plan, rulings=plan.rulings + activity.rulings)
    if not (use.inputs or use.rewards or use.target or use.difficulty or use.days or use.hours):
        return plan
    return _planned(system, replace(skill_use, use=use), answers, plan)


def _planned(system: System, skill_use: SkillUse, answers: Answers, plan: Plan) -> Plan:
    planner, use = _Planner(system, skill_use, answers, plan), skill_use.use
    try:
        if not (objection := planner.objection(untold=False)):
            return planner.whole()
    except Refused as refusal:
        failed = f"The rules for {use.name} cannot be worked out. {refusal}"
        if not planner.veiled:
            raise Refused(failed) from None
        # A refusal would betray the target, so it goes ahead without what reads the target.
        rest = _planned(system, replace(skill_use, use=without_target(use)), answers, plan)
        note = either_way(Effect(f"Not allowed: {failed}", for_gm=True))
        return replace(rest, veiled=True, branches=(*rest.branches, note))
    raise Refused(objection)


class _Planner:
    def __init__(self, system: System, skill_use: SkillUse, answers: Answers, plan: Plan) -> None:
        self.system, self.skill_use, self.plan = system, skill_use, plan
        self.use, self.scene = use, scene = skill_use.use, skill_use.scene
        self.procedure = system.procedures[use.kind]
        self.target = target_of(skill_use, answers) if is_aimed(use) else None
        self.veiled = bool(self.target and self._is_veiled(self.target)) and reads_target(use)
        self.untold = {row.key for row in use.rewards if self.veiled and row_reads_target(row)}
        """The keys of the rows that refuse nothing, since a refusal would betray the target."""
        self.answers = Answered(scene, use, answers)
        self.names = UseNames(
            scene.book,
            use,
            scene.sheet,
            lambda: system.rating(scene.book, scene.sheet, skill_use.ref).value,
            self.answers.numbers,
            self.target.sheet if self.target else None,
        )
        self.bargain = _bargain(system, skill_use, use) if answers.get("half_cost") else None
        self.dice = list(plan.more_dice)

    def _is_veiled(self, member: Member) -> bool:
        return member.veiled and member.id != self.scene.me

    @cached_property
    def minutes(self) -> int:
        hours = without_dice(parse(self.use.hours or "0"))
        in_minutes = replace(hours, root=Operation("×", (hours.root, Constant("60"))))
        return max(in_minutes.work_out(self.names).value, 0)

    @cached_property
    def days(self) -> int:
        """Work that is shorter than a working day is done today. Longer work takes whole days."""
        worked = Fraction(self.minutes, 60 * WORK_HOURS(self.scene.book))
        days = max(self.names.fixed(self.use.days or "0"), 0) + math.ceil(worked) * (worked >= 1)
        return self.plan.days + min(days, LONGEST_WORK)

    @cached_property
    def items(self) -> ItemRewards:
        # A procedure's own item has the roll's id for its key.
        taken: list[object] = [None] * self.procedure.crafts
        return ItemRewards(self.scene, self.answers, self.names, self._quoted, self.days, taken)

    def objection(self, *, untold: bool) -> str:
        """The words of the first refusal that applies."""
        for row in (row for row in self.use.rewards if (row.key in self.untold) == untold):
            if row.what is What.REFUSAL and self.names.fixed(row.amount or "1") > 0:
                return self._quoted(row.text) or "The rules do not allow this."
        return ""

    def whole(self) -> Plan:
        use, plan = self.use, self.plan
        if use.difficulty:
            scale, wanted = self.system.scale, self.names.fixed(use.difficulty)
            number = min(max(wanted, scale.lowest), scale.highest)
            plan = replace(plan, difficulty=self.system.difficulty(self.scene.book, number))
        rows = self._payouts(secret=False)
        open_dice = len(self.dice)
        upfront = list(plan.upfront)
        for payout in filter(self._is_upfront, rows):
            upfront.append(paid(payout, (), 0, upfront))
        branches = self._place(rows, upfront)
        try:
            branches += self._place(self._payouts(secret=True), [])
        except Refused:
            raise Refused(UNTOLD) from None
        price, needs = self._in_hand([each for each in rows if each.reward.key not in self.untold])
        return replace(
            plan,
            veiled=self.veiled,
            subject=plan.subject or (self.target.name if self.target else self.answers.subject),
            more_dice=tuple(self.dice),
            gm_dice=len(self.dice) - open_dice,
            modifiers=(*plan.modifiers, *self.answers.modifiers, *filter(None, [self.bargain])),
            price=plan.price + price,
            needs=needs,
            days=self.days,
            minutes=self.minutes,
            work=use.hours and parse(use.hours).pruned(self.names).work_out(self.names).working,
            lasting=tuple(each.key for each in rows if each.item and each.reward.what is What.GEAR),
            upfront=tuple(upfront),
            branches=(*plan.branches, *branches, *self._wasted(rows), *self._unrefused(rows)),
        )

    def _unrefused(self, payouts: list[Payout]) -> list[Branch]:
        """Tells GMs what would have stopped the roll, had the roller known the target's numbers."""
        price, needs = self._in_hand([each for each in payouts if each.reward.key in self.untold])
        wanted = (Need("G", price, self.scene.sheet.gil), *needs)
        reasons = [self.objection(untold=True), *(each.shortfall for each in wanted)]
        notes = [Effect(f"Not allowed: {why}", for_gm=True) for why in reasons if why]
        return [either_way(*notes)] if notes else []

    def _payouts(self, *, secret: bool) -> list[Payout]:
        rows = (row for row in self.use.rewards if row.is_secret == secret)
        return [each for row in rows if not self._is_idle(row) for each in self._paying(row)]

    def _is_idle(self, reward: Reward) -> bool:
        """A row for none of an item is left unsaid, so an amount can switch a row off."""
        if reward.what not in ITEMS:
            return reward.what is What.REFUSAL
        formula = formula_of(reward)
        return is_certain(formula) and formula.work_out(self.names).value <= 0

    def _is_upfront(self, payout: Payout) -> bool:
        """Whether it is known before the die, is no secret, and waits for no GM."""
        reward, formula = payout.reward, formula_of(payout.reward)
        certain = reward.when is When.ALWAYS or not self.procedure.tested
        waits = reward.is_secret or reward.owed or payout.grows or reward.verb is Verb.NEED
        return certain and not (waits or self.veiled) and is_certain(formula)

    def _branch(self, reward: Reward) -> Branch:
        if not self.procedure.tested:
            return replace(either_way(), label="At once")
        if reward.when is When.ALWAYS:
            return either_way()
        label, outcomes = OUTCOMES[reward.when]
        least = max(self.names.fixed(reward.margin_from), 0) if reward.margin_from else 0
        most = self.names.fixed(reward.margin_below) - 1 if reward.margin_below else None
        if most is not None:
            label += f" by {least} to {most}" if least != most else f" by {most}"
        elif least:
            label += f" by {least} or more"
        # A die that passes or fails by a special rule has a margin that points the other way.
        if outcomes[0].passed:
            return Branch(label, outcomes, (), least or None, most)
        return Branch(label, outcomes, (), None if most is None else -most, -least or None)

    def _place(self, payouts: list[Payout], upfront: list[Effect]) -> list[Branch]:
        effects: dict[Branch, list[Effect]] = defaultdict(list)
        for payout in payouts:
            if payout.reward.verb is not Verb.NEED and not self._is_upfront(payout):
                effects[self._branch(payout.reward)].append(forecast(payout, upfront))
        return [replace(branch, effects=tuple(each)) for branch, each in effects.items()]

    def _wasted(self, payouts: list[Payout]) -> list[Branch]:
        """Work that fails still takes its days."""
        made = [each for each in payouts if each.reward.makes_item]
        if not (made and self.days > self.plan.days and self.procedure.tested):
            return []
        passes = (When.SUCCESS, When.CRITICAL, When.PLAIN_SUCCESS)
        if any(each.reward.when not in passes for each in made):
            return []
        first = made[0]
        assert first.item
        name, day, roll = first.item.name, first.item.ready_day, first.item.roll
        failed = Item(name=name, ready_day=day, failed=True, roll=roll)
        text = f"The work lasts until day {day} and comes to nothing"
        change = Change("items", first.key, after=asdict(failed))
        wasted = Effect(text, (change,), first.target)
        left = (each.item for each in payouts if each.reward.when is When.PLAIN_FAILURE)
        if any(item and item.ready_day for item in left):
            # What a plain failure leaves is awaited in its place.
            return [Branch(*OUTCOMES[When.BOTCH], (wasted,))]
        return [on_failure(wasted)]

    def _in_hand(self, payouts: list[Payout]) -> tuple[int, tuple[Need, ...]]:
        """The most that any one result could cost, of the roller's gil and of everything else."""
        costs: dict[tuple[str, str, str], list[Payout]] = defaultdict(list)
        for each in payouts:
            if each.part and each.reward.verb in (Verb.PAY, Verb.NEED):
                costs[each.target, each.part, fold(each.label)].append(each)
        price, needs = 0, []
        for (target, part, _), rows in costs.items():
            most, first = self._most(rows), rows[0]
            if part == "gil" and not target:
                price = most
            else:
                label = f"of {first.who}’s {first.label}" if target else first.label
                held = {each.key: count_of(part, each.found) for each in rows}
                needs.append(Need(label, most, sum(held.values())))
        return price, tuple(needs)

    def _most(self, costs: list[Payout]) -> int:
        amounts = [spread(formula_of(each.reward), each.values).highest for each in costs]
        rows = list(zip(costs, amounts, strict=True))
        pays = [(self._branch(each.reward), n) for each, n in rows if each.reward.verb is Verb.PAY]
        edges = {0, *(edge for b, _ in pays for edge in (b.lowest, b.highest) if edge is not None)}
        totals = (
            sum(amount for branch, amount in pays if branch.covers(outcome, margin))
            for outcome in Outcome
            for margin in edges
        )
        return max(*amounts, *totals)

    def _paying(self, reward: Reward) -> list[Payout]:
        if reward.what is What.WORDS:
            reward = replace(reward, verb=Verb.GAIN)
        if self.bargain and _is_price(reward):
            reward = replace(reward, amount=f"({reward.amount or 1}) / 2")
        if reward.when is When.ALWAYS or not self.procedure.tested:
            reward = replace(reward, margin_from="", margin_below="")
        margin = self.procedure.tested and reward.verb in (Verb.GAIN, Verb.LOSE)
        values = self.names.needed_by(reward.amount or "1", margin=margin)
        words, quoted = self._words(reward.thing, reward.note, reward.text, reward.owed)
        me = Member("", "", self.scene.sheet)
        member = self.target if reward.on_target and self.target else me
        payout = Payout(
            reward=reward,
            values=values | quoted,
            constants=tuple(sorted(values.keys() & number_names(self.scene.book).keys())),
            words=words,
            first_die=self.procedure.rolls + len(self.dice),
            # The roller's own sheet has one name, also when it is the target's.
            target="" if member.id == self.scene.me else member.id,
            who=member.name,
            audience="gm" if self._is_veiled(member) else "",
            label=LABELS.get(reward.what) or _line(reward.thing, words, LONGEST_NAME) or "It",
        )
        if reward.verb is not Verb.NEED:
            self.dice += formula_of(reward).dice
        if reward.what in ITEMS:
            return self.items.placed(payout, member.sheet)
        if reward.what is What.STATUS:
            return status_payouts(self.scene.book, payout, member.sheet)
        if reward.what is What.HP and reward.verb in (Verb.LOSE, Verb.PAY):
            payout = replace(payout, sequel=on_falling(self.scene.book, payout, member.sheet))
        payout = self._aimed(payout, member.sheet)
        # Players watch a foe's HP and MP move, unless the whole use goes by its numbers.
        watched = member.in_fight and self._is_veiled(member) and not self.veiled
        moves = reward.what in (What.HP, What.MP) and reward.verb is not Verb.NEED
        told = watched and moves and not reward.is_secret
        return [replace(without_amount(payout), values=quoted), payout] if told else [payout]

    def _quoted(self, text: str) -> str:
        return _line(text, self._words(text)[0], LONGEST_NOTE)

    def _words(self, *texts: str) -> tuple[dict[str, str], dict[str, int]]:
        """What some texts quote, and those of the values that were not typed in."""
        typed = ({"target": self.target.name} if self.target else {}) | self.answers.words
        wanted = {name_key(name) for text in texts for name in QUOTE.findall(text)}
        unknown = wanted - typed.keys()
        values = {name: self.names[name] for name in self.names if name_key(name) in unknown}
        words = {key: typed[key] for key in wanted - unknown}
        return words | {name_key(name): str(value) for name, value in values.items()}, values

    def _aimed(self, payout: Payout, sheet: Sheet) -> Payout:
        """With its place on the sheet, what stands there now, and the bounds of that."""
        at, what, label = partial(replace, payout), payout.reward.what, payout.label
        match what:
            case What.GIL | What.HP | What.MP:
                most = getattr(sheet, f"max_{what}", HIGHEST_AMOUNT)
                heals = what is not What.GIL and payout.reward.verb is Verb.GAIN
                steps = received(self.scene.book, sheet, what) if heals and not sheet.fallen else ()
                found = getattr(sheet, what)
                return at(part=what.value, found=found, highest=most, adjustments=tuple(steps))
            case What.XP | What.NUMBER:
                key, most = number_named(self.scene.book, sheet, label), HIGHEST_AMOUNT
                found = sheet.numbers.get(key)
                return at(
                    label=number_label(self.scene.book, label),
                    part="numbers",
                    key=key,
                    found=found,
                    lowest=-most,
                    highest=most,
                )
            case What.GROWTH:
                part, ref, grows = self.system.award_field, self.skill_use.ref, self.system.grows
                return at(
                    label=self.system.name(self.scene.book, ref),
                    part=part,
                    key=ref,
                    found=getattr(sheet, part).get(ref, 0),
                    lowest=0 if grows else -HIGHEST_SCORE,
                    highest=HIGHEST_SCORE,
                    grows=grows and not payout.target,
                )
        return payout


def number_named(book: Rulebook, sheet: Sheet, name: str) -> str:
    """As the sheet spells it."""
    if row := typed_as(book, name):
        return number_for(row, sheet)
    return next((held for held in sorted(sheet.numbers) if name_key(held) == name_key(name)), name)


def _line(text: str, words: Mapping[str, str], longest: int) -> str:
    return tidy(quoting(text, words))[:longest].strip()
