"""What the command line does, and does not do, to the data folder."""

import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("command", ["check", "makemigrations accounts --dry-run"])
def test_a_command_that_needs_no_site_makes_none(run, data_folder, command):
    status, output = run(*command.split())
    assert status == 0, output
    assert not data_folder.exists()


def test_sqlite_is_set_to_lose_nothing_and_to_wait_its_turn(run):
    script = (
        "from django.db import connection as c; "
        "print(*(c.cursor().execute(f'PRAGMA {name}').fetchone()[0] "
        "for name in ['journal_mode', 'synchronous', 'busy_timeout']), c.transaction_mode)"
    )
    assert run("shell", "--no-imports", "-c", script) == (0, "wal 2 30000 IMMEDIATE\n")


def test_the_environment_sets_the_key_and_opens_sign_up(run, data_folder):
    script = "from django.conf import settings as s; print(s.SECRET_KEY, s.OPEN_SIGNUP, s.DEBUG)"
    variables = {"CRYSTAL_TABLE_SECRET_KEY": "$given", "CRYSTAL_TABLE_OPEN_SIGNUP": "1"}
    assert run("shell", "--no-imports", "-c", script, **variables) == (0, "$given True False\n")
    assert not data_folder.exists()
