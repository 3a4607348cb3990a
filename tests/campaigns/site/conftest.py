"""Real servers on loopback ports, which share the suite's own database and key."""

import shutil

import httpx
import pytest
from django.utils.crypto import get_random_string

from tests.campaigns.site.servers import LAUNCHER, Server, database_url
from tests.commands import free_port


@pytest.fixture(scope="session")
def collected(tmp_path_factory):
    """Static files, as the first server left them, which spares the others compressing them."""
    return tmp_path_factory.mktemp("collected") / "static"


@pytest.fixture
def posts(tmp_path):
    return tmp_path / "posts.jsonl"


@pytest.fixture
def serve(start, transactional_db, settings, tmp_path, collected, posts):
    """`serve()` is a running server, with a data folder of its own."""

    restarting = []

    def serve(*options, port=None, program=LAUNCHER, **variables):
        port = port or free_port()
        folder = tmp_path / f"server-{port}"
        if collected.exists() and not folder.exists():
            shutil.copytree(collected, folder / "static")
        process = start(
            *("serve", "--port", port, *options),
            program=program,
            DATABASE_URL=database_url(),
            CRYSTAL_TABLE_DATA=str(folder),
            CRYSTAL_TABLE_SECRET_KEY=settings.SECRET_KEY,
            POSTS=str(posts),
            **variables,
        )
        if "RESTARTING" in variables:
            restarting.append(process)
        server = Server(process, f"http://127.0.0.1:{port}").wait_until_up()
        if not collected.exists():
            shutil.copytree(folder / "static", collected)
        return server

    yield serve
    for process in restarting:
        # The end of its input makes it kill its server, which has a process group of its own.
        process.communicate(timeout=30)


@pytest.fixture
def visit(client_for, settings):
    """`visit(server, user)` is an HTTP client that is signed in there."""
    visitors = []

    def visit(server, user):
        name, csrf = settings.SESSION_COOKIE_NAME, get_random_string(32)
        visitors.append(
            httpx.Client(
                base_url=server.url,
                cookies={name: client_for(user).cookies[name].value, "csrftoken": csrf},
                headers={"X-CSRFToken": csrf},
                # A new connection each time, so that requests spread over the workers.
                limits=httpx.Limits(max_keepalive_connections=0),
                trust_env=False,
                timeout=60,
            )
        )
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.close()


@pytest.fixture
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    return settings.DATA_DIR
