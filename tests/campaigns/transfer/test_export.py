"""A sheet's file and copied text, and a campaign's download."""

import csv
import io
import json
import zipfile
from urllib.parse import unquote
from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.transfer import archive
from characters.models import Character, Roll
from tests.builds import BUILDS
from tests.campaigns.transfer.pages import import_url, send
from tests.playing import add_character, last_roll, roll


def download(client, campaign):
    response = client.get(f"{campaign.get_absolute_url()}download/")
    return zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))


def table(zipped, name, **dialect):
    text = zipped.read(name).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def test_whoever_may_read_a_sheet_may_take_it(bob, client_for, gm, other_player, outsider):
    npc = add_character(bob.campaign, gm, BUILDS["boogey"], npc=True)
    for user, character, status in (
        (other_player, bob, 200),
        (other_player, npc, 404),
        (gm, npc, 200),
        (outsider, bob, 404),
    ):
        for page in ("file/", "copy/"):
            assert client_for(user).get(character.get_absolute_url() + page).status_code == status


def test_only_a_gm_downloads_the_campaign(campaign, client_for, player, outsider):
    url = f"{campaign.get_absolute_url()}download/"
    assert [client_for(user).get(url).status_code for user in (player, outsider)] == [403, 404]


def test_a_blind_roll_changes_nothing_in_a_players_file(hero_in, client_for, player, gm, load_dice):
    hero, client = hero_in("frogg"), client_for(player)
    before = client.get(f"{hero.get_absolute_url()}file/").content
    load_dice(1)
    roll(client, hero, "athletics", secrecy="blind")
    assert last_roll().has_held_effects
    assert client.get(f"{hero.get_absolute_url()}file/").content == before


def test_the_copied_text_pastes_back(bob, client_for, player):
    client = client_for(player)
    for copied in client.get(f"{bob.get_absolute_url()}copy/").context["texts"].values():
        send(client, client.post(import_url(bob.campaign), {"text": copied}))
    assert [(c.name, c.sheet) for c in Character.objects.all()] == [(bob.name, bob.sheet)] * 3


def test_a_name_stays_text_in_a_header_and_a_zip(campaign, client_for, gm):
    client = client_for(gm)
    for name in ('../"Bob"; x=1', "Bob x1", "Zoë", "किरण", "???"):
        hero = add_character(campaign, gm, BUILDS["boogey"], name=name, npc=name == "???")
        header = client.get(f"{hero.get_absolute_url()}file/")["Content-Disposition"]
        if name.startswith("."):
            assert header == 'attachment; filename="bob-x1.json"'
        if name == "किरण":
            assert unquote(header).endswith("किरण.json")
    assert download(client, campaign).namelist() == [
        "characters/bob-x1.json",
        "characters/bob-x1-2.json",
        "characters/zoë.json",
        "characters/किरण.json",
        "npcs/unnamed.json",
        "rolls.csv",
        "history.csv",
        "timeline.csv",
    ]


def test_the_download_has_the_sheets_and_every_roll(bob, client_for, gm, player, load_dice):
    load_dice(34, 90)
    roll(client_for(player), bob, "athletics", reason="=1+1;@SUM(A1)")
    roll(client_for(gm), bob, "heal", secrecy="unseen")
    zipped = download(client_for(gm), bob.campaign)
    assert json.loads(zipped.read("characters/sir-bob.json"))["gil"] == 500
    header, *rows = table(zipped, "rolls.csv")
    first, second = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["Character"], first["Dice"], first["Result"]) == (
        "Sir Bob",
        "34",
        "Success by 13",
    )
    assert (second["Check"], second["Seen by"]) == ("Heal", "Unseen")
    assert first["Reason"] == "'=1+1;'@SUM(A1)"
    assert table(zipped, "history.csv")[1][2:5] == ["Sir Bob", "player", "Created"]


def test_a_long_log_is_sent_in_pieces_with_no_more_queries(bob, client_for, gm, monkeypatch):
    client = client_for(gm)
    roll(client, bob, "athletics")
    download(client, bob.campaign)
    with CaptureQueriesContext(connection) as few:
        download(client, bob.campaign)
    count = len(few)
    values = Roll.objects.values().get() | {"id": None}
    Roll.objects.bulk_create(Roll(**values | {"uuid": uuid4()}) for _ in range(1500))
    monkeypatch.setattr(archive, "CHUNK", 1024)
    with CaptureQueriesContext(connection) as many:
        pieces = list(client.get(f"{bob.campaign.get_absolute_url()}download/").streaming_content)
    assert (len(many), len(pieces) > 1) == (count, True)
    assert len(table(zipfile.ZipFile(io.BytesIO(b"".join(pieces))), "rolls.csv")) == 1502
