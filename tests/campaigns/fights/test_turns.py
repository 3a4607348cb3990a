"""FFRPG's rounds, as the book orders them, and a GM's overrides."""

import pytest
from django.core.exceptions import PermissionDenied

from campaigns.fights import charges, roster, surprise, turns
from characters.actions.services import roll_action
from characters.rolls import amendments
from characters.rolls.services import RollOptions
from rules.engine.actions.action import Action, Does
from rules.engine.errors import Refused
from tests.acting import having
from tests.campaigns.fights.turning import Played, foes
from tests.playing import act, hidden, roll, text


@pytest.fixture
def kessa(hero_in):
    """SPD 6."""
    return hero_in("ffrpg")


@pytest.fixture
def fight(kessa, load_dice):
    """Each round Kessa acts on 10, and the goblin on 9."""
    load_dice(4)
    return Played(kessa.campaign, foes())


def charging(fight, count, ct, target="Goblin"):
    slow = Action(name="Fire", mp=4, ct=ct, effect=Does.MAGICAL, formula="9")
    if not fight["Kessa"].sheet.actions:
        having(fight["Kessa"], actions={"fire": slow}, mp=10, max_mp=10)
    fight.edit(turns.set_count, fight["Kessa"].pk, count)
    fight.move(turns.give_turn, fight["Kessa"].pk)
    fight.move(charges.charge, "fire", [str(fight[target].pk)])


def test_initiative_is_a_d10_and_spd_rolled_each_round(fight, load_dice):
    assert fight.rows() == [("Kessa", None, ""), ("Goblin", None, "")]
    load_dice(2, 9, 7, 1)
    assert fight.next(2) == [("Goblin", 14), ("Kessa", 8)]
    assert fight.rows() == [("Goblin", 14, "acted"), ("Kessa", 8, "acting")]
    assert fight.row("Kessa").working == "2 (d10) + 6 (SPD) = 8"
    assert fight.next() == [("Kessa", 13)]
    assert fight.rows()[1] == ("Goblin", 6, "up next")
    assert fight.said()[-2:] == ["Round 1", "Round 2"]


def test_example_13_waiting_5_from_24_acts_at_19(fight, player):
    fight.edit(turns.set_count, fight["Kessa"].pk, 24)
    fight.edit(turns.set_count, fight["Goblin"].pk, 20)
    fight.next()
    fight.move(turns.wait, 5, by=player)
    assert [fight.acting, *fight.next()] == [("Goblin", 20), ("Kessa", 19)]
    fight.move(turns.wait, 19)
    assert fight.seen().round == 2


def test_example_13_a_tie_goes_to_the_higher_spd_and_then_to_a_roll_off(campaign_in, load_dice):
    fight = Played(campaign_in("ffrpg"), foes("Imp", 2, speed=5), foes("Wolf", speed=7))
    load_dice(5, 5, 3, 6, 6, 2, 9)
    assert fight.next(3) == [("Wolf", 10), ("Imp B", 10), ("Imp A", 10)]
    assert fight.row("Imp B").working.endswith("roll-off 6, 9")


def test_each_35_of_a_count_is_another_turn(fight):
    fight.edit(turns.set_count, fight["Kessa"].pk, 75)
    fight.next()
    assert fight.rows() == [("Kessa", 75, "acting"), ("Goblin", 9, "")]
    assert fight.next(3) == [("Kessa", 40), ("Goblin", 9), ("Kessa", 5)]


def test_agility_is_added_before_haste_doubles_and_slow_halves(fight):
    for name, status in (("Kessa", "Haste"), ("Kessa", "Agility Up"), ("Goblin", "Slow")):
        fight.afflict(name, status)
    assert fight.next(2) == [("Kessa", 24), ("Goblin", 4)]


def test_passing_the_turn_of_a_ready_charge_asks_first(fight, me, the_gm):
    charging(fight, 18, 12)
    fight.next()
    url = f"{fight.campaign.get_absolute_url()}fight/"
    sent = {"fight": fight.pk, "turn": fight.seen().turn}
    asked = act(the_gm, url, "next", **sent)
    assert "Kessa has not released Fire, and will lose it." in text(asked)
    assert fight.acting == ("Kessa", 6)
    act(the_gm, url, "next", accepted=hidden(asked, "accepted"), **sent)
    assert "Kessa stops charging" in text(me.get(url))


