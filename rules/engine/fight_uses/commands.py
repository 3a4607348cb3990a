"""Uses on one's own turn in a fight: those that are barred, and those aimed at a foe."""

from collections.abc import Callable
from dataclasses import asdict, replace

from rules.engine import statuses
from rules.engine.changes import Change
from rules.engine.checks import Answers, Attempt, Member, Scene
from rules.engine.effects import Effect, on_success
from rules.engine.errors import Refused
from rules.engine.fight_uses.rows import AT_A_FOE, InFight, status_names
from rules.engine.gear import weapons
from rules.engine.item_rewards import new_pile_key
from rules.engine.names import alphabetical
from rules.engine.rewards import plan_of, questions_of
from rules.engine.rulings import Ruling
from rules.engine.sheet import HIGHEST_AMOUNT, Item, Sheet
from rules.engine.system import System
from rules.engine.uses import Plan, Question, SkillUse

TARGET, SUBJECT = "target", "subject"
"""The keys of two answers. In a fight the foe is both."""


def _require_allowed(skill_use: SkillUse) -> None:
    """A skill whose every use is barred has no plain check either."""
    if not skill_use.scene.fighting:
        return
    skill, use = skill_use.skill, skill_use.use
    parts = {each.in_fight for each in skill.uses if not each.retired}
    if parts == {InFight.BARRED}:
        raise Refused(f"{skill.name} cannot be used in a fight.")
    if use.in_fight == InFight.BARRED:
        raise Refused(f"“{use.name}” cannot be done in a fight.")
    if use.in_fight == InFight.ATTACK:
        raise Refused("In a fight, equip two weapons and Attack: that strikes with both.")


def _foes(skill_use: SkillUse) -> list[Member]:
    """Whom it can be aimed at. With nobody, it is rolled as it is outside a fight."""
    scene = skill_use.scene
    if not (scene.fighting and skill_use.use.in_fight in AT_A_FOE):
        return []
    return [each for each in scene.party if skill_use.opposes(each) and not each.sheet.fallen]


def questions(system: System, skill_use: SkillUse) -> list[Question]:
    _require_allowed(skill_use)
    asked, foes = questions_of(system, skill_use), _foes(skill_use)
    if not foes:
        return asked
    others = (each for each in asked if each.key not in (TARGET, SUBJECT))
    return [skill_use.whom("Foe", foes), *others]


def planned(system: System, skill_use: SkillUse, attempt: Attempt) -> Plan:
    _require_allowed(skill_use)
    foe, use = _foe(skill_use, attempt), skill_use.use
    if foe is None:
        return plan_of(system, skill_use, attempt.answers, attempt.stakes)
    effects = _PASSES[InFight(use.in_fight)](skill_use, foe)
    if any(each.reveals for each in effects):
        # Its numbers are the answer, so the GM owes none.
        use = replace(use, rewards=tuple(row for row in use.rewards if not row.owed))
    answers: Answers = {**attempt.answers, TARGET: foe.id, SUBJECT: foe.name}
    plan = plan_of(system, replace(skill_use, use=use), answers, attempt.stakes)
    return replace(
        plan,
        subject=foe.name,
        branches=(*[on_success(*effects)] * bool(effects), *plan.branches),
        rulings=(*plan.rulings, Ruling.SKILLS_AT_FOES),
    )


def _foe(skill_use: SkillUse, attempt: Attempt) -> Member | None:
    foes, chosen = _foes(skill_use), attempt.answers.get(TARGET)
    if not foes:
        return None
    if not chosen and len(foes) == 1:
        return foes[0]
    if found := next((each for each in foes if each.id == chosen), None):
        return found
    raise Refused("Choose a foe who is still in the fight.", TARGET)


def _scan(skill_use: SkillUse, foe: Member) -> list[Effect]:
    text = f"Learns {foe.name}’s HP, statistics and reactions"
    return [Effect(text, target=foe.id, reveals=True)] if foe.veiled else []


def _steal(skill_use: SkillUse, foe: Member) -> list[Effect]:
    """One of its items, or else its gil. Until the die is cast, nothing says what it carries."""
    scene, theirs = skill_use.scene, foe.sheet
    held = (pair for pair in theirs.items.items() if _is_loose(pair[1], scene))
    if found := min(held, key=lambda pair: alphabetical(pair[1].name), default=None):
        key, item = found
        what, taken = item.name, _counted(theirs, key, item, -1)
        got = _counted(scene.sheet, _pile_for(scene.sheet, item), item, 1)
    elif gil := min(theirs.gil, HIGHEST_AMOUNT - scene.sheet.gil):
        what, taken, got = f"{gil} G", Change("gil", amount=-gil), Change("gil", amount=gil)
    else:
        return [Effect(f"{foe.name} has nothing to steal", foretold=_booty(foe))]
    return [
        Effect(f"Steals {what} from {foe.name}", (got,), foretold=_booty(foe), told=True),
        Effect(f"{foe.name} loses {what}", (taken,), foe.id, for_gm=True),
    ]


def _booty(foe: Member) -> str:
    return f"Steals something, if {foe.name} carries anything"


def _is_loose(item: Item, scene: Scene) -> bool:
    return item.in_hand(scene.day) and not item.equipped


def _pile_for(sheet: Sheet, item: Item) -> str:
    one = replace(item, quantity=1)
    alike = (key for key, each in sheet.items.items() if replace(each, quantity=1) == one)
    return next(alike, "") or new_pile_key(sheet, item.name)


def _counted(sheet: Sheet, key: str, item: Item, by: int) -> Change:
    now = sheet.items.get(key)
    left = (now.quantity if now else 0) + by
    after = asdict(replace(item, quantity=left)) if left else None
    return Change("items", key, by, asdict(now) if now else None, after)


def _disarm(skill_use: SkillUse, foe: Member) -> list[Effect]:
    """A monster's weapon is on no sheet, so a status marks its loss."""
    if held := next(iter(weapons(foe.sheet).items()), None):
        key, weapon = held
        dropped = replace(weapon, equipped=False, off_hand=False)
        change = Change("items", key, before=asdict(weapon), after=asdict(dropped))
        return [Effect(_disarmed(foe), (change,), foe.id, told=True)]
    name = next(iter(status_names(skill_use.use.statuses)), "")
    if name and statuses.lost(skill_use.book, foe.sheet, [name]):
        raise Refused(f"{foe.name} has been disarmed already.", TARGET)
    changes = statuses.gain(skill_use.book, foe.sheet, name, by_hand=True) if name else []
    return [Effect(_disarmed(foe), tuple(changes), foe.id, told=True)]


def _disarmed(foe: Member) -> str:
    return f"{foe.name} is disarmed"


_PASSES: dict[InFight, Callable[[SkillUse, Member], list[Effect]]] = {
    InFight.SCAN: _scan,
    InFight.STEAL: _steal,
    InFight.DISARM: _disarm,
}
