"""What the test of every number watches. A number that moves nothing here needs a new probe.

A probe takes a scene and returns anything that can be compared. It may change the sheet first, and
may let a `Refused` out, which counts as its result. Every probe runs in every system.
One that is named after a group of numbers is tried first for them.
"""

from dataclasses import replace
from functools import wraps

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.preparation import prepare_action
from rules.engine.actions.repertoire import Repertoire
from rules.engine.advancement import level_up, pools
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.fights.order import Order
from rules.engine.fights.rounds import Entrant, Rounds
from rules.engine.monsters.fairness import fairness
from rules.engine.monsters.spoils import worth
from rules.engine.resolve import judge, prepare, skill_use_of
from rules.engine.rewards import questions_of
from rules.engine.rulebook import Use, UseKind
from rules.engine.sheet import Item, Slot
from rules.engine.shops import advised_quality, selling_price
from rules.engine.skill_lines import PLAIN, details, lines, uses_of
from rules.engine.statistics import Values
from rules.engine.systems import SYSTEMS
from tests.rules.engine.trying import beside, having

PROBES = []


def probe(function):
    PROBES.append(function)
    return function


def result(function, *args):
    try:
        return function(*args)
    except Refused as refusal:
        return str(refusal)


def expert(scene):
    """At level 5, with every skill and support skill, and beside a companion who is hurt."""
    book, system = scene.book, SYSTEMS[scene.book.system]
    refs = [f"{key}:Sample" if skill.specialised else key for key, skill in book.skills.items()]
    parts = {"level": 5, "gil": 10**6, "hp": 500, "max_hp": 500, "support": tuple(book.supports)}
    if "skills" in system.sheet_fields:
        parts["skills"] = dict.fromkeys(refs, system.sample_ratings[2])
    else:
        parts["tagged"] = tuple(refs)
    return beside(having(scene, **parts), hp=1, statuses={"Poison": 1})


def characters(scene):
    """The sample build, and ones that lean on the limits from each side."""
    yield scene
    yield expert(scene)
    for score in (1, 30):
        attributes = dict.fromkeys(scene.sheet.attributes, score)
        yield having(scene, attributes=attributes, starting_mag=None)
    yield having(expert(scene), secondary=(), awards=dict.fromkeys(scene.book.skills, 200))


@probe
def shops(scene):
    return selling_price(scene.book, 3200), advised_quality(scene.book, [8])


@probe
def builds(scene):
    system = SYSTEMS[scene.book.system]
    return [
        (pools(each.book, each.sheet), system.problems(each.book, each.sheet))
        for each in characters(scene)
    ]


@probe
def a_next_level(scene):
    return level_up(scene.book, scene.sheet, 0)


@probe
def a_skill_past_the_chart(scene):
    return pools(scene.book, having(scene, skills={next(iter(scene.book.skills)): 12}).sheet)


@probe
def the_footnote(scene):
    system = SYSTEMS[scene.book.system]
    return system.text(system.footnote, scene.book)


@probe
def skill_lists(scene):
    return [
        (line.rating and line.rating.value, line.chance, details(each, line.ref))
        for each in characters(scene)
        for line in lines(each)
    ]


@probe
def statistics(scene):
    values = Values(scene.book, expert(scene).sheet)
    return [result(values.result, statistic) for statistic in scene.book.statistics.values()]


def answer_sets(scene, attempt):
    """A guess at each of a use's questions, and then each other choice in turn."""
    skill_use = skill_use_of(scene, attempt)
    questions = questions_of(SYSTEMS[scene.book.system], skill_use)
    usual, others = {}, []
    for question in questions:
        options = {
            "text": ["Elixir"],
            "flag": [False, True],
            "choice": [key for key, _ in question.choices],
            "number": [min(max(n, question.lowest), question.highest) for n in (3, 9, 1000)],
        }[question.kind] or [None]
        if question.key == "price":
            options.reverse()
        if question.key == "target":
            options.sort(key=lambda key: key != "friend")
        usual[question.key] = options[0]
        others += [{question.key: option} for option in options[1:]]
    return [usual, *(usual | other for other in others)]


