"""Skills on a turn in a fight: what they cost, and what they do to combatants."""

import pytest

from campaigns.fights import roster, turns
from campaigns.fights.ending import end_fight
from characters.rolls.amendments import void
from rules.engine.errors import Refused
from rules.engine.rulebook import UseKind
from rules.engine.sheet import Item, Slot
from rules.models import Use
from rules.shipped.following import editing
from tests.acting import having
from tests.builds import BUILDS
from tests.campaigns.fights.blows import GOBLIN, hit
from tests.campaigns.fights.turning import Played, foes
from tests.playing import (
    add_character,
    amend,
    ask,
    check_url,
    fresh,
    last_roll,
    own_rulebook,
    preview,
    roll,
    text,
    timeline,
)


@pytest.fixture
def fight_of(load_dice):
    """It is the hero's turn, with Speed 20 and a 1 on ZODIAC's first die."""

    def fight_of(hero, *groups):
        having(hero, numbers={"Speed": 20})
        load_dice(1)
        played = Played(hero.campaign, *groups or [foes()])
        played.move(turns.give_turn, hero.pk)
        return played

    return fight_of


def test_a_check_costs_eight_points_and_the_turn_until_it_is_voided(bob, fight_of, me, the_gm):
    fight = fight_of(bob)
    roll(me, bob, "athletics")
    assert (fight.acting, fight.seen().used) == (("Sir Bob", 13), True)
    amend(the_gm, "void")
    assert (fight.acting, fight.seen().used) == (("Sir Bob", 21), False)
    roll(me, bob, "athletics")
    fight.next()
    assert fight.row("Sir Bob").count == 13


def test_a_secret_check_and_one_that_is_asked_for_take_no_points(
    bob, fight_of, me, the_gm, player, other_player
):
    fight = fight_of(bob)
    ask(the_gm, bob.campaign, "endurance", bob)
    roll(me, bob, "endurance")
    assert not fight.seen().used
    roll(me, bob, "athletics", secrecy="private", default="open")
    assert (fight.seen(player).used, fight.seen(other_player).used) == (True, False)
    assert fight.row("Sir Bob").count == 21
    fight.next()
    amend(the_gm, "reveal")
    assert fight.row("Sir Bob").count == 13


def test_scan_shows_a_foe_and_a_second_leaves_the_gm_a_fact_to_tell(
    bob, fight_of, me, the_gm, player, load_dice
):
    fight = fight_of(bob, foes(count=2))
    second = fight["Goblin B"].pk
    load_dice(90)
    roll(me, bob, "insight", "scan", target=second)
    assert fight.row("Goblin B", player).sheet is None
    load_dice(5)
    roll(me, bob, "insight", "scan", target=second)
    first_pass = last_roll()
    assert fight.row("Goblin B", player).sheet.hp == 40
    assert (fight.row("Goblin A", player).sheet, first_pass.owed) == (None, False)
    roll(me, bob, "insight", "scan", target=second)
    assert [e.owed for e in last_roll().verdict.effects] == ["Tell one new fact about Goblin B"]
    amend(the_gm, "void", first_pass)
    assert fight.row("Goblin B", player).sheet is None


def test_steal_takes_items_and_then_gil_and_tells_nothing_beforehand(
    bob, fight_of, me, the_gm, load_dice
):
    fight = fight_of(bob, foes(items={"a": Item(name="Moon Opal", quantity=2)}, gil=37))
    goblin = fight["Goblin"].pk
    before = text(me.get(check_url(bob, "thievery", "steal")))
    load_dice(3)
    assert "Opal" not in text(roll(me, bob, "thievery", "steal", target=goblin))  # 3 + 20 > 22
    load_dice(2)
    for brings in ("Moon Opal", "Moon Opal", "37 G", "nothing to steal"):
        assert brings in text(roll(me, bob, "thievery", "steal", target=goblin))
    stakes = text(me.get(check_url(bob, "thievery", "steal")))
    assert stakes.partition("Steal in combat")[2] == before.partition("Steal in combat")[2] != ""
    sheet = fresh(bob).sheet
    assert ([(i.name, i.quantity) for i in sheet.items.values()], sheet.gil) == (
        [("Moon Opal", 2)],
        537,
    )
    amend(the_gm, "void", bob.rolls.all()[3])
    for holder in (fresh(bob), fight["Goblin"]):
        assert [each.quantity for each in holder.sheet.items.values()] == [1]


