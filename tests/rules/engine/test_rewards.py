"""A use's rows: what it asks for, what it costs and what it brings."""

from dataclasses import replace

import pytest

from rules.engine.changes import apply
from rules.engine.errors import Refused
from rules.engine.resolve import afford, judge, revise
from rules.engine.reward_text import use_lines
from rules.engine.rulebook import RULEBOOK, Task
from rules.engine.sheet import Item
from rules.engine.systems import SYSTEMS
from rules.reference.edition import for_players
from tests.builds import scene_of
from tests.rules.engine.trying import after, beside, check, having, said

PASS, FAIL = 1, 100


def ruled(*rewards, system="boogey", sheet=None, inputs=(), **use):
    """A scene in which Acrobatics, 47% in Boogey's system, has a use "ours" with these rows."""
    parts = {"hp": 20, "max_hp": 50, "mp": 10, "max_mp": 10, "gil": 100} | (sheet or {})
    scene = beside(having(scene_of(system), **parts), hp=5)
    rows = {
        "rewards": [{"key": str(n), **row} for n, row in enumerate(rewards)],
        "inputs": [{"key": row["name"].lower(), **row} for row in inputs],
    }
    skill = vars(scene.book.skills["acrobatics"]) | {
        "uses": [{"key": "ours", "name": "Ours", **rows, **use}]
    }
    skills = {**scene.book.skills, "acrobatics": skill}
    return replace(scene, book=RULEBOOK.validate_python(vars(scene.book) | {"skills": skills}))


def ours(scene, **answers):
    return check(scene, "acrobatics", "ours", {"target": "friend", **answers})


def stakes(prepared):
    return {b.label: " ".join(e.sentence for e in b.effects) for b in prepared.branches}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_use_pays_level_plus_agi_times_3_in_every_system(system):
    scene = ruled({"amount": "(Level + AGI) × 3"}, system=system, sheet={"level": 3})
    scene = having(scene, attributes={**scene.sheet.attributes, "AGI": 7}, skills={"acrobatics": 4})
    prepared = ours(scene)
    best, worst = (12, 1) if prepared.dice == (12,) else (PASS, FAIL)
    assert (after(scene, prepared, best).gil, after(scene, prepared, worst).gil) == (130, 100)
    assert stakes(prepared)["Success"] == "Earns 30 G ((Level 3 + AGI 7) × 3)."


def test_dice_are_cast_with_the_roll_and_serve_again_when_it_is_rejudged():
    scene = ruled({"amount": "2d6 + Level"}, {"when": "failure", "verb": "lose", "amount": "d4"})
    prepared = ours(scene)
    assert prepared.dice == (100, 6, 6, 4)
    assert stakes(prepared)["Success"] == "Earns 3 to 13 G (2d6 + Level)."
    assert said(prepared, 40, 2, 5, 3) == "Earns 8 G ([2, 5] + Level 1)."
    harder = revise(prepared, Task(key="", name="Hard", number=20))
    assert after(scene, harder, 40, 2, 5, 3).gil == 97


def test_a_use_with_no_check_pays_at_once_and_may_roll_its_own_dice():
    cost = {"verb": "pay", "what": "mp", "amount": "4"}
    scene = ruled(cost, {"what": "hp", "amount": "d8"}, kind="no_roll")
    prepared = ours(scene)
    assert (prepared.dice, [each.text for each in prepared.upfront]) == ((8,), ["Pays 4 MP"])
    assert (after(scene, prepared, 7).hp, after(scene, prepared, 7).mp) == (27, 6)


@pytest.mark.parametrize(
    ("margin", "gil"), [(10, 120), (9, 100), (0, 100), (-4, 100), (-5, 95), (-9, 91), (-10, 100)]
)
def test_a_margin_bounds_a_row_and_can_be_named(margin, gil):
    fine = {"when": "failure", "verb": "lose", "amount": "Margin"}
    scene = ruled(
        {"margin_from": "10", "amount": "2 × Margin"},
        fine | {"margin_from": "5", "margin_below": "10"},
    )
    assert after(scene, ours(scene), 47 - margin).gil == gil


def test_a_forecast_by_margin_shows_the_values_that_are_known():
    scene = ruled({"amount": "Stake × 3 + Margin"}, inputs=[{"name": "Stake"}])
    assert "50 × 3 + Margin" in stakes(ours(scene, **{"input-stake": 50}))["Success"]


