"""The statuses that an action may give, each with the roll of its own that it needs."""

from dataclasses import dataclass, replace

from rules.engine.actions.attacker import Attacker
from rules.engine.actions.combat import Combat, statistic
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import status_source
from rules.engine.checks import Basis, Check
from rules.engine.rulebook import Task
from rules.engine.statistics import Values
from rules.engine.statuses.texts import Given, numbered, with_chance
from rules.engine.terms import Rating, Term

CERTAIN = 100


@dataclass(frozen=True)
class Rider:
    status: Given
    check: Check | None = None
    """None if it comes with the hit."""
    source: str = ""
    """The ability that gives it."""
    needs_critical: bool = False

    @property
    def flat(self) -> Check | None:
        """Its roll, if that owes nothing to the target."""
        attack = self.check and self.check.attack
        return None if attack and attack.defence else self.check

    @property
    def text(self) -> str:
        """As an action would have it written."""
        name, level, timer = self.status
        return name + f" {level}" * bool(level) + f" for {timer}" * bool(timer)


def riders_of(attacker: Attacker, check: Check) -> list[Rider]:
    book, combat, action = attacker.book, attacker.system.combat, attacker.action
    added = action.effect.harms and check.attack and check.attack.defence
    riders = []
    for status, chance in (with_chance(book, text) for text in action.statuses):
        if chance is None:
            riders.append(Rider(status, added_check(attacker, check) if added else None))
        else:
            riders.append(Rider(status, _flat(combat, check, chance)))
    for each in attacker.strikes_with(Changes.INFLICTS):
        source = status_source(book, each.subject)
        lasts = source and any(source.effects(Changes.LASTING))
        status = numbered(book, each.subject, timer=0 if lasts else combat.touch_timer(book))
        riders.append(Rider(status, _flat(combat, check, each.amount), each.label))
    return riders + [
        Rider(numbered(book, each.subject, timer=each.amount), None, each.label, True)
        for each in attacker.strikes_with(Changes.CRITICAL_STATUS)
    ]


def _flat(combat: Combat, check: Check, chance: int) -> Check | None:
    basis = Basis(Rating.of(Term("Chance", chance)))
    flat = replace(check, basis=basis, attack=combat.flat, difficulty=None)
    return flat if chance < CERTAIN else None


def added_check(attacker: Attacker, check: Check) -> Check | None:
    """The system's roll for a status that comes with damage, if it has one."""
    combat = attacker.system.combat
    if not (found := combat.added_status(attacker.book)):
        return None
    name, modifier = found
    rating = Rating.of(Term(name, statistic(attacker.values, name)), Term("Added", modifier))
    return replace(check, basis=Basis(rating), attack=combat.attacks[name], difficulty=None)


def against(check: Check, theirs: Values) -> Check:
    """With a target's evasion as its difficulty."""
    if not (check.attack and (defence := check.attack.defence)):
        return check
    return replace(check, difficulty=Task(key="", name=defence, number=statistic(theirs, defence)))
