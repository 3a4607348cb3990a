"""A throwaway site with the real settings, and the tables that the benchmarks play at."""

import os
import tempfile
from contextlib import contextmanager

import django


@contextmanager
def throwaway_site():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRYSTAL_TABLE_DATA"] = folder
        os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
        django.setup()
        from django.core.management import call_command  # noqa: PLC0415

        from campaigns.site.upgrade import prepare_site  # noqa: PLC0415

        prepare_site()
        call_command("collectstatic", interactive=False, verbosity=0)
        yield folder
