"""What a character can roll: each skill, with its uses, tasks and tries."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.engine.checks import Attempt, Basis, Scene, Tries
from rules.engine.errors import Refused
from rules.engine.fight_uses.rows import COMMANDS
from rules.engine.gadgets import GADGET, gadget_rating
from rules.engine.names import alphabetical, key_of
from rules.engine.rulebook import Rulebook, Skill, Task, Use
from rules.engine.statuses.checks import altered
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating
from rules.engine.uses import SkillUse

PLAIN = Use(key="", name="Plain check", plain=True)


@dataclass(frozen=True, kw_only=True)
class Line:
    """One row of the skill list. A skill that may not be tried has no rating, and says why."""

    ref: str
    name: str
    skill: Skill
    owned: bool
    rating: Rating | None = None
    barred: str = ""
    standing: str = ""
    chance: Fraction | None = None
    """The odds of one tap on Roll."""


def refs_of(book: Rulebook, owned: list[str]) -> list[str]:
    """Every skill in the book's order, a specialised one after the specialisations owned of it."""
    by_key: dict[str, list[str]] = {}
    for ref in sorted(owned, key=alphabetical):
        by_key.setdefault(key_of(ref), []).append(ref)
    refs = []
    for key, skill in book.skills.items():
        refs += by_key.get(key, [])
        if not skill.retired and key not in by_key.get(key, []):
            refs.append(key)
    return refs


def lines(scene: Scene) -> list[Line]:
    owned = SYSTEMS[scene.book.system].owned(scene.book, scene.sheet)
    return [_line(scene, ref, owned) for ref in refs_of(scene.book, owned)]


def line(scene: Scene, ref: str) -> Line:
    return _line(scene, ref, SYSTEMS[scene.book.system].owned(scene.book, scene.sheet))


def plain_basis(scene: Scene, ref: str) -> Basis:
    """What one tap on Roll brings. Refuses a skill that may not be tried."""
    system = SYSTEMS[scene.book.system]
    basis = system.basis(scene, ref, PLAIN, Attempt(skill=ref))
    return altered(scene.book, scene.sheet, system.skill(scene.book, ref), basis)


def _line(scene: Scene, ref: str, owned: list[str]) -> Line:
    book, system = scene.book, SYSTEMS[scene.book.system]
    skill, name = system.skill(book, ref), system.name(book, ref)
    try:
        basis = plain_basis(scene, ref)
    except Refused as refusal:
        return Line(ref=ref, name=name, skill=skill, owned=False, barred=str(refusal))
    return Line(
        ref=ref,
        name=name,
        skill=skill,
        owned=ref in owned,
        rating=basis.rating,
        standing=system.standing(book, scene.sheet, ref),
        chance=system.target(basis, system.difficulty(book, None), scene.settings).chance,
    )


def ratings(scene: Scene) -> dict[str, int]:
    """By name, leaving out what is barred and the specialised skills that are not owned."""
    return {
        line.name: line.rating.value
        for line in lines(scene)
        if line.rating and (line.owned or not line.skill.specialised)
    }


def uses_of(scene: Scene, ref: str) -> list[Use]:
    """The uses of a skill that are open to this character."""
    book, sheet, system = scene.book, scene.sheet, SYSTEMS[scene.book.system]
    skill = system.skill(book, ref)
    support = {key_of(pick) for pick in sheet.support}
    return [
        use
        for use in (*skill.uses, *system.own_uses(book, sheet, skill))
        if not use.retired
        and (not use.support or use.support in support)
        and (not use.trained or system.trained(book, sheet, ref))
    ]


def fight_uses(scene: Scene, parts: Collection[str] = COMMANDS) -> list[tuple[str, Use]]:
    """The character's uses that play one of these parts in a fight, each with its skill."""
    book = scene.book
    keys = {key for key, s in book.skills.items() if any(u.in_fight in parts for u in s.uses)}
    owned = SYSTEMS[book.system].owned(book, scene.sheet) if keys else []
    return [
        (ref, use)
        for ref in refs_of(book, owned)
        if key_of(ref) in keys
        for use in uses_of(scene, ref)
        if use.in_fight in parts and _line(scene, ref, owned).rating
    ]


def details(scene: Scene, ref: str) -> list[str]:
    """What to say beside a skill: a gadget, its passive uses, and the tries that are left today."""
    system = SYSTEMS[scene.book.system]
    skill = system.skill(scene.book, ref)
    gadget = gadget_rating(scene.sheet, ref)
    notes = [f"{GADGET} {gadget}"] if gadget else []
    if tries := tries_of(scene, skill, PLAIN):
        notes.append(f"{tries.left} of {tries.limit} tries left")
    for use in uses_of(scene, ref) if skill.uses else ():
        procedure = system.procedures[use.kind]
        if detail := procedure.detail(SkillUse(scene, skill, ref, use)):
            notes.append(detail)
        elif use.daily_limit and not procedure.own_limit and (tries := tries_of(scene, skill, use)):
            notes.append(f"{use.name}: {tries.left} of {tries.limit} tries left")
    return notes


def tries_of(scene: Scene, skill: Skill, use: Use, key: str = "") -> Tries | None:
    """A use's own limit is counted apart from its skill's, and in place of it."""
    if SYSTEMS[scene.book.system].procedures[use.kind].unlimited:
        return None
    if use.daily_limit:
        key, limit = key or f"{scene.me}/{skill.key}/{use.key}", use.daily_limit
    elif skill.daily_limit:
        key, limit = f"{scene.me}/{skill.key}", skill.daily_limit
    else:
        return None
    return Tries(key, limit, max(limit - scene.tried.get(key, 0), 0))


def tries_used(book: Rulebook, me: str, tried: Mapping[str, int]) -> list[str]:
    """The tries left of each limited thing that a character has tried today."""
    notes = []
    for key, used in sorted(tried.items()):
        owner, skill_key, *use_key = key.split("/")
        if owner == me and (skill := book.skills.get(skill_key)):
            limits = (use.daily_limit for use in skill.uses if [use.key] == use_key)
            if limit := next(limits, skill.daily_limit):
                notes.append(f"{skill.name}: {max(limit - used, 0)} of {limit} tries left")
    return notes


def tasks_of(book: Rulebook, skill: Skill) -> dict[str, Task]:
    """The skill's own table, then the general ladder, by the keys that an `Attempt` names."""
    own = {f"task:{task.key}": task for task in skill.tasks if not task.retired}
    return own | {key: band for key, band in book.bands.items() if not band.retired}


def difficulties(
    book: Rulebook, skill: Skill
) -> tuple[dict[str, Task | None], dict[str, Task | None]]:
    """The difficulties to offer first, and the general ladder apart if the skill has a table.

    The key "" stands for picking none. In d12 it belongs to the band that picking none gives.
    """
    tasks, usual = tasks_of(book, skill), SYSTEMS[book.system].difficulty(book, None)
    own = {key: task for key, task in tasks.items() if key not in book.bands}
    ladder: dict[str, Task | None] = {key: task for key, task in tasks.items() if key not in own}
    harder = SYSTEMS[book.system].scale.harder
    if own:
        return {
            "": usual,
            **dict(sorted(own.items(), key=lambda pair: pair[1].number * harder)),
        }, ladder
    steps = {
        k: task
        for k, task in ladder.items()
        if not (usual and task and task.number == usual.number)
    }
    in_order = sorted(
        {**steps, "": usual}.items(), key=lambda s: s[1].number * harder if s[1] else 0
    )
    return dict(in_order), {}
