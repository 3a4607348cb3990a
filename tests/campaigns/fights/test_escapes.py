"""Escape is a contest of SPD Ratings that must beat every enemy who gives chase."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from campaigns.fights import roster, turns
from campaigns.fights.ending import end_fight
from campaigns.fights.escapes import escape
from campaigns.requests.stand_offs import roll_again
from characters.rolls import amendments
from rules.engine.errors import Refused
from tests.campaigns.fights.pane import Pane
from tests.campaigns.fights.turning import Played, foes
from tests.campaigns.recaps.pages import story
from tests.playing import last_roll, roll


@pytest.fixture
def fight(hero_in, load_dice):
    """On the turn of Kessa, whose SPD Rating is 28. Each goblin's is 25."""
    load_dice(9, 4, 3)
    fight = Played(hero_in("ffrpg").campaign, foes(count=2))
    fight.next()
    return fight


@pytest.mark.parametrize(
    ("dice", "state"), [((20, 24, 90), "escaped"), ((20, 24, 15), "acted"), ((50, 24, 90), "acted")]
)
def test_it_must_beat_them_all_and_takes_the_turn(fight, load_dice, player, dice, state):
    load_dice(*dice)
    assert fight.move(escape, by=player).endswith("gets away.") == (state == "escaped")
    assert fight.row("Kessa").state == state
    assert fight.acting == ("Goblin A", 9)


def test_its_chance_is_shown_unless_the_odds_are_hidden(fight, me, the_gm):
    """Her die d passes up to 28. A goblin stops it with d − 3 or less, or with a higher rank."""

    def shown(client):
        return Pane(client, fight).tap("Escape").says("#pane-foot small")

    assert shown(me) == ["22% to beat all who give chase"]
    fight.edit(roster.show_odds, shown=False)
    assert shown(me) == ["One roll must beat all who give chase"]
    assert shown(the_gm) == ["22% to beat all who give chase"]
    fight.hurt("Goblin A", 40)
    fight.afflict("Goblin B", "Immobilize")
    assert shown(me) == ["Nobody can give chase"]
    fight.afflict("Kessa", "Immobilize")
    assert shown(me) == ["Kessa cannot escape, with Immobilize."]


@pytest.mark.parametrize(("die", "state"), [(25, "escaped"), (26, "acted")])
def test_a_gm_can_type_a_monsters_die(fight, load_dice, me, the_gm, die, state):
    fight.move(turns.give_turn, fight["Goblin A"].pk)
    load_dice(50)
    Pane(the_gm, fight).tap("Escape").press(die=die)
    own = fight["Goblin A"].rolls.get()
    roll(me, fight["Kessa"], own.skill, die=90)
    assert (own.faces, own.typed, own.hidden) == ((die,), True, True)
    assert fight.row("Goblin A").state == state


def test_a_void_leaves_no_older_roll_in_the_pane(fight, load_dice, gm, me):
    roll(me, fight["Kessa"], "awareness")
    fight.next()
    fight.move(turns.give_turn, fight["Kessa"].pk)
    load_dice(90, 1)
    pane = Pane(me, fight).tap("Escape").press()
    amendments.void(gm, fight["Kessa"].rolls.first())
    pane.open(headers={"X-Choice": urlencode(pane.fields, doseq=True)})
    assert pane.says("#pane-results") == []


def test_a_void_brings_the_runner_back(fight, load_dice, gm, the_gm):
    load_dice(20, 90)
    fight.move(escape)
    assert [each.character.name for each in fight.campaign.fighters()] == ["Goblin A", "Goblin B"]
    amendments.void(gm, fight["Kessa"].rolls.get())
    assert fight.row("Kessa").state == "acted"
    assert story(the_gm, fight.campaign).endswith("Kessa tries to escape.")
    assert "Kessa is back in the fight" in the_gm.get(fight.campaign.get_absolute_url()).text


def test_a_gm_who_brings_the_runner_back_is_not_overruled(fight, load_dice, gm):
    load_dice(20, 90)
    fight.move(escape)
    fight.edit(roster.change, fight["Kessa"].pk, out="")
    amendments.void(gm, fight["Goblin B"].rolls.get())
    assert fight.row("Kessa").state == "acted"


def test_a_stand_off_that_is_rolled_again_decides_it(fight, load_dice, gm, me):
    load_dice(90)
    assert "stand-off" in fight.move(escape)
    roll_again(gm, fight.campaign.requests.get())
    load_dice(20, 90)
    roll(me, fight["Kessa"], "@SPD")
    assert fight.row("Kessa").state == "escaped"


def test_a_later_try_takes_the_place_of_a_stand_off(fight, load_dice, gm, the_gm):
    load_dice(90)
    fight.move(escape)
    first = fight.campaign.requests.get()
    page = reverse("request", args=[fight.campaign.pk, first.pk])
    assert "Roll again" in the_gm.get(page).text
    fight.move(turns.give_turn, fight["Kessa"].pk)
    load_dice(20, 90)
    assert fight.move(escape) == "Rolled 20: Success by 8. Kessa gets away."
    assert "Roll again" not in the_gm.get(page).text
    with pytest.raises(Refused, match="is past"):
        roll_again(gm, first)


def test_with_nobody_able_to_stop_it_there_is_no_roll(fight):
    fight.afflict("Goblin A", "Immobilize")
    fight.hurt("Goblin B", 40)
    fight.move(escape)
    assert fight.row("Kessa").state == "escaped"
    assert not fight.campaign.rolls.exists()
    fight.move(turns.undo_turn)
    assert fight.acting == ("Kessa", 15)


def test_an_earlier_failure_does_not_undo_an_unopposed_escape(fight, load_dice, gm):
    load_dice(50, 24, 90)
    fight.move(escape)
    for name in ("Goblin A", "Goblin B"):
        fight.afflict(name, "Immobilize")
    fight.move(turns.give_turn, fight["Kessa"].pk)
    fight.move(escape)
    amendments.void(gm, fight["Goblin B"].rolls.get())
    assert fight.row("Kessa").state == "escaped"


def test_the_immobilized_cannot_escape(fight):
    fight.afflict("Kessa", "Immobilize")
    with pytest.raises(Refused, match="Immobilize"):
        fight.move(escape)


def test_a_monster_gets_away_once_the_party_has_failed_to_stop_it(fight, load_dice, me):
    fight.next()
    load_dice(20, 90)
    fight.move(escape)
    assert fight.row("Goblin A").state == "acted"
    roll(me, fight["Kessa"], "@SPD")
    assert fight.row("Goblin A").state == "escaped"


def test_ending_the_fight_cancels_a_chase_that_still_waits(fight, load_dice, me, gm):
    fight.next()
    load_dice(20)
    fight.move(escape)
    assert "Waiting for you" in me.get("/").text
    fight.edit(end_fight)
    assert "Waiting for you" not in me.get("/").text
    fight.edit(roster.reopen)
    roll(me, fight["Kessa"], "@SPD")
    amendments.void(gm, last_roll())
    assert fight.row("Goblin A").state == "acted"


def test_a_monsters_roll_leads_to_no_sheet(fight, the_gm):
    fight.move(escape)
    goblin = fight["Goblin A"]
    assert goblin.get_absolute_url() not in the_gm.get(goblin.rolls.get().get_absolute_url()).text
