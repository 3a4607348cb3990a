"""Hitting and damage, with the numbers of the FFRPG's chapters on equipment and combat."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.actions.action import Action, Does, Targets
from rules.engine.actions.preparation import Preparation
from rules.engine.actions.previews import preview
from rules.engine.actions.repertoire import Repertoire
from rules.engine.actions.targets import chosen
from rules.engine.actions.throws import throw
from rules.engine.changes import apply
from rules.engine.checks import Member
from rules.engine.errors import Refused
from rules.engine.odds import Again, Outcome, Target
from rules.engine.resolve import judge
from rules.engine.sheet import Item, Sheet, Slot
from tests.builds import scene_of

SWING = Action(name="Swing", check="ACC", effect=Does.PHYSICAL, formula="40")
FIRE = Action(name="Fire", mp=8, check="M.ACC", effect=Does.MAGICAL, formula="40", element="Fire")
CURE = Action(name="Cure", mp=5, effect=Does.HEAL, formula="40")
HIT, CRITICAL = 20, 1


def held(names):
    return dict.fromkeys(filter(None, names.split(", ")), 0)


def foe(statuses="", hp=500, **parts):
    numbers = {"ARM": 10, "M.ARM": 10} | parts.pop("numbers", {})
    parts = {"max_hp": max(hp, 500), "attributes": {"MAG": 7}, "statuses": held(statuses)} | parts
    return Sheet(monster="Regular", hp=hp, numbers=numbers, **parts)


def staged(action, *foes, weapon="", kind="Knives", mine="", system="ffrpg-3e", **parts):
    """The hero has ACC 91 with a knife, and M.ACC 113. `SWING` is the weapon's own attack."""
    scene, own = scene_of(system), action if action.name == SWING.name else None
    blade = Item(name="Blade", slot=Slot.WEAPON, equipped=True, item_class=kind, tier=1)
    items = {"w": replace(blade, abilities=weapon, action=own)}
    parts = {"hp": 50, "max_hp": 200, "mp": 20, "max_mp": 200, "items": items} | parts
    sheet = replace(scene.sheet, actions={"a": action}, statuses=held(mine), **parts)
    party = [Member("me", "Hero", sheet, in_fight=True)]
    party += [Member(f"{n}", f"Foe {n}", s, True, True, in_fight=True) for n, s in enumerate(foes)]
    scene = replace(scene, sheet=sheet, me="me", party=tuple(party), fighting=True)
    return scene, Repertoire(scene.book, sheet, 1).offer("item:w" if own else "a")


class Struck:
    def __init__(self, action, *foes, dice=(HIT,), at=None, pulled=False, **how):
        scene, offer = staged(action, *foes, **how)
        targets, queue = chosen(scene, offer, at or [m.id for m in scene.party[1:]]), list(dice)

        def cast(sides):
            return min(queue.pop(0) if len(queue) > 1 else queue[0], sides)

        thrown = throw(Preparation(scene, offer, pulled=pulled), targets, cast)
        self.verdict = judge(thrown.check, thrown.dice)
        self.effects = (*thrown.check.upfront, *self.verdict.effects)
        self.me, *self.foes = (self._left(member) for member in scene.party)
        self.foe, self.dealt = self.foes[0], foes[0].hp - self.foes[0].hp
        self.said = " ".join(effect.sentence for effect in self.effects)

    def _left(self, member):
        changes = [c for e in self.effects if e.target == member.id for c in e.changes]
        sheet, steps = apply(member.sheet, changes)
        assert all(step.clean for step in steps)
        return sheet


def test_example_9_sums_a_critical_and_a_killer():
    beast = foe(category="Beast", numbers={"ARM": 0})
    struck = Struck(SWING, beast, weapon="Beast Killer", dice=[CRITICAL])
    assert struck.dealt == 120
    assert "Critical +100% and Beast Killer +100% make +200%" in struck.said
    assert Struck(SWING, beast, weapon="Bird Killer", dice=[CRITICAL]).dealt == 80


def test_example_10_limits_a_share_of_hp_whatever_breaks_the_limit():
    demi = Action(name="Demi", effect=Does.MAGICAL, formula="Target HP / 2")
    assert Struck(demi, foe(hp=10_002), abilities="Break Damage Limit").dealt == 999
    assert Struck(demi, foe()).dealt == 250
    assert Struck(demi, foe(abilities="Fatal Immunity")).dealt == 0
    flare = replace(FIRE, formula="5000")
    assert Struck(flare, foe(hp=10_002), abilities="Break Damage Limit").dealt == 4990


