"""Posts that a released version had yet to send still go."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.campaigns.forum.discord import ADDRESS

BACKUP = Path(__file__).parents[1] / "site/backups/0.1.0.sqlite3.xz"
QUEUED = f"""
UPDATE campaigns_campaign SET webhook_url = '{ADDRESS}';
INSERT INTO campaigns_post (created_at, refusal, campaign_id, roll_id, request_id)
SELECT '2026-01-01', '', * FROM (
    SELECT * FROM (SELECT campaign_id, id, NULL FROM characters_roll WHERE secrecy = 'open' LIMIT 1)
    UNION ALL
    SELECT * FROM (SELECT campaign_id, NULL, id FROM campaigns_request
                   WHERE secrecy = 'open' LIMIT 1)
    UNION ALL
    SELECT * FROM (SELECT id, NULL, NULL FROM campaigns_campaign LIMIT 1)
);
"""


@pytest.mark.slow
def test_a_roll_a_request_and_a_test_go_after_the_upgrade(
    transactional_db, tmp_path, discord, settings
):
    file = tmp_path / "backup.sqlite3"
    file.write_bytes(lzma.decompress(BACKUP.read_bytes()))
    with closing(sqlite3.connect(file)) as backup:
        backup.executescript(QUEUED)
    call_command("restore", file)
    settings.PUBLIC_URL = "https://table.example"

    assert discord.send() == 3
    for link in ("See the roll", "See the request", "Go to the table"):
        assert sum(link in message for message in discord.messages) == 1
