"""Boogey's system, against the book's numbers."""

from dataclasses import replace

import pytest

from rules.engine.errors import Refused
from rules.engine.resolve import afford, judge, rulings_of
from rules.engine.rulings import Ruling
from rules.engine.skill_lines import ratings
from rules.engine.systems import SYSTEMS
from tests.builds import BUILDS, THE_BOOKS_PERCENTAGES, scene_of
from tests.rules.engine.trying import after, beside, check, faces, having, problems, said, stats

TAGGED, SECONDARY = BUILDS["boogey"]["tagged"], BUILDS["boogey"]["secondary"]
AGILE = ("Acrobatics", "Stealth", "Thievery")
SPIRITED = ("Insight", "Perception", "Speechcraft", "Nature", "Religion")


def bob(*support, **changes):
    return scene_of("boogey", support=list(support), **changes)


def test_sir_bob_reads_as_the_book_prints_him():
    assert problems(bob()) == []
    assert ratings(bob()) == THE_BOOKS_PERCENTAGES


def test_sir_bob_clears_the_pit():
    verdict = judge(check(bob(), "athletics", task="easy"), (54,))
    assert verdict.headline == "Success by 13"
    assert verdict.working == "rolled 54, Easy −20 → 34, needed 47 or less"


@pytest.mark.parametrize(
    ("task", "passing"),
    [("very-easy", 87), ("easy", 67), ("", 47), ("difficult", 27), ("very-difficult", 7)],
)
def test_difficulty_moves_the_die(task, passing):
    assert faces(check(bob(), "athletics", task=task)) == passing


def test_a_natural_1_is_no_automatic_pass():
    assert faces(check(bob(), "stealth", task="very-difficult")) == 0


@pytest.mark.parametrize(("setting", "passing"), [(False, 100), (True, 99)])
def test_a_natural_100_fails_only_by_the_campaigns_choice(setting, passing):
    easy = check(bob(settings={"natural_100_fails": setting}), "athletics", difficulty=-60)
    assert faces(easy) == passing
    assert (Ruling.NATURAL_100 in rulings_of(easy, (100,))) is setting


@pytest.mark.parametrize(
    ("support", "gains"),
    [
        (["Attack Up"], {"Athletics": 7, "Dungeoneering": 5}),
        (["Concentrate"], {**dict.fromkeys(AGILE, 1), "Insight": 5, "Perception": 5}),
        (["Counter (Normal Attack)"], {"Athletics": 5}),
        (["Counter (Command Skill)"], {"Insight": 5}),
        (["Counter (Tech)"], {"Endurance": 5}),
        (["Counter (Mirror Tech)"], {"Insight": 5}),
        (["Cover"], {"Acrobatics": 5, "Endurance": 5}),
        (["Flight"], {"Acrobatics": 5, "Stealth": 5}),
        (
            ["Lucky"],
            dict.fromkeys(
                ("Speechcraft", "Stealth", "Thievery", "Arcana", "History", "Religion"), 5
            ),
        ),
        (["Magic Up"], {"Arcana": 5}),
        (["Mental Strength"], dict.fromkeys(SPIRITED, 8)),
        (["Natural Resistance (Fire)"], {"Endurance": 5}),
        (["Quickness"], dict.fromkeys(AGILE, 6)),
        (["Secret Hunt"], {"Dungeoneering": 5, "Nature": 5}),
        (["Toughness"], {"Athletics": 5, "Endurance": 5, "Dungeoneering": 5}),
        (["Weapon Guard"], {"Acrobatics": 12}),
        (["Counter (Command Skill)", "Counter (Mirror Tech)"], {"Insight": 10}),
        (["Natural Resistance (Fire)", "Natural Resistance (Ice)"], {"Endurance": 10}),
    ],
)
def test_a_support_skill_raises_these_ratings_and_no_others(support, gains):
    veteran = {
        "level": 30,
        "attributes": stats("boogey", STR=30, AGI=29, SPR=45),
        "evade_bonus": 12,
    }
    plain, helped = ratings(bob(**veteran)), ratings(bob(*support, **veteran))
    assert {name: helped[name] - n for name, n in plain.items() if helped[name] != n} == gains


def test_weapon_guard_counts_only_while_equipped():
    scene = having(bob("Weapon Guard", evade_bonus=12), guard_equipped=False)
    assert ratings(scene)["Acrobatics"] == 47


@pytest.mark.parametrize(
    ("support", "skill", "use", "passing"),
    [
        ("Counter (Normal Attack)", "athletics", "counter-normal-attack", 52 - 25),
        ("Counter (Command Skill)", "insight", "counter-command-skill", 41 - 25),
        ("Counter (Tech)", "endurance", "counter-tech", 52 - 25),
        ("Counter (Mirror Tech)", "insight", "counter-mirror-tech", 41 - 25),
        ("Cover", "endurance", "cover", 52 - 25),
        ("Flight", "athletics", "flight", 47 + 40),
        ("Natural Resistance (Fire)", "endurance", "resist", 52 - 40),
    ],
)
def test_a_support_skill_opens_its_own_roll(support, skill, use, passing):
    assert faces(check(bob(support), skill, use, {"damage": 10})) == passing
    with pytest.raises(Refused, match="not open"):
        check(bob(), skill, use)


@pytest.mark.parametrize(
    ("use", "die", "hp"),
    [("cover", 1, 35), ("cover", 99, 19), ("resist", 1, 50), ("resist", 99, 19)],
)
def test_cover_halves_damage_and_resistance_cancels_it(use, die, hp):
    scene = having(bob("Cover", "Natural Resistance (Ice)"), hp=50, max_hp=50)
    assert after(scene, check(scene, "endurance", use, {"damage": 31}), die).hp == hp