def test_example_11_a_charge_of_12_from_18_resolves_at_6(fight, player):
    charging(fight, 18, 12)
    assert fight.rows() == [("Goblin", 9, "acting"), ("Kessa", 6, "charging")]
    assert fight["Kessa"].sheet.mp == 10
    assert fight.next() == [("Kessa", 6)]
    fight.move(charges.release_charge, RollOptions(), by=player)
    assert (fight["Kessa"].sheet.mp, fight["Goblin"].sheet.hp) == (6, 31)
    with pytest.raises(Refused, match="used this turn"):
        fight.move(charges.release_charge, RollOptions(), by=player)


def test_example_11_a_charge_of_12_from_8_takes_4_off_the_next_round(fight):
    charging(fight, 8, 12)
    assert fight.next(2) == [("Goblin", 9), ("Kessa", 6)]
    assert fight.seen().round == 2
    assert fight.row("Kessa").charge.name == "Fire"


def test_example_12_a_charge_of_10_from_50_leaves_a_turn_at_5(fight):
    charging(fight, 50, 10)
    fight.move(charges.release_charge, RollOptions())
    assert [fight.acting, *fight.next(2)] == [("Kessa", 40), ("Goblin", 9), ("Kessa", 5)]
    assert fight.row("Kessa").charge is None


def test_aura_halves_charge_time(fight):
    fight.afflict("Kessa", "Aura")
    charging(fight, 18, 12)
    assert fight.acting == ("Kessa", 12)


def test_a_charge_whose_target_has_fallen_hits_a_random_enemy(fight, me, load_dice):
    fight.edit(roster.add_foes, [foes("Imp", 2, speed=1)])
    charging(fight, 18, 1)
    fight.hurt("Goblin", 40)
    assert "Fire → a random enemy" in text(me.get(f"{fight.campaign.get_absolute_url()}fight/"))
    load_dice(20, 80, 4)
    fight.move(charges.release_charge, RollOptions())
    assert [fight[name].sheet.hp for name in ("Imp A", "Imp B")] == [40, 31]
    assert fight.campaign.events.filter(says__contains="target has gone").count() == 1


@pytest.mark.parametrize("secrecy", ["open", "private"])
def test_a_check_leaves_a_ready_charge_to_be_released(fight, me, secrecy):
    charging(fight, 18, 12)
    fight.next()
    roll(me, fight["Kessa"], "awareness", secrecy=secrecy)
    assert fight["Kessa"].rolls.exists()
    assert "Charged and ready" in text(me.get(f"{fight.campaign.get_absolute_url()}fight/"))
    fight.move(charges.release_charge, RollOptions())
    assert fight["Goblin"].sheet.hp == 31


def test_its_owner_can_cancel_a_charge_and_so_does_sleep(fight, player, other_player):
    charging(fight, 8, 12)
    with pytest.raises(PermissionDenied):
        fight.edit(charges.cancel_charge, fight["Kessa"].pk, by=other_player)
    fight.edit(charges.cancel_charge, fight["Kessa"].pk, by=player)
    assert fight.next() == [("Kessa", 10)]
    charging(fight, 8, 12)
    fight.afflict("Kessa", "Sleep", 1)
    assert fight.next() == [("Kessa", 10)]
    assert fight.row("Kessa").charge is None


@pytest.mark.parametrize("status", ["Silence", "Curse", "Toad"])
def test_a_status_that_forbids_a_spell_cancels_its_charge(fight, status):
    charging(fight, 18, 12)
    fight.afflict("Kessa", status)
    assert fight.next() == [("Kessa", 6)]
    assert (fight.row("Kessa").charge, fight["Kessa"].sheet.mp) == (None, 10)
    assert "Kessa’s charge is broken" in fight.said()
    with pytest.raises(Refused, match=f"{status} forbids Fire"):
        fight.move(charges.charge, "fire", [str(fight["Goblin"].pk)])


def test_silence_spares_a_charge_that_is_no_spell(fight):
    having(fight["Kessa"], actions={"fire": Action(name="Jump", ct=12)})
    charging(fight, 18, 12)
    fight.afflict("Kessa", "Silence")
    fight.next()
    assert fight.row("Kessa").charge.name == "Jump"


def test_defending_lasts_until_the_next_turn(fight, player):
    fight.next()
    fight.move(turns.defend, by=player)
    assert fight.acting == ("Goblin", 9)
    assert list(fight["Kessa"].sheet.statuses) == ["Defending"]
    fight.next()
    assert not fight["Kessa"].sheet.statuses


def test_a_turn_that_was_used_cannot_also_defend_until_its_roll_is_void(fight, gm, player):
    fight.next()
    (roll,) = roll_action(player, fight["Kessa"], "attack", [], RollOptions())
    assert fight.seen(player).used
    with pytest.raises(Refused, match="used this turn"):
        fight.move(turns.defend)
    fight.next()
    fight.move(turns.undo_turn)
    assert fight.seen().used
    amendments.void(gm, roll)
    fight.move(turns.defend)


