"""A running server, and the database that it shares with the suite."""

import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx
from django.db import connection

from campaigns.site.backups.rows import LEFT_OUT, stored_models

LAUNCHER = (sys.executable, Path(__file__).with_name("launcher.py"))


@dataclass
class Server:
    process: subprocess.Popen
    url: str

    def wait_until_up(self):
        def up():
            assert self.process.poll() is None, self.process.communicate()[0]
            try:
                return probe.get(f"{self.url}/healthz").is_success
            except httpx.TransportError:
                return False

        with httpx.Client(trust_env=False, timeout=30, verify=False) as probe:
            eventually(up)
        return self

    def kill(self):
        """This and `restart` are for a server that was started with RESTARTING."""
        print(file=self.process.stdin, flush=True)
        assert "killed\n" in self.process.stdout

    def restart(self):
        print(file=self.process.stdin, flush=True)
        self.wait_until_up()

    def stop(self):
        """Presses Ctrl-C, and returns all that the server printed."""
        os.killpg(self.process.pid, signal.SIGINT)
        output, _ = self.process.communicate(timeout=30)
        assert (self.process.returncode, "Traceback" in output) == (0, False), output
        return output


def eventually(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def database_url():
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{given['NAME']}"
    account = f"{quote(given['USER'])}:{quote(given['PASSWORD'])}"
    return f"postgres://{account}@{given['HOST']}:{given['PORT']}/{given['NAME']}"


def every_row():
    kept = (model for model in stored_models() if model._meta.db_table not in LEFT_OUT)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in kept}
