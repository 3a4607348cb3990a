"""The ways in which a process is asked to stop."""

import signal
from collections.abc import Callable

# `kill`, a terminal that is closed, and Windows's Ctrl-Break.
ENDINGS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


def when_ended(stop: Callable[[], object]) -> None:
    for ending in ENDINGS:
        # `nohup` asks that a closed terminal be ignored.
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, lambda *details: stop())
