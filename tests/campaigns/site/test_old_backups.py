"""Every version opens the backups of those before it.

Never replace a file in `backups/`. To add this version's, from an empty data folder:

    export CRYSTAL_TABLE_DATA=$(mktemp -d)
    uv run manage.py demo --password correct-horse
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

from campaigns.models import Campaign
from characters.models import Character, Entry, Roll
from tests.passwords import PASSWORD
from tests.playing import roll, text

pytestmark = pytest.mark.slow

BACKUPS = sorted(Path(__file__).with_name("backups").glob("*[0-9].sqlite3.xz"))


@pytest.mark.parametrize("packed", BACKUPS, ids=lambda path: path.name)
def test_a_backup_from_any_version_opens_whole(
    packed, transactional_db, tmp_path, client, settings
):
    file = tmp_path / "backup.sqlite3"
    file.write_bytes(lzma.decompress(packed.read_bytes()))
    call_command("restore", str(file), stdout=(output := StringIO()))
    assert "6 accounts, 4 campaigns" in output.getvalue()
    call_command("verify", stdout=StringIO())
    with closing(sqlite3.connect(file)) as backup:
        for model, table in ((Character, "character"), (Roll, "roll"), (Entry, "entry")):
            stored = backup.execute(f"SELECT count(*) FROM characters_{table}").fetchone()
            assert (model.objects.count(),) == stored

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
