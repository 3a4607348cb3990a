"""The checks that a blow or a tick offers out of turn, and what they bring about."""

from dataclasses import replace
from random import Random
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

from campaigns.fights import roster, turns
from campaigns.fights.offers import offers_for, take
from campaigns.members import services as members
from characters.ledger.ledger import replay
from characters.models import Viewer
from characters.rolls.amendments import void
from characters.sheet.edits import edit
from rules.engine.actions.action import Action, Does
from rules.engine.changes import diff
from rules.models import StatusEffect
from rules.shipped.following import editing
from tests.acting import apply_to, having
from tests.builds import BUILDS
from tests.campaigns.fights.blows import GOBLIN, hit
from tests.campaigns.fights.pane import Pane
from tests.campaigns.fights.turning import Played
from tests.forms import Form
from tests.playing import (
    add_character,
    amend,
    check_url,
    fresh,
    last_roll,
    own_rulebook,
    roll,
    text,
)

JAB = Action(name="Jab", check="Accuracy", effect=Does.PHYSICAL, formula="9")
BOLT = Action(name="Bolt", mp=5, effect=Does.MAGICAL, formula="12")
# Sir Bob's Endurance and Athletics are 52 with a support skill, and his Insight 41.


class Arena(Played):
    def __init__(self, campaign, load_dice):
        load_dice(1)
        super().__init__(campaign, GOBLIN)
        self.url, self.load_dice = f"{campaign.get_absolute_url()}fight/", load_dice
        self.move(turns.give_turn, self["Goblin"].pk)

    def offers(self, client):
        page = BeautifulSoup(client.get(self.url).text, "html.parser")
        return {
            form.b.text: Form(self.url, form).values() for form in page.select("#offers .offer")
        }

    def take(self, client, die, **fields):
        (sent,) = self.offers(client).values()
        self.load_dice(die, 50)
        return client.post(self.url, sent | fields, follow=True)


@pytest.fixture
def arena(bob, load_dice):
    def arena(*support, **parts):
        having(bob, support=support, numbers={"Speed": 8}, **parts)
        return Arena(bob.campaign, load_dice)

    return arena


def hp(*characters):
    assert all(replay(each) == fresh(each).sheet for each in characters)
    return [fresh(each).sheet.hp for each in characters]


def moments(character):
    told = character.campaign.events.filter(says__startswith=character.name).order_by("pk")
    return [each.says for each in told]


@pytest.mark.parametrize(("die", "left"), [(12, 25), (13, 0)])
def test_natural_resistance_cancels_its_element_even_after_a_fall(
    arena, bob, me, neighbour, the_gm, die, left
):
    fight = arena("natural-resistance:Fire", hp=46)
    hit(fight, "bite", bob)
    assert fight.offers(me) == {}
    hit(fight, "fire", bob)
    assert (hp(bob), fight.offers(neighbour)) == ([0], {})
    assert "Shrug off your element" in text(me.get("/"))
    assert fight.offers(the_gm).keys() == fight.offers(me).keys()
    fight.take(me, die)
    assert (hp(bob), fight.offers(me)) == ([left], {})


@pytest.mark.parametrize(("die", "left"), [(27, 60), (28, 49)])
def test_cover_takes_an_allys_blow_and_a_void_of_that_blow_takes_it_all_back(
    arena, bob, other_player, me, the_gm, die, left
):
    mira = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Mira")
    fight = arena("cover")
    hit(fight, "fire", mira)
    assert fight.offers(me) == {}
    bite = hit(fight, "bite", mira)
    fight.take(the_gm, die)
    answer = last_roll()
    assert hp(bob, mira) == [left, 40]
    assert amend(the_gm, "void", bite).status_code == 200
    answer.refresh_from_db()
    assert (hp(bob, mira), answer.voided, fight.offers(me)) == ([70, 40], True, {})


def test_counter_strikes_back_for_free_and_its_void_puts_the_offer_back(arena, bob, me, the_gm):
    fight = arena("counter-normal-attack", actions={"jab": JAB})
    hit(fight, "bite", bob)
    fight.take(me, 28)
    assert fight["Goblin"].sheet.hp == 40
    hit(fight, "bite", bob)
    fight.take(me, 27)
    assert (fight["Goblin"].sheet.hp, fight.row("Sir Bob").count) == (31, 9)
    amend(the_gm, "void", bob.rolls.filter(skill="athletics").first())
    assert (fight["Goblin"].sheet.hp, len(fight.offers(me))) == (40, 1)