@pytest.mark.parametrize(
    ("action", "how", "target", "dealt"),
    [
        (SWING, {}, foe(), 30),
        (SWING, {"mine": "Berserk, Power Up"}, foe("Unaware"), 100),
        (SWING, {"mine": "Power Break", "pulled": True}, foe(), 1),
        (SWING, {"mine": "Magic Up"}, foe("Shell"), 30),
        (SWING, {}, foe("Protect, Defending"), 7),
        (SWING, {}, foe("Wall"), 0),
        (SWING, {}, foe("Stone"), 0),
        (SWING, {}, foe("Frozen"), 500),
        (SWING, {"mine": "Mini"}, foe("Unaware", numbers={"ARM": 0}), 1),
        (SWING, {"weapon": "Piercing"}, foe(), 35),
        (SWING, {"weapon": "Triple Critical", "dice": [CRITICAL]}, foe(), 110),
        (SWING, {"weapon": "Critical+, Critical++", "dice": [30]}, foe(), 70),
        (SWING, {"weapon": "Critical+", "dice": [21]}, foe(), 30),
        (SWING, {"weapon": "Critical+", "mine": "Critical Up", "dice": [40]}, foe(), 70),
        (SWING, {"weapon": "Critical+", "mine": "Blind", "dice": [CRITICAL]}, foe(), 30),
        (SWING, {"mine": "Blind", "dice": [46]}, foe(), 0),
        (SWING, {"weapon": "Fire Strike, Fire Enhancer"}, foe(abilities="Fire Weakness"), 50),
        (FIRE, {"weapon": "Fire Enhancer, Piercing", "abilities": "Fire Enhancer"}, foe(), 40),
        (FIRE, {"mine": "Magic Down"}, foe("Unaware, Shell, Wall"), 10),
        (FIRE, {}, foe(abilities="Fire Ward"), 10),
        (FIRE, {}, foe(abilities="Ice Proof"), 30),
        (FIRE, {}, foe(abilities="Fire Ward, Fire Proof"), 0),
        (FIRE, {}, foe("Shell", hp=100, abilities="Fire Proof, Fire Eater"), -30),
        (FIRE, {}, foe("Fire Weak", abilities="Fire Eater"), 50),
        (FIRE, {}, foe("Shield"), 0),
        (CURE, {}, foe("Shield", hp=100), 0),
        (CURE, {}, foe("Zombie, Shell"), 40),
    ],
)
def test_damage_follows_the_books_order(action, how, target, dealt):
    assert Struck(action, target, **how).dealt == dealt


def test_damaged_gear_has_lost_its_ability():
    blade = Item(name="Blade", slot=Slot.WEAPON, equipped=True, item_class="Knives", action=SWING)
    blade = replace(blade, abilities="Piercing", condition="damaged")
    assert Struck(SWING, foe(), items={"w": blade}).dealt == 30


@pytest.mark.parametrize(
    ("weapon", "die", "timers"),
    [
        ("Blind Touch", 30, {"Blind": 4}),
        ("Blind Touch", 31, {}),
        ("Blind Strike", 60, {"Blind": 4}),
        ("Poison Touch", 30, {"Poison": None}),
        ("Silence Strike", 1, {}),
    ],
)
def test_a_weapons_status_has_its_own_flat_roll(weapon, die, timers):
    left = Struck(SWING, foe(abilities="Silence Proof"), weapon=weapon, dice=[HIT, die]).foe
    assert {name: left.timers.get(name) for name in left.statuses} == timers


def test_a_status_can_have_a_written_chance_and_alone_needs_only_the_hit():
    assert Struck(replace(FIRE, statuses=("Sleep 2 70%",)), foe(), dice=[HIT, 70]).foe.timers
    assert not Struck(replace(FIRE, statuses=("Sleep 2 70%",)), foe(), dice=[HIT, 71]).foe.timers
    sleep = Action(name="Sleep", check="M.ACC - 50", statuses=("Sleep 4",))
    assert Struck(sleep, foe(), dice=[63, 100]).foe.timers == {"Sleep": 4}


def test_a_fall_ends_statuses_and_a_hit_wakes():
    assert Struck(SWING, foe("Sleep, Poison")).foe.statuses == held("Poison")
    fallen = Struck(SWING, foe("Poison, Toad", hp=5), weapon="Blind Touch").foe
    assert (fallen.hp, fallen.statuses) == (0, held("Toad"))
    assert Struck(SWING, foe("Reraise", hp=5)).foe.hp == 50
    assert Struck(SWING, foe(), weapon="Death Touch").foe.hp == 0


