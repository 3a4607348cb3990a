"""Backing up and restoring, by command, by download and automatically."""

import signal
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import StringIO
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse

from campaigns.accounts.models import User
from campaigns.samples import add_samples
from campaigns.site.backups.backup import keep_daily_backup
from campaigns.site.backups.sqlite_files import read_only_uri
from campaigns.site.upgrade import prepare_site
from characters.ledger.ledger import replay
from characters.models import Character, Roll
from tests.campaigns.site.servers import database_url, every_row
from tests.pictures import opened, plain, upload
from tests.playing import act, fresh, roll

pytestmark = [
    pytest.mark.slow,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("own_data_folder"),
]


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my site #1?.sqlite3"


def test_a_restored_site_has_every_row_as_it_was(rulebooks, gm, player, client_for, file):
    campaign = add_samples(gm, [player])[1]
    gm.user_permissions.add(Permission.objects.last())
    campaign.rulebook.skills.first().save()
    session = client_for(gm).session.session_key
    before = every_row()
    assert "2 accounts, 5 campaigns" in command("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    written = file.read_bytes()
    assert session.encode() not in written

    User.objects.create_user("latecomer")
    with pytest.raises(CommandError, match="Add --replace"):
        command("restore", file)
    assert User.objects.count() == 3

    replaced = command("restore", file, "--replace").split("kept in ")[1].strip()
    assert every_row() == before
    assert not Session.objects.exists()
    assert file.read_bytes() == written
    assert sql(replaced, "SELECT count(*) FROM accounts_user") == [(3,)]

    last = Roll.objects.first().pk
    roll(client_for(gm), campaign.characters.first(), "athletics")
    assert Roll.objects.first().pk > last


def test_a_restored_site_has_its_pictures(bob, gm, client_for, file):
    sheet, table, client = bob.get_absolute_url(), bob.campaign.get_absolute_url(), client_for(gm)
    act(client, f"{sheet}portrait/", "portrait", picture=upload(plain("red")))
    act(client, f"{table}settings/", "cover", picture=upload(plain("blue")))
    urls = [fresh(bob).portrait_url, fresh(bob).campaign.cover_url]
    before = [client.get(url).content for url in urls]
    assert [opened(data).size for data in before] == [(40, 30)] * 2
    command("backup", file)
    act(client, f"{sheet}portrait/", "portrait", picture=upload(plain("green")))
    command("restore", file, "--replace")
    assert [client_for(gm).get(url).content for url in urls] == before


def test_a_backup_taken_during_play_is_of_one_moment(serve, visit, hero_in, player, me, file):
    hero = hero_in("frogg")
    server = serve()
    visitor, done = visit(server, player), []
    url = f"{hero.get_absolute_url()}check/?skill=athletics"

    def play():
        for number in range(2000):
            form = {"token": f"{number:032}", "die": 1}
            assert visitor.post(url, data=form).status_code == 302
            if done:
                return

    roll(me, hero, "athletics", die=1)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            command("backup", file)
        finally:
            done.append(True)
        playing.result()
    server.stop()

    command("restore", file, "--replace")
    hero = Character.objects.get()
    assert replay(hero) == hero.sheet
    assert hero.sheet.growth["athletics"] == sum(Roll.objects.values_list("growth", flat=True)) > 0


def test_a_bad_file_is_named_and_changes_nothing(bob, file):
    command("backup", file)
    good, before = file.read_bytes(), every_row()
    newer = "INSERT INTO django_migrations VALUES (999, 'rules', '9999_later', '2999-01-01')"
    for content, statement, cause in [
        (b"", None, "is not a Crystal Table backup"),
        (b'{"format": "crystal-table/character"}' * 9, None, "is not a Crystal Table backup"),
        (good[: len(good) // 2], None, "is damaged"),
        (good[:-8192] + b"\xff" * 8192, None, "is damaged"),
        (b"", "CREATE TABLE recipes (name)", "is not a Crystal Table backup"),
        (good, newer, "newer Crystal Table"),
        (good, "DELETE FROM accounts_user", "invalid foreign key"),
        (good, "DROP TABLE campaigns_note", "no such table"),
    ]:
        file.write_bytes(content)
        if statement:
            sql(file, statement)
        with pytest.raises(CommandError, match=f"Nothing was restored: .*{cause}"):
            command("restore", file, "--replace")
        assert every_row() == before
    with pytest.raises(CommandError, match="There is no file"):
        command("restore", file.with_name("missing"))


def test_a_backup_overwrites_only_an_earlier_backup(gm, file):
    file.write_text("My novel")
    with pytest.raises(CommandError, match="is not a backup"):
        command("backup", file)
    assert file.read_text() == "My novel"
    file.unlink()
    command("backup", file)
    User.objects.create_user("latecomer")
    command("backup", file)
    assert sql(file, "SELECT count(*) FROM accounts_user") == [(2,)]
    assert list(file.parent.iterdir()) == [file]
    for path, cause in ((file.parent, "is a folder"), (file / "a" / "b", "no folder")):
        with pytest.raises(CommandError, match=cause):
            command("backup", path)


def test_only_a_site_admin_downloads_a_backup(admin_client, client_for, client, gm, file):
    url = reverse("download_backup")
    assert client.post(url).url.startswith(reverse("login"))
    assert client_for(gm).post(url).status_code == 403
    assert f'action="{url}"' in admin_client.get(reverse("site_care")).text
    response = admin_client.post(url)
    assert response["Content-Disposition"].startswith('attachment; filename="crystal-table-')
    assert "no-store" in response["Cache-Control"]
    file.write_bytes(response.getvalue())
    assert sql(file, "SELECT username FROM accounts_user ORDER BY 1") == [("admin",), ("gm",)]


@pytest.mark.only_on("sqlite")
def test_seven_daily_backups_are_kept_and_nothing_else_is_dropped(gm, own_data_folder):
    folder = own_data_folder / "backups"
    folder.mkdir(parents=True)
    old = [folder / f"daily-2020-01-{day:02}.sqlite3" for day in range(1, 10)]
    others = [folder / "before-upgrade-2019-01-01-9.sqlite3", folder / "daily-mine.sqlite3"]
    for path in old + others:
        path.touch()
    keep_daily_backup()
    (today,) = set(folder.iterdir()) - {*old, *others}
    assert set(folder.iterdir()) == {today, *old[-6:], *others}
    User.objects.create_user("latecomer")
    keep_daily_backup()
    assert sql(today, "SELECT username FROM accounts_user") == [("gm",)]


@pytest.mark.only_on("sqlite")
def test_a_backup_is_taken_before_an_upgrade_and_only_then(gm, own_data_folder):
    prepare_site()
    assert not own_data_folder.exists()
    command("migrate", "sessions", "zero")
    prepare_site()
    (backup,) = own_data_folder.glob("backups/before-upgrade-*")
    assert sql(backup, "SELECT username FROM accounts_user") == [("gm",)]
    added = "django_session"
    assert (added,) not in sql(backup, "SELECT name FROM sqlite_master")
    assert added in connection.introspection.table_names()
    assert "1 account," in command("restore", backup, "--replace")


def test_an_older_version_leaves_a_newer_database_alone():
    recorder = MigrationRecorder(connection)
    recorder.record_applied("rules", "9999_later")
    try:
        with pytest.raises(CommandError, match="newer Crystal Table"):
            prepare_site()
    finally:
        recorder.record_unapplied("rules", "9999_later")


def test_a_damaged_database_is_set_aside_by_a_restore(gm, run, data_folder, file):
    command("backup", file)
    data_folder.mkdir()
    (data_folder / "crystal-table.sqlite3").write_bytes(b"rubble" * 999)
    status, output = run("restore", file, "--replace")
    assert (status, "Restored 1 account," in output) == (0, True), output
    assert [path.read_bytes() for path in data_folder.glob("damaged-*")] == [b"rubble" * 999]


def test_an_empty_site_does_not_overwrite_a_backup(gm, tmp_path):
    file = tmp_path / "nightly.sqlite3"
    command("backup", file)
    gm.delete()
    with pytest.raises(CommandError, match="no accounts"):
        command("backup", file)
    assert sql(file, "SELECT username FROM accounts_user") == [("gm",)]


def test_a_mistyped_data_folder_is_neither_backed_up_nor_made(run, data_folder, file):
    status, output = run("backup", file)
    assert (status, str(data_folder) in output) == (1, True), output
    assert not file.exists()
    assert not data_folder.exists()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_restore_is_refused_while_a_server_runs(serve, gm, file, workers):
    command("backup", file)
    server = serve("--workers", workers)
    User.objects.create_user("latecomer")
    with pytest.raises(CommandError, match="server is running"):
        command("restore", file, "--replace")
    assert User.objects.count() == 2
    server.stop()
    command("restore", file, "--replace")
    assert User.objects.count() == 1


@pytest.fixture
def halfway(start, gm, tmp_path):
    """A `backup` that has copied the site into `kept/`, and waits there."""
    script = """
from campaigns.site.cli import main
import os, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
django.setup()
from campaigns.site.backups import backup
def wait(draft):
    print("copied", flush=True)
    while True:
        time.sleep(0.05)
backup.is_sound = wait
main()
"""
    (tmp_path / "kept").mkdir()
    arguments = ("-c", script, "backup", "kept/first.sqlite3")
    process = start(*arguments, program=[sys.executable], DATABASE_URL=database_url())
    assert "copied\n" in process.stdout
    return process


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_backup_that_is_stopped_leaves_nothing(halfway, tmp_path, ending):
    halfway.send_signal(ending)
    assert halfway.wait(60) == 1
    assert list((tmp_path / "kept").iterdir()) == []


def test_the_next_backup_removes_a_killed_ones_copy_but_not_a_running_ones(halfway, tmp_path):
    second = tmp_path / "kept" / "second.sqlite3"
    command("backup", second)
    assert len(list(second.parent.glob("*/site.sqlite3"))) == 1
    halfway.kill()
    halfway.wait(60)
    command("backup", second)
    assert list(second.parent.iterdir()) == [second]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\my site.db"), "file:////nas/games/my%20site.db?mode=ro"),
        (PureWindowsPath(r"C:\Users\a#1.db"), "file:///C:/Users/a%231.db?mode=ro"),
        (PurePosixPath("/srv/é?.db"), "file:///srv/%C3%A9%3F.db?mode=ro"),
    ],
)
def test_a_files_address_names_no_host_since_sqlite_takes_none(path, uri):
    assert read_only_uri(path) == uri
