"""Monsters as they are typed, and as the books work them out."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.errors import Refused
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.lines import read_groups
from rules.engine.monsters.monster import Monster
from rules.engine.monsters.profile import Profile
from rules.engine.monsters.spoils import drops_of, slot_for, with_drop_dice
from rules.engine.sheet import dump_sheet, load_sheet
from rules.engine.statistics import Values
from rules.shipped.files import shipped_rulebook
from tests.builds import scene_of
from tests.rules.engine.trying import check

KEPT = [Monster(name=name, facts={"hp": "30"}) for name in ("Wolf", "Mab, the Pale", "7 Needles")]


def read(text, system="ffrpg-3e"):
    return read_groups(shipped_rulebook(system), text, KEPT)


def sheet_of(text, system="ffrpg-3e"):
    return read(text, system)[0].sheet


@pytest.mark.parametrize(
    "line",
    [
        "Goblin x3, hp 40, eva 20, awareness 35",
        "3 goblins, HP: 40; Evasion=20; Awareness 35%",
        "- 3x Goblin HP40 EVA20 Awareness35",
        "Goblin (3), 40 HP, 20 EVA, Awareness 35.",
        "Goblin (HP 40/40, EVA 20, Awareness 35, x3)",
        "\ufeffGoblin\t×3\tHP\u00a040\tEVA 20\tAwareness 35\r\n\r\n",
        "Goblin: HP 40 | EVA 20 | Awareness 35 | X 3",
        "Goblin ×3\nHP: 40\nEVA: 20\nAwareness: 35",
        "Goblin ×3, 40hp each, EVA 20, Awareness 35",
    ],
)
def test_a_line_is_read_however_it_is_typed(line):
    (clean,) = read("Goblin ×3, HP 40, EVA 20, Awareness 35")
    assert (clean.name, clean.count, clean.sheet.max_hp) == ("Goblin", 3, 40)
    assert (clean.sheet.numbers["EVA"], clean.sheet.skills) == (20, {"awareness": 35})
    assert "ARM" not in clean.sheet.numbers
    assert read(line) == (clean,)


def test_a_kept_monster_needs_only_its_name():
    lines = "2 wolves hidden\nmab, the pale, HP 1,200\nWolf Mother, HP 9\n7 Needles ×2"
    assert [(g.name, g.count, g.hidden, g.sheet.hp) for g in read(lines)] == [
        ("Wolf", 2, True, 30),
        ("Mab, the Pale", 1, False, 1200),
        ("Wolf Mother", 1, False, 9),
        ("7 Needles", 2, False, 30),
    ]


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("7 Needles x2 and Wolf", [("7 Needles", 2, 30), ("Wolf", 1, 30)]),
        ("7 Needles, 2 wolves, HP 9", [("7 Needles", 1, 30), ("Wolf", 2, 9)]),
        ("Wolf; Imp ×3, HP 4", [("Wolf", 1, 30), ("Imp", 3, 4)]),
        ("Alpha, HP 50, Wolf, Drops Horn, Pelt ×2", [("Alpha", 1, 50)]),
        ("Wolf, Carries Potion x2, 30 gil", [("Wolf", 1, 30)]),
        ("imp (4hp)", [("Imp", 1, 4)]),
    ],
)
def test_no_kind_is_lost_from_a_line_that_names_several(line, kinds):
    assert [(g.name, g.count, g.sheet.hp) for g in read(line)] == kinds


def test_an_attack_keeps_its_name_before_a_bracket():
    (club,) = sheet_of("Ogre, HP 90, Club (2d8 + STR), XP 5").actions.values()
    assert (club.name, club.formula) == ("Club", "2d8 + STR")


def test_a_line_can_say_everything():
    sheet = sheet_of(
        "Ogre, HP 90, giant, weak to fire and ice, Club 2*STR + d6, Drops Potion 25%, Horn, "
        "Carries Tonic x2, 30 gil, XP 12, Notes: slow, and dim"
    )
    assert (sheet.category, sheet.abilities) == ("Giant", "Fire Weakness, Ice Weakness")
    assert [(a.name, a.check, a.formula) for a in sheet.actions.values()] == [
        ("Club", "ACC", "2*STR + d6")
    ]
    assert [(each.name, each.chance) for each in sheet.drops] == [("Potion", 25), ("Horn", 100)]
    assert [(each.name, each.quantity) for each in sheet.items.values()] == [("Tonic", 2)]
    assert (sheet.gil, sheet.reward_xp, sheet.notes) == (30, 12, "slow, and dim")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Wolv", "did you mean Wolf"),
        ("Imp, EVA 20", "Add its HP or level"),
        ("Imp, HP 4, EVAA 3", "Did you mean EVA"),
        ("Imp, HP 4, Ogre, HP 90", "a line of its own"),
        ("Imp, HP 2d6", "cannot be rolled"),
        ("Imp, HP forty", "a name and a number"),
        ("Imp, HP -4", "HP: Type a whole number"),
        ("Imp, HP 1.000", "HP: Type a whole number"),
        ("Imp, HP 4, Awareness", "a name and a number"),
        ("HP 40", "needs a name"),
        ("Imp ×31, HP 4", "from 1 to 30"),
        ("Wolf ×20\nWolf ×11", "at most 30"),
        ("Imp, HP 4, Bite 2*STX + d6", "Did you mean STR"),
        ("Imp, Level 1, Hit Base 3", "Choose from"),
        ("Imp " * 2000, "at most 5,000"),
        ("Imp " * 1000, "at most 500"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_says_what_to_type(line, advice):
    with pytest.raises(Refused, match=advice):
        read(line)


WORDS = ["Wolf", "HP", "Level", "STR", "Drops", "Hit Base", "d6", "hidden", "Boss", "x", "Sense"]
MARKS = [*" ,:()%×\n-²", ", ", "0", "3", "40", "1.5", "9" * 12]


@given(st.lists(st.sampled_from(WORDS + MARKS), max_size=12), st.sampled_from(["", "Imp, HP 4, "]))
def test_any_text_gives_sheets_that_can_be_stored_or_a_refusal(pieces, start):
    with suppress(Refused):
        for group in read(start + "".join(pieces)):
            assert load_sheet(dump_sheet(group.sheet)) == group.sheet


@pytest.mark.parametrize("system", ["ffrpg", "ffrpg-3e"])
def test_ffrpg_works_a_monster_out_by_its_formulas(system):
    sheet = sheet_of(
        "Hag, Level 7, Notorious, STR 5, VIT 9, AGI 6, SPD 8, MAG 7, SPR 7, Hit Base 1.5, "
        "Magic Base 0.5, Armor Base 0.5, Magic Armor Base 2, Actions XP 28, Actions gil 9",
        system,
    )
    values = Values(shipped_rulebook(system), sheet)
    expected = {"ACC": 99, "EVA": 21, "M.EVA": 21, "ARM": 3 + 4, "M.ARM": 14 + 3, "M.ACC": 121}
    assert {name: values[name] for name in expected} == expected
    assert (sheet.max_hp, sheet.max_mp, values["DEX"], values["MND"]) == (189, 36, 69, 71)
    assert sheet.reward_xp == (100 - 8 + 8 - 5 + 10 + 28) * 7
    assert sheet.reward_gil == (25 - 3 + 3 - 2 + 5 + 9) * 7
    assert sheet.abilities == "Death Immunity, Condemned Immunity"


def test_a_base_is_a_decimal_in_its_working():
    facts = Facts(shipped_rulebook("ffrpg-3e"))
    typed = {"Level": "7", "VIT": "9", "Hit Base": "1.5"}
    imp = Monster(name="Imp", facts={facts.find(name).key: text for name, text in typed.items()})
    hp = Profile(facts, imp).worked(facts.find("HP"))
    assert (hp.value, hp.working.startswith("Hit Base 1.5 × VIT 9")) == (94, True)


def test_attributes_left_out_share_the_points():
    assert list(sheet_of("Ogre, Level 5, STR 12").attributes.values()) == [12, 6, 6, 6, 5, 5]
    assert sum(sheet_of("Ogre, Level 5", "boogey").attributes.values()) == 25 + 5 * 5


@pytest.mark.parametrize("system", ["zodiac-d12", "boogey", "frogg"])
def test_zodiac_works_out_only_what_its_book_gives(system):
    sheet = sheet_of("Imp, Level 3, STR 7, MAG 4, VIT 5, SPR 6, Evade 45", system)
    assert (sheet.max_hp, sheet.max_mp, sheet.reward_xp) == (160, 4, 0)
    assert sheet.numbers == {"AP": 14, "MAP": 8, "Evade": 45}


def test_drops_change_at_the_books_thresholds():
    book = shipped_rulebook("ffrpg-3e")
    slots = [slot_for(book, die).name for die in (1, 7, 8, 24, 25, 50, 51, 100)]
    assert slots == [name for name in ("Very rare", "Rare", "Uncommon", "Common") for _ in "ab"]
    dice = iter([25, 26])
    sheet = with_drop_dice(sheet_of("Wolf, Drops Pelt 25%, Fang 25%"), lambda sides: next(dice))
    assert [len(drop.things) for drop in drops_of(book, sheet)] == [1, 0]


@pytest.mark.parametrize(
    ("system", "skill"), [("zodiac-d12", "Sneak"), ("frogg", "Stealth"), ("ffrpg-3e", "Stealth")]
)
def test_a_monster_checks_a_skill_at_the_rating_that_was_typed(system, skill):
    scene = replace(scene_of(system), sheet=sheet_of(f"Imp, Level 3, {skill} 7", system))
    assert check(scene, skill.lower()).basis.rating.value == 7


@pytest.mark.parametrize(("system", "word"), [("boogey", "Resistance"), ("ffrpg", "Ward")])
def test_a_reaction_takes_its_books_name(system, word):
    sheet = sheet_of("Wolf, resistant to fire and ice", system)
    assert sheet.abilities == f"Fire {word}, Ice {word}"