def test_a_sum_shows_the_rulebooks_numbers_without_their_names():
    scene = ruled({"amount": "AGI × Tech price"})
    assert said(ours(scene), PASS) == "Earns 500 G (AGI 10 × 50)."


def test_an_item_that_takes_no_days_is_a_gain():
    scene = ruled({"what": "item", "thing": "Coin", "amount": "2", "on_target": True})
    assert said(ours(scene), PASS) == "Mog gains Coin × 2."


def test_a_pass_by_a_special_die_has_no_margin_and_still_pays():
    scene = ruled({"amount": "5 + Margin", "margin_below": "10"}, system="ffrpg")
    hopeless = revise(ours(scene), Task(key="", name="Hopeless", number=100))
    assert after(scene, hopeless, 10).gil == 105


def test_the_most_that_any_result_costs_must_be_in_hand():
    pay = {"verb": "pay", "what": "mp"}
    costs = [pay | {"when": "always", "amount": "3"}, pay | {"when": "failure", "amount": "2"}]
    scene = ruled(*costs, pay | {"amount": "d8"})
    with pytest.raises(Refused, match="11 MP in hand, and there is only 10"):
        afford(scene, ours(scene))
    assert ours(having(scene, mp=0)).upfront[0].text == "Pays 3 MP"
    scene = having(scene, mp=11, max_mp=11)
    afford(scene, ours(scene))
    assert [after(scene, ours(scene), die, 8).mp for die in (PASS, FAIL)] == [0, 6]


def test_rows_that_move_one_number_always_fit_together():
    hurt = {"verb": "lose", "what": "hp", "amount": "15"}
    scene = ruled(hurt | {"when": "always"}, hurt, {"what": "hp", "amount": "99"})
    assert after(scene, ours(scene), PASS).hp == 50
    assert said(ours(scene), PASS).startswith("Takes 15 damage and falls. Recovers 50 HP (99, up")


def test_an_amount_below_nothing_is_nothing():
    scene = ruled({"amount": "Level − 5"})
    assert after(scene, ours(scene), PASS) == scene.sheet


def test_an_item_can_be_needed_or_used_up():
    picks = {"p": Item(name="Lockpick", quantity=2), "r": Item(name="Rope")}
    rows = [
        {"verb": "need", "what": "item", "thing": "rope"},
        {"when": "failure", "verb": "pay", "what": "item", "thing": "LOCKPICK"},
    ]
    scene = ruled(*rows, sheet={"items": picks})
    assert after(scene, ours(scene), FAIL).items == picks | {"p": Item(name="Lockpick")}
    scene = having(scene, items={"p": picks["p"]})
    with pytest.raises(Refused, match="1 rope in hand, and there is none"):
        afford(scene, ours(scene))


def test_answers_are_bounded_and_can_be_named_and_quoted():
    asked = [{"name": "Batches", "highest": 3}, {"name": "Dish", "kind": "text"}]
    meal = {"what": "item", "thing": "Hot {dish}", "amount": "Batches × 2", "note": "By {Level}"}
    scene = ruled(meal, inputs=asked, days="Batches")
    answers = {"input-batches": 3, "input-dish": "{amount} pie"}
    [item] = after(scene, ours(scene, **answers), PASS).items.values()
    assert (item.name, item.quantity, item.note, item.ready_day) == (
        "Hot {amount} pie",
        6,
        "By 1",
        4,
    )
    with pytest.raises(Refused, match="from 1 to 3"):
        ours(scene, **answers | {"input-batches": 4})


def test_a_target_takes_statuses_and_lends_its_values():
    aimed = {"on_target": True}
    scene = ruled(
        aimed | {"what": "hp", "amount": "Target Max HP / 2"},
        aimed | {"what": "status", "thing": "Regen for 3", "amount": "2"},
        aimed | {"verb": "lose", "what": "status", "thing": "poison"},
        sheet={"statuses": {"Poison": 0}},
        target="other",
    )
    friend = after(scene, ours(scene), PASS, target="friend")
    assert (friend.hp, friend.statuses, friend.timers) == (30, {"Regen": 2}, {"Regen": 3})
    assert after(scene, ours(scene), PASS) == scene.sheet
    with pytest.raises(Refused, match="someone else"):
        ours(scene, target="me")


