"""`manage.py`, with the webhook's posts written to the file POSTS instead of being sent."""

import os
import signal
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import django
import httpx

from campaigns.site.cli import main

os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
django.setup()

from campaigns.forum import sender  # noqa: E402


def record(request):
    with Path(os.environ["POSTS"]).open("ab") as file:
        file.write(request.content + b"\n")
    return httpx.Response(200, json={})


# Not under the guard below: a worker that is spawned imports this module again.
sender.start = partial(sender.start, transport=httpx.MockTransport(record))


def restart_on_each_kill():
    """Lines of input kill a server with its workers, and start another, in turn.

    Each is forked from here, which spares it the imports. It has no database open until then.
    """
    import_module("campaigns.site.urls")
    import_module("campaigns.site.server.server")
    while True:
        gone, alive = os.pipe()
        if not (server := os.fork()):
            os.setsid()
            return main()
        os.close(alive)
        wanted = sys.stdin.readline()
        os.killpg(server, signal.SIGKILL)
        os.waitpid(server, 0)
        # It ends when the last worker has.
        os.read(gone, 1)
        sys.stdout.write("killed\n")
        sys.stdout.flush()
        if not (wanted and sys.stdin.readline()):
            return None


if __name__ == "__main__":
    restart_on_each_kill() if "RESTARTING" in os.environ else main()
