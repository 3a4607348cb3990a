"""What a rest does to a sheet, and the check that lifts it by a grade."""

from collections.abc import Container, Iterable
from dataclasses import replace

from rules.engine.changes import Change
from rules.engine.checks import Attempt, Check, Member, Scene
from rules.engine.effects import PASSES, Branch, Effect
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.odds import Outcome
from rules.engine.resolve import prepare
from rules.engine.rulebook import Rest, Rulebook
from rules.engine.sheet import Sheet
from rules.engine.statuses.changes import ending
from rules.engine.terms import Term
from rules.engine.wording import listed

PLAIN = Rest(key="", name="Rest", fallen_share=100, timer_drop=0)
"""For a rulebook with no grades. It fills HP and MP."""


def grades(book: Rulebook) -> list[Rest]:
    return [grade for grade in book.rests.values() if not grade.retired]


def changes_of(grade: Rest, sheet: Sheet) -> list[Change]:
    share, changes = grade.fallen_share if sheet.fallen else grade.share, []
    for field, now, most in (("hp", sheet.hp, sheet.max_hp), ("mp", sheet.mp, sheet.max_mp)):
        if amount := min(most * share // 100, most - now):
            changes.append(Change(field, amount=amount))
    lasting = set(map(fold, grade.lasting))
    for name in sheet.statuses:
        if fold(name) not in lasting:
            changes += _run_down(sheet, name, grade.timer_drop)
    return changes


def _run_down(sheet: Sheet, name: str, drop: int | None) -> list[Change]:
    """A status with no timer has its level run down instead, and one with neither stays."""
    part = "timers" if name in sheet.timers else "statuses"
    now = getattr(sheet, part)[name]
    if drop is None or 0 < now <= drop:
        return ending(sheet, name)
    return [Change(part, name, before=now, after=now - drop)] if now and drop else []


def effects_of(grade: Rest, party: Iterable[Member]) -> list[Effect]:
    """For each whom it changes."""
    effects = []
    for member in party:
        if changes := changes_of(grade, member.sheet):
            back = [f"{c.amount} {c.field.upper()}" for c in changes if c.amount]
            parts = [f"recovers {listed(back)}"] if back else []
            statuses = {change.key: change for change in changes if change.key}.values()
            parts += [
                f"{c.key} drops to {c.after}" if c.after else f"{c.key} ends" for c in statuses
            ]
            effects.append(Effect(f"{member.name}: {'; '.join(parts)}", tuple(changes), member.id))
    return effects


def tending(
    scene: Scene, grade: Rest, party: Iterable[Member], unseen: Container[str] = ()
) -> Check:
    """A pass lifts the rest by a grade, and a Botch lowers it. Only GMs read of the `unseen`."""
    ladder, party = grades(scene.book), list(party)
    if not grade.skill or grade not in ladder[:-1]:
        raise Refused(f"No check can better {grade.name}.", "healer")
    if scene.sheet.fallen:
        raise Refused("Someone who has fallen cannot tend the others.", "healer")
    place = ladder.index(grade)

    def branch(label: str, outcomes: tuple[Outcome, ...], got: Rest | None) -> Branch:
        if got is None:
            return Branch(label, outcomes, (Effect("The rest gives nothing"),))
        effects = (replace(each, for_gm=each.target in unseen) for each in effects_of(got, party))
        return Branch(label, outcomes, (Effect(f"The rest counts as {got.name}"), *effects))

    given = (Term(f"Rest: {grade.name}", grade.modifier),) if grade.modifier else ()
    check = prepare(scene, Attempt(skill=grade.skill, given=given, asked=True))
    branches = (
        branch("Success", PASSES, ladder[place + 1]),
        branch("Failure", (Outcome.FAILURE,), grade),
        branch("Botch", (Outcome.BOTCH,), ladder[place - 1] if place else None),
    )
    return replace(check, use="Tend the party", subject=grade.name, branches=branches, tries=None)