def test_toughness_adds_20_against_poison_alone():
    scene = bob("Toughness")
    assert [faces(check(scene, "endurance", use)) for use in ("", "poison")] == [52, 72]
    assert faces(check(bob(), "endurance", "poison")) == 47


def making(scene, skill="arcana", **more):
    answers = {"name": "Bomb", "level": 3, "half_cost": more.pop("half_cost", False)}
    return check(scene, skill, "make-item", answers, **more)


def test_magic_up_adds_20_to_making_alone():
    assert (faces(check(bob("Magic Up"), "arcana")), faces(making(bob("Magic Up")))) == (31, 51)


def test_the_cap_comes_after_every_bonus_and_before_the_die_is_moved():
    scene = having(bob("Magic Up"), awards={"arcana": 59})
    capped = making(scene, task="difficult")
    assert (ratings(scene)["Arcana"], capped.basis.rating.value, faces(capped)) == (90, 99, 79)
    assert Ruling.CAP_LAST in rulings_of(capped, (50,))


@pytest.mark.parametrize(
    ("skill", "tech"),
    [
        ("arcana", "Attack Magic"),
        ("dungeoneering", "Power Attack"),
        ("nature", "Status Effect"),
        ("religion", "Healing or Dispel"),
    ],
)
def test_an_item_is_ready_at_once_and_paid_only_on_success(skill, tech):
    scene = having(bob(), gil=500)
    made = after(scene, making(scene, skill), 1)
    assert made.gil == 50
    assert made.items["new"].in_hand(1)
    assert tech in made.items["new"].note
    assert after(scene, making(scene, skill), 100) == scene.sheet


def test_each_lore_skill_has_its_own_three_tries():
    scene = having(bob(), gil=500)
    scene = replace(scene, tried={making(scene).tries.key: 3})
    assert (making(scene, "nature").tries.left, check(scene, "arcana").tries) == (3, None)
    with pytest.raises(Refused, match="3 tries"):
        afford(scene, making(scene))


@pytest.mark.parametrize(
    ("support", "skill", "price", "passing"),
    [
        ("Secret Hunt", "dungeoneering", 225, 57 - 25),
        ("Secret Hunt", "nature", 225, 56 - 25),
        ("Secret Hunt", "arcana", 450, 26),
        ("Quickness", "nature", 450, 51),
    ],
)
def test_only_secret_hunt_trades_25_for_half_the_cost(support, skill, price, passing):
    bargain = making(bob(support), skill, half_cost=True)
    assert (bargain.price, faces(bargain)) == (price, passing)


def healed(use, die, **patient):
    scene = beside(bob(), max_hp=70, **patient)
    return after(scene, check(scene, "heal", use, {"target": "friend"}), die, target="friend")


@pytest.mark.parametrize(("hp", "die", "left"), [(10, 36, 32), (60, 36, 70), (10, 37, 10)])
def test_first_aid_restores_20_plus_half_of_mag_up_to_the_maximum(hp, die, left):
    assert healed("first-aid", die, hp=hp).hp == left


def test_a_cure_lifts_the_lowest_status():
    assert healed("cure", 1, hp=5, statuses={"Blind": 3, "Sleep": 1}).statuses == {"Blind": 3}


def test_reviving_is_20_harder_and_gives_1_hp():
    assert [healed("revive", die, hp=0).hp for die in (16, 17)] == [1, 0]


@pytest.mark.parametrize(("use", "hp"), [("revive", 5), ("first-aid", 0), ("cure", 5)])
def test_healing_that_could_do_nothing_is_refused(use, hp):
    with pytest.raises(Refused, match="Mog"):
        healed(use, 1, hp=hp)


def test_a_scan_earns_one_fact():
    scan = check(bob(), "insight", "scan", {"subject": "the Flan"})
    assert (said(scan, 36), said(scan, 37)) == ("Learns one new fact about the Flan.", "")


def test_stealing_in_combat_is_20_harder_and_specialist_work_needs_the_skill_chosen():
    assert faces(check(bob(), "thievery", "steal")) == 2
    assert faces(check(bob(secondary=["Thievery"]), "thievery", "specialist")) == 37
    with pytest.raises(Refused):
        check(bob(), "thievery", "specialist")


def test_one_secondary_buys_a_lore_tag_worth_25():
    scene = bob(tagged=[*TAGGED, "Arcana"], secondary=SECONDARY[:2])
    assert (problems(scene), ratings(scene)["Arcana"]) == ([], 51)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"tagged": [*TAGGED, "Stealth"]}, "Tagged skills: 4 used"),
        ({"secondary": [*SECONDARY, "Stealth"]}, "Secondary skills: 4 used"),
        ({"tagged": [*TAGGED, "Arcana"]}, "Lore tags: 3 used, but only 2"),
        ({"tagged": [*TAGGED, "Arcana", "History"], "secondary": []}, "4 used, but only 3"),
        ({"attributes": stats("boogey", MAG=4)}, "Lore tags: 2 used, but only 1"),
        ({"secondary": ["Athletics"]}, "both Tagged and Secondary"),
        ({"secondary": ["Arcana"]}, "cannot be Secondary"),
    ],
)
def test_a_broken_limit_is_explained(changes, words):
    [problem] = problems(bob(**changes))
    assert words in problem


@pytest.mark.parametrize(("mag", "tags"), [(4, 1), (5, 2), (14, 3), (15, 4), (20, 5), (60, 5)])
def test_lore_tags_follow_the_mag_that_a_character_is_made_with(mag, tags):
    system, scene = SYSTEMS["boogey"], bob(level=9, attributes=stats("boogey", MAG=mag))
    later = replace(system.finish(scene.book, scene.sheet), attributes=stats("boogey", MAG=99))
    assert system.choices(scene.book, later)[-1].budget == tags