def test_the_fallen_the_sleeping_and_the_stopped_are_passed_over(fight):
    fight.edit(roster.add_foes, [foes("Imp", speed=1), foes("Bat", speed=2)])
    fight.afflict("Imp", "Stop")
    fight.afflict("Bat", "Sleep")
    fight.next()
    fight.hurt("Goblin", 40)
    assert [state for *_, state in fight.rows()] == ["acting", *["cannot act"] * 2, "fallen"]
    assert fight.next() == [("Kessa", 10)]
    assert fight.said()[-2:] == ["Bat loses a turn to Sleep", "Round 2"]


def test_a_press_passes_one_round_at_most_when_nobody_can_act(fight):
    for name, timer in (("Kessa", 3), ("Goblin", 2)):
        fight.afflict(name, "Sleep", timer)
    assert fight.next(3) == [None, None, ("Kessa", 10)]
    assert fight.seen().round == 3


def test_undoing_takes_back_what_ticked_and_casts_no_new_dice(fight, load_dice):
    fight.afflict("Kessa", "Poison", 3)
    load_dice(4, 4, 1, 9, 8, 2)
    played = fight.next(5)
    assert (fight["Kessa"].sheet.hp, fight["Kessa"].sheet.statuses) == (57, {})
    for _ in range(5):
        fight.move(turns.undo_turn)
    assert (fight["Kessa"].sheet.hp, fight["Kessa"].sheet.timers) == (70, {"Poison": 3})
    assert not fight.seen().can_undo
    with pytest.raises(Refused, match="no turn to undo"):
        fight.move(turns.undo_turn)
    load_dice(10)
    assert fight.next(5) == played


def test_undoing_a_tick_that_has_been_healed_leaves_later_damage(fight):
    fight.afflict("Kessa", "Poison")
    fight.next(3)
    fight.hurt("Kessa", -7)
    fight.hurt("Kessa", 5)
    fight.move(turns.undo_turn)
    assert (fight.seen().round, fight["Kessa"].sheet.hp) == (1, 65)


def test_a_second_press_of_one_button_moves_nothing(fight, gm):
    turn = fight.seen().turn
    turns.next_turn(gm, fight.campaign, fight.pk, turn)
    for service in (turns.next_turn, turns.undo_turn, turns.defend):
        with pytest.raises(turns.MovedOn):
            service(gm, fight.campaign, fight.pk, turn)
    assert fight.acting == ("Kessa", 10)


def test_a_player_ends_only_their_own_turn(fight, player, other_player):
    for refused in ([player], [other_player], [player, other_player]):
        for user in refused:
            with pytest.raises(PermissionDenied):
                fight.next(by=user)
        fight.next(by=player if refused == [other_player] else None)


def test_whoever_is_interrupted_keeps_an_unused_turn(fight):
    fight.next()
    fight.move(turns.give_turn, fight["Goblin"].pk)
    assert fight.rows() == [("Goblin", 9, "acting"), ("Kessa", 10, "up next")]
    assert fight.next(2) == [("Kessa", 10), ("Kessa", 10)]
    assert fight.seen().round == 2


def test_ambushers_alone_act_first_and_the_unaware_then_lose_a_turn(fight, gm):
    stored = fight.campaign.fights.get()
    kessa, goblin = stored.combatants.all()
    surprise.preempt_locked(gm, stored, [kessa], [goblin])
    surprise.preempt_locked(gm, stored, [goblin], [kessa])
    assert [list(fight[name].sheet.statuses) for name in ("Kessa", "Goblin")] == [["Unaware"], []]
    assert fight.next() == [("Goblin", 9)]
    assert fight.seen().title == "Preemptive Round"
    assert fight.next(2) == [("Goblin", 9), ("Kessa", 10)]
    assert not fight["Kessa"].sheet.statuses


def test_timers_that_are_brought_into_a_fight_drop_once_as_it_begins(fight):
    for status, timer in (("Protect", 4), ("Blind", 1)):
        fight.afflict("Kessa", status, timer)
    fight.afflict("Goblin", "Shell", 4)
    fight.next(2)
    assert (fight["Kessa"].sheet.timers, fight["Goblin"].sheet.timers) == (
        {"Protect": 3},
        {"Shell": 4},
    )
    for _ in range(2):
        fight.move(turns.undo_turn)
    assert fight["Kessa"].sheet.timers == {"Protect": 4, "Blind": 1}