def test_first_aid_reaches_a_foe_without_betraying_its_hp(bob, fight_of, me):
    fight = fight_of(bob)
    fight.hurt("Goblin", 17)
    goblin = fight["Goblin"].pk
    shown = text(roll(me, bob, "heal", "first-aid", target=goblin, preview="1"))
    shown += text(roll(me, bob, "heal", "first-aid", target=goblin))
    shown += " ".join(timeline(me, bob.campaign))
    assert fight["Goblin"].sheet.hp == 40
    assert "17 HP" not in shown


def test_a_hidden_foe_cannot_be_scanned(bob, fight_of, me):
    fight = fight_of(bob, foes(), foes("Lurker", hidden=True))
    assert "Lurker" not in text(me.get(check_url(bob, "insight", "scan")))
    assert roll(me, bob, "insight", "scan", target=fight["Lurker"].pk).status_code == 422


def test_a_disarmed_monster_cannot_swing_its_weapon(hero_in, gm, me, the_gm, load_dice):
    hero = hero_in("zodiac-d12")
    load_dice(12)
    fight = Played(hero.campaign, GOBLIN)
    roll(me, hero, "disarm", target=fight["Goblin"].pk)
    with pytest.raises(Refused, match="no longer at hand"):
        hit(fight, "bite", hero)
    hit(fight, "fire", hero)
    void(gm, hero.rolls.get())
    assert hit(fight, "bite", hero).prepared.name == "Bite"


def test_disarm_takes_the_turn_and_the_weapon(hero_in, fight_of, gm, me, the_gm, load_dice):
    hero = hero_in("zodiac-d12")
    bandit = add_character(hero.campaign, gm, BUILDS["zodiac-d12"], name="Bandit", npc=True)
    having(bandit, items={"a": Item(name="Sabre", slot=Slot.WEAPON, equipped=True)})
    fight = fight_of(hero)
    fight.edit(roster.add_character, bandit.pk, foe=True)
    load_dice(12)
    assert roll(me, hero, "disarm", quick="disarm").status_code == 422
    roll(me, hero, "disarm", target=bandit.pk)
    assert not fresh(bandit).sheet.items["a"].equipped
    assert (fight.acting, fight.seen().used) == (("Odile", 13), True)
    amend(the_gm, "void")
    assert fresh(bandit).sheet.items["a"].equipped
    roll(me, hero, "disarm", target=fight["Goblin"].pk)
    assert list(fight["Goblin"].sheet.statuses) == ["Disarmed"]
    assert "already" in text(roll(me, hero, "disarm", target=fight["Goblin"].pk))


@pytest.mark.parametrize("use", ["", "treat"])
def test_healing_is_refused_in_a_fight(hero_in, fight_of, me, use):
    hero = hero_in("zodiac-d12", skills={"Healing": 2})
    fight_of(hero)
    assert "Healing cannot be used in a fight" in text(roll(me, hero, "healing", use))
    assert last_roll() is None


def test_two_weapons_opens_the_attack_in_a_fight(hero_in, fight_of, me):
    hero = hero_in("ffrpg", skills={"Knives": 50, "Two Weapons": 30})
    url = check_url(hero, "two-weapons", "attack")
    fight_of(hero)
    assert "equip two weapons" in text(me.get(url))
    knife = {"slot": Slot.WEAPON, "equipped": True, "item_class": "Knives", "tier": 1}
    having(
        hero,
        items={"a": Item(name="Dirk", **knife), "b": Item(name="Kris", off_hand=True, **knife)},
    )
    assert me.get(url).url.endswith("/action/?action=item%3Aa")


