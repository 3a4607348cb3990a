"""Prepares a check, and judges it against dice."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rules.engine.checks import Attempt, Basis, Check, Scene, Tries, Verdict
from rules.engine.effects import Branch, Effect, on_failure, on_success
from rules.engine.errors import Refused
from rules.engine.fight_uses.commands import planned
from rules.engine.monsters.ratings import rating_of
from rules.engine.names import specialise
from rules.engine.odds import Outcome, Target
from rules.engine.payouts import settled
from rules.engine.rulebook import Skill, Task, Use
from rules.engine.rulings import Ruling
from rules.engine.skill_lines import PLAIN, tasks_of, tries_of, uses_of
from rules.engine.statuses.checks import altered
from rules.engine.system import System
from rules.engine.systems import SYSTEMS
from rules.engine.terms import Rating, Term
from rules.engine.uses import Plan, SkillUse, words
from rules.engine.wording import count, number

CLAIMS = ("synergy", "replacement")


def prepare(scene: Scene, attempt: Attempt) -> Check:
    """Raises `Refused` if the rules forbid the attempt. `afford` tests the gil and tries."""
    system = SYSTEMS[scene.book.system]
    skill_use = skill_use_of(scene, attempt)
    procedure = system.procedures[skill_use.use.kind]
    if procedure.unmodified:
        attempt = replace(attempt, task="", difficulty=None, fixed=None, given=())
    plan = planned(system, skill_use, attempt)
    if not plan.strikes:
        return _check(system, skill_use, attempt, plan, skill_use.ref)
    system.rating(scene.book, scene.sheet, skill_use.ref)
    first, second = (
        _check(system, skill_use, attempt, replace(plan, subject=subject), ref)
        for ref, subject in plan.strikes
    )
    return replace(first, second=replace(second, tries=None))


def skill_use_of(scene: Scene, attempt: Attempt) -> SkillUse:
    system = SYSTEMS[scene.book.system]
    skill, ref = system.skill(scene.book, attempt.skill), attempt.skill
    owned = system.owned(scene.book, scene.sheet)
    if skill.specialised and (which := words(attempt.answers, "specialisation")):
        ref = specialise(skill, which, owned)
    if skill.retired and ref not in owned:
        raise Refused(f"{skill.name} has been retired from this rulebook.")
    uses = uses_of(scene, ref)
    if not attempt.use:
        return SkillUse(scene, skill, ref, next((use for use in uses if use.plain), PLAIN))
    for use in uses:
        if use.key == attempt.use and not system.procedures[use.kind].passive:
            return SkillUse(scene, skill, ref, use)
    raise Refused(f"That use of {skill.name} is not open to this character.")


def bare_check(scene: Scene, attempt: Attempt) -> Check:
    """A check of a skill with none of its uses' costs or rewards, for an action to add its own."""
    system = SYSTEMS[scene.book.system]
    skill_use = replace(skill_use_of(scene, attempt), use=PLAIN)
    return _check(system, skill_use, attempt, Plan(), skill_use.ref)


def is_blind(system: System, skill: Skill, use: Use) -> bool:
    return system.procedures[use.kind].tested and (skill.blind if use.blind is None else use.blind)


def _check(system: System, skill_use: SkillUse, attempt: Attempt, plan: Plan, rolled: str) -> Check:
    scene, skill, use = skill_use.scene, skill_use.skill, skill_use.use
    procedure = system.procedures[use.kind]
    tested = procedure.tested
    own = (Term(use.name, use.modifier),) if use.modifier else ()

    def basis_of(attempt: Attempt) -> Basis:
        if scene.sheet.monster and (typed := rating_of(scene.book, scene.sheet.skills, rolled)):
            basis = system.bare_basis(scene.book, rolled, Rating.of(typed))
        else:
            basis = system.basis(scene, rolled, use, attempt)
        basis = altered(scene.book, scene.sheet, system.skill(scene.book, rolled), basis)
        return replace(basis, modifiers=basis.modifiers + own + plan.modifiers + attempt.given)

    basis, unclaimed = basis_of(attempt), None
    if basis.claim:
        answers = {key: value for key, value in attempt.answers.items() if key not in CLAIMS}
        with suppress(Refused):
            unclaimed = basis_of(replace(attempt, answers=answers))
    return Check(
        system=system.key,
        skill=skill_use.ref,
        name=system.name(scene.book, skill_use.ref),
        use="" if use is PLAIN else use.name,
        subject=plan.subject,
        kind=use.kind,
        basis=basis,
        unclaimed=unclaimed,
        difficulty=(plan.difficulty or difficulty_of(scene, attempt)) if tested else None,
        settings=scene.settings,
        numbers=system.copied_numbers(scene.book, use),
        dice=(procedure.sides(scene.book) or system.sides,) * procedure.rolls + plan.more_dice,
        gm_dice=plan.gm_dice,
        tested=tested,
        adjustment=plan.adjustment,
        blind=is_blind(system, skill, use),
        veiled=plan.veiled,
        belief=skill.belief,
        price=plan.price,
        needs=plan.needs,
        days=plan.days,
        minutes=plan.minutes,
        work=plan.work,
        lasting=plan.lasting,
        tries=tries_of(scene, skill, use, plan.try_key),
        upfront=plan.upfront,
        branches=plan.branches + _told(skill, use),
        growth=system.growth(scene, skill, use, attempt),
        rulings=plan.rulings,
    )


