"""Statuses on a sheet, with the numbers of the FFRPG's chapter on combat."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import statuses
from rules.engine.changes import apply, undoing
from rules.engine.resolve import target_of
from rules.engine.sheet import Item, Sheet
from rules.engine.statistics import Values
from rules.engine.statuses.texts import read_status
from rules.shipped.files import shipped_rulebook
from tests.builds import scene_of
from tests.rules.engine.trying import check, having

BOOK = shipped_rulebook("ffrpg-3e")
WHOLE = Sheet(hp=500, max_hp=500, mp=250, max_mp=250)


def after(sheet, effects):
    sheet, steps = apply(sheet, [change for effect in effects for change in effect.changes])
    assert all(step.clean for step in steps)
    return sheet


def under(*texts, sheet=WHOLE, book=BOOK, **parts):
    sheet = replace(sheet, **parts)
    for text in texts:
        sheet = after(sheet, [statuses.gained(book, sheet, *read_status(book, text))])
    return sheet


def rounds(sheet, number=1, count=0, book=BOOK):
    for _ in range(number):
        sheet = after(sheet, statuses.round_end(book, sheet, count))
    return sheet


def hit(sheet, amount, *kind):
    follows = statuses.after_damage(BOOK, sheet, amount, *kind)
    return after(replace(sheet, hp=max(sheet.hp - amount, 0)), follows)


def held(sheet):
    return [each.text for each in statuses.shown(BOOK, sheet)]


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_examples_6_14_and_15(system):
    book = shipped_rulebook(system)
    assert rounds(under("Blind 4", book=book), book=book).timers == {"Blind": 3}
    poisoned = under("Poison", book=book)
    assert [rounds(poisoned, n, book=book).hp for n in (1, 2, 3)] == [450, 405, 365]
    envenomed = rounds(under("Venom", book=book), 2, book=book)
    assert (envenomed.hp, envenomed.mp) == (400, 200)
    costs = [statuses.mp_cost(book, under(s, book=book), 22) for s in ("MP Half", "MP Quarter")]
    assert [cost.value for cost in costs] == [11, 17]


@pytest.mark.parametrize(
    ("texts", "hp"),
    [
        (["Regen"], 350),
        (["Sap"], 240),
        (["Regen", "Zombie"], 250),
        (["Poison", "Stone"], 300),
        (["Poison", "Regen", "Shield"], 300),
        (["Poison", "Wall"], 270),
    ],
)
def test_a_round_from_300_hp_at_initiative_12(texts, hp):
    assert rounds(under(*texts, hp=300), count=12).hp == hp


def test_stop_freezes_all_but_its_own_timer():
    stopped = rounds(under("Poison", "Blind 4", "Stop 2"), 2)
    assert (stopped.hp, held(stopped)) == (500, ["Blind (4 left)", "Poison"])
    assert rounds(stopped).hp == 450


def test_a_stored_status_never_counts_down_and_a_typed_one_does_in_every_system():
    assert rounds(replace(WHOLE, statuses={"blind": 4}), 5).statuses == {"blind": 4}
    for book in (BOOK, shipped_rulebook("zodiac-d12")):
        soggy = rounds(under("Soggy 3 for 2", book=book), book=book)
        assert (soggy.statuses, soggy.timers) == ({"Soggy": 3}, {"Soggy": 1})
        assert rounds(soggy, book=book) == WHOLE


def test_zodiacs_poison_is_announced_and_takes_nothing_that_we_made_up():
    book = shipped_rulebook("frogg")
    sheet = under("poison 2", book=book)
    (tick,) = statuses.round_end(book, sheet)
    assert (sheet.statuses, tick.status, tick.changes) == ({"Poison": 2}, "Poison", ())


@pytest.mark.parametrize(
    ("texts", "left"),
    [
        (["Haste 4", "Accelerate", "Slow 2"], ["Slow (2 left)"]),
        (["Slow", "Stop 2"], ["Stop (2 left)"]),
        (["Aura", "Curse"], ["Curse"]),
        (["Power Break", "Armor Up", "power up"], ["Armor Up", "Power Up"]),
        (["Blind 4", "Blind 2"], ["Blind (4 left)"]),
        (["Blind 2", "Blind ∞", "Blind 4"], ["Blind"]),
        (["Resist", "Blind", "Regen", "fire weak"], ["Regen", "Resist"]),
        (["Zombie", "Death", "Condemned"], ["Zombie"]),
        (["Shield", "Haste", "Soggy", "Defending"], ["Defending", "Shield"]),
    ],
)
def test_what_cancels_prolongs_and_keeps_off_what(texts, left):
    sheet = under(*texts)
    assert (held(sheet), sheet.hp) == (left, 500)


def test_immunity_names_a_status_or_a_kind_and_needs_the_gear_equipped():
    amulet = Item(name="Amulet", abilities="Blind proof; Toxin Proof", equipped=True)
    texts = ("Blind", "Venom", "Death", "Sleep")
    assert held(under(*texts, items={"a": amulet}, abilities="Fatal Immunity")) == ["Sleep"]
    assert held(under("Blind", items={"a": replace(amulet, equipped=False)})) == ["Blind"]


def test_esuna_and_dispel_spare_what_the_book_says():
    names = ("Condemned", "Unaware", "Poison", "Fire Weak", "Haste", "Shield", "Soggy")
    sheet = replace(WHOLE, statuses=dict.fromkeys(names, 0))
    assert statuses.cured(BOOK, sheet, ["Harmful"]) == ["Fire Weak", "Poison"]
    assert statuses.cured(BOOK, sheet, ["helpful", "soggy"]) == ["Haste", "Soggy"]


def test_condemned_and_petrify_take_four_rounds_and_the_instant_ones_none():
    assert [rounds(under("Condemned"), n).hp for n in (3, 4)] == [500, 0]
    assert [held(rounds(under("Petrify"), n)) for n in (3, 4)] == [["Petrify (1 left)"], ["Stone"]]
    assert [(s.hp, s.statuses) for s in (under("Death"), under("Near-Fatal"))] == [(0, {}), (1, {})]


def test_falling_ends_all_but_stone_and_transformations_and_reraise_works_once():
    sheet = under("Toad", "Haste 4", "Broken leg", "Soggy 2", "Reraise")
    risen = hit(sheet, 999)
    assert (risen.hp, held(risen)) == (50, ["Broken leg", "Toad"])
    assert hit(risen, 50).fallen
    assert held(rounds(under("Venom", "Regen", hp=50))) == []


def test_damage_wakes_by_its_kind():
    asleep = under("Sleep", "Confuse", "Berserk", "Vanish")
    assert held(hit(asleep, 5, "magical")) == ["Berserk", "Confuse", "Sleep"]
    assert held(hit(asleep, 5, "physical")) == ["Berserk"]
    frozen = under("Frozen")
    kinds = (["physical"], ["magical"], ["physical", "Fire"])
    struck = [hit(frozen, 5, *kind) for kind in kinds]
    assert [(s.hp, held(s)) for s in struck] == [(0, []), (495, ["Frozen"]), (495, [])]


def test_auto_statuses_last_the_fight_and_sos_ones_while_hp_is_a_quarter():
    sheet = under("Poison", "Blind 9", abilities="Auto-Haste, SOS-Protect", traits=("flat-footed",))
    started = after(sheet, statuses.fight_start(BOOK, sheet))
    assert set(started.statuses) == {"Poison", "Blind", "Haste", "Unaware"}
    assert "Unaware" not in after(started, statuses.turn_start(BOOK, started)).statuses
    later = rounds(under("Slow 2", sheet=started))
    assert set(later.statuses) == set(started.statuses)
    assert held(after(later, statuses.fight_end(BOOK, later))) == ["Poison"]
    assert ["Protect" in held(replace(sheet, hp=hp)) for hp in (126, 125, 0)] == [0, 1, 0]


def test_the_tenacious_rise_as_a_fight_ends():
    fallen = replace(WHOLE, hp=0, traits=("tenacious",))
    assert after(fallen, statuses.fight_end(BOOK, fallen)).hp == 1


@pytest.mark.parametrize(
    ("texts", "statistic", "value"),
    [
        (["Agility Up"], "EVA", 37),
        (["Agility Break", "Blink"], "EVA", 35),
        (["Immobilize", "Lock"], "EVA", 0),
        (["Ruse", "Sleep"], "EVA", 0),
        (["Blind"], "ACC", 45),
        (["Accuracy Up"], "ACC", 255),
        (["Mini", "Armor Up"], "ARM", 15),
        (["Meltdown", "Armor Up"], "ARM", 0),
    ],
)
def test_a_monsters_statistics_change_and_say_why(texts, statistic, value):
    sheet = under(*texts, monster="Normal", numbers={"EVA": 30, "ACC": 90, "ARM": 20})
    result = Values(BOOK, sheet).result(BOOK.statistics[statistic.lower()])
    assert result.value == value == sum(term.amount for term in result.terms)
    assert all(name in result.working for name in texts)


@pytest.mark.parametrize(
    ("status", "skill", "rating"),
    [
        ("Disable", "lockpicking", 25),
        ("Disable", "lore:Magic", 40),
        ("Vanish", "stealth", 66),
        ("Toad", "stealth", 66),
        ("Toad", "lockpicking", 0),
        ("Haste", "@SPD", 42),
        ("Agility Up", "@AGI", 50),
        ("Agility Up", "stealth", 44),
        ("Zombie", "negotiation", 7),
    ],
)
@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_a_percentage_changes_a_checks_rating(system, status, skill, rating):
    scene = having(scene_of(system), statuses={status: 0})
    assert check(scene, skill).basis.rating.value == rating


def test_a_modifier_comes_after_the_percentage_and_a_traits_status_counts():
    scene = scene_of("ffrpg-3e")
    plain, slowed = (
        target_of(check(each, "@SPD", difficulty=40)).chance * 100
        for each in (scene, having(scene, traits=("sluggish",)))
    )
    assert (plain, slowed) == (68, 54)


def test_reminders_are_of_what_the_app_leaves_to_the_table():
    sheet = under("Poison", "Confuse", traits=("mute",))
    assert [each.name for each in statuses.reminders(BOOK, sheet)] == ["Confuse", "Silence"]


NAMES = st.sampled_from([row.name for row in BOOK.statuses.values()])
STEPS = st.one_of(st.tuples(NAMES, st.just(0), st.none() | st.integers(1, 3)), st.integers(0, 300))


@given(st.lists(STEPS, max_size=25))
def test_every_step_fits_the_sheet_and_undoing_them_all_gives_it_back(steps):
    sheet = start = replace(WHOLE, abilities="Auto-Reraise, SOS-Regen")
    made = []
    for step in steps:
        if isinstance(step, int):
            effects = statuses.round_end(BOOK, sheet, step)
        else:
            effects = [statuses.gained(BOOK, sheet, *step)]
        made.append([change for effect in effects for change in effect.changes])
        sheet = after(sheet, effects)
        assert sheet.timers.keys() <= sheet.statuses.keys()
    for changes in reversed(made):
        sheet, _ = apply(sheet, undoing(sheet, changes))
    assert sheet == start
