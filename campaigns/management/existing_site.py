"""Opens the site for a command that must not make a new one."""

from campaigns.site.backups.backup import BackupError, has_accounts, live_file
from campaigns.site.upgrade import prepare_site


def prepare_existing_site() -> None:
    if not has_accounts():
        raise BackupError(
            f"The site in {live_file() or 'that database'} has no accounts. "
            "Check CRYSTAL_TABLE_DATA and DATABASE_URL."
        )
    prepare_site()
