"""One process's server: uvicorn, the edge, and Django in a pool of threads."""

import gc
import socket
import sys
from threading import Event, Thread

import uvicorn
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.urls import reverse

from campaigns.live.hub import Hub
from campaigns.site import locks
from campaigns.site.server import chores
from campaigns.site.server.connections import Connection, make_room
from campaigns.site.server.edge import THREADS, Edge
from campaigns.site.server.sockets import LONGEST_MESSAGE, Asgi, Sockets

SECONDS_TO_FINISH = 5
# More than a request makes, so that few of its objects are still in use when they are looked at.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
# After each query a thread waits this long for a busy one, even while it holds the write lock.
SECONDS_BETWEEN_SWITCHES = 0.001
POOL = {
    "min_size": 1,
    # Two more, for the outbox's sender and the hub.
    "max_size": THREADS + 2,
    "timeout": 10,
    # The pool waits ever longer between tries, and would be slow to notice the end of an outage.
    "reconnect_timeout": 5,
}


def load() -> WSGIHandler:
    """The site, with every view. It touches no database."""
    site = get_internal_wsgi_application()
    reverse("home")
    # Spares each full collection the walk through all that was imported.
    gc.freeze()
    return site


def serve(listener: socket.socket, workers: int, stopping: Event) -> None:
    settings.LISTENING = listener.getsockname()[:2]
    if connection.vendor == "postgresql":
        _pool_connections()
    hub = Hub()
    server = server_for(Edge(load()), hub, workers)

    def stop_when_told() -> None:
        stopping.wait()
        server.should_exit = True

    Thread(target=stop_when_told, daemon=True).start()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(SECONDS_BETWEEN_SWITCHES)
    with locks.in_use(), chores.running(), hub.running():
        server.run([listener])


def server_for(site: Asgi, hub: Hub, workers: int = 1) -> uvicorn.Server:
    room = make_room()
    config = uvicorn.Config(
        # Sockets count as connections, and must leave room for the requests that they cause.
        Sockets(site, hub, most=room // 2),
        http=Connection,
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_max_size=LONGEST_MESSAGE,
        # More often than the minute of silence after which nginx hangs up.
        ws_ping_interval=40,
        ws_ping_timeout=20,
        lifespan="off",
        workers=workers,
        limit_concurrency=room,
        timeout_graceful_shutdown=SECONDS_TO_FINISH,
        # `behind_proxy` decides whether those are believed.
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="error",
    )
    return uvicorn.Server(config)


def _pool_connections() -> None:
    """Not in the settings: a pool would hide from a command why it could not connect."""
    database = connection.settings_dict
    database["CONN_MAX_AGE"] = 0
    database["OPTIONS"] |= {"pool": POOL, "application_name": locks.SERVER_NAME}
