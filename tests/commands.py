"""Runs `manage.py` as a user would, on a site of the test's own."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import pytest


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "site"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        return holder.getsockname()[1]


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def start(data_folder, settings, tmp_path):
    """`start("serve")` is the running process, with both its outputs on `stdout`."""
    processes = []
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("CRYSTAL_TABLE_", "DATABASE_URL", "DJANGO_", "PYTHON"))
    }
    # Even where bytecode is switched off, so that each start does not compile Django again.
    inherited["PYTHONPYCACHEPREFIX"] = str(tmp_path.parent / "bytecode")

    def start(*arguments, program=(sys.executable, settings.BASE_DIR / "manage.py"), **variables):
        process = subprocess.Popen(
            [*program, *map(str, arguments)],
            env={**inherited, "CRYSTAL_TABLE_DATA": str(data_folder), **variables},
            cwd=tmp_path,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        with process, suppress(ProcessLookupError):
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def run(start):
    """`run("check")` is the exit status and the output."""

    def run(*arguments, **variables):
        process = start(*arguments, **variables)
        output, _ = process.communicate(timeout=120)
        return process.returncode, output

    return run
