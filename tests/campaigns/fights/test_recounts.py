"""HP after a correction are what they would be had it been so from the start."""

from random import Random

import pytest

from campaigns.fights import turns
from campaigns.fights.offers import offers_for, take
from characters.actions.services import roll_action
from characters.ledger.ledger import replay
from characters.ledger.warnings import Misfits
from characters.models import Secrecy, Viewer
from characters.rolls.services import RollOptions
from characters.sheet import edits
from rules.engine.actions.action import Action, Does
from tests.acting import apply_to, having
from tests.campaigns.fights.turning import Played, foes
from tests.playing import amend, fresh, hidden, last_roll, text

ACTIONS = {
    "club": Action(name="Club", effect=Does.PHYSICAL, formula="21"),
    "maul": Action(name="Maul", effect=Does.PHYSICAL, formula="31"),
    "crush": Action(name="Crush", effect=Does.PHYSICAL, formula="48"),
    "jab": Action(name="Jab", effect=Does.PHYSICAL, formula="6"),
    "fire": Action(name="Fire", effect=Does.MAGICAL, formula="30", element="Fire"),
    "cure": Action(name="Cure", effect=Does.HEAL, formula="25"),
    "aid": Action(name="Aid", check="100", effect=Does.HEAL, formula="25"),
    "life": Action(name="Life", effect=Does.REVIVE, formula="5"),
}


class Scrap(Played):
    """An ogre deals with a hero who has 45 HP, and the GM goes ahead whenever asked."""

    def __init__(self, hero, client, **parts):
        self.hero, self.client = having(hero, hp=45, max_hp=45, **parts), client
        self.rolls, self.asked = {}, []
        super().__init__(hero.campaign, foes("Ogre", actions=ACTIONS))

    @property
    def sheet(self):
        assert replay(self.hero) == fresh(self.hero).sheet
        return fresh(self.hero).sheet

    def deal(self, action, **how):
        targets = [str(self.hero.pk)]
        return roll_action(self.gm, self["Ogre"], action, targets, RollOptions(**how))[0]

    def correct(self, way, roll):
        def send(**yes):
            if way == "void":
                return amend(self.client, way, roll, **yes)
            return apply_to(self.client, self.hero, way, roll, **yes)

        if "Before you go ahead" in text(page := send()):
            self.asked.append(text(page))
            send(accepted=hidden(page, "accepted"))

    def resist(self):
        (offer,) = offers_for(self.campaign, Viewer(self.gm.pk, is_gm=True))
        take(self.gm, self.campaign, offer.id, die=1)
        return last_roll()

    def play(self, steps):
        """Returns the HP after each."""
        found = []
        for *way, name in map(str.split, steps.split(", ")):
            if way:
                self.correct(*way, self.rolls[name])
            else:
                self.rolls[name] = self.resist() if name == "resist" else self.deal(name)
            found.append(self.sheet.hp)
        return found


@pytest.fixture
def scrap(bob, the_gm, load_dice):
    load_dice(1)
    return lambda **parts: Scrap(bob, the_gm, numbers={"Speed": 8}, **parts)


@pytest.fixture
def brawl(hero_in, the_gm, load_dice):
    """In FFRPG, whose rulebook says what each status does."""
    load_dice(4)
    return lambda **parts: Scrap(hero_in("ffrpg"), the_gm, **parts)


@pytest.mark.parametrize(
    ("steps", "hp", "questions"),
    [
        ("club, maul, void club, void maul", [24, 0, 14, 45], 1),
        ("club, maul, half club, void maul", [24, 0, 4, 35], 1),
        ("club, maul, void club, half maul, double maul", [24, 0, 14, 30, 0], 1),
        ("club, maul, double club, void maul", [24, 0, 0, 3], 0),
        ("club, maul, half club, double club, void maul", [24, 0, 4, 0, 3], 2),
        ("club, crush, void club, void crush", [24, 0, 0, 45], 0),
        ("club, cure, crush, void club, void cure, void crush", [24, 45, 0, 0, 0, 45], 0),
        ("club, cure, jab, void club", [24, 45, 39, 39], 0),
        ("jab, cure, double jab", [39, 45, 45], 0),
        ("maul, cure, club, void cure", [14, 39, 18, 0], 1),
        ("club, crush, life, void club", [24, 0, 5, 5], 0),
        ("club, maul, life, void maul", [24, 0, 5, 24], 0),
        ("club, fire, resist, void club", [24, 0, 24, 45], 0),
        ("club, fire, void club, resist", [24, 0, 15, 45], 1),
        ("club, fire, resist, double club, void resist, void club", [24, 0, 24, 3, 0, 15], 2),
        ("club, fire, resist, void fire", [24, 0, 24, 24], 0),
    ],
)
def test_later_blows_and_healing_count_in_full(scrap, steps, hp, questions):
    fight = scrap(support=("natural-resistance:Fire",))
    assert fight.play(steps) == hp
    assert len(fight.asked) == questions


def test_a_gm_is_told_who_will_rise_or_fall(scrap):
    fight = scrap()
    fight.play("maul, cure, club, void cure, void maul")
    assert "Sir Bob has been hurt since, and would fall." in fight.asked[0]
    assert "Sir Bob has fallen since, and would stand again with 24 HP." in fight.asked[1]
    assert fight.hero.entries.first().reason.endswith("Maul, with HP counted again from there")