def test_drains_go_by_the_final_damage_and_reverse_on_a_zombie():
    struck = Struck(SWING, foe(), weapon="HP Drain, MP Drain")
    assert (struck.me.hp, struck.me.mp) == (65, 35)
    assert Struck(SWING, foe("Zombie"), weapon="HP Drain").me.hp == 35
    assert Struck(FIRE, foe(), weapon="HP Drain").me.hp == 50
    assert "up to the maximum" in Struck(SWING, foe(), weapon="HP Drain", hp=195).said


def test_mp_damage_is_shared_unless_there_is_no_mp():
    struck = Struck(SWING, foe(mp=40, max_mp=40), weapon="MP Damage")
    assert (struck.dealt, struck.foe.mp) == (15, 25)
    assert Struck(SWING, foe(), weapon="MP Damage").dealt == 30


@pytest.mark.parametrize(("die", "left"), [(63, 0), (64, 500)])
@pytest.mark.parametrize(("does", "formula"), [(Does.REVIVE, "1"), (Does.HEAL, "Target Max HP")])
def test_a_revival_or_a_full_heal_may_fell_a_zombie(does, formula, die, left):
    raising = Action(name="Raise", effect=does, formula=formula)
    assert Struck(raising, foe("Zombie"), dice=[die]).foe.hp == left


def test_spikes_hurt_only_in_melee_and_ignore_armour():
    robe = Item(name="Robe", slot=Slot.BODY, equipped=True, bonuses={"M.ARM": 9})
    items = staged(SWING)[0].sheet.items | {"robe": robe}
    assert Struck(SWING, foe("Fire Spikes"), items=items).me.hp == 36
    assert Struck(SWING, foe("Fire Spikes"), abilities="Fire Proof").me.hp == 50
    assert Struck(SWING, foe("Fire Spikes"), kind="Bows").me.hp == 50
    assert Struck(FIRE, foe("Fire Spikes")).me.hp == 50


def test_a_spell_bounces_once_and_a_dispel_does_not():
    struck = Struck(FIRE, foe("Reflect"), mine="Reflect")
    assert (struck.dealt, struck.me.hp, struck.me.mp) == (0, 10, 12)
    assert preview(*staged(FIRE, foe("Reflect")), ["0"], for_gm=False)[0].notes == ("Reflect",)
    mended = Struck(CURE, foe(hp=100), foe(hp=100), mine="Reflect", at=["me"], dice=[2])
    assert [each.hp for each in (mended.me, *mended.foes)] == [50, 100, 140]
    dispel = Action(name="Dispel", mp=5, cures=("Helpful",))
    assert Struck(dispel, foe("Reflect, Haste, Shield")).foe.statuses == held("Shield")


def test_whole_classes_of_weapon_have_their_rules():
    assert Struck(SWING, foe(), kind="Boomerangs", dice=[99, HIT]).dealt == 30
    assert Struck(SWING, foe(), kind="Boomerangs", dice=[HIT, CRITICAL]).dealt == 30
    assert Struck(SWING, foe(), kind="Swallows", dice=[HIT, CRITICAL]).dealt == 70
    assert Struck(SWING, foe(), kind="Swallows", dice=[HIT, 99]).dealt == 30
    assert Struck(SWING, foe(), kind="Flails", dice=[CRITICAL]).foe.timers == {"Immobilize": 2}
    assert Struck(SWING, foe(), kind="Flails").foe.timers == {}


@pytest.mark.parametrize(("again", "criticals"), [(Again.BETTER, 19), (Again.AFTER_A_MISS, 14)])
def test_the_odds_count_both_dice(again, criticals):
    target = Target(100, 60, critical_up_to=10, again=again)
    assert target.chance == target.chance_of(range(1, 61)) == Fraction(84, 100)
    assert target.chance_of(range(1, 11)) == Fraction(criticals, 100)


def test_a_monster_scores_no_criticals_unless_it_has_them():
    bite, monster = replace(SWING, name="Bite"), {"monster": "Regular", "numbers": {"ACC": 90}}
    assert Struck(bite, foe(), dice=[1], **monster).verdict.outcome is Outcome.SUCCESS
    assert Struck(bite, foe(), dice=[1], abilities="Criticals", **monster).dealt == 70
    assert Struck(bite, foe(), abilities="Poison Touch", **monster).foe.statuses == held("Poison")


def test_statuses_of_whoever_acts_bear_on_the_action():
    assert Struck(replace(FIRE, mp=20), foe(), mine="MP Half").me.mp == 10
    assert Struck(SWING, foe(), mine="Heat").me.hp == 0
    cleave = Action(name="Cleave", effect=Does.PHYSICAL, formula="40")
    assert [Struck(cleave, foe(), mine="Blind", dice=[die]).dealt for die in (75, 76)] == [30, 0]


