"""A throwaway site with the real settings, and its server."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

import django
import httpx

HOST = "127.0.0.1"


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


@contextmanager
def serving(options):
    """Runs `serve` on loopback, and yields its process id and port."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}", *options]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while not _is_up(port):
                assert server.poll() is None, "The server did not start."
                time.sleep(0.1)
            yield server.pid, port
        finally:
            server.terminate()


def _is_up(port):
    try:
        return httpx.get(f"http://{HOST}:{port}/healthz", trust_env=False).is_success
    except httpx.TransportError:
        return False