def difficulty_of(scene: Scene, attempt: Attempt) -> Task | None:
    system = SYSTEMS[scene.book.system]
    if attempt.fixed:
        return attempt.fixed
    if attempt.difficulty is not None:
        scale = system.scale
        if not scale.lowest <= attempt.difficulty <= scale.highest:
            span = f"{number(scale.lowest)} to {scale.highest}"
            raise Refused(f"{scale.label} must be from {span}.", "difficulty")
    elif attempt.task:
        task = tasks_of(scene.book, system.skill(scene.book, attempt.skill)).get(attempt.task)
        if task is None:
            raise Refused("That task is no longer in the rulebook.", "task")
        return task
    return system.difficulty(scene.book, attempt.difficulty)


def _told(skill: Skill, use: Use) -> tuple[Branch, ...]:
    """The consequences that the rulebook gives in words."""
    branches = []
    if use.on_success:
        branches.append(on_success(Effect(use.on_success, for_gm=use.for_gm)))
    if use.on_failure:
        branches.append(on_failure(Effect(use.on_failure, for_gm=use.for_gm)))
    if skill.botch:
        branches.append(Branch("Botch", (Outcome.BOTCH,), (Effect(skill.botch),)))
    return tuple(branches)


def afford(scene: Scene, check: Check) -> None:
    """Refuses, before any die is cast, a check with no try left or too little to pay for it."""
    if check.tries and not check.tries.left:
        raise Refused(_spent(check, check.tries))
    if check.price > scene.sheet.gil:
        raise Refused(f"This needs {check.price} G in hand, and there is only {scene.sheet.gil} G.")
    for need in check.needs:
        if need.shortfall:
            raise Refused(need.shortfall)


def _spent(check: Check, tries: Tries) -> str:
    allowed = count(tries.limit, "try", "tries")
    return f"No tries left today. {check.title} allows {allowed} a game day."


def target_of(check: Check) -> Target:
    system = SYSTEMS[check.system]
    if check.attack:
        return system.combat.target(check, check.attack)
    return system.target(check.basis, check.difficulty, check.settings)


def chance_of(check: Check, branch: Branch) -> Fraction:
    target = target_of(check)
    return target.chance_of(die for die in target.faces if branch.comes_of(target, die))


def judge(check: Check, dice: tuple[int, ...]) -> Verdict:
    system = SYSTEMS[check.system]
    for die, sides in zip(dice, check.dice, strict=True):
        if not 1 <= die <= sides:
            raise Refused(f"A d{sides} shows 1 to {sides}.", "die")
    if not check.tested:
        effects = (*_effects(check, dice, None), *_applied(check, dice, None))
        return replace(system.untested(check, dice), effects=effects)
    target = target_of(check)
    outcome, margin = target.outcome(dice[0]), target.margin(dice[0])
    if check.attack:
        working = system.combat.working(check, target, dice[0])
        aftermath = system.combat.aftermath(check, target, dice[0])
    else:
        working = system.working(check, dice[0])
        aftermath = system.aftermath(check, dice, outcome, margin)
    return Verdict(
        outcome=outcome,
        margin=margin,
        headline=headline(check, outcome, margin),
        working=working,
        effects=(*_effects(check, dice, target), *aftermath, *_applied(check, dice, target)),
    )


def _effects(check: Check, dice: tuple[int, ...], target: Target | None) -> list[Effect]:
    if target is None:
        branches, by = [each for each in check.branches if each.covers(Outcome.DONE, 0)], 0
    else:
        branches = [each for each in check.branches if each.comes_of(target, dice[0])]
        by = target.margin(dice[0]) * (1 if target.outcome(dice[0]).passed else -1)
    effects = (effect for branch in branches for effect in branch.effects)
    return settled(effects, dice, by, check.upfront)


def _applied(check: Check, dice: tuple[int, ...], target: Target | None) -> list[Effect]:
    """Each is settled alone, since the sheet that it found had all the earlier effects on it."""
    return [
        replace(effect, applied=not effect.betrays)
        for branches in check.applied
        for effect in _effects(replace(check, branches=branches, upfront=()), dice, target)
    ]


def is_undecided(check: Check, outcome: Outcome) -> bool:
    """Whether it is an attack that hits or not by the defence of a target that it lacks."""
    return bool(check.unknown_defence) and outcome is Outcome.SUCCESS


def headline(check: Check, outcome: Outcome, margin: int | None = None) -> str:
    if is_undecided(check, outcome):
        return "No target"
    if check.unknown_defence or (check.attack and check.difficulty):
        hit = "Critical hit" if outcome is Outcome.CRITICAL else "Hit"
        return hit if outcome.passed else "Miss"
    name = "Critical Success" if outcome is Outcome.CRITICAL else outcome.capitalize()
    # A die that passes or fails by a special rule has a margin that points the other way.
    if margin is None or outcome is Outcome.BOTCH or outcome.passed != (margin >= 0):
        return name
    return f"{name} by {abs(margin)}"


def rulings_of(check: Check, dice: tuple[int, ...]) -> list[Ruling]:
    terms = check.basis.rating.terms + check.basis.modifiers
    of_a_skill = check.tested and not check.attack
    return list(
        dict.fromkeys(
            [
                *(term.ruling for term in terms if term.ruling),
                *check.rulings,
                *(SYSTEMS[check.system].rulings(check, dice[0]) if of_a_skill else ()),
            ]
        )
    )


def revise(check: Check, difficulty: Task | None, *, strike_claim: bool = False) -> Check:
    """The same check at another difficulty, or without what the player claimed."""
    if not check.tested:
        raise Refused("There was no check to judge.")
    if difficulty and SYSTEMS[check.system].procedures[check.kind].unmodified:
        raise Refused(f"{check.use} takes no modifier.")
    if not (strike_claim and check.basis.claim):
        return replace(check, difficulty=difficulty)
    if check.unclaimed is None:
        raise Refused(f"{check.name} cannot be tried without that claim. Void the roll instead.")
    return replace(check, difficulty=difficulty, basis=check.unclaimed, unclaimed=None)
