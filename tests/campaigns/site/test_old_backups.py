"""Every version opens the backups of those before it.

Never replace a file in `backups/`. To add this version's, from an empty data folder:

    export CRYSTAL_TABLE_DATA=$(mktemp -d)
    uv run manage.py demo --password correct-horse
    uv run manage.py serve      # Play whatever is new in this version, and stop in the middle.
    uv run manage.py backup VERSION.sqlite3
    xz VERSION.sqlite3 && mv VERSION.sqlite3.xz tests/campaigns/site/backups/
"""

import lzma
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaigns.models import Beat, Campaign, Combatant, KeptMonster, Move, Note, Post, Sale
from characters.models import Character, Entry, Picture, Roll
from tests.campaigns.site.visitor import Visitor, words
from tests.passwords import PASSWORD
from tests.playing import roll, text

pytestmark = pytest.mark.slow

BACKUPS = Path(__file__).with_name("backups")
FIRST_MODELS = (Campaign, Character, Roll, Entry)
MODELS = {
    "0.1.0": FIRST_MODELS,
    "0.2.0": (*FIRST_MODELS, Beat, Combatant, KeptMonster, Move, Note, Picture, Post, Sale),
}


def restore(version, folder):
    file = folder / "backup.sqlite3"
    file.write_bytes(lzma.decompress((BACKUPS / f"{version}.sqlite3.xz").read_bytes()))
    call_command("restore", str(file), stdout=(output := StringIO()))
    assert "6 accounts" in output.getvalue()
    return file


@pytest.mark.parametrize("version", MODELS)
def test_a_backup_from_any_version_opens_whole(
    version, transactional_db, tmp_path, client, settings
):
    file = restore(version, tmp_path)
    call_command("verify", stdout=StringIO())
    with closing(sqlite3.connect(file)) as backup:
        for model in MODELS[version]:
            (stored,) = backup.execute(f"SELECT count(*) FROM {model._meta.db_table}").fetchone()
            assert model._base_manager.count() == stored > 0, model

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    assert client.post(reverse("login"), {"username": "GM", "password": PASSWORD}).url == "/"
    for campaign in Campaign.objects.all():
        assert campaign.name in text(client.get(campaign.get_absolute_url()))
    for character in Character.objects.all():
        assert character.problems == []
        for page in ("", "items/", "history/"):
            assert character.name in text(client.get(character.get_absolute_url() + page))
    for made in Roll.objects.all():
        assert made.prepared.title in text(client.get(made.get_absolute_url()))

    before, hero = (
        Roll.objects.count(),
        Character.objects.filter(campaign__rulebook__system="frogg")[0],
    )
    roll(client, hero, "athletics")
    assert Roll.objects.count() == before + 1


def test_an_evening_that_was_backed_up_in_mid_fight_goes_on(
    transactional_db, tmp_path, client_for, django_user_model, load_dice
):
    """One test, because a restore takes seconds."""
    restore("0.2.0", tmp_path)
    users = django_user_model.objects
    gm, player = (Visitor(client_for(users.get(username=name))) for name in ("gm", "player1"))
    campaign = Campaign.objects.get(name="Under the Iron Sky")
    kessa = campaign.characters.get(name="Kessa Vane")
    table, sheet = campaign.get_absolute_url(), kessa.get_absolute_url()
    fight = f"{table}fight/"

    def acting(page):
        return words(gm.open(page).select_one("#pane-title"))

    timeline = player.open(table).select_one("#timeline")
    assert "Two for the road" in words(timeline)
    assert player.may_open(timeline.select_one("img")["src"])
    assert "Gantry Warden" in words(player.open(fight))
    assert "Hangar Rat" in words(gm.open(fight))
    assert "Hangar Rat" not in words(player.open(fight))

    assert (acting(fight), gm.numbers(kessa.pk)["hp"]) == ("Pim-Pom", 29)
    gm.press(fight, "Undo")
    assert acting(fight) == "Gantry Warden"
    gm.press(Roll.objects.get(character__name="Gantry Warden").get_absolute_url(), "Void")
    assert gm.numbers(kessa.pk)["hp"] == 41
    load_dice(5)
    for _ in range(2):
        gm.press(fight, "Next turn")
    assert words(gm.open(fight).select_one("#round-title")) == "Round 2"

    zodiac = f"{Campaign.objects.get(name='The Pit of Manwich').get_absolute_url()}fight/"
    assert acting(zodiac) == "Well Singer"
    gm.press(zodiac, "Next turn")
    assert acting(zodiac) != "Well Singer"

    assert "5 left" in words(player.open(f"{sheet}items/shop/"))
    gm.press(f"{sheet}history/", "Take back", near="Old Brill")
    assert "6 left" in words(player.open(f"{sheet}items/shop/"))
    assert gm.numbers(kessa.pk)["gil"] == 470

    gm.press(table, "Give", near="The admiral’s strongbox")
    assert gm.numbers(kessa.pk)["gil"] == 470 + 600 // 4
    call_command("verify", stdout=StringIO())
