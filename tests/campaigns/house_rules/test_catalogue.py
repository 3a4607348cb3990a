"""Items, spells and weapon classes: in the admin, in spreadsheets and in the reference."""

import pytest
from django.urls import reverse

from rules.admin.spreadsheets.columns import Columns
from rules.engine.actions.action import Action
from rules.models import Ware
from rules.shipped.files import shipped_rulebook
from tests.playing import hidden, own_rulebook, text
from tests.rules.editing import (
    add_page,
    confirm,
    download,
    revert,
    rules_of,
    save,
    submit,
    upload,
    url,
    values,
)

WEAPONS = """class,name,tier,cost,availability,skill,scale,attribute,dice,abilities
Polearms,Toasting Fork,3,"2,050",81,Polearms,6,STR,2d12,Fire Strike; +1 AGI; Blind Strike
Knives,Letter Opener,9,,artifact,Knives,20,"max(STR,AGI)",5d6,+20 Magic Evasion; +10% HP
Pans,Skillet,1,30 G,99,Cooking,2,VIT,1d4,
"""
ARMOUR = """slot,class,name,tier,cost,arm,marm,eva,meva,abilities
head,Hats,Tea Cosy,2,300,2,6,0,0,+10 M. ACC; Ice Ward
body,Robes,Tea Cosy,2,400,3,9,0,-1,
body,Robes,Tea Cosy,2,400,3,9,0,-1,
"""
SPELLS = """school,spell_level,name,mp,target,type,reflectable,mag_scale,dice,statuses_named
black,2,Scald,9,Single/Group,Elemental (Water),Yes,8,2d8,Blind 4|Poison ∞
black,2,Leech,9,Single,Recovery,No,8,2d8,
white,2,Soothe,6,Party,Recovery,Yes,5,d8,
runes,,Drowsy Edge,10,Self,,No,,,Sleep 6
"""
SUPPLIES = """class,name,cost,units_per_cost,target,effect,scale,attribute,dice,abilities
Drinks,Broth,40,1,Single,Restores 45 HP,,,,
Drinks,Cordial,900,1,Party,HP=max MP=max,,,,
Drinks,Salts,300,1,Single,revive:5,,,,
Drinks,Mint Tea,20,1,Single,cure:Sleep|Slow,,,,
Arrows,Hot Arrows,125,10,,,,,,Fire Strike; +10 ACC
Bombs,Kettle,80,1,Single,,,,,spell:Scald
Bombs,Snowball,60,1,,,4,AGI,2d6,Ice Strike; Target: Group
"""
ACCESSORIES = """class,name,cost,abilities
Lucky Accessories,Clover,90,Sleep Proof
Lucky Accessories,Horseshoe,90,Slow Proof
Boosters,Thimble,450,+2 SPD
"""


@pytest.fixture
def ours(campaign_in):
    return own_rulebook(campaign_in("ffrpg-3e"))


def imported(client, book, *files):
    for data in files:
        assert confirm(client, book, upload(client, book, data)).status_code == 302
    return rules_of(book)


def rematch(client, book, preview, changes):
    carried = {name: hidden(preview, name) for name in ("upload", "version")}
    data = values(preview.context["matching"]) | carried | changes
    return client.post(url(book, "spreadsheets"), data)


def test_the_starter_set_has_the_books_figures():
    book = shipped_rulebook("ffrpg-3e")
    assert book.wares == shipped_rulebook("ffrpg").wares
    assert (len(book.weapon_classes), len(book.spells)) == (20, 5)
    assert book.weapon_classes["bows"].scales == (2, 4, 6, 9, 10, 11, 13, 15, 17, 19)
    assert {row.skill for row in book.weapon_classes.values()} <= book.skills.keys()
    weapons = [row for row in book.wares.values() if row.slot == "weapon"]
    classes = {row.name for row in book.weapon_classes.values()} - {"Bare hands"}
    assert {(w.item_class, w.tier) for w in weapons} == {(c, t) for c in classes for t in (1, 2)}
    rifle, mail = book.wares["steel-rifle"], book.wares["iron-mail"]
    assert (rifle.price, rifle.availability) == (1080, 85)
    assert (mail.price, mail.bonuses) == (110, {"ARM": 5, "M.ARM": 3})
    assert book.wares["potion"].item().action == Action(name="Potion", effect="heal", formula="50")


