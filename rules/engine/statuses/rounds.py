"""What statuses do as a fight, a round or a turn begins or ends."""

from dataclasses import replace

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import Alteration, effects, percent_terms
from rules.engine.changes import Change
from rules.engine.effects import Effect
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statuses.changes import (
    after_damage,
    gained,
    joined,
    key_on,
    lost,
    risen,
    written,
)
from rules.engine.statuses.course import Course, worked_out
from rules.engine.terms import total

OPEN_LOSS = " takes effect, and the GM says how much"
"""Follows the name of a status whose loss of HP has no formula."""
_EACH_ROUND = {
    Changes.HP_LOSS: ("hp", False),
    Changes.MP_LOSS: ("mp", False),
    Changes.HP_GAIN: ("hp", True),
    Changes.MP_GAIN: ("mp", True),
}


def fight_start(book: Rulebook, sheet: Sheet, drop: int = 0) -> list[Effect]:
    """`drop` comes off the timers that it starts with."""
    course = Course(sheet)
    course.add(timers_drop(book, sheet, drop) if drop else [])
    for changes in (Changes.AUTO_STATUS, Changes.FIRST_STATUS):
        _give(book, course, changes)
    return course.effects


def _give(book: Rulebook, course: Course, changes: Changes) -> None:
    for each in effects(book, course.sheet, changes):
        if each.subject and key_on(book, course.sheet, each.subject) not in course.sheet.statuses:
            effect = gained(book, course.sheet, each.subject)
            course.add([replace(effect, why=each.label)] if effect.changes else [])


def turn_start(book: Rulebook, sheet: Sheet) -> list[Effect]:
    """Ask first whether the turn is lost, since the status that takes it may end here."""
    return lost(book, sheet, (each.status for each in effects(book, sheet, Changes.ENDED_BY_TURN)))


def round_end(
    book: Rulebook, sheet: Sheet, count: int = 0, *, timers_only: bool = False
) -> list[Effect]:
    """Effects each round, then timers, then Auto- statuses. `count` is the round's initiative.

    The words of an effect that is `from_rating` betray HP or MP. A timer that only drops has none.
    """
    if sheet.fallen:
        return []
    course = Course(sheet)
    if not (timers_only or effects(book, sheet, Changes.FREEZES)):
        for changes in _EACH_ROUND:
            for each in effects(book, course.sheet, changes):
                _tick(book, course, changes, each, count)
    course.add(timers_drop(book, course.sheet, 1))
    if not timers_only:
        _give(book, course, Changes.AUTO_STATUS)
    return course.effects


def _tick(book: Rulebook, course: Course, changes: Changes, each: Alteration, count: int) -> None:
    sheet, (gauge, gains) = course.sheet, _EACH_ROUND[changes]
    if sheet.fallen or each not in effects(book, sheet, changes):
        return
    if not each.formula:
        says = OPEN_LOSS if changes is Changes.HP_LOSS else " takes effect, as the GM says"
        course.add([Effect(each.label + says, status=each.status)])
        return
    result = worked_out(each, sheet, count)
    amount, steps = result.value, [result.working] * (result.working != str(result.value))
    if gains:
        received = Changes.HEALING if gauge == "hp" else Changes.MP_RECOVERY
        terms = percent_terms(amount, effects(book, sheet, received))
        amount, steps = amount + total(terms), steps + [term.label for term in terms]
        if effects(book, sheet, Changes.NO_HEALING):
            return
        if gauge == "hp" and (reversing := effects(book, sheet, Changes.HEALING_HURTS)):
            gains, steps = False, [*steps, reversing[0].label]
    if not gains and any(not e.subject for e in effects(book, sheet, Changes.NO_DAMAGE)):
        return
    if tick := ticked(book, sheet, each.label, gauge, amount, gains=gains):
        course.add([replace(tick, why=", ".join(steps), status=each.status)])


def ticked(
    book: Rulebook, sheet: Sheet, label: str, gauge: str, amount: int, *, gains: bool = False
) -> Effect | None:
    """A round's loss or gain, as far as the sheet has room for it."""
    now = getattr(sheet, gauge)
    if not (moved := min(amount, getattr(sheet, f"max_{gauge}") - now if gains else now)):
        return None
    hurts = gauge == "hp" and not gains
    text = f"{label} {'restores' if gains else 'takes'} {moved} {gauge.upper()}"
    change = Change(gauge, amount=moved if gains else -moved)
    tick = Effect(text, (change,), amount=moved, from_rating=True)
    follows = after_damage(book, sheet, moved) if hurts else []
    # What a tick brings about goes with it, so that taking it back takes that back too.
    whole = joined([tick, *follows])
    return replace(tick, text=whole.text, changes=whole.changes)


def timers_drop(book: Rulebook, sheet: Sheet, by: int) -> list[Effect]:
    """While a status freezes the others, only its own timer runs."""
    course = Course(sheet)
    freezing = [each.status for each in effects(book, sheet, Changes.FREEZES)]
    frozen_for = max((sheet.timers.get(name, by) for name in freezing), default=0)
    for name in written(sheet):
        steps = by if name in freezing else by - frozen_for
        if name in course.sheet.timers and steps > 0:
            course.add([_counted_down(book, course.sheet, name, steps)])
    return course.effects


def _counted_down(book: Rulebook, sheet: Sheet, name: str, by: int) -> Effect:
    """Lowers a status's timer. One that runs out ends, and may become another."""
    timer = sheet.timers[name]
    if timer > by:
        return Effect("", (Change("timers", name, before=timer, after=timer - by),), status=name)
    course = Course(sheet)
    course.add(lost(book, sheet, [name]))
    for each in effects(book, sheet, Changes.BECOMES):
        if each.status == name and each.subject:
            course.add([gained(book, course.sheet, each.subject)])
    return joined(course.effects, name)


def fight_end(book: Rulebook, sheet: Sheet) -> list[Effect]:
    """Timed statuses end, as do those that only a fight gives."""
    ending = [name for name in written(sheet) if name in sheet.timers]
    for changes in (Changes.ENDED_BY_FIGHT, Changes.ENDED_BY_TURN):
        ending += [each.status for each in effects(book, sheet, changes)]
    ending += [each.subject for each in effects(book, sheet, Changes.AUTO_STATUS)]
    rising = effects(book, sheet, Changes.RISES_AFTER)[:1] if sheet.fallen else []
    return lost(book, sheet, ending) + [risen(each, sheet) for each in rising]
