"""Gaining and losing a status, and what damage and falling do to those that are held."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import (
    Alteration,
    Source,
    about,
    effects,
    status_name,
    status_source,
)
from rules.engine.alterations.names import plain
from rules.engine.alterations.rows import Status
from rules.engine.changes import Change, apply
from rules.engine.effects import Effect
from rules.engine.names import alphabetical
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import HIGHEST_STATUS, Sheet
from rules.engine.statuses.course import Course, worked_out
from rules.engine.wording import listed

_TYPED = Status(key="", name="")
"""Stands for a status that no row knows."""


def row_of(book: Rulebook, name: str) -> Status:
    found = book.status_names.find(name)
    return found.row if found else _TYPED


def status_for(book: Rulebook, changes: Changes) -> str:
    """The name of the first status with such an effect, as Defend has one. Empty if none has."""
    current = (row for row in book.statuses.values() if not row.retired)
    return next((r.name for r in current if any(e.changes is changes for e in r.effects)), "")


def written(sheet: Sheet) -> list[str]:
    return sorted(sheet.statuses, key=alphabetical)


def key_on(book: Rulebook, sheet: Sheet, name: str) -> str:
    """The spelling that the sheet has for a status, or would have."""
    name = status_name(book, name)
    return next((k for k in written(sheet) if plain(status_name(book, k)) == plain(name)), name)


def _is(book: Rulebook, name: str, word: str) -> bool:
    return plain(status_name(book, word)) == plain(status_name(book, name))


def _is_of(book: Rulebook, name: str, word: str) -> bool:
    row = row_of(book, name)
    return plain(word) in (plain(row.kind), row.nature)


def immune(book: Rulebook, sheet: Sheet, name: str) -> str:
    """The trait, ability or status that keeps this one off, if any does."""
    row = row_of(book, name)
    # Immunity to everything still lets one Defend.
    neutral = row is not _TYPED and not row.nature
    for each in effects(book, sheet, Changes.IMMUNE):
        if each.status and _is(book, name, each.status):
            continue
        named = _is(book, name, each.subject) or _is_of(book, name, each.subject)
        if named if each.subject else not neutral:
            return each.label
    return ""


def cured(book: Rulebook, sheet: Sheet, cures: Iterable[str]) -> list[str]:
    """The sheet's statuses that these words end. Each names a status, a kind or a nature."""
    words = [word for word in cures if word]
    return [
        name
        for name in written(sheet)
        if any(
            _is(book, name, word) or (_is_of(book, name, word) and not row_of(book, name).stubborn)
            for word in words
        )
    ]


def lose(book: Rulebook, sheet: Sheet, name: str) -> list[Change]:
    return ending(sheet, key_on(book, sheet, name))


def ending(sheet: Sheet, key: str) -> list[Change]:
    return _set(sheet, key, None, None)


def _set(sheet: Sheet, key: str, level: int | None, timer: int | None) -> list[Change]:
    parts = (("statuses", sheet.statuses.get(key), level), ("timers", sheet.timers.get(key), timer))
    return [Change(part, key, before=now, after=new) for part, now, new in parts if now != new]


def said(who: str, text: str) -> str:
    return f"{who} {text}" if who else text[0].upper() + text[1:]


def lost(book: Rulebook, sheet: Sheet, names: Iterable[str], who: str = "") -> list[Effect]:
    """An effect for each of these that the sheet has."""
    keys = dict.fromkeys(key_on(book, sheet, name) for name in names)
    return [
        Effect(
            f"{who} loses {key}" if who else f"{key} ends",
            tuple(ending(sheet, key)),
            status=key,
        )
        for key in keys
        if key in sheet.statuses
    ]


def gain(
    book: Rulebook,
    sheet: Sheet,
    name: str,
    level: int = 0,
    timer: int | None = None,
    *,
    by_hand: bool = False,
) -> list[Change]:
    return list(gained(book, sheet, name, level, timer, by_hand=by_hand).changes)


def gained(
    book: Rulebook,
    sheet: Sheet,
    name: str,
    level: int = 0,
    timer: int | None = None,
    *,
    who: str = "",
    by_hand: bool = False,
) -> Effect:
    """The one way to gain a status, with all that follows from it, or the reason why nothing does.

    One that is held already keeps the higher level and the longer timer. `by_hand` sets both as
    they are given, whatever the sheet is immune to.
    """
    key, row = key_on(book, sheet, name), row_of(book, name)
    if not by_hand and (why := immune(book, sheet, key)):
        return Effect(said(who, f"is immune to {key}"), why=why, status=key)
    if sheet.fallen and not (by_hand or row is _TYPED or row.outlasts_falling):
        return Effect(said(who, f"has fallen, and cannot gain {key}"), status=key)
    source = status_source(book, key, level) or Source(key, ())
    level, timer = min(level, HIGHEST_STATUS), min(timer or row.timer or 0, HIGHEST_STATUS) or None
    if key in sheet.statuses and not by_hand:
        level, running = max(level, sheet.statuses[key]), sheet.timers.get(key)
        if running is None or (timer and running > timer) or any(source.effects(Changes.BECOMES)):
            timer = running
    course = Course(sheet)
    if row.instant:
        course.add([Effect(said(who, f"suffers {key}"))])
    elif changes := _set(sheet, key, level, timer):
        course.add([Effect(said(who, f"gains {worded(key, level, timer)}"), tuple(changes))])
    else:
        return Effect(said(who, f"already has {key}"), status=key)
    rivals = [effect.subject for effect in source.effects(Changes.CANCELS)]
    if ended := [each for each in cured(book, sheet, rivals) if each != key]:
        undone = (change for each in ended for change in lose(book, sheet, each))
        course.add([Effect(f"That cancels {listed(ended)}", tuple(undone))])
    for effect in source.effects(Changes.HP_BECOMES):
        course.add(_dropped(book, course.sheet, worked_out(effect, course.sheet).value))
    return joined(course.effects, key)