def test_a_zodiac_gm_fills_an_empty_catalogue_and_players_find_it(campaign, editor, me):
    ours = own_rulebook(campaign)
    page = reverse("campaign_catalogue", args=[campaign.pk])
    assert me.get(page).context["groups"] == []
    boots = {"name": "Boots", "slot": "accessory", "price": 90, "bonuses": "agility +2, −1 STR"}
    save(editor, add_page(ours, "ware"), boots)
    save(editor, add_page(ours, "spell"), {"name": "Lull", "statuses": "Sleep 2", "roll": "Heal"})
    assert rules_of(ours).wares["boots"].bonuses == {"AGI": 2, "STR": -1}
    assert rules_of(ours).spells["lull"].action.check == "Heal"
    assert "Boots 90 G +2 AGI, -1 STR" in text(me.get(page))
    found = me.get(reverse("campaign_rules", args=[campaign.pk]), {"q": "sleep lull"})
    assert [hit.url for hit in found.context["results"][0][1]] == [f"{page}?list=spells#spell-lull"]
    assert "+2 AGI" in text(me.get(reverse("campaign_rules_changes", args=[campaign.pk])))


@pytest.mark.parametrize(
    ("table", "key", "changes", "field"),
    [
        ("wares", "potion", {"formula": "5 * Pluck"}, "formula"),
        ("wares", "potion", {"formula": ""}, "formula"),
        ("wares", "potion", {"bonuses": "lots of ARM"}, "bonuses"),
        ("spells", "cure", {"roll": "d20"}, "roll"),
        ("weapon_classes", "axes", {"scales": "2, four"}, "scales"),
    ],
)
def test_a_mistake_is_refused_at_its_field(ours, editor, table, key, changes, field):
    response = submit(editor, url(getattr(ours, table).get(key=key)), changes)
    assert list(response.context["adminform"].form.errors) == [field]


def test_a_house_follows_the_books_catalogue_except_where_it_was_edited(ours, editor, host):
    save(editor, url(ours.wares.get(key="iron-mail")), {"price": 200})
    theirs = Ware.objects.get(rulebook__shipped=True, rulebook__system=ours.system, key="iron-mail")
    save(host, url(theirs), {"price": 120, "bonuses": "+6 ARM"})
    mail = rules_of(ours).wares["iron-mail"]
    assert (mail.price, mail.bonuses) == (200, {"ARM": 6})
    assert "+5 ARM, +3 M.ARM → +6 ARM" in text(editor.get(url(ours, "history")))


def test_a_gms_own_lists_of_gear_become_data(ours, editor):
    wares = imported(editor, ours, WEAPONS, ARMOUR, ACCESSORIES).wares
    fork, opener, skillet = wares["toasting-fork"], wares["letter-opener"], wares["skillet"]
    assert (fork.slot, fork.price, fork.formula, fork.element) == ("weapon", 2050, "", "Fire")
    assert (fork.bonuses, fork.abilities) == ({"AGI": 1}, "Fire Strike; Blind Strike")
    assert (opener.formula, opener.effect) == ("20 × max(STR,AGI) + 5d6", "physical")
    assert (opener.bonuses, opener.abilities) == ({"M.EVA": 20}, "+10% HP")
    assert (opener.price, opener.availability, opener.note) == (0, 0, "Availability: artifact")
    assert (skillet.slot, skillet.price, skillet.note) == ("weapon", 30, "Skill: Cooking")
    hat, robe = wares["tea-cosy"], wares["tea-cosy-robes"]
    assert (hat.bonuses, hat.abilities) == ({"ARM": 2, "M.ARM": 6, "M.ACC": 10}, "Ice Ward")
    assert (robe.name, robe.slot, robe.bonuses["M.EVA"]) == ("Tea Cosy (Robes)", "body", -1)
    assert (wares["thimble"].slot, wares["thimble"].bonuses) == ("accessory", {"SPD": 2})


def test_a_gms_own_lists_of_spells_and_supplies_become_actions(ours, editor):
    book = imported(editor, ours, SPELLS, SUPPLIES)
    assert book.spells["scald"].action == Action(
        name="Scald",
        mp=9,
        check="M.ACC",
        targets="either",
        effect="magical",
        formula="8 × MAG + 2d8",
        element="Water",
        statuses=("Blind 4", "Poison ∞"),
        note="Reflectable: Yes",
    )
    soothe, edge, wares = book.spells["soothe"], book.spells["drowsy-edge"], book.wares
    assert (soothe.effect, soothe.roll, soothe.targets) == ("heal", "", "group")
    assert book.spells["leech"].effect == "magical"
    assert (edge.statuses, edge.note) == ((), "Reflectable: No\nStatuses named: Sleep 6")
    keys = ("broth", "cordial", "salts", "kettle", "snowball")
    assert [(wares[key].effect, wares[key].formula, wares[key].mp) for key in keys] == [
        ("heal", "45", 0),
        ("heal", "Target Max HP", 0),
        ("revive", "5", 0),
        ("magical", "8 × MAG + 2d8", 0),
        ("physical", "4 × AGI + 2d6", 0),
    ]
    assert "MP=max" in wares["cordial"].note
    assert wares["mint-tea"].cures == ("Sleep", "Slow")
    assert (wares["snowball"].element, wares["snowball"].targets) == ("Ice", "group")
    arrows = wares["hot-arrows"].item()
    assert (arrows.price, arrows.note) == (13, "Sold: 10 for 125 G")
    assert (arrows.action, arrows.abilities) == (None, "Fire Strike; +10 ACC")