def test_an_ffrpg_status_rolls_its_timer_cancels_its_rival_and_heeds_immunity():
    scene = ruled(
        {"what": "status", "thing": "haste", "amount": "d4 + 1"},
        {"what": "status", "thing": "Blind", "amount": "4"},
        {"what": "status", "thing": "Regen"},
        {"verb": "lose", "what": "status", "thing": "Toxin"},
        system="ffrpg-3e",
        sheet={
            "statuses": {"Slow": 0, "Venom": 0},
            "timers": {"Slow": 2, "Venom": 3},
            "abilities": "Blind Proof",
        },
    )
    sheet = after(scene, ours(scene), PASS, 2)
    assert (sheet.statuses, sheet.timers) == ({"Haste": 0, "Regen": 0}, {"Haste": 3})
    assert "with a timer of 3. That cancels Slow" in said(ours(scene), PASS, 2)
    assert "immune to Blind" in said(ours(scene), PASS, 2)


@pytest.mark.parametrize(
    ("die", "then", "hp"), [(20, "Soggy", 5), (9, "Death", 5), (9, "Soggy", 11)]
)
def test_a_reward_that_fells_spends_reraise(die, then, hp):
    scene = ruled(
        {"verb": "lose", "what": "hp", "amount": "d20"},
        {"what": "status", "thing": then},
        system="ffrpg",
        sheet={"statuses": {"Reraise": 0}},
    )
    sheet = after(scene, ours(scene), PASS, die)
    assert (sheet.hp, "Reraise" in sheet.statuses) == (hp, hp == 11)


@pytest.mark.parametrize(
    ("system", "part", "approved"), [("boogey", "awards", 0), ("frogg", "growth", 2)]
)
def test_growth_goes_where_a_gms_award_would(system, part, approved):
    scene = ruled({"when": "failure", "what": "growth", "amount": "2"}, system=system)
    assert getattr(after(scene, ours(scene), FAIL), part) == {"acrobatics": 2}
    assert judge(ours(scene), (FAIL,)).growth == approved


def test_a_named_number_is_created_and_its_inverse_removes_it():
    scene = ruled({"what": "number", "thing": "Fame", "amount": "Fame + 2"})
    [effect] = judge(ours(scene), (PASS,)).effects
    famous, _ = apply(scene.sheet, effect.changes)
    assert famous.numbers == {"Fame": 2}
    assert apply(famous, [change.inverse() for change in effect.changes])[0] == scene.sheet
    scene = having(scene, numbers={"fame": 5})
    assert after(scene, ours(scene), PASS).numbers == {"fame": 12}


@pytest.mark.parametrize(
    "row",
    [
        {"amount": "Luck"},
        {"amount": "10 / (d6 − 3)"},
        {"amount": "10 / (Level − 1)", "when": "failure"},
        {"amount": "100 / Margin"},
        {"amount": "Margin", "verb": "pay"},
        {"margin_from": "d6"},
    ],
)
def test_a_formula_that_any_throw_would_spoil_refuses_before_the_die(row):
    with pytest.raises(Refused, match="Ours cannot be worked out"):
        ours(ruled(row))


def test_only_plain_words_are_told_under_a_hidden_difficulty():
    words = {"what": "words", "text": "Cheers {amount}"}
    rows = [words, words | {"margin_from": "5"}, words | {"amount": "Margin"}, {"amount": "0"}]
    effects = judge(ours(ruled(*rows)), (PASS,)).effects
    assert sorted(each.by_margin for each in effects) == [False, True, True, True]


def test_words_for_the_gm_are_in_no_players_book_or_refusal():
    secret = {"what": "words", "text": "A spy", "for_gm": True, "amount": "Suspicion"}
    scene = ruled(secret, {"amount": "5", "owed": "Name the spy"})

    def lines(book):
        return " ".join(use_lines(book, book.skills["acrobatics"].uses[0]))

    assert lines(scene.book).count("spy") == 2
    assert lines(for_players(scene.book)) == "On a success: Earns 5 G."
    with pytest.raises(Refused) as refusal:
        ours(scene)
    assert "Suspicion" not in str(refusal.value)


def test_rows_add_to_a_use_that_is_python():
    scene = ruled({"amount": "d20"}, system="zodiac-d12", kind="pick_pocket")
    assert after(scene, ours(scene), 12, 50, 17).gil == 117
    assert "the d100 showed 50" in said(ours(scene), 1, 50, 17)
