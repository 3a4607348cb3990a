"""What traits do to gear, attacks, healing and shares of gil."""

import pytest

from rules.engine.actions.action import Action, Does
from rules.engine.sheet import Item, Slot
from tests.acting import having, tap, use
from tests.playing import act, fresh, reward, text


def weapon(kind, **parts):
    return Item(name=kind, slot=Slot.WEAPON, item_class=kind, tier=1, **parts)


@pytest.fixture
def hero(me, hero_in):
    """STR 6 and AGI 10, past the first roll."""
    hero = hero_in("ffrpg-3e", skills={"Swords": 50, "Two Weapons": 50})
    tap(me, hero, "attack")
    return having(hero, items={"sword": weapon("Swords", equipped=True)})


@pytest.mark.parametrize(
    ("trait", "die", "damage", "named"),
    [
        ("adroit:swords", 50, 2 * 10 + 4, "Adroit"),
        ("adroit:axes", 50, 2 * 6 + 4, ""),
        ("signature-weapon:swords", 15, 32, "Signature Weapon"),
        ("signature-weapon:swords", 16, 16, ""),
        ("signature-weapon:axes", 15, 16, ""),
        ("greater-signature-weapon:swords", 20, 32, "Signature Weapon"),
        ("weapon-inability:Main weapon has a Weapon skill", 3, 16, "Weapon Inability"),
    ],
)
def test_a_weapons_trait_applies_to_its_class(me, hero, load_dice, trait, die, damage, named):
    load_dice(die, 4)
    result = text(tap(me, having(hero, traits=(trait,)), "item:sword"))
    assert f"{damage} physical damage" in result
    assert named in result


@pytest.mark.parametrize(
    ("traits", "does", "hp", "mp"),
    [
        (("goddesss-mark",), Does.HEAL, 1 + 62, 0),
        (("devils-brand",), Does.HEAL, 1 + 37, 0),
        (("devils-brand", "goddesss-mark"), Does.HEAL, 1 + 50, 0),
        (("goddesss-mark",), Does.MP, 1, 50),
        (("full-moon-heart",), Does.MP, 1, 62),
    ],
)
def test_fifty_points_restored_follow_whoever_receives_them(me, hero, traits, does, hp, mp):
    actions = {"a": Action(name="Draught", effect=does, formula="50")}
    result = use(me, having(hero, traits=traits, hp=1, max_mp=99, actions=actions), "a", hero)
    assert (fresh(hero).sheet.hp, fresh(hero).sheet.mp) == (hp, mp)
    assert ("25%" in text(result)) == (hp + mp != 51)


@pytest.mark.parametrize(
    ("item", "where"),
    [
        (Item(name="Buckler", slot=Slot.SHIELD), "slot"),
        (weapon("Greatswords"), "slot"),
        (weapon("Katana"), "off_hand"),
    ],
)
def test_a_crippled_arm_holds_nothing(me, hero, item, where):
    having(hero, traits=("crippled-arm",), items={**hero.sheet.items, "new": item})
    page = act(me, f"{hero.get_absolute_url()}items/", "equip", item="new", where=where)
    assert (page.status_code, fresh(hero).sheet.items["new"].equipped) == (422, False)
    assert "Crippled Arm" in text(page)


@pytest.mark.parametrize(
    ("trait", "share", "named"),
    [("gillionaire:+5", 120, "Gillionaire"), ("gold-sink:−5", 75, "Gold Sink")],
)
def test_a_share_of_gil_names_the_trait_that_altered_it(me, the_gm, hero, trait, share, named):
    reward(the_gm, having(hero, traits=(trait,)), gil=100)
    assert fresh(hero).sheet.gil == 500 + share
    assert f"for {named}" in text(me.get(f"{hero.get_absolute_url()}history/"))
