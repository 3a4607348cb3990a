"""All that `serve` must do before it starts its workers."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import connections

from campaigns.site.backups.backup import FAILURES
from campaigns.site.data_folder import make_private_folder
from campaigns.site.first_admin import first_admin_path
from campaigns.site.locks import in_use
from campaigns.site.server.static_files import collect_if_changed
from campaigns.site.upgrade import prepare_site


def prepare() -> str | None:
    """Returns the first admin's link, if one is due."""
    try:
        make_private_folder(settings.DATA_DIR)
        # The key is lazy. One that cannot be read should stop the start, not the first sign-in.
        str(settings.SECRET_KEY)
        with in_use():
            prepare_site()
            collect_if_changed()
            return first_admin_path()
    except (ImproperlyConfigured, *FAILURES) as error:
        cause = " ".join(str(error).split())
        raise CommandError(f"Cannot prepare the site: {cause}") from error
    finally:
        connections.close_all()
