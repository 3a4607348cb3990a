"""A house rule's rewards, from a player's roll to the sheets and back again."""

import pytest

from characters.builder.services import finish_draft
from characters.ledger.ledger import replay
from characters.models import PUBLIC, Roll
from characters.models.formats import CHECK
from characters.rolls.visibility import see
from tests.builds import BUILDS
from tests.playing import (
    act,
    add_character,
    amend,
    ask,
    fresh,
    last_roll,
    own_rulebook,
    preview,
    roll,
    text,
)


@pytest.fixture
def give(bob):
    """Gives Acrobatics, which Bob has at 47%, a use "ours" with these rewards."""

    def give(*rewards, **fields):
        skill = own_rulebook(bob.campaign).skills.get(key="acrobatics")
        use = skill.uses.create(name="Ours", **fields)
        for reward in rewards:
            use.rewards.create(**reward)

    return give


def items(hero):
    return {item.name: item.quantity for item in fresh(hero).sheet.items.values()}


def test_everything_is_given_rejudged_and_voided(me, the_gm, other_player, bob, give, load_dice):
    nyx = add_character(bob.campaign, other_player, BUILDS["boogey"], name="Nyx", hp=10)
    act(me, f"{bob.get_absolute_url()}items/", "add_item", name="Herb", quantity=3)
    give(
        {"when": "always", "verb": "pay", "what": "item", "thing": "Herb"},
        {"amount": "d6 × 10"},
        {"what": "xp", "amount": "25"},
        {"what": "item", "thing": "Salve", "amount": "2", "on_target": True},
        {"what": "item", "thing": "Peel"},
        {"when": "failure", "what": "status", "thing": "Poison", "on_target": True},
    )
    finish_draft(bob.owner, fresh(bob))
    before = [fresh(bob).sheet, fresh(nyx).sheet]
    shown = text(preview(me, bob, "acrobatics", "ours", target=nyx.pk, difficulty=0))
    assert "Success, 47%: Earns 10 to 60 G" in shown
    load_dice(4)
    assert "Earns 40 G" in text(roll(me, bob, "acrobatics", "ours", target=nyx.pk, die=40))
    passed = [fresh(bob).sheet, fresh(nyx).sheet]
    assert (passed[0].gil, passed[0].numbers) == (540, {"XP": 25})
    assert (items(bob), items(nyx)) == ({"Herb": 2, "Peel": 1}, {"Salve": 2})

    load_dice(1)
    amend(the_gm, "rejudge", task="difficult")
    assert (items(bob), items(nyx), fresh(bob).sheet.numbers) == ({"Herb": 2}, {}, {})
    assert fresh(nyx).sheet.statuses == {"Poison": 1}
    amend(the_gm, "rejudge", task="easy")
    assert [fresh(bob).sheet, fresh(nyx).sheet] == passed
    amend(the_gm, "void")
    assert [fresh(each).sheet for each in (bob, nyx)] == list(before)
    assert [replay(bob), replay(nyx)] == before


def test_a_blind_roll_pays_its_cost_at_once_and_holds_the_rest(me, the_gm, bob, give):
    give({"when": "always", "verb": "pay", "amount": "5"}, {"amount": "77"}, blind=True)
    roll(the_gm, bob, "acrobatics", "ours", die=1)
    assert fresh(bob).sheet.gil == 495
    assert "Earns" not in text(me.get(last_roll().get_absolute_url()))
    amend(the_gm, "release", how="reveal")
    assert fresh(bob).sheet.gil == 572


def test_an_unseen_roll_holds_even_its_cost(the_gm, bob, give):
    give({"when": "always", "verb": "pay", "amount": "5"}, plain=True)
    roll(the_gm, bob, "acrobatics", secrecy="unseen")
    assert (fresh(bob).sheet.gil, last_roll().has_held_effects) == (500, True)


def test_a_hidden_difficulty_keeps_back_what_the_margin_brought(me, the_gm, bob, give, load_dice):
    words = {"what": "words", "text": "Bravo"}
    give(words, words | {"text": "Encore", "margin_from": "9"}, {"amount": "Margin"}, plain=True)
    ask(the_gm, bob.campaign, "acrobatics", bob, task="easy", hidden="on")
    load_dice(10)
    roll(me, bob, "acrobatics")
    assert see(last_roll(), PUBLIC).effects == ["Bravo", "Any effects wait for the GM"]
    assert fresh(bob).sheet.gil == 500


def test_words_for_the_gm_and_their_dice_reach_no_player(me, the_gm, bob, give, load_dice):
    spies = {"what": "words", "text": "{amount} spies", "amount": "d20", "for_gm": True}
    give(spies, {"what": "words", "owed": "Send the spies"}, kind="no_roll")
    load_dice(17)
    pages = [preview(me, bob, "acrobatics", "ours"), roll(me, bob, "acrobatics", "ours")]
    pages.append(me.get(f"{bob.campaign.get_absolute_url()}rules/skills/acrobatics/"))
    assert [(page.status_code, "spies" in page.text) for page in pages] == [(200, False)] * 3
    assert (see(last_roll(), PUBLIC).dice, last_roll().owed) == ((), True)
    assert "17 spies" in text(the_gm.get(last_roll().get_absolute_url()))


def test_a_formula_with_no_value_refuses_before_any_die(me, bob, give, monkeypatch):
    give({"when": "failure", "amount": "100 / (Level − 1)"})
    monkeypatch.delattr("characters.ledger.dice.cast")
    assert "divide by zero" in text(roll(me, bob, "acrobatics", "ours"))
    assert not Roll.objects.exists()


def test_only_gear_is_kept_from_being_used_up(me, bob, give):
    give({"what": "gear", "thing": "Pole"}, {"what": "item", "thing": "Chalk"})
    roll(me, bob, "acrobatics", "ours", die=1)
    for key in fresh(bob).sheet.items:
        act(me, f"{bob.get_absolute_url()}items/", "item", item=key, how="use")
    assert items(bob) == {"Pole": 1}


def test_a_stored_check_of_a_kind_that_is_now_rows_still_reads():
    sword = {"field": "items", "key": "sword", "after": {"name": "Sword"}}
    made = {
        "label": "Success",
        "outcomes": ["success"],
        "effects": [{"text": "", "changes": [sword]}],
    }
    stored = {"system": "zodiac-d12", "skill": "armorer", "name": "Armorer", "branches": [made]}
    stored["basis"] = {"rating": {"value": 1, "terms": []}}
    read = [CHECK.load(stored | {"kind": kind}) for kind in ("forge", "halve_damage")]
    assert [(each.kind, each.lasting) for each in read] == [("check", ("sword",)), ("check", ())]
