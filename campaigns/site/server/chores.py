"""What each worker does between requests: the outboxes, the daily backup and tidying."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from django.db import connection

from campaigns.forum import sender
from campaigns.site.backups.backup import FAILURES, keep_daily_backup
from characters.web.submissions import forget_old_submissions

logger = logging.getLogger(__name__)

BACKUP_CHECK_SECONDS = 5 * 60


@contextmanager
def running() -> Iterator[None]:
    Thread(target=_keep_backups, daemon=True).start()
    stop_sending = sender.start()
    try:
        yield
    finally:
        stop_sending()


def _keep_backups() -> None:
    while True:
        try:
            keep_daily_backup()
            forget_old_submissions()
        except FAILURES as error:
            logger.error("Today’s backup failed, and will be tried again: %s", error)
        connection.close()
        time.sleep(BACKUP_CHECK_SECONDS)