@pytest.mark.parametrize(
    ("support", "die", "mp", "goblin"),
    [
        ("counter-tech", 27, 5, 28),
        ("counter-tech", 28, 0, 28),
        ("counter-mirror-tech", 16, 5, 10),
        ("counter-mirror-tech", 17, 5, 40),
    ],
)
def test_a_pass_pays_for_the_countering_tech(arena, bob, me, support, die, mp, goblin):
    fight = arena(support, actions={"bolt": BOLT}, mp=5, max_mp=5)
    hit(fight, "fire", bob)
    fight.take(me, die)
    assert (fresh(bob).sheet.mp, fight["Goblin"].sheet.hp, fight.offers(me)) == (mp, goblin, {})


def test_endurance_takes_back_a_tick_of_poison_and_goes_with_an_undone_turn(arena, bob, me):
    book = own_rulebook(bob.campaign)
    with editing(book):
        effects = StatusEffect.objects.filter(status__rulebook=book, status__key="poison")
        effects.update(amount="7")
    fight = arena(statuses={"Poison": 1})
    while fight.seen().round == 1:
        fight.next()
    assert hp(bob) == [63]
    fight.take(me, 47)
    assert hp(bob) == [70]
    fight.move(turns.undo_turn)
    assert (hp(bob), fight.offers(me)) == ([70], {})
    fight.next()
    fight.take(me, 48)
    assert hp(bob) == [63]


def test_poison_with_no_amount_asks_the_gm_unless_it_is_held_off(arena, bob, me, the_gm):
    fight = arena(statuses={"Poison": 1})

    def asked(client=the_gm):
        page = BeautifulSoup(client.get(fight.url).text, "html.parser")
        return [Form(fight.url, form).values() for form in page.select("#open-ticks form")]

    def next_round():
        before = fight.seen().round
        while fight.seen().round == before:
            fight.next()

    next_round()
    (sent,) = asked()
    assert (sent["hp"], asked(me)) == ([""], [])
    fight.take(me, 47)
    assert (asked(), the_gm.post(fight.url, sent | {"hp": 7}).status_code) == ([], 422)

    next_round()
    (sent,) = asked()
    for token in ("first", "second"):
        the_gm.post(fight.url, sent | {"hp": 7, "token": token})
    assert (hp(bob), asked()) == ([63], [])
    (offer,) = offers_for(fight.campaign, Viewer(bob.owner_id, is_gm=False))
    assert offer.stakes.count("Success:") == 1
    fight.take(me, 47)
    assert hp(bob) == [70]

    next_round()
    fight.take(me, 48)
    the_gm.post(fight.url, *asked())
    assert hp(bob) == [63]
    fight.move(turns.undo_turn)
    assert (hp(bob), asked()) == ([70], [])


def test_an_offer_is_answered_once_by_its_player_or_lapses(arena, bob, me, neighbour):
    fight = arena("natural-resistance:Fire", hp=70)
    hit(fight, "fire", bob)
    (sent,) = fight.offers(me).values()
    assert neighbour.post(fight.url, sent).status_code == 403
    assert "on offer" in text(roll(me, bob, "endurance", "resist", damage=30))
    fight.take(me, 1, do="decline_offer")
    assert me.post(fight.url, sent | {"token": "again"}).status_code == 422
    hit(fight, "fire", bob)
    fight.move(turns.give_turn, bob.pk)
    assert fight.offers(me)
    roll(me, bob, "athletics")
    assert (fight.offers(me), hp(bob)) == ({}, [10])


def test_doubling_a_blow_voids_its_answer_and_offers_it_anew(arena, bob, me, the_gm):
    fight = arena("natural-resistance:Fire", hp=70)
    fire = hit(fight, "fire", bob)
    fight.take(me, 1)
    apply_to(the_gm, bob, "double", fire)
    assert hp(bob) == [10]
    fight.take(me, 1)
    assert hp(bob) == [70]


@pytest.mark.parametrize(("way", "left"), [("double", 0), ("half", 40)])
def test_an_answered_blow_is_altered_against_the_hp_that_it_first_met(
    arena, bob, me, the_gm, way, left
):
    fight = arena("natural-resistance:Fire", hp=55)
    fire = hit(fight, "fire", bob)
    fight.take(me, 1)
    assert apply_to(the_gm, bob, way, fire).status_code == 200
    assert hp(bob) == [left]
    fight.take(me, 1)
    assert hp(bob) == [55]


