"""Checks a backup, migrates a copy of it, and loads the copy's rows into the site."""

from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.site.backups.backup import BackupError, keep_backup, live_file
from campaigns.site.backups.rows import migrated, replace_rows
from campaigns.site.backups.scratch import scratch_file
from campaigns.site.backups.sqlite_files import is_sound, reading, snapshot, tables_of
from campaigns.site.locks import no_server_running
from campaigns.site.upgrade import is_newer, prepare_site
from rules.shipped.sync import sync_shipped

TELLTALE_TABLES = {"django_migrations", "accounts_user", "campaigns_campaign", "rules_rulebook"}


def restore(path: Path, *, replace: bool) -> Path | None:
    """Returns where the site that was replaced has been kept, if there was one."""
    _check(path)
    with no_server_running(), scratch_file() as copy:
        snapshot(path, copy)
        with migrated(copy) as scratch:
            connections[scratch].check_constraints()
            kept = _make_way(replace=replace)
            replace_rows(scratch, DEFAULT_DB_ALIAS)
        ContentType.objects.clear_cache()
        sync_shipped()
    return kept


def _check(path: Path) -> None:
    if not path.is_file():
        raise BackupError(f"There is no file {path}.")
    if (live := live_file()) and live.exists() and path.samefile(live):
        raise BackupError(f"{path} is the site’s own database.")
    if not is_sound(path):
        raise BackupError(f"{path} is damaged, or is not a Crystal Table backup.")
    with reading(path) as database:
        if not tables_of(database) >= TELLTALE_TABLES:
            raise BackupError(f"{path} is not a Crystal Table backup.")
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    if is_newer(applied):
        raise BackupError(f"{path} comes from a newer Crystal Table. Upgrade this one first.")


def _make_way(*, replace: bool) -> Path | None:
    now, live = f"{timezone.now():%Y-%m-%d-%H%M%S}", live_file()
    if live and live.exists() and not is_sound(live):
        if not replace:
            raise BackupError("This site’s database is damaged. Add --replace to set it aside.")
        kept = _set_aside(live, f"damaged-{now}.sqlite3")
        prepare_site()
        return kept
    prepare_site()
    if not User.objects.exists():
        return None
    if not replace:
        raise BackupError("This site already has accounts. Add --replace to replace all of it.")
    return keep_backup(f"before-restore-{now}")


def _set_aside(live: Path, name: str) -> Path:
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        part = live.with_name(live.name + suffix)
        if part.exists():
            part.rename(live.with_name(name + suffix))
    return live.with_name(name)
