"""A rulebook's statuses and abilities, in words."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.engine.alterations.changes import AMOUNTS, BLANK
from rules.engine.alterations.naming import has_blank
from rules.engine.alterations.rows import Ability, EffectRow, Status
from rules.engine.rulebook import Rulebook
from rules.engine.wording import dotted, listed
from rules.reference.edition import current

_ANY = {"check": "every skill", "damage": "any damage", "status": "any status"}


@dataclass(frozen=True)
class Described:
    anchor: str
    name: str
    facts: str
    text: str


def statuses_in(book: Rulebook) -> list[Described]:
    return [
        _described(row, f"status-{row.key}", dotted(row.kind, row.nature), *_endings(row))
        for row in current(book.statuses.values())
    ]


def abilities_in(book: Rulebook) -> list[Described]:
    return [
        _described(row, f"ability-{row.key}", ", ".join(row.aliases))
        for row in current(book.abilities.values())
    ]


def _endings(row: Status) -> list[str]:
    said = {
        f"Its timer is {row.timer} unless its cause sets one": row.timer,
        "Only a cure that names it lifts it": row.stubborn,
        "Stays at 0 HP": row.outlasts_falling,
    }
    return [text for text, holds in said.items() if holds]


def _described(row: Status | Ability, anchor: str, facts: str, *more: str) -> Described:
    subjects: dict[EffectRow, list[str]] = {}
    for effect in row.effects:
        alike = replace(effect, key="", subject="*" * bool(effect.subject))
        subjects.setdefault(alike, []).append(effect.subject)
    lines = [_effect_text(effect, names, has_blank(row)) for effect, names in subjects.items()]
    sentences = [f"{line[0].upper()}{line[1:]}." for line in (*lines, *more)]
    return Described(anchor, row.name, facts, " ".join([*sentences, row.description]).strip())


def _effect_text(effect: EffectRow, subjects: Iterable[str], picked: bool) -> str:
    about, names = effect.changes.about, list(subjects)
    if effect.subject:
        subject = listed(names) + " damage" * (about == "damage")
    else:
        subject = f"that {about}" if picked else _ANY.get(about, f"any {about}")
    words = effect.changes.words
    if len(names) > 1 and words.startswith(f"{{{about}}} "):
        _, verb, rest = words.split(" ", 2)
        words = f"{{{about}}} {verb.removesuffix('s')} {rest}"
    return BLANK.sub(lambda blank: _amount(effect) if blank[1] in AMOUNTS else subject, words)


def _amount(effect: EffectRow) -> str:
    text, takes = effect.amount.replace("-", "−"), effect.changes.takes
    if not text:
        return "the GM says how much"
    sign = "+" * (takes in ("amount", "percent") and text[0].isdigit())
    return f"{sign}{text}{'%' * (takes == 'percent')}"
