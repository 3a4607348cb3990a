"""Who is in a fight, what players know of them, and closing it."""

import pytest

from campaigns.fights import roster, turns
from campaigns.members import services as members
from characters.ledger.ledger import replay
from characters.models import Character, Viewer
from characters.sheet import roster as sheets
from rules.engine.errors import Refused
from tests.builds import BUILDS
from tests.campaigns.fights.turning import Played, foes
from tests.playing import add_character, fresh


@pytest.fixture
def kessa(hero_in):
    return hero_in("ffrpg")


@pytest.fixture
def fight(kessa, load_dice):
    """Each round Kessa acts on 10, and the goblin on 9."""
    load_dice(4)
    return Played(kessa.campaign, foes())


def names(fight, by=None):
    return [row.name for row in fight.seen(by).rows]


def test_namesakes_in_sight_get_letters_that_are_never_reused(fight, player):
    fight.edit(roster.add_foes, [foes(hidden=True)])
    assert names(fight, player) == ["Kessa", "Goblin"]
    lurker = fight.seen().rows[-1].id
    fight.edit(roster.add_foes, [foes("goblin")])
    fight.edit(roster.change, fight["Goblin A"].pk, out="removed")
    fight.edit(roster.change, lurker, hidden=False)
    assert names(fight, player) == ["Kessa", "Goblin C", "goblin B"]
    assert [row.name for row in fight.seen().removed] == ["Goblin A"]
    assert fight.seen(player).removed == []


def test_a_crowd_runs_past_z_up_to_the_limit(fight):
    fight.edit(roster.add_foes, [foes(count=27)])
    assert names(fight)[-3:] == ["Goblin Z", "Goblin A2", "Goblin B2"]
    with pytest.raises(Refused, match="at most 100"):
        fight.edit(roster.add_foes, [foes(count=72)])


def test_reinforcements_wait_for_the_next_round(fight):
    fight.next()
    fight.edit(roster.add_foes, [foes("Wolf", speed=20)])
    assert fight.rows()[-1] == ("Wolf", None, "next round")
    assert fight.next(2) == [("Goblin", 9), ("Wolf", 24)]
    assert "Wolf joins the fight" in fight.said()


def test_a_hidden_foe_has_no_turn_tick_or_event_until_it_is_revealed(fight, player):
    fight.next()
    told = fight.campaign.events.visible_to(Viewer(player.pk))
    before = told.count(), fight.seen(player)
    fight.edit(roster.add_foes, [foes("Wolf", speed=20, hidden=True)])
    fight.afflict("Wolf", "Poison", 2)
    fight.edit(roster.change, fight["Wolf"].pk, scanned=True)
    assert (told.count(), fight.seen(player)) == before
    assert fight.next(2) == [("Goblin", 9), ("Kessa", 10)]
    assert fight["Wolf"].sheet.hp == 40
    with pytest.raises(Refused, match="Reveal it first"):
        fight.move(turns.give_turn, fight["Wolf"].pk)
    fight.edit(roster.change, fight["Wolf"].pk, hidden=False)
    fight.move(turns.give_turn, fight["Wolf"].pk)
    assert fight.acting == ("Wolf", 24)


def test_players_get_a_word_for_a_foe_until_it_is_scanned(fight, player):
    fight.next()
    fight.afflict("Goblin", "Blind", 2)
    assert [(each.name, each.timer) for each in fight.row("Goblin", player).statuses] == [
        ("Blind", 2)
    ]
    for damage, word in ((1, "wounded"), (28, "wounded"), (1, "near death")):
        fight.hurt("Goblin", damage)
        row = fight.row("Goblin", player)
        assert (row.word, row.sheet, row.count, row.working) == (word, None, None, "")
    fight.edit(roster.change, fight["Goblin"].pk, scanned=True)
    row = fight.row("Goblin", player)
    assert (row.sheet.hp, row.count) == (10, 9)


def test_an_npc_or_a_late_player_joins_either_side(fight, gm, other_player):
    build = BUILDS["ffrpg"]
    late = add_character(fight.campaign, other_player, build, name="Late")
    rival = add_character(fight.campaign, gm, build, name="Rival", npc=True)
    fight.edit(roster.add_character, late.pk)
    fight.edit(roster.add_character, rival.pk, foe=True)
    assert [row.foe for row in fight.seen().rows] == [False, True, False, True]
    with pytest.raises(Refused, match="already"):
        fight.edit(roster.add_character, late.pk)
    with pytest.raises(Refused, match="cannot be hidden"):
        fight.edit(roster.change, late.pk, hidden=True)


def test_eject_puts_a_foe_out_until_a_gm_brings_it_back(fight):
    fight.afflict("Goblin", "Eject")
    assert fight.next(2) == [("Kessa", 10)] * 2
    assert fight.row("Goblin").state == "ejected"
    fight.edit(roster.change, fight["Goblin"].pk, out="")
    assert fight.next(2)[1] == ("Goblin", 9)


@pytest.mark.parametrize("how", ["benched", "deleted", "moved"])
def test_a_character_can_leave_in_its_own_turn(fight, kessa, player, how):
    fight.afflict("Kessa", "Poison")
    fight.next(3)
    if how == "moved":
        members.remove(player, player.memberships.get())
    elif how == "deleted":
        sheets.delete(player, kessa)
    else:
        sheets.bench(player, kessa, "Benched", benched=True)
    assert (names(fight), fight.acting) == (["Goblin"], None)
    assert [each.character.name for each in fight.campaign.fighters()] == ["Goblin"]
    assert fight.next(2) == [("Goblin", 9)] * 2
    assert fresh(kessa).sheet.hp == 63
    for _ in range(3):
        fight.move(turns.undo_turn)
    assert fresh(kessa).sheet.hp == (63 if how == "moved" else 70)
    assert replay(fresh(kessa)) == fresh(kessa).sheet


def test_a_gm_who_steps_down_hands_the_monsters_over(fight, gm, other_player):
    members.set_gm(gm, other_player.memberships.get(), is_gm=True)
    members.set_gm(gm, gm.memberships.get(), is_gm=False)
    assert Character.holders.get(monster=True).owner == other_player


def test_closing_ends_timed_statuses_and_reopening_gives_them_back(fight, gm):
    fight.next(2)
    fight.afflict("Kessa", "Blind", 3)
    fight.afflict("Kessa", "Poison")
    roster.end_locked(gm, fight.campaign.fights.get())
    assert (fight.seen(), list(fight["Kessa"].sheet.statuses)) == (None, ["Poison"])
    with pytest.raises(Refused, match="over"):
        fight.next()
    other = Played(fight.campaign)
    with pytest.raises(Refused, match="running already"):
        fight.edit(roster.reopen)
    roster.end_locked(gm, other.campaign.fights.get(running=True))
    fight.edit(roster.reopen)
    fight.edit(roster.reopen)
    assert (fight.acting, fight["Kessa"].sheet.timers) == (("Goblin", 9), {"Blind": 3})
