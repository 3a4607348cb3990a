"""A reward's status, and what a reward's damage does to statuses, as parts of its payout."""

from dataclasses import replace

from rules.engine import statuses
from rules.engine.effects import Payout, Sequel
from rules.engine.rulebook import Rulebook, Verb
from rules.engine.sheet import HIGHEST_STATUS, Sheet
from rules.engine.statuses.changes import ending, joined, key_on
from rules.engine.statuses.texts import numbered, split_timer


def status_payouts(book: Rulebook, payout: Payout, sheet: Sheet) -> list[Payout]:
    if payout.reward.verb is Verb.GAIN:
        return [_giving(book, payout, sheet)]
    key = key_on(book, sheet, payout.label)
    kind = statuses.cured(book, sheet, [key]) if payout.reward.verb is Verb.LOSE else []
    return [_taking(payout, sheet, name) for name in kind or [key]]


def _giving(book: Rulebook, payout: Payout, sheet: Sheet) -> Payout:
    """Its number may wait for dice, so all else that follows is worked out for the highest."""
    name, timer = split_timer(payout.label)
    key, counts = key_on(book, sheet, name), bool(payout.reward.amount)
    given, payout = numbered(book, key, HIGHEST_STATUS * counts, timer), replace(payout, label=key)
    effect = statuses.gained(book, sheet, *given, who=payout.who)
    part = "timers" if given.timer and not timer else "statuses"
    rest = tuple(each for each in effect.changes if (each.field, each.key) != (part, key))
    if not counts or rest == effect.changes:
        return replace(payout, sequel=Sequel(effect.text, effect.changes))
    sequel = Sequel(effect.text.partition("). ")[2], rest)
    found = getattr(sheet, part).get(key)
    return replace(payout, part=part, key=key, found=found, highest=HIGHEST_STATUS, sequel=sequel)


def _taking(payout: Payout, sheet: Sheet, key: str) -> Payout:
    timer = tuple(each for each in ending(sheet, key) if each.field == "timers")
    found = sheet.statuses.get(key)
    sequel = Sequel("", timer) if timer else None
    return replace(payout, label=key, part="statuses", key=key, found=found, sequel=sequel)


def on_falling(book: Rulebook, payout: Payout, sheet: Sheet) -> Sequel | None:
    follows = statuses.falling(book, replace(sheet, hp=0), payout.who) if sheet.hp else []
    effect = joined(follows)
    return Sequel(effect.text, effect.changes) if follows else None