def test_neither_a_second_import_nor_an_export_changes_anything(ours, editor, campaign_in):
    files = (SPELLS, WEAPONS, ARMOUR, SUPPLIES, ACCESSORIES)
    imported(editor, ours, *files)
    save(editor, url(ours.wares.get(key="thimble")), {"abilities": "+1 STR", "note": "-"})
    save(editor, url(ours.weapon_classes.get(key="axes")), {"scales": "3 5", "skill": "swords"})
    for data in files[:-1]:
        assert upload(editor, ours, data).context["changes"]["lines"] == []
    other = own_rulebook(campaign_in("ffrpg-3e"))
    for kind, suffix in (("items", "csv"), ("spells", "xlsx"), ("weapon-classes", "csv")):
        data = download(editor, ours, kind, suffix)
        assert upload(editor, ours, data).context["changes"]["lines"] == []
        imported(editor, other, data)
    assert rules_of(other) == rules_of(ours)


def test_a_list_changes_only_what_it_holds_and_is_reverted_whole(ours, editor):
    before = rules_of(ours).wares
    rows = "Tent,,9,\niron mail,7,,\nPot,1,2,\nPotion,,,Tastes of mint"
    wares = imported(editor, ours, f"Item,ARM,Weight,Effect\n{rows}").wares
    assert (wares["potion"].effect, wares["potion"].note) == ("heal", "Effect: Tastes of mint")
    assert wares["iron-mail"].bonuses == {"ARM": 7, "M.ARM": 3}
    assert wares["tent"].note == before["tent"].note + "\nWeight: 9"
    revert(editor, ours)
    assert {key: row for key, row in rules_of(ours).wares.items() if not row.retired} == before


def test_the_gm_matches_unknown_columns_and_only_what_was_previewed_is_saved(ours, editor):
    preview = upload(editor, ours, "Nom;Prix;Couleur\nSoupe;12;Rouge")
    assert preview.context["problems"]
    preview = rematch(editor, ours, preview, {"kind": "items", "preview": "1"})
    columns = {"column-0": "name", "column-1": "tier", "column-2": ""}
    preview = rematch(editor, ours, preview, columns)
    assert "Row 2, column “Prix”" in preview.context["problems"][0]
    preview = rematch(editor, ours, preview, {"column-1": "price"})
    assert "soupe" not in rules_of(ours).wares
    assert rematch(editor, ours, preview, {}).status_code == 302
    soup = rules_of(ours).wares["soupe"]
    assert (soup.price, soup.note) == (12, "")


def test_a_skill_list_can_be_matched_too(ours, editor):
    preview = upload(editor, ours, "Skill,Blurb\nSwords,Sharp")
    preview = rematch(editor, ours, preview, {"column-1": "description"})
    rematch(editor, ours, preview, {})
    assert rules_of(ours).skills["swords"].description == "Sharp"


def test_a_bad_cell_is_named_by_its_row_and_the_files_own_heading(ours, editor):
    rows = "Pot,lots,,,\nPan,1,2.5,,\nLid,1,,foot,\nCup,1,,,d\nMug,1,,,\nMug,2,,,"
    problems = upload(editor, ours, f"name,cost,arm,slot,dice\n{rows}").context["problems"]
    places = [(2, "cost"), (3, "arm"), (4, "slot"), (5, "Formula"), (7, "name")]
    assert [p.partition(":")[0] for p in problems] == [f"Row {n}, column “{c}”" for n, c in places]


@pytest.mark.parametrize("heading", ["CT", "Charge Time"])
def test_a_spell_keeps_its_charge_time(ours, editor, heading):
    book = imported(editor, ours, f"school,spell name,mp,{heading}\nblack,Meteor,90,12\n")
    assert book.spells["meteor"].action.ct == 12


def test_a_spell_with_only_a_formula_deals_magical_damage(the_gm, ours):
    spells = imported(the_gm, ours, "Spell,MP cost,Formula\nScald,9,8 × MAG + 2d8").spells
    assert (spells["scald"].effect, spells["scald"].formula) == ("magical", "8 × MAG + 2d8")


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "header"), [("items", "Name,Price"), ("spells", "Spell,MP cost")])
def test_a_list_with_any_one_more_column_is_previewed_or_refused(the_gm, ours, kind, header):
    cells = ["3", "2d6", "MAG", "Self", "Weapon", "Fire Strike", "HP+50", "-", ""]
    rows = "\n".join(f"Thing {n},5,{cell}" for n, cell in enumerate(cells))
    for label in Columns(ours, kind).labels.values():
        assert upload(the_gm, ours, f'{header},"{label}"\n{rows}').status_code == 200, label