def test_each_counter_that_does_not_trigger_is_named(arena, bob, me, load_dice):
    fight = arena("counter-tech", "counter-mirror-tech", actions={"bolt": BOLT})
    load_dice(31)
    hit(fight, "fire", bob)
    said = [each.split(" does not")[0] for each in fight.said()[-2:]]
    assert sorted(said) == ["Sir Bob’s Counter (Mirror Tech)", "Sir Bob’s Counter (Tech)"]


def test_two_cannot_cover_one_blow(arena, bob, other_player, me, neighbour):
    mira, ward = (
        add_character(bob.campaign, other_player, BUILDS["boogey"], name=name)
        for name in ("Mira", "Ward")
    )
    having(mira, support=("cover",))
    fight = arena("cover")
    hit(fight, "bite", ward)
    (late,) = fight.offers(me).values()
    fight.take(neighbour, 1)
    assert me.post(fight.url, late).status_code == 422
    assert hp(bob, mira, ward) == [70, 60, 70]


@pytest.mark.parametrize("seed", [1, 2])
def test_voiding_every_blow_in_any_order_leaves_nobody_hurt(arena, bob, other_player, gm, seed):
    chance, hale = Random(seed), {"hp": 999, "max_hp": 999}
    mira = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Mira")
    having(mira, support=("cover", "natural-resistance:Fire"), **hale)
    fight = arena("cover", "counter-normal-attack", actions={"jab": JAB}, **hale)
    blows = []
    for _ in range(6):
        blows.append(hit(fight, chance.choice(["bite", "fire"]), chance.choice([bob, mira])))
        while found := offers_for(fight.campaign, Viewer(gm.pk, is_gm=True)):
            take(gm, fight.campaign, chance.choice(found).id, die=chance.choice([1, 90]))
    assert sum(hp(bob, mira)) < 2 * 999
    for blow in chance.sample(blows, len(blows)):
        void(gm, blow)
    assert (hp(bob, mira), fight["Goblin"].sheet.hp) == ([999, 999], 40)


@pytest.mark.parametrize("struck_first", [True, False])
def test_a_member_who_leaves_is_offered_nothing(
    arena, bob, other_player, player, me, the_gm, struck_first
):
    mira = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Mira")
    fight = arena("cover")
    if struck_first:
        hit(fight, "bite", mira)
    members.remove(player, player.memberships.get())
    hit(fight, "bite", mira)
    assert fight.offers(the_gm) == {}


def test_an_offer_does_not_tell_what_share_of_an_npcs_hp_was_taken(arena, bob, gm, me, the_gm):
    crush = Action(name="Crush", effect=Does.PHYSICAL, formula="Target HP / 2")
    spy = add_character(bob.campaign, gm, BUILDS["boogey"], name="Spy", npc=True, hp=62)
    having(spy, support=("counter-normal-attack",))
    fight = arena("cover")
    fight.edit(roster.add_character, spy.pk)
    edit(gm, fight["Goblin"], lambda was: diff(was, replace(was, actions={"crush": crush})), "Set")
    hit(fight, "crush", spy)
    assert (fresh(spy).sheet.hp, fight.offers(me)) == (31, {})
    fight.take(the_gm, 99)
    assert "31 damage" not in text(me.get(fight.url))


def test_a_counter_strikes_whenever_rejudging_makes_its_check_pass(arena, bob, me, the_gm):
    fight = arena("counter-normal-attack", actions={"jab": JAB})
    hit(fight, "bite", bob)
    fight.take(me, 28)
    check = last_roll()
    for difficulty, left in ((-1, 31), (-2, 31), (5, 40), (-1, 31)):
        amend(the_gm, "rejudge", check, difficulty=difficulty)
        assert fight["Goblin"].sheet.hp == left
    assert replay(fight["Goblin"]) == fight["Goblin"].sheet