def test_a_fall_that_is_only_passed_through_is_not_told(scrap):
    fight = scrap()
    fight.play("club, crush, void club")
    assert [says for says in fight.said() if says.startswith("Sir Bob")] == ["Sir Bob falls"]
    assert fight.hero.entries.first().lines == ["HP stay at 0"]


def test_statuses_come_back_with_a_rise_and_end_with_a_fall(scrap):
    held = {"Blind": 0, "Haste": 0}
    fight = scrap(statuses=held, timers={"Blind": 2, "Haste": 3})
    timers = fight.sheet.timers
    fight.play("club, maul")
    for step, statuses in [("half club", held), ("double club", {}), ("void maul", held)]:
        fight.play(step)
        assert (fight.sheet.statuses, fight.sheet.timers) == (statuses, timers if statuses else {})
    assert not any("already on the sheet" in each for each in fight.asked)


def test_whom_a_blow_woke_rises_awake(brawl):
    fight = brawl()
    fight.play("club")
    fight.afflict("Kessa", "Sleep", 3)
    fight.play("maul, void club")
    assert (fight.sheet.hp, fight.sheet.statuses) == (14, {})


@pytest.mark.parametrize("steps", ["club, crush, void club", "maul, cure, club, void cure"])
def test_reraise_gives_a_tenth_whenever_a_correction_leaves_a_fall(brawl, steps):
    fight = brawl(statuses={"Reraise": 0})
    assert (fight.play("crush, void crush"), fight.sheet.statuses) == ([4, 45], {"Reraise": 0})
    assert (fight.play(steps)[-1], fight.sheet.statuses) == (4, {})


def test_a_reraise_that_a_correction_spent_comes_back_with_the_next(brawl):
    held = {"Haste": 0, "Reraise": 0}
    fight = brawl(statuses=held, timers={"Haste": 4})
    assert (fight.play("maul, cure, club, void cure")[-1], fight.sheet.statuses) == (4, {})
    assert (fight.play("void maul"), fight.sheet.statuses) == ([24], held)
    assert not any("HP stay" in line for each in fight.hero.entries.all() for line in each.lines)
    assert (fight.play("void club"), fight.sheet.timers) == ([45], {"Haste": 4})


def test_a_gm_is_asked_before_held_healing_raises_whom_a_later_blow_felled(scrap, the_gm):
    fight = scrap()
    fight.play("club")
    aid = fight.deal("aid", secrecy=Secrecy.BLIND)
    assert fight.play("maul") == [0]
    asked = amend(the_gm, "release", aid, how="reveal")
    assert "Sir Bob has fallen since, and would stand again with 25 HP." in text(asked)
    assert fight.sheet.hp == 0


def test_an_undone_tick_leaves_down_whom_a_later_blow_fells_anyway(brawl):
    fight = brawl()
    fight.afflict("Kessa", "Poison")
    fight.next(3)
    assert 0 < fight.sheet.hp < 45
    fight.play("crush")
    fight.move(turns.undo_turn)
    assert (fight.sheet.hp, fight.play("void crush")) == (0, [45])


@pytest.mark.parametrize(("blows", "then"), [("club, club", ""), ("crush", "void crush")])
def test_an_undone_round_gives_timers_back_to_whoever_rises(brawl, blows, then):
    fight = brawl()
    fight.next()
    fight.afflict("Kessa", "Poison", 4)
    fight.afflict("Kessa", "Blind", 4)
    fight.next(2)
    assert fight.sheet.timers == {"Blind": 3, "Poison": 3}
    assert fight.play(blows)[-1] == 0
    try:
        fight.move(turns.undo_turn)
    except Misfits as question:
        fight.move(turns.undo_turn, question.digest)
    if then:
        fight.play(then)
    assert fight.sheet.timers == {"Blind": 4, "Poison": 4}


@pytest.mark.parametrize("seed", range(6))
def test_corrections_in_any_order_agree_with_counting_from_the_start(scrap, seed):
    fight, chance = scrap(), Random(seed)
    amounts, whole, edited = {}, {}, {}
    for _ in range(25):
        step, had = chance.choice(["deal", "deal", "edit", "correct", "correct"]), fight.sheet.hp
        if step == "deal" and had:
            action = chance.choice(["club", "maul", "jab", *["cure"] * 2 * (had < 45)])
            roll = fight.deal(action)
            amounts[roll] = int(ACTIONS[action].formula) * (1 if action == "cure" else -1)
            whole[roll] = amounts[roll]
        elif step == "edit" and had:
            fight.hurt("Sir Bob", min(had, 4))
            entry = fight.hero.entries.first()
            amounts[entry] = edited[entry] = -min(had, 4)
        elif amounts:
            source = chance.choice([*amounts])
            way = chance.choice(["void", "half", "double"]) if whole.get(source, 0) < 0 else "void"
            if source in edited:
                try:
                    edits.take_back(fight.gm, source)
                except Misfits as question:
                    edits.take_back(fight.gm, source, question.digest)
            else:
                fight.correct(way, source)
            if way == "void":
                del amounts[source]
            else:
                amounts[source] = -(-whole[source] // 2) if way == "half" else whole[source] * 2
        expected = 45
        for amount in amounts.values():
            expected = min(expected + amount, 45)
        assert fight.sheet.hp == max(expected, 0)
