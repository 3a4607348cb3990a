"""The `restore` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.site.backups.backup import FAILURES
from campaigns.site.backups.census import census
from campaigns.site.backups.restore import restore


class Command(BaseCommand):
    help = "Load a backup into this site, on SQLite or PostgreSQL. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a backup from this or any earlier version")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace a site that has accounts, keeping a backup of it in the data folder",
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            kept = restore(Path(file).expanduser(), replace=replace)
        except FAILURES as error:
            raise CommandError(f"Nothing was restored: {error}") from error
        self.stdout.write(f"Restored {census()}. Everyone must sign in again.")
        if kept:
            self.stdout.write(f"The site that was here is kept in {kept}")
