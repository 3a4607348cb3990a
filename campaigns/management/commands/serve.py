"""The `serve` command: prepares everything, then runs the site."""

import errno
import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaigns.addresses import DEFAULT_PORT, network_urls, site_url
from campaigns.site.server import worker


class Command(BaseCommand):
    help = "Prepare the database, the rulebooks and the static files, then serve the site."
    # Where workers are not forked, they would load every view into their main process.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 lets other devices connect (default: %(default)s)",
        )
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="(default: %(default)s)")
        parser.add_argument(
            "--workers", type=int, default=1, help="server processes (default: %(default)s)"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 1 <= port <= 65535:
            raise CommandError("--port must be from 1 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        with listen(host, port) as listener:
            try:
                admin_path = worker.prepare_apart()
            except KeyboardInterrupt:
                raise CommandError("Stopped before the site was ready.") from None
            stopping = worker.stop_event()
            self.announce(listener.getsockname()[0], port, admin_path)
            worker.run(listener, workers, stopping)

    def announce(self, address: str, port: int, admin_path: str | None) -> None:
        here = site_url(address, port)
        url = settings.PUBLIC_URL or here
        self.stdout.write(f"Crystal Table is at {url}/ (Ctrl-C stops it)")
        if settings.PUBLIC_URL:
            self.stdout.write(f"It listens at {here}/ for your proxy or tunnel.")
        else:
            self.stdout.write(reach(address, port))
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if admin_path:
            self.stdout.write("\nOpen this link to make the first account. It works once:")
            self.stdout.write(f"{url}{admin_path}")
        self.stdout.flush()


def reach(address: str, port: int) -> str:
    if ip_address(address).is_loopback:
        return "Only this computer can connect. Add --host 0.0.0.0 to let phones in."
    if urls := network_urls(address, port):
        return "Phones on the same network can open " + " or ".join(f"{url}/" for url in urls)
    return "This computer is on no network yet. Once it is, the invite page has its address."


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
    # Connections inherit it. A reply's body would otherwise wait for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
