"""Statistics, and the checks on a rulebook's attributes and statistics."""

from dataclasses import replace

import pytest

from rules.engine.errors import Refused
from rules.engine.formula_checks import checked, objections, sample_sheet
from rules.engine.rulebook import Attribute, Statistic
from rules.engine.statistics import LONGEST_CHAIN, Values, statistics_of
from rules.shipped.files import shipped_rulebook

LUCK = Attribute(key="LCK", name="Luck", start=5)


def book(formulas, *attributes):
    rows = [Statistic(key=n.lower(), name=n, formula=text) for n, text in formulas.items()]
    return replace(
        shipped_rulebook("boogey"),
        statistics={row.key: row for row in rows},
        attributes={row.key: row for row in attributes},
    )


def shown(rules, **sheet):
    found = statistics_of(rules, replace(sample_sheet(rules), **sheet))
    return {each.statistic.name: each.value for each in found}


def chain(length, link="{}"):
    return {f"S{n}": link.format(f"S{n + 1}") for n in range(1, length)} | {f"S{length}": "1"}


def test_a_statistic_uses_attributes_typed_values_and_other_statistics():
    rules = book({"Dodge": "Evade / 2 + Armor", "Evade": "AGI + luck", "Armor": ""}, LUCK)
    assert objections(rules) == []
    assert shown(rules) == {"Dodge": 7, "Evade": 15, "Armor": 0}
    assert shown(rules, numbers={"ARMOR": 4, "Evade": 99}) == {"Dodge": 11, "Evade": 15, "Armor": 4}


def test_one_with_no_value_costs_only_itself_and_those_that_need_it():
    rules = book({"Thrift": "100 / Gil", "Twice": "2 * Thrift", "Might": "STR"})
    assert shown(rules, gil=0) == {"Thrift": None, "Twice": None, "Might": 10}
    with pytest.raises(Refused, match="Twice cannot be worked out"):
        Values(rules, replace(sample_sheet(rules), gil=0))["Twice"]


def test_a_renamed_statistic_keeps_its_typed_value_and_its_first_name():
    rules = book({"XP": "", "Next": "500 - XP"})
    rules.statistics["xp"] = replace(rules.statistics["xp"], name="Experience")
    assert shown(rules, numbers={"XP": 40}) == {"Experience": 40, "Next": 460}


@pytest.mark.parametrize(
    ("formulas", "said"),
    [
        ({"A": "B", "B": "C + 1", "C": "a"}, "A → B → C → A"),
        ({"A": "A"}, "A → A"),
        ({"A": "d6"}, "dice"),
        ({"A": "1 / 0"}, "zero"),
        ({"A": "2 * XP"}, "add a statistic with no formula"),
        (chain(LONGEST_CHAIN + 1), "S1 starts a chain"),
        (dict(reversed(chain(LONGEST_CHAIN + 1).items())), "S1 starts a chain"),
        (chain(100), "S1 starts a chain"),
        ({"Str": ""}, "the attribute Strength"),
        ({"MaxHP": ""}, "Max HP"),
        ({"Luck": ""}, "the attribute Luck"),
        ({"M.EVA": "", "M EVA": ""}, "the statistic M.EVA"),
        ({"Rating": ""}, "a roll’s Rating"),
        ({"d20": ""}, "as a name"),
        ({"Hit-rate": ""}, "as a name"),
    ],
)
def test_what_could_not_work_is_refused_by_name_and_still_breaks_no_sheet(formulas, said):
    rules = book(formulas, LUCK)
    assert said in objections(rules)[0].text
    assert shown(rules).keys() == formulas.keys()


@pytest.mark.parametrize("link", ["{0} + {0} - {0}", "{}" + "*1" * 98])
def test_the_longest_chain_of_the_deepest_formulas_is_worked_out(link):
    rules = book(chain(LONGEST_CHAIN, link))
    assert objections(rules) == []
    assert shown(rules)["S1"] == 1


@pytest.mark.parametrize(
    ("key", "name", "field"),
    [
        ("lck", "Luck", "key"),
        ("HP", "Hope", "key"),
        ("STR", "Strain", "key"),
        ("MAX", "Utmost", "key"),
        ("POW", "Strength", "name"),
        ("STL", "Stealth", "name"),
    ],
)
def test_an_attribute_needs_names_of_its_own(key, name, field):
    assert [o.field for o in objections(book({}, Attribute(key=key, name=name)))] == [field]


def test_a_caller_may_supply_further_names():
    assert checked(book({}), "bet * d6", further=["Bet"]).dice == (6,)
    with pytest.raises(Refused, match="Did you mean Bet"):
        checked(book({}), "bett * d6", further=["Bet"])
