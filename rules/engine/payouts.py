"""Works out what a reward comes to, and words it. It needs no rulebook and no sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Any

from rules.engine.changes import Change, quantity
from rules.engine.effects import Adjustment, Effect, Payout
from rules.engine.formulas import Formula, Spread, name_key, parse, range_of
from rules.engine.formulas.formula import Constant, Dice, Name, Node, Operation, nodes
from rules.engine.rulebook import ITEMS, Reward, Verb, What
from rules.engine.wording import number

MARGIN = "Margin"
WIDEST_MARGIN = 999
QUOTE = re.compile(r"\{([^{}]{1,60})\}")


def formula_of(reward: Reward) -> Formula:
    return parse(reward.amount or "1")


def _filled(payout: Payout, names: Iterable[str]) -> Formula:
    """Its formula, with the values of these names in their place."""
    known = {name_key(name): Constant(str(payout.values[name])) for name in names}
    return formula_of(payout.reward).replacing(known)


def uses_margin(formula: Formula) -> bool:
    return any(map(_is_margin, nodes(formula.root)))


def is_certain(formula: Formula) -> bool:
    """Whether its value is known before any die is cast."""
    return not (formula.dice or uses_margin(formula))


def _is_margin(node: Node) -> bool:
    return isinstance(node, Name) and name_key(node.text) == name_key(MARGIN)


def _any_margin(node: Node) -> Node:
    if isinstance(node, Operation):
        return replace(node, parts=tuple(map(_any_margin, node.parts)))
    return Operation("−", (Dice(1, WIDEST_MARGIN + 1), Constant("1"))) if _is_margin(node) else node


def spread(formula: Formula, values: Mapping[str, int]) -> Spread:
    """Refuses a formula that some throw would spoil, or some margin that re-judging could give."""
    lowest, highest = range_of(replace(formula, root=_any_margin(formula.root)), values)
    return Spread(max(lowest, 0), max(highest, 0), None)


def quoting(text: str, words: Mapping[str, str]) -> str:
    """`words` goes by `name_key`. Other braces stay as they were typed."""
    return QUOTE.sub(lambda match: words.get(name_key(match[1]), match[0]), text)


def reach(payout: Payout) -> Spread:
    """The least and the most that it can come to."""
    ends = spread(formula_of(payout.reward), payout.values)
    lowest, highest = (_adjusted(payout, end, "")[0] for end in (ends.lowest, ends.highest))
    return Spread(lowest, highest, None)


def forecast(payout: Payout, earlier: Sequence[Effect] = ()) -> Effect:
    """What to show before the roll: the value, or else the range."""
    formula = formula_of(payout.reward)
    ends = reach(payout)
    if uses_margin(formula):
        effect = _worded(payout, str(_filled(payout, payout.values)))
    elif formula.dice:
        why = ", ".join(
            [
                str(_filled(payout, payout.constants)),
                *(str(s) for s in payout.adjustments if s.percent or s.amount),
            ]
        )
        effect = replace(_worded(payout, str(ends)), why=why)
    else:
        effect = paid(payout, (), 0, earlier)
    return replace(effect, changes=(), payout=payout)


def settled(
    effects: Iterable[Effect], dice: Sequence[int], margin: int, upfront: Sequence[Effect]
) -> list[Effect]:
    """Each payout finds the sheet as the effects before it leave it, so that all of them fit."""
    done: list[Effect] = []
    for each in effects:
        done.append(paid(each.payout, dice, margin, (*upfront, *done)) if each.payout else each)
    return done


def paid(payout: Payout, dice: Sequence[int], margin: int, earlier: Sequence[Effect]) -> Effect:
    reward, formula = payout.reward, _filled(payout, payout.constants)
    if is_certain(formula):
        formula = formula.pruned(payout.values)
    faces = dice[payout.first_die :][: len(formula.dice)]
    result = formula.work_out({**payout.values, MARGIN: min(max(margin, 0), WIDEST_MARGIN)}, faces)
    amount, now = max(result.value, 0), _standing(payout, earlier)
    # Words such as "The damage is mended" have no number to explain.
    numberless = reward.text and "{amount}" not in reward.text.lower() and amount == 1
    why = "" if numberless or _is_plain(formula, payout.values, amount) else result.working
    amount, why = _adjusted(payout, amount, why)
    change, moved = _change(payout, now, amount)
    hurts = reward.what is What.HP and reward.verb is Verb.LOSE
    if moved < amount and reward.verb is Verb.GAIN and reward.what is not What.STATUS:
        why = f"{why or amount}, up to the maximum"
    effect = _worded(payout, number(amount if hurts or reward.verb is Verb.PAY else moved))
    if hurts and not reward.text and 0 < now <= amount:
        effect = replace(effect, text=f"{effect.text} and falls")
    changes: tuple[Change, ...] = (change,) if change and moved else ()
    happened = 0 < now <= amount if reward.what is What.HP else moved or not payout.part
    if (sequel := payout.sequel) and happened:
        changes += _refitted(payout, sequel.changes, earlier)
        said = [effect.text] if payout.part or reward.text else []
        effect = replace(effect, text=". ".join(filter(None, [*said, sequel.text])))
    return replace(
        effect,
        why=why,
        amount=amount,
        changes=changes,
        growth=moved if payout.grows and reward.verb is Verb.GAIN else 0,
    )


def _refitted(
    payout: Payout, changes: Iterable[Change], earlier: Iterable[Effect]
) -> tuple[Change, ...]:
    """A status that drops HP to some number takes only what earlier effects have left above it."""
    moved = _standing(replace(payout, part="hp", key="", found=0), earlier)
    return tuple(
        replace(each, amount=min(each.amount - moved, 0))
        if each.field == "hp" and each.amount and each.amount < 0
        else each
        for each in changes
    )


def _adjusted(payout: Payout, base: int, why: str) -> tuple[int, str]:
    """With a sum that names only the steps which altered it."""
    amount, steps = base, []
    for step in _merged(payout.adjustments):
        steps += [str(step)] * (step.note or step.of(amount) != amount)
        amount = step.of(amount)
    if steps:
        why = ", ".join([f"{why} = {base}" if why else str(base), *steps])
    return amount, why


def _merged(steps: Iterable[Adjustment]) -> Iterator[Adjustment]:
    for summed, found in groupby(steps, lambda step: step.summed):
        run = list(found)
        if summed and len(run) > 1:
            percent, label = sum(step.percent for step in run), " and ".join(map(str, run))
            yield Adjustment(f"{label} {'make' if percent else 'cancel out'}", percent, note=True)
        else:
            yield from run


def _is_plain(formula: Formula, values: Mapping[str, int], amount: int) -> bool:
    """Whether there is no sum to show, since it comes to just the value that it starts with."""
    first = next(node for node in nodes(formula.root) if not isinstance(node, Operation))
    if first is formula.root or not is_certain(formula):
        return isinstance(formula.root, Constant | Name)
    return isinstance(first, Name) and replace(formula, root=first).work_out(values).value == amount


def _standing(payout: Payout, earlier: Iterable[Effect]) -> Any:
    now = payout.found
    for effect in earlier:
        for change in effect.changes if effect.target == payout.target else ():
            if (change.field, change.key) == (payout.part, payout.key):
                amount = None if change.field == "items" else change.amount
                now = change.after if amount is None else (now or 0) + amount
    return now


def count_of(part: str, found: Any) -> int:
    """Of a number, a status or an item, any of which may be absent."""
    if found is None or part == "items":
        return quantity(found)
    return int(max(found, 1) if part == "statuses" else found)


def _change(payout: Payout, now: Any, amount: int) -> tuple[Change | None, int]:
    """As much of it as fits, and how much that is."""
    part, key, held = payout.part, payout.key, count_of(payout.part, now)
    gains = payout.reward.verb is Verb.GAIN
    if not part:
        return None, amount
    if part in ("statuses", "timers"):
        level = min(max(amount, 1), payout.highest) if gains else None
        moved = held if level is None else level * (level > held)
        return Change(part, key, before=now, after=level), moved
    moved = max(min(amount, payout.highest - held if gains else held - payout.lowest), 0)
    if part != "items":
        creates = part == "numbers" and payout.found is None
        return Change(part, key, moved if gains else -moved, tally=creates), moved
    left = held + moved if gains else held - moved
    item = now or payout.found or (asdict(payout.item) if payout.item else {})
    # A pile moves by an amount, so that rolls which draw on it can be voided in any order.
    by = None if payout.reward.makes_item else left - held
    return Change(part, key, by, now, item | {"quantity": left} if left else None), moved


def _worded(payout: Payout, amount: str) -> Effect:
    reward, words = payout.reward, {**payout.words, "amount": amount}
    owed = quoting(reward.owed, words)
    if reward.text or reward.what is What.WORDS:
        text = quoting(reward.text, words) or owed
        if reward.what is What.SUPPLY and payout.item and payout.item.ready_day:
            text += f", from day {payout.item.ready_day}"
    else:
        text = usual_words(payout, amount)
    # Plain words that depend on no margin tell a player no more than the outcome does.
    telling = reward.amount or reward.margin_from or reward.margin_below or payout.values
    return Effect(
        text,
        target=payout.target,
        for_gm=reward.is_secret or payout.audience == "gm",
        told=payout.audience == "all",
        from_rating=bool(telling or payout.part),
        owed=owed,
    )


def without_amount(payout: Payout) -> Payout:
    """Words that say what it does, and nothing of how much."""
    text = _worded(payout, "some").text
    reward = replace(payout.reward, what=What.WORDS, verb=Verb.GAIN, amount="", owed="")
    return Payout(reward=replace(reward, text="{said}"), words={"said": text})


def usual_words(payout: Payout, amount: str) -> str:
    what, verb, label, who = payout.reward.what, payout.reward.verb, payout.label, payout.who
    gains, none = verb is Verb.GAIN, amount == "0"
    several = label if amount == "1" else f"{label} × {amount}"
    if payout.item and payout.item.ready_day and not none:
        return f"{several} is ready on day {payout.item.ready_day}" + (
            f", for {who}" if who else ""
        )
    if what is What.HP and gains and who:
        return f"Restores {amount} HP to {who}"
    does = {Verb.GAIN: "gains", Verb.LOSE: "loses", Verb.PAY: "pays", Verb.NEED: "needs"}[verb]
    if what is What.STATUS and none:
        said = f"already has {label}" if gains else f"has no {label} to lose"
    elif payout.part == "timers":
        said = f"{does} {label}, with a timer of {amount}"
    elif what is What.STATUS:
        said = f"{does} {label}" + (f", at level {amount}" if gains and amount != "1" else "")
    elif what in ITEMS:
        said = f"{does} no {label}" if none else f"{does} {several}"
    elif what is What.GROWTH:
        said = f"{does} {amount} in {label}"
    elif what is What.HP and verb is Verb.LOSE:
        said = f"takes {'no' if none else amount} damage"
    else:
        gained = {What.GIL: "earns", What.HP: "recovers", What.MP: "recovers"}.get(what, does)
        said = f"{gained if gains else does} {amount} {label}"
    return f"{who} {said}" if who else said[0].upper() + said[1:]
