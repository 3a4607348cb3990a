"""Gear, actions, traits, dice and pins go wherever their character does."""

import io
import json
import zipfile

import pytest
from bs4 import BeautifulSoup

from characters.ledger.ledger import replay
from tests.campaigns.transfer.pages import FILES, import_url, send, upload
from tests.playing import text

ORLA = json.loads((FILES / "version-2" / "ffrpg.json").read_text())


def test_an_import_a_move_and_the_download_keep_everything(me, the_gm, campaign_in):
    first, second = campaign_in("ffrpg"), campaign_in("ffrpg-3e")
    preview = upload(me, import_url(first), ORLA)
    assert "Iron Spear Equipped" in text(preview)
    send(me, preview)
    orla = first.characters.get()
    send(me, me.get(f"{import_url(second)}?from={orla.pk}"))
    moved = second.characters.get()
    assert replay(moved) == moved.sheet
    assert {item.maker for item in moved.sheet.items.values()} == {"", str(moved.pk)}
    assert 'aria-label="Roll Iron Spear, ' in me.get(moved.get_absolute_url()).text
    download = the_gm.get(f"{second.get_absolute_url()}download/")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(download.streaming_content)))
    assert json.loads(archive.read("characters/orla.json")) == ORLA | {"system": "ffrpg-3e"}


@pytest.mark.parametrize("given", [None, 500])
def test_the_builder_gives_an_imported_character_no_second_gil_or_hp(me, campaign_in, given):
    table, file = campaign_in("ffrpg"), ORLA | {"level": 1, "level_ups": 0, "starting_gil": given}
    send(me, upload(me, import_url(table), file))
    orla = table.characters.get()
    send(me, me.get(f"{orla.get_absolute_url()}build/"), name="Saved")
    saved = table.characters.get(name="Saved").sheet
    assert (saved.gil, saved.max_hp, saved.level_dice) == (120, 41, ORLA["level_dice"])


def test_an_action_that_cannot_be_rolled_costs_no_page(me, campaign_in):
    table, broken = campaign_in("ffrpg"), {"effect": "heal", "formula": "2 +* (", "check": "1/0"}
    items = [{"name": "Odd", "slot": "weapon", "equipped": True, "tier": 10, "action": broken}]
    file = ORLA | {"actions": [{"name": "Spark", **broken}], "items": items}
    send(me, upload(me, import_url(table), file))
    address = table.characters.get().get_absolute_url()
    assert "Spark" in text(me.get(address))
    assert "Odd" in text(me.get(f"{address}items/"))


@pytest.mark.parametrize(("bonus", "evades"), [("", ["20"]), ("(Evade +5)", ["20", "25"])])
def test_the_preview_repeats_a_typed_statistic_only_if_gear_changes_it(me, campaign, bonus, evades):
    pasted = f"Name: Bob\nSTR 10, MAG 5, VIT 10, SPR 5, AGI 10\nEvade: 20\nArmor: Cloak {bonus}"
    page = BeautifulSoup(me.post(import_url(campaign), {"text": pasted}).text, "html.parser")
    assert [name.find_next("dd").text for name in page("dt", string="Evade")] == evades
