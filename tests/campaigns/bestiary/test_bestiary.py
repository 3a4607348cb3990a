"""Keeping, editing, copying, importing and exporting monsters, through their pages."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.bestiary.lines import groups_from
from campaigns.fights.roster import FightPlan, start_fight
from characters.models import Event, Viewer
from tests.forms import fields_of, forms_on
from tests.playing import act, hidden, own_rulebook, text
from tests.rules.editing import apply_file

OGRE = "Ogre, Level 5, Boss, STR 12, VIT 9, Smell 60, Bite 2*STR + d6, Rare Ether, Carries 30 gil"


@pytest.fixture
def campaign(campaign_in):
    return campaign_in("ffrpg-3e")


def page_of(campaign):
    return f"{campaign.get_absolute_url()}bestiary/"


@pytest.fixture
def ogre(campaign, the_gm):
    act(the_gm, page_of(campaign), "keep_monsters", monsters=OGRE)
    return campaign.bestiary.get().get_absolute_url()


def editor(client, url):
    """What its boxes hold as it opens."""
    return next(f for f in forms_on(url, client.get(url).text) if f.do == "edit_monster").values()


def sheet(campaign, line="Ogre"):
    return groups_from(campaign, line)[0].sheet


def upload(client, campaign, data, name="monsters.csv"):
    return client.post(page_of(campaign), {"file": SimpleUploadedFile(name, data)})


def take(client, campaign, preview):
    return act(client, page_of(campaign), "import_monsters", rows=hidden(preview, "rows"))


def test_a_kept_monster_shows_its_sums_and_joins_by_name(campaign, the_gm, ogre, player):
    assert "Hit Base 2 × VIT 9 × Level 5 × Type HP factor 4" in text(the_gm.get(ogre))
    assert "Level 5 Boss · 360 HP · 1,125 XP" in text(the_gm.get(page_of(campaign)))
    (group,) = groups_from(campaign, "2 ogres, EVA 30")
    assert (group.name, group.count, group.sheet.hp) == ("Ogre", 2, 360)
    assert group.sheet.numbers["EVA"] == 30
    told = Event.objects.visible_to(Viewer(player.pk))
    assert not told.filter(kind=Event.Kind.BESTIARY).exists()


def test_two_gms_edits_of_different_boxes_both_hold(campaign, the_gm, ogre):
    first, second = editor(the_gm, ogre), editor(the_gm, ogre)
    the_gm.post(ogre, first | {"fact-hp": "1,200"})
    the_gm.post(ogre, second | {"fact-hit-base": "4", "skills": "Awareness 35"})
    assert (sheet(campaign).hp, sheet(campaign).skills) == (1200, {"awareness": 35})
    the_gm.post(ogre, editor(the_gm, ogre) | {"fact-hp": ""})
    assert sheet(campaign).hp == 4 * 9 * 5 * 4


def test_a_preview_or_a_mistake_saves_nothing_and_keeps_the_text(campaign, the_gm, ogre):
    typed = editor(the_gm, ogre) | {"fact-level": "6"}
    assert "× Level 6 ×" in text(the_gm.post(ogre, typed | {"preview": "1"}))
    refused = the_gm.post(ogre, typed | {"fact-hp": "lots", "skills": "Awarenes 3"})
    assert refused.status_code == 422
    assert "Did you mean Awareness?" in text(refused)
    assert fields_of(refused)["fact-hp"] == ["lots"]
    assert sheet(campaign).level == 5


def test_its_actions_are_written_like_a_characters(campaign, the_gm, ogre):
    url = f"{ogre}action/"
    slam = {"name": "Slam", "effect": "physical", "targets": "group", "check": "ACC"}
    assert act(the_gm, url, "write_action", **slam, formula="3*STX").status_code == 422
    act(the_gm, url, "write_action", **slam, formula="3*STR + d8")
    assert "36 + d8" in text(the_gm.get(ogre))
    bite = f"{url}?action={next(iter(sheet(campaign).actions))}"
    act(the_gm, bite, **fields_of(the_gm.get(bite)) | {"do": "remove_action"})
    assert [action.name for action in sheet(campaign).actions.values()] == ["Slam"]


def test_deleting_is_undone_even_if_its_name_was_taken_since(campaign, the_gm, ogre):
    undo = hidden(act(the_gm, ogre, "delete_monster"), "monster")
    assert campaign.bestiary.monsters() == []
    act(the_gm, page_of(campaign), "keep_monsters", monsters="ogre, HP 5")
    assert act(the_gm, page_of(campaign), "keep_monsters", monsters="OGRE").status_code == 422
    act(the_gm, page_of(campaign), "restore_monster", monster=undo)
    assert [each.name for each in campaign.bestiary.monsters()] == ["Ogre", "Ogre 2"]


def test_a_copy_takes_what_the_other_rulebook_has_a_place_for(campaign, campaign_in, the_gm, ogre):
    act(the_gm, ogre, "copy_monster", to=campaign.pk)
    assert sheet(campaign, "Ogre 2") == sheet(campaign)
    other = campaign_in("frogg")
    assert "Rare drop, Bite." in text(act(the_gm, ogre, "copy_monster", to=other.pk))
    assert sheet(other).hp == 30 + 20 * 9 + 10 * 5


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_bestiary_goes_out_and_comes_back_whole(campaign, campaign_in, the_gm, ogre, suffix):
    odd = {"name": "=Ogre", "fact-notes": 'Slow; "dim"\nand big', "fact-hit-base": "1.5"}
    the_gm.post(ogre, editor(the_gm, ogre) | odd)
    roar = {"name": "Roar", "targets": "group", "statuses": "Stop 2, Blind", "note": "a; b = c"}
    act(the_gm, f"{ogre}action/", "write_action", **roar, mp=4)
    data = the_gm.get(f"{campaign.get_absolute_url()}bestiary.{suffix}").getvalue()
    assert "would change nothing" in text(upload(the_gm, campaign, data))
    other = campaign_in("ffrpg-3e")
    preview = upload(the_gm, other, data)
    assert other.bestiary.monsters() == []
    take(the_gm, other, preview)
    assert other.bestiary.monsters() == campaign.bestiary.monsters()


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_gms_own_spreadsheet_adds_and_changes(campaign, the_gm, ogre, encoding):
    rows = "My foes\r\nMonster;Hit Points;Evasion;Awareness;Attack;Home\r\n"
    rows += "Fée;40;20;35;2d6+3;Glade\r\n\r\nogre;;12;;Club 3*STR + d8;Cave\r\n"
    preview = upload(the_gm, campaign, rows.encode(encoding))
    assert "not read: Home" in text(preview)
    take(the_gm, campaign, preview)
    fairy, changed = sheet(campaign, "Fée"), sheet(campaign)
    assert (fairy.hp, fairy.numbers["EVA"], fairy.skills) == (40, 20, {"awareness": 35})
    assert (changed.hp, changed.numbers["EVA"]) == (360, 12)


def test_a_file_with_faults_names_their_rows_and_imports_nothing(campaign, the_gm):
    refused = upload(the_gm, campaign, b"Name,HP\nImp,9\nBat,lots\nimp,3\nTotal,12\n")
    assert refused.status_code == 422
    assert "Row 3: HP:" in text(refused)
    assert "Row 4: imp is in row 2 too" in text(refused)
    assert "Row 5: “Total” looks like a sum" in text(refused)
    assert "rows" not in fields_of(refused)
    assert "Name" in text(upload(the_gm, campaign, b"HP,EVA\n3,4\n"))


def test_the_campaigns_download_holds_it_and_no_monsters_sheet(campaign, gm, the_gm, ogre):
    start_fight(gm, campaign, FightPlan(foes=groups_from(campaign, "Ogre")))
    data = the_gm.get(f"{campaign.get_absolute_url()}download/").getvalue()
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert "Ogre" in archive.read("bestiary.csv").decode()
    assert not [name for name in archive.namelist() if name.startswith("npcs/")]


def test_it_follows_the_campaigns_own_rules(campaign, the_gm, ogre):
    ours = own_rulebook(campaign)
    apply_file(the_gm, ours, 'monster_values.hp.formula = "100 × Level"')
    assert "500 HP" in text(the_gm.get(page_of(campaign)))
    refused = the_gm.post(
        f"/admin/rules/monstervalue/add/?rulebook={ours.pk}",
        {"name": "Fury", "formula": "Fury + 1"},
    )
    assert "needs itself" in text(refused)
