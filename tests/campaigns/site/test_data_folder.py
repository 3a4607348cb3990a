"""The secret key and the database file."""

import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from campaigns.site.data_folder import secret_key

pytestmark = pytest.mark.slow


def test_the_key_is_made_once_for_its_owner_alone(tmp_path):
    path = tmp_path / "site" / "secret-key"
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(secret_key, [path] * 8))
    assert keys == {secret_key(path)}
    assert list(path.parent.iterdir()) == [path]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700


@pytest.mark.parametrize("content", [b"", b"short", b"\xff" * 64])
def test_a_damaged_key_is_reported_and_kept(tmp_path, content):
    path = tmp_path / "secret-key"
    path.write_bytes(content)
    with pytest.raises(ImproperlyConfigured, match="secret key in"):
        secret_key(path)
    assert path.read_bytes() == content


def test_a_link_to_a_missing_key_is_not_replaced(tmp_path):
    path = tmp_path / "secret-key"
    path.symlink_to(tmp_path / "unmounted")
    with pytest.raises(ImproperlyConfigured, match="Cannot use"):
        secret_key(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.django_db
def test_the_suite_runs_on_a_real_database_of_its_own(settings):
    assert settings.DATA_DIR.name.startswith("crystal-table-tests-")
    if connection.vendor == "sqlite":
        assert Path(connection.settings_dict["NAME"]) in settings.DATA_DIR.iterdir()
    else:
        assert connection.settings_dict["NAME"].startswith("test_")