def test_a_scan_that_is_voided_after_the_fight_stays_void_when_that_is_reopened(
    bob, fight_of, me, the_gm, player, load_dice
):
    fight = fight_of(bob)
    roll(me, bob, "insight", "scan", target=fight["Goblin"].pk)
    assert fight.row("Goblin", player).sheet
    fight.edit(end_fight)
    amend(the_gm, "void")
    fight.edit(roster.reopen)
    assert (fight.row("Goblin", player).sheet, fight.acting) == (None, ("Sir Bob", 21))


def test_a_foe_is_no_pupil_and_so_betrays_no_skill(campaign_in, player, fight_of, me):
    campaign, skills = campaign_in("ffrpg"), {"Teaching": 50, "Swords": 50}
    hero = add_character(campaign, player, BUILDS["ffrpg"], skills=skills)
    add_character(campaign, player, BUILDS["ffrpg"], name="Pupil")
    goblin = fight_of(hero, foes(skills={"swords": 40}))["Goblin"]
    answer = roll(me, hero, "teaching", "teach", target=goblin.pk, subject="swords", days=7)
    assert (answer.status_code, "already has" in text(answer)) == (422, False)
    assert "Goblin" not in text(me.get(check_url(hero, "teaching", "teach")))


def test_a_use_without_a_roll_does_not_foretell_what_a_foe_lacks(bob, fight_of, me):
    book = own_rulebook(bob.campaign)
    with editing(book):
        Use.objects.filter(skill__rulebook=book, key="first-aid").update(kind=UseKind.NO_ROLL)
    fight = fight_of(fresh(bob))
    fight.hurt("Goblin", 3)
    shown = text(preview(me, bob, "heal", "first-aid", target=fight["Goblin"].pk))
    assert "First aid" in shown
    assert "3 HP" not in shown


def test_a_use_that_goes_by_a_foes_numbers_waits_for_the_gm_until_those_are_shown(
    bob, fight_of, me, the_gm
):
    with editing(book := own_rulebook(bob.campaign)):
        use = book.skills.get(key="acrobatics").uses.create(name="Mug", target="other")
        use.rewards.create(amount="Target HP")
        use.rewards.create(what="refusal", amount="Target HP - 39", text="It is too lively")
    fight = fight_of(fresh(bob))
    goblin = fight["Goblin"].pk
    assert "40 G" in text(preview(the_gm, bob, "acrobatics", "mug", target=goblin))
    assert "lively" not in text(roll(me, bob, "acrobatics", "mug", target=goblin))
    assert fresh(bob).sheet.gil == 500
    assert "too lively" in text(the_gm.get(last_roll().get_absolute_url()))
    amend(the_gm, "release", how="apply")
    assert fresh(bob).sheet.gil == 540

    fight.edit(roster.change, goblin, scanned=True)
    assert "too lively" in text(roll(me, bob, "acrobatics", "mug", target=goblin))
    fight.hurt("Goblin", 1)
    roll(me, bob, "acrobatics", "mug", target=goblin)
    assert fresh(bob).sheet.gil == 579


@pytest.mark.parametrize(
    ("use", "lost", "left", "words"),
    [
        ("first-aid", 30, 32, "Restores some HP to Goblin"),
        ("first-aid", 3, 40, "Restores some HP to Goblin"),
        ("revive", 40, 1, "Goblin returns with some HP"),
    ],
)
def test_healing_a_foe_says_what_it_did_but_not_how_much(
    bob, fight_of, me, neighbour, the_gm, load_dice, use, lost, left, words
):
    """Sir Bob's first aid restores 20 + MAG 5 / 2."""
    fight = fight_of(bob)
    fight.hurt("Goblin", lost)
    assert words in text(preview(me, bob, "heal", use, target=fight["Goblin"].pk))
    load_dice(100)
    assert words not in text(roll(me, bob, "heal", use, target=fight["Goblin"].pk))
    load_dice(1)
    assert words in text(roll(me, bob, "heal", use, target=fight["Goblin"].pk))
    assert fight["Goblin"].sheet.hp == left
    amount = f"{left + lost - 40} HP"
    theirs, whole = (text(each.get(last_roll().get_absolute_url())) for each in (neighbour, the_gm))
    assert (words in theirs, amount in theirs, amount in whole) == (True, False, True)
