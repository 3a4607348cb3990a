"""The `backup` command."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.management.existing_site import prepare_existing_site
from campaigns.site.backups.backup import FAILURES, write_backup
from campaigns.site.backups.census import census


class Command(BaseCommand):
    help = "Write the whole site to one SQLite file. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a new file, or an earlier backup to overwrite")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            prepare_existing_site()
            write_backup(Path(file).expanduser())
        except FAILURES as error:
            raise CommandError(f"No backup was made: {error}") from error
        self.stdout.write(f"Backed up to {file}: {census()}.")