@pytest.mark.parametrize(
    ("support", "die", "cost", "goblin"),
    [("counter-tech", 28, 5, 28), ("counter-mirror-tech", 17, 6, 10)],
)
def test_a_techs_cost_follows_its_rejudged_check(
    arena, bob, me, the_gm, support, die, cost, goblin
):
    fight = arena(support, actions={"bolt": BOLT}, mp=9, max_mp=9)
    hit(fight, "fire", bob)
    assert f"({cost} MP)" in text(me.get(fight.url))
    fight.take(me, die)
    check = bob.rolls.exclude(skill="").get()
    having(bob, actions={"bolt": replace(BOLT, mp=7)})
    amend(the_gm, "rejudge", check, difficulty=1)
    assert fresh(bob).sheet.mp == 9 - cost
    having(bob, actions={"bolt": BOLT})
    for difficulty, paid in ((-1, 0), (-2, 0), (5, cost), (-1, 0)):
        amend(the_gm, "rejudge", check, difficulty=difficulty)
        assert (fresh(bob).sheet.mp, fight["Goblin"].sheet.hp) == (9 - paid, goblin)
    amend(the_gm, "void", check)
    assert (fresh(bob).sheet.mp, fight["Goblin"].sheet.hp, hp(bob)) == (9, 40, [40])


@pytest.mark.parametrize(("way", "left"), [("half", [20, 31]), ("double", [0, 40])])
def test_a_counter_outlasts_an_altered_blow_unless_that_fells(arena, bob, me, the_gm, way, left):
    fight = arena("counter-normal-attack", actions={"jab": JAB}, hp=30)
    bite = hit(fight, "bite", bob)
    fight.take(me, 1)
    apply_to(the_gm, bob, way, bite)
    assert ([*hp(bob), fight["Goblin"].sheet.hp], fight.offers(me)) == (left, {})


@pytest.mark.parametrize(("had", "left"), [(30, [0, 40]), (60, [0, 40]), (61, [1, 28])])
def test_a_counter_goes_by_the_hp_from_before_its_blow_was_shrugged_off(
    arena, bob, me, the_gm, had, left
):
    fight = arena("counter-tech", "natural-resistance:Fire", actions={"bolt": BOLT}, hp=had)
    fire = hit(fight, "fire", bob)
    for name in ("Shrug off your element", "Counter with a free Tech"):
        fight.load_dice(1, 50)
        me.post(fight.url, fight.offers(me)[name])
    assert [*hp(bob), fight["Goblin"].sheet.hp] == [had, 28]
    apply_to(the_gm, bob, "double", fire)
    assert [*hp(bob), fight["Goblin"].sheet.hp] == left


@pytest.mark.parametrize(("had", "offers"), [(72, []), (73, ["Shrug off your element"])])
def test_no_earlier_blow_is_taken_back_once_a_doubled_one_fells(
    arena, bob, me, the_gm, had, offers
):
    fight = arena("natural-resistance:Fire", hp=had, max_hp=had)
    hit(fight, "fire", bob)
    apply_to(the_gm, bob, "double", hit(fight, "bite", bob))
    assert (hp(bob), [*fight.offers(me)]) == ([had - 72], offers)


def test_a_blow_that_was_shrugged_off_takes_nothing_when_an_earlier_is_voided(
    arena, bob, me, the_gm
):
    fight = arena("natural-resistance:Fire", hp=25)
    bite = hit(fight, "bite", bob)
    hit(fight, "fire", bob)
    fight.take(me, 1)
    apply_to(the_gm, bob, "double", bite)
    assert hp(bob) == [0]
    amend(the_gm, "void", bite)
    assert hp(bob) == [25]


def test_voiding_the_blow_that_felled_asks_nothing(arena, bob, me, the_gm):
    fight = arena("natural-resistance:Fire", hp=25)
    fire = hit(fight, "fire", bob)
    fight.take(me, 1)
    amend(the_gm, "void", fire)
    assert hp(bob) == [25]
    assert moments(bob) == ["Sir Bob falls", "Sir Bob is up again"]


def test_an_altered_blow_offers_anew_only_what_goes_by_its_damage(arena, bob, me, the_gm):
    fight = arena("counter-tech", "natural-resistance:Fire", actions={"bolt": BOLT})
    fire = hit(fight, "fire", bob)
    me.post(fight.url, fight.offers(me)["Counter with a free Tech"])
    apply_to(the_gm, bob, "half", fire)
    assert (fight["Goblin"].sheet.hp, [*fight.offers(me)]) == (28, ["Shrug off your element"])


@pytest.mark.parametrize(("die", "cost", "used"), [(16, 0, False), (17, 8, True)])
def test_forcing_a_command_and_using_it_are_one_action(arena, bob, me, the_gm, die, cost, used):
    fight = arena("counter-command-skill")
    fight.move(turns.give_turn, bob.pk)
    before = fight.seen().acting.count
    roll(me, bob, "insight", use="counter-command-skill", die=die)
    assert (before - fight.seen().acting.count, fight.seen().used) == (cost, used)
    amend(the_gm, "rejudge", difficulty=-5 if used else 5)
    assert (before - fight.seen().acting.count, fight.seen().used) == (8 - cost, not used)


