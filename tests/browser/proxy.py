"""Stands between a browser and the site on loopback, and misbehaves when told to."""

import re
import select
import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

UPGRADE = re.compile(rb"(?im)^(upgrade: websocket|connection: upgrade)\r\n")


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    drops_upgrades = down = False

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.url = ("127.0.0.1", port), f"http://localhost:{self.server_address[1]}"
        self.relays = []

    def go_down(self):
        """As a server that is stopped does."""
        self.down = True
        for relay in self.relays:
            with suppress(OSError):
                relay.request.shutdown(socket.SHUT_RDWR)

    def lose_sockets(self):
        """They stay open and carry nothing, as they do after a phone's sleep."""
        for relay in self.relays:
            relay.dead = relay.upgraded


class Relay(BaseRequestHandler):
    upgraded = dead = False

    def handle(self):
        self.server.relays.append(self)
        with suppress(OSError), socket.create_connection(self.server.target) as site:
            other_end = {self.request: site, site: self.request}
            while not self.server.down:
                source = select.select(other_end, [], [])[0][0]
                if not (data := source.recv(2**16)):
                    return
                if self.server.drops_upgrades:
                    data = UPGRADE.sub(b"", data)
                self.upgraded = self.upgraded or data.startswith(b"HTTP/1.1 101")
                if not self.dead:
                    other_end[source].sendall(data)
