"""Brings a site's database up to date with the code."""

import logging
from collections.abc import Iterable

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaigns.site.backups.backup import FAILURES, keep_backup, live_file
from campaigns.site.locks import one_at_a_time
from rules.shipped.sync import sync_shipped

logger = logging.getLogger(__name__)

Migration = tuple[str, str]


def prepare_site() -> None:
    """Back up if need be, migrate, then load the shipped rulebooks. Safe to repeat."""
    try:
        with one_at_a_time():
            _migrate()
            sync_shipped()
    except FAILURES as error:
        cause = " ".join(str(error).split())
        raise CommandError(f"Cannot prepare the site’s database: {cause}") from error


def is_newer(applied: Iterable[Migration]) -> bool:
    """Whether a database with these migrations was written by a later version."""
    loader = MigrationLoader(None)
    known = set(loader.disk_migrations)
    known.update(*(migration.replaces for migration in loader.disk_migrations.values()))
    return any(app in loader.migrated_apps and (app, name) not in known for app, name in applied)


def _migrate() -> None:
    applied = set(MigrationRecorder(connection).applied_migrations())
    if is_newer(applied):
        raise CommandError("This site was last run by a newer Crystal Table. Upgrade this one.")
    if applied and live_file() and not applied.issuperset(MigrationLoader(None).graph.nodes):
        # The count keeps a second try at a failed upgrade from overwriting the first's backup.
        kept = keep_backup(f"before-upgrade-{timezone.now():%Y-%m-%d}-{len(applied)}")
        logger.warning("Upgrading the database. The site as it was is in %s", kept)
    call_command("migrate", interactive=False, verbosity=0)
