"""Creates the database file on first connection, so that only real use makes a data folder."""

from pathlib import Path
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

from campaigns.site.data_folder import make_private_file


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        if not self.is_in_memory_db():
            # SQLite gives its write-ahead log the mode of this file.
            make_private_file(Path(self.settings_dict["NAME"]))
        connection: Connection = super().get_new_connection(conn_params)
        return connection
