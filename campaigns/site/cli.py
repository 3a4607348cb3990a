"""The command behind both `manage.py` and `crystal-table`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaigns.site.server.signals import when_ended


def main() -> None:
    # Not setdefault: a value exported for another Django project must not redirect this one.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
    if sys.argv[1:2] == ["makemigrations"]:
        # It opens the database only to check its history, which would create a site's folder.
        os.environ["DATABASE_URL"] = "sqlite://:memory:"
    # An exception lets a command tidy up, as Ctrl-C does.
    when_ended(lambda: sys.exit("Stopped."))
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        hint = ". Install crystal-table[postgres]." if "psycopg" in str(error) else ""
        sys.exit(f"{error}{hint}")
