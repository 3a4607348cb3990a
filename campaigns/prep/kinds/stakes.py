"""Turns what a GM typed for a check's success and failure into ordinary rewards."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.models.plans import PlannedCheck, Stake
from campaigns.prep.kinds.kind import read
from campaigns.shops.lines import Catalogue, Lines
from rules.engine.errors import Refused, blaming
from rules.engine.formulas import parse
from rules.engine.rulebook import Reward, Rulebook, Verb, What, When
from rules.engine.statuses.texts import read_status

MOST_ITEMS = 10
OUTCOMES = {"success": When.SUCCESS, "failure": When.FAILURE}
AMOUNTS = {
    "damage": (Verb.LOSE, What.HP),
    "healing": (Verb.GAIN, What.HP),
    "gil": (Verb.GAIN, What.GIL),
    "xp": (Verb.GAIN, What.XP),
}


def rewards_of(book: Rulebook, plan: PlannedCheck) -> tuple[Reward, ...]:
    """A refusal names the form's box, such as `failure_damage`."""
    found: list[Reward] = []
    for outcome, when in OUTCOMES.items():
        try:
            found += (replace(row, when=when) for row in _rows(book, getattr(plan, outcome)))
        except Refused as refusal:
            raise Refused(str(refusal), f"{outcome}_{refusal.field}") from None
    return tuple(found)


def _rows(book: Rulebook, stake: Stake) -> Iterator[Reward]:
    if stake.words:
        yield Reward(key="words", what=What.WORDS, text=stake.words)
    for name in AMOUNTS:
        if typed := getattr(stake, name):
            yield _amount(name, typed)
    for typed in filter(str.strip, stake.statuses.split(",")):
        status = read_status(book, typed)
        both = bool(status.level and status.timer)
        thing = f"{status.name} for {status.timer}" if both else status.name
        amount = str(status.level or status.timer or "")
        yield Reward(key="statuses", what=What.STATUS, thing=thing, amount=amount)
    lines = read(Lines(), stake.items, "items")
    if len(lines) > MOST_ITEMS:
        raise Refused(f"List at most {MOST_ITEMS} things.", "items")
    for line in lines:
        item = Catalogue(book).item(line)
        what = What.GEAR if item.slot else What.SUPPLY
        yield Reward(key="items", what=what, thing=item.name, amount=str(line.count or 1))


def _amount(name: str, typed: str) -> Reward:
    verb, what = AMOUNTS[name]
    if typed.startswith(("-", "−", "–")):
        if name == "healing":
            raise Refused("Type HP that are lost as damage.", name)
        verb, typed = Verb.LOSE, typed[1:]
    with blaming(name):
        formula = parse(typed.removeprefix("+").strip())
    return Reward(key=name, verb=verb, what=what, amount=str(formula))