def test_a_group_is_at_most_nine():
    quake = replace(FIRE, targets=Targets.GROUP)
    assert {each.hp for each in Struck(quake, *[foe()] * 9).foes} == {470}
    with pytest.raises(Refused, match="at most 9"):
        Struck(quake, *[foe()] * 10)


def test_a_zodiac_reaction_with_no_factor_is_left_to_the_gm():
    bolt = replace(FIRE, check="")
    struck = Struck(bolt, foe(abilities="Fire Weakness"), system="frogg")
    assert struck.dealt == 40
    assert [e.for_gm for e in struck.effects if "Fire Weakness" in e.text] == [True]
    assert Struck(bolt, foe(abilities="Fire Immunity"), system="frogg").dealt == 0
    absorbed = Struck(bolt, foe(abilities="Fire Absorbency"), system="frogg").effects
    assert [e.for_gm for e in absorbed if "would have dealt 40" in e.explained] == [True]


def test_a_preview_keeps_a_foes_numbers_from_players():
    weak = foe(abilities="Fire Weakness, Blind Proof", numbers={"M.EVA": 33})
    scene, offer = staged(replace(FIRE, formula="40 + d10", statuses=("Blind",)), weak)

    def shown(for_gm=False, **known):
        party = (scene.party[0], replace(scene.party[1], **known))
        (found,) = preview(replace(scene, party=party), offer, ["0"], for_gm=for_gm)
        return found.chance, found.amount, *found.notes

    assert shown() == ("80%", "41–50 damage", "before armour", "May give Blind")
    assert shown(shows_odds=False)[0] == ""
    whole = ("80%", "51–65 damage", "Fire Weakness", "Immune to Blind")
    assert shown(for_gm=True) == shown(scanned=True, shows_odds=False) == whole


def test_what_players_are_told_of_damage_counts_a_status_that_they_see():
    swing, unaware = replace(SWING, formula="14 + d12"), foe("Unaware")
    scene, offer = staged(swing, unaware)
    (found,) = preview(scene, offer, ["0"], for_gm=False)
    assert (found.amount, found.notes) == ("30–52 damage", ("before armour", "Unaware"))
    told = Struck(swing, unaware, dice=[CRITICAL, 8]).verdict.effects[0].told_why
    assert told.startswith("from 45 to 78 physical damage")
    assert "Unaware +100%" in told


def some(*names):
    return st.lists(st.sampled_from(names), unique=True, max_size=4).map(", ".join)


@given(
    action=st.sampled_from([SWING, replace(FIRE, targets=Targets.GROUP, statuses=("Death",))]),
    weapon=some("HP Drain", "MP Drain", "MP Damage", "Death Touch", "Slow Strike", "Stop Touch"),
    theirs=some("Zombie", "Reraise", "Haste", "Frozen", "Reflect", "Ice Spikes", "Sleep", "Slow"),
    mine=some("Reraise", "Heat", "Zombie", "Sleep", "Fire Absorb"),
    hp=st.integers(1, 80),
    dice=st.lists(st.integers(1, 60), min_size=1, max_size=4),
)
def test_whatever_comes_together_fits_the_sheets(action, weapon, theirs, mine, hp, dice):
    foes = [foe(theirs, hp=hp, mp=3, max_mp=9)] * (2 if action.targets is Targets.GROUP else 1)
    struck = Struck(action, *foes, weapon=weapon, mine=mine, hp=hp, dice=dice)
    for sheet in (struck.me, *struck.foes):
        assert not sheet.fallen or set(sheet.statuses) <= {"Zombie"}


def test_a_disarmed_monster_has_bare_hands_where_the_book_gives_them():
    ffrpg, zodiac = (scene_of(system).book for system in ("ffrpg", "zodiac-d12"))
    ffrpg = replace(ffrpg, statuses={**ffrpg.statuses, "disarmed": zodiac.statuses["disarmed"]})
    club = Action(name="Club", effect=Does.PHYSICAL, formula="9")
    armed = Sheet(monster="Regular", actions={"club": club})
    disarmed = replace(armed, statuses={"Disarmed": 1})
    for book, sheet, names in (
        (ffrpg, armed, ["Club"]),
        (ffrpg, disarmed, ["Bare hands"]),
        (zodiac, disarmed, []),
    ):
        assert [each.action.name for each in Repertoire(book, sheet, 1).offers.values()] == names
