"""Short ways to try a check on a scene, with no database."""

from dataclasses import replace

from rules.engine.changes import apply
from rules.engine.checks import Attempt, Member
from rules.engine.odds import passing_faces
from rules.engine.resolve import judge, prepare, target_of
from rules.engine.skill_lines import ratings
from rules.engine.systems import SYSTEMS
from tests.builds import BUILDS


def stats(system, **changes):
    return {**BUILDS[system]["attributes"], **changes}


def having(scene, **parts):
    return replace(scene, sheet=replace(scene.sheet, **parts))


def beside(scene, **parts):
    """The scene with a companion, "friend", whose sheet is the roller's but for `parts`."""
    friend = Member("friend", "Mog", replace(scene.sheet, **parts))
    return replace(scene, me="me", party=(Member("me", "Hero", scene.sheet), friend))


def check(scene, skill, use="", answers=None, **more):
    return prepare(scene, Attempt(skill=skill, use=use, answers=answers or {}, **more))


def faces(prepared):
    return passing_faces(target_of(prepared))


def rating(scene, name):
    return ratings(scene)[name]


def problems(scene):
    return SYSTEMS[scene.book.system].problems(scene.book, scene.sheet)


def points(scene):
    pools = SYSTEMS[scene.book.system].points(scene.book, scene.sheet)
    return {pool.key: (pool.spent, pool.budget) for pool in pools}


def after(scene, prepared, *dice, target=""):
    """The roller's or the target's sheet once a roll has had its effects."""
    effects = (*prepared.upfront, *judge(prepared, dice).effects)
    sheet = next(m.sheet for m in scene.party if m.id == target) if target else scene.sheet
    sheet, steps = apply(sheet, [c for e in effects if e.target == target for c in e.changes])
    assert all(step.clean for step in steps)
    return sheet


def said(prepared, *dice, to_gm=False):
    return " ".join(e.sentence for e in judge(prepared, dice).effects if e.for_gm == to_gm)