def rolled(scene, attempt):
    """The check, and a spread of verdicts. Its copy of the numbers would move for any of them."""
    check = prepare(scene, attempt)
    sides = check.dice[0] if check.dice else 1
    faces = {1, 2, sides, *range(1, sides, max(sides // 12, 1))}
    throws = [tuple(min(face, each) for each in check.dice) for face in sorted(faces)]
    second = check.second and replace(check.second, numbers={})
    return replace(check, numbers={}, second=second), [judge(check, dice) for dice in throws]


def is_a_craft(use):
    return any(row.kind == "table" for row in use.inputs)


@probe
def uses(scene):
    """Each use, and on each step of the ladder a plain check of one skill and of any that brews."""
    scene, found = expert(scene), []
    for index, ref in enumerate(SYSTEMS[scene.book.system].owned(scene.book, scene.sheet)):
        offered = [use for use in uses_of(scene, ref) if not is_a_craft(use)]
        for use in offered if index else [PLAIN, *offered]:
            attempt = Attempt(skill=ref, use=use.key)
            guesses = result(answer_sets, scene, attempt)
            if isinstance(guesses, list):
                found += [result(rolled, scene, replace(attempt, answers=a)) for a in guesses]
        if not index or ref == "alchemy":
            attempts = (Attempt(skill=ref, task=task) for task in scene.book.bands)
            found += [result(rolled, scene, attempt) for attempt in attempts]
    return found


@probe
def reviving(scene):
    attempt = Attempt(skill="heal", use="revive", answers={"target": "friend"})
    return rolled(beside(scene, hp=0, max_hp=50), attempt)


@probe
def hours_of_work(scene):
    key, skill = next(iter(scene.book.skills.items()))
    skill = replace(skill, uses=(Use(key="work", name="Work", kind=UseKind.NO_ROLL, hours="17"),))
    scene = expert(replace(scene, book=replace(scene.book, skills={key: skill})))
    return prepare(scene, Attempt(skill=key, use="work")).days


def ffrpg_only(function):
    return probe(wraps(function)(lambda scene: function(scene) if scene.book.jobs else ()))


@probe
def attacks(scene):
    """Bare-handed and with a weapon, on a Critical and not, and of the least and the most."""
    scene = expert(scene)
    axe = Item(name="Axe", slot=Slot.WEAPON, equipped=True, item_class="Axes", tier=3)
    axe = replace(axe, abilities="Blind Touch", action=Action(name="", statuses=("Sleep",)))
    blasts = {
        amount: Action(name=amount, targets=Targets.EITHER, effect=Does.MAGICAL, formula=amount)
        for amount in ("0", "5000")
    }
    found = []
    for each in (having(scene, actions=blasts), having(scene, items={"axe": axe})):
        for offer in Repertoire(each.book, each.sheet, 1).offers.values():
            targets = [member.id for member in each.party][: 1 if offer.is_attack else 2]
            check = prepare_action(each, offer, targets)
            found += [check.branches, prepare_action(each, offer, targets, pulled=True).branches]
    return [*found, SYSTEMS[scene.book.system].combat.largest_group(scene.book)]


@probe
def groupwork(scene):
    return SYSTEMS[scene.book.system].groupwork_bonuses(scene.book)


@ffrpg_only
def an_ambidextrous_price(scene):
    return pools(scene.book, having(scene, skills={"two-weapons": 50}, ambidextrous=True).sheet)


@ffrpg_only
def advantages(scene):
    return SYSTEMS[scene.book.system].trait_points(scene.book, scene.sheet)


@ffrpg_only
def claims(scene):
    answers = {"replacement": "half:stealth", "synergy": "knives"}
    return rolled(scene, Attempt(skill="cooking", answers=answers, reason="A claim"))


@ffrpg_only
def lessons(scene):
    """In a subject that the teacher knows only just well enough, and in one that they do not."""
    skills = {"teaching": 50, "swords": 50, "axes": 49}
    scene = beside(having(scene, skills=skills), skills={})
    attempt = Attempt(skill="teaching", use="teach")
    lengths = dict.fromkeys(answers["days"] for answers in answer_sets(scene, attempt))
    return [
        rolled(scene, replace(attempt, answers={"target": "friend", "subject": ref, "days": days}))
        for days in lengths
        for ref in ("swords", "axes")
    ]


@ffrpg_only
def research_and_revelations(scene):
    """On each side of each band of defaults, and of the longest shot that teaches."""
    found = [rolled(scene, Attempt(skill="swords", difficulty=n)) for n in (20, 21)]
    for score in (10, 11, 17, 18, 23, 24):
        learner = having(scene, attributes=dict.fromkeys(scene.sheet.attributes, score))
        for subject in ("swords", "healing"):
            study = Attempt(
                skill="inquiry", use="research", answers={"subject": subject, "days": 5}
            )
            found.append(result(rolled, learner, study))
    return found


@ffrpg_only
def crafts(scene):
    """A retry of gear with an ability, and each other craft that names a number."""
    blade = Item(name="Blade", slot=Slot.WEAPON, item_class="Swords", tier=4, abilities="Piercing")
    items = {"blade": blade, "work": Item(name="Unfinished tier 8 Piercing Axe")}
    scene = having(expert(scene), items=items)
    given = {"kind": "axes", "tier": "8", "ability": "Piercing", "ability-tier": 8, "item": "blade"}
    given |= {"ability-cp": 500, "size": "10", "complexity": "1", "hours": 999, "share": "75"}
    given |= {"product": "elixir", "quantity": "10", "material": "basic", "cp": "10"}
    given |= {"charges": 99, "grade": 9, "aim": "hole"}
    answers = {f"input-{key}": value for key, value in given.items()} | {"name": "Cart"}
    crafting = ("gear", "object", "strip", "break-down", "help")
    tried = [("crafting:Sample", use) for use in crafting]
    tried += [("alchemy", "brew"), ("poach", "scavenge"), ("explosives", "demolish")]
    checks = (prepare(scene, Attempt(skill=ref, use=use, answers=answers)) for ref, use in tried)
    return [(check.minutes, stakes(check)) for check in checks]


@probe
def fair_fights(scene):
    return [fairness(scene.book, 110, [1])]


@probe
def monsters(scene):
    return worth(scene.book, replace(scene.sheet, reward_xp=100), ejected=True)


@probe
def turns(scene):
    """The first turn of someone who rolls the most, and whom a GM has then made very quick."""
    rounds = Rounds(scene.book, {"me": Entrant(scene.sheet)})
    first = rounds.next_round(Order(), lambda name, sides: sides)
    acting = rounds.begin_turn(rounds.recounted(first, "me", 99), "me", None)
    return first, rounds.end_turn(acting, used=False)


@probe
def timers_and_triggers(scene):
    book, rules = scene.book, SYSTEMS[scene.book.system].turn_order
    chances = [rules.trigger_percent(book, u) for s in book.skills.values() for u in s.uses]
    return rules.opening_drop(book), rules.timer_minutes(book), chances


def stakes(check):
    """Without the values that each payout copies, which would move for any number."""
    effects = [*check.upfront, *(effect for branch in check.branches for effect in branch.effects)]
    return [(effect.text, effect.payout and effect.payout.item) for effect in effects]
