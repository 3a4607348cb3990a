"""ZODIAC's rounds: Speed Points, spent 8 at a time, tick by tick."""

import pytest

from campaigns.fights import turns
from campaigns.fights.field import spend_locked
from rules.engine.errors import Refused
from tests.acting import having
from tests.campaigns.fights.turning import Played, foes


@pytest.fixture
def fight(bob, load_dice):
    """Sir Bob starts with 12 + 6 points, and the goblin with 7 + 2."""
    load_dice(6, 2)
    return Played(having(bob, numbers={"Speed": 12}).campaign, foes(speed=7))


def test_ticks_follow_while_anyone_has_8_points_and_the_rest_is_kept(fight):
    assert fight.next(3) == [("Sir Bob", 18), ("Goblin", 9), ("Sir Bob", 10)]
    assert fight.seen().title == "Round 1, tick 2"
    assert fight.rows()[1] == ("Goblin", 1, "next round")
    assert fight.next(2) == [("Sir Bob", 14), ("Goblin", 8)]
    assert fight.row("Sir Bob").working == "12 (Speed) + 2 (left over) = 14"


def test_a_tie_goes_to_the_higher_speed(fight, load_dice):
    having(fight["Sir Bob"], numbers={"Speed": 6})
    load_dice(4, 3)
    assert fight.next(2) == [("Goblin", 10), ("Sir Bob", 10)]


def test_timers_drop_after_each_tick(fight):
    fight.afflict("Goblin", "Rattled", 3)
    fight.next(3)
    assert fight["Goblin"].sheet.timers == {"Rattled": 2}
    fight.next()
    assert fight["Goblin"].sheet.timers == {"Rattled": 1}


def test_what_was_spent_out_of_turn_outlasts_an_undo(fight, gm):
    fight.next(2)
    stored = fight.campaign.fights.get()
    spend_locked(gm, stored, stored.combatants.first(), 8)
    assert fight.row("Sir Bob").count == 2
    fight.move(turns.undo_turn)
    assert fight.acting == ("Sir Bob", 10)
    spend_locked(gm, stored, stored.combatants.first(), -8)
    assert fight.acting == ("Sir Bob", 18)


def test_someone_whose_speed_was_never_typed_acts_once_a_round(bob, load_dice):
    load_dice(1)
    fight = Played(bob.campaign)
    assert fight.next(3) == [("Sir Bob", 9)] * 3
    assert fight.seen().round == 3


def test_there_is_no_wait(fight):
    fight.next()
    with pytest.raises(Refused, match="no Wait"):
        fight.move(turns.wait, 1)


def test_poison_whose_amount_we_lack_is_named_once_as_the_round_ends(fight):
    fight.afflict("Goblin", "Poison")
    fight.next(4)
    *_, tick, reminder, new_round = fight.said()
    assert (tick, new_round) == ("Round 1, tick 2", "Round 2")
    assert reminder.startswith("Goblin: Poison")