def worded(name: str, level: int, timer: int | None) -> str:
    parts = [f"level {level}"] * (level > 1) + [f"timer {timer}"] * bool(timer)
    return f"{name} ({', '.join(parts)})" if parts else name


def joined(parts: list[Effect], status: str = "") -> Effect:
    changes = tuple(change for part in parts for change in part.changes)
    return Effect(". ".join(part.text for part in parts), changes, status=status)


def _dropped(book: Rulebook, sheet: Sheet, hp: int, cause: str = "") -> list[Effect]:
    if sheet.hp <= hp:
        return []
    text = f"HP drops to {hp}{' with ' * bool(cause)}{cause}"
    drop = Effect(text, (Change("hp", amount=hp - sheet.hp),), status=cause)
    return [drop] if hp else [drop, *falling(book, replace(sheet, hp=0))]


def ends_on_falling(book: Rulebook, sheet: Sheet, name: str) -> bool:
    """A typed status with no timer may be a lasting injury, and so stays."""
    row = row_of(book, name)
    return name in sheet.timers if row is _TYPED else not row.outlasts_falling


def falling(book: Rulebook, sheet: Sheet, who: str = "") -> list[Effect]:
    """What follows as HP reaches 0: statuses end, and one of them may raise the fallen."""
    raising = [each for each in effects(book, sheet, Changes.RISES) if each.status][:1]
    spent = [each.status for each in raising]
    ended = [n for n in written(sheet) if n in spent or ends_on_falling(book, sheet, n)]
    found = lost(book, sheet, ended, who)
    return found + [risen(each, sheet, who) for each in raising if each.status in ended]


def regained(book: Rulebook, sheet: Sheet, changes: Iterable[Change]) -> list[Change]:
    """Takes back what these changes ended with a fall. What damage ends has still ended."""
    ended = (each for each in changes if each.field in ("statuses", "timers") and not each.after)
    back = [each.inverse() for each in ended if each.key not in sheet.statuses][::-1]
    woken = {each.status for each in effects(book, apply(sheet, back)[0], Changes.ENDED_BY_DAMAGE)}
    return [each for each in back if each.key not in woken]


def risen(effect: Alteration, sheet: Sheet, who: str = "") -> Effect:
    result = worked_out(effect, replace(sheet, hp=0))
    hp = min(max(result.value, 1), sheet.max_hp)
    return Effect(
        said(who, f"rises again with {effect.label}"),
        (Change("hp", amount=hp),),
        why=f"{result.working} = {hp} HP" if result.working != str(hp) else f"{hp} HP",
        status=effect.status,
    )


def _felled_by(book: Rulebook, sheet: Sheet, kind: str, element: str) -> str:
    """The status for which any such damage means 0 HP, unless that damage also ends it."""
    ended = {e.status for e in about(effects(book, sheet, Changes.ENDED_BY_DAMAGE), kind, element)}
    found = about(effects(book, sheet, Changes.FELLED_BY_DAMAGE), kind, element)
    return next((each.label for each in found if each.status not in ended - {""}), "")


def after_damage(
    book: Rulebook, sheet: Sheet, amount: int, kind: str = "", element: str = "", who: str = ""
) -> list[Effect]:
    """What follows the loss of this much HP from the `sheet`. `kind` is physical or magical."""
    if amount <= 0 or not sheet.hp:
        return []
    left = replace(sheet, hp=max(sheet.hp - amount, 0))
    if not left.hp:
        return falling(book, left, who)
    if cause := _felled_by(book, sheet, kind, element):
        return _dropped(book, left, 0, cause)
    return ended_by_damage(book, sheet, kind, element, who)


def ended_by_damage(
    book: Rulebook, sheet: Sheet, kind: str, element: str = "", who: str = ""
) -> list[Effect]:
    ended = about(effects(book, sheet, Changes.ENDED_BY_DAMAGE), kind, element)
    return lost(book, sheet, (each.status for each in ended if each.status), who)


def after_acting(book: Rulebook, sheet: Sheet) -> list[Effect]:
    found = effects(book, sheet, Changes.FELLED_BY_ACTING)
    return _dropped(book, sheet, 0, found[0].label) if found else []
