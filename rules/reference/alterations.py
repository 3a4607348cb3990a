"""A rulebook's statuses and abilities, in words."""

from dataclasses import dataclass, replace

from rules.engine.alterations.names import has_blank
from rules.engine.alterations.rows import Ability, EffectRow, Status
from rules.engine.rulebook import Rulebook
from rules.engine.wording import dotted, listed
from rules.reference.edition import current

_ANY = {"check": "every skill", "status": "any status"}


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


def _effect_text(effect: EffectRow, subjects: list[str], picked: bool) -> str:
    changes, about = effect.changes, effect.changes.about
    if effect.subject:
        subject = listed(subjects)
    elif about == "damage":
        subject = "that" if picked else "any"
    else:
        subject = f"that {about}" if picked else _ANY.get(about, f"any {about}")
    if changes.takes == "percent" and not effect.amount:
        return f"{changes.worded(subject)}, which the GM has yet to give"
    text = changes.worded(subject, effect.amount or "the GM says how much")
    if len(subjects) > 1 and changes.words.startswith(f"{{{about}}} "):
        verb, _, rest = text[len(subject) + 1 :].partition(" ")
        return f"{subject} {verb.removesuffix('s')} {rest}"
    return text