def test_an_open_pane_follows_a_forced_command_that_is_rejudged(arena, bob, me, the_gm):
    fight = arena("counter-command-skill", actions={"jab": JAB})
    fight.move(turns.give_turn, bob.pk)
    roll(me, bob, "insight", use="counter-command-skill", die=16)
    pane = Pane(me, fight)
    for difficulty, button in ((5, "End turn"), (-5, "Use")):
        amend(the_gm, "rejudge", difficulty=difficulty)
        assert pane.open(headers={"X-Choice": urlencode(pane.fields, doseq=True)}).button == button


def test_forcing_a_command_out_of_turn_costs_what_any_check_does(arena, bob, me):
    fight = arena("counter-command-skill")
    before = fight.seen().row(bob.pk).count
    roll(me, bob, "insight", use="counter-command-skill", die=1)
    assert before - fight.seen().row(bob.pk).count == 8


def test_halving_a_felling_blow_offers_its_counter(arena, bob, me, the_gm):
    fight = arena("counter-normal-attack", actions={"jab": JAB}, hp=20)
    bite = hit(fight, "bite", bob)
    assert fight.offers(me) == {}
    apply_to(the_gm, bob, "half", bite)
    assert [*fight.offers(me)] == ["Trigger Counter"]


@pytest.mark.parametrize(("had", "later", "goblin"), [(43, 0, 31), (43, 5, 31), (42, 70, 40)])
def test_what_befalls_later_decides_no_counter_to_an_altered_blow(
    arena, bob, me, the_gm, had, later, goblin
):
    fight = arena("counter-normal-attack", actions={"jab": JAB}, hp=had)
    bite = hit(fight, "bite", bob)
    fight.take(me, 1)
    having(bob, hp=later)
    apply_to(the_gm, bob, "double", bite)
    assert (fight["Goblin"].sheet.hp, fight.offers(me)) == (goblin, {})


@pytest.mark.parametrize("support", ["counter-tech", "counter-mirror-tech"])
@pytest.mark.parametrize("die", [30, 31])
def test_a_techs_counter_triggers_on_30_percent_of_hits(
    arena, bob, me, neighbour, the_gm, load_dice, support, die
):
    fight = arena(support, actions={"bolt": BOLT})
    load_dice(die)
    hit(fight, "fire", bob)
    assert ("does not trigger" in text(me.get(fight.url)), len(fight.offers(me))) == (
        die > 30,
        die <= 30,
    )
    assert "does not trigger" not in text(neighbour.get(fight.url))
    load_dice(61 - die)
    apply_to(the_gm, bob, "half")
    assert len(fight.offers(me)) == (die <= 30)
    assert text(me.get(fight.url)).count("does not trigger") == (die > 30)


@pytest.mark.parametrize(("die", "left"), [(30, 31), (31, 40)])
def test_a_normal_counter_may_take_its_30_percent_in_place_of_athletics(
    arena, bob, me, the_gm, die, left
):
    """His Athletics would need 27 or less."""
    fight = arena("counter-normal-attack", actions={"jab": JAB})
    hit(fight, "bite", bob)
    button = BeautifulSoup(me.get(fight.url).text, "html.parser").select_one("[name=by_chance]")
    assert "30%" in button.text
    assert "30% chance" in text(me.get(check_url(bob, "athletics", "counter-normal-attack")))
    fight.take(me, die, by_chance=button["value"])
    answer = bob.rolls.earliest("id")
    assert (fight["Goblin"].sheet.hp, fight.offers(me), answer.skill) == (left, {}, "")
    assert fight.row("Sir Bob").count == 9
    amend(the_gm, "rejudge", answer, difficulty=-1)
    assert fight["Goblin"].sheet.hp == 31
    amend(the_gm, "void", answer)
    assert (fight["Goblin"].sheet.hp, len(fight.offers(me))) == (40, 1)


@pytest.mark.parametrize("support", ["counter-tech", "natural-resistance:Fire"])
def test_no_other_offer_has_a_chance_in_place_of_its_check(arena, bob, me, support):
    fight = arena(support, actions={"bolt": BOLT})
    hit(fight, "fire", bob)
    assert "by_chance" not in me.get(fight.url).text
    assert fight.take(me, 1, by_chance="on").status_code == 422
    assert not bob.rolls.exists()
