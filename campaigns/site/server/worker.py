"""How the server's processes start and end. A spawned one imports this before Django is ready."""

import multiprocessing
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Event, Thread
from typing import Any

import django
from django.core.management import CommandError
from django.utils.module_loading import import_string

from campaigns.site.server.signals import when_ended

Pipe = tuple[Connection, Connection]

SECONDS_BETWEEN_LOOKS = 0.5
# Forked workers share the memory of all that is loaded. Only on Linux is forking safe.
FORKS = sys.platform == "linux"
spawning: Any = multiprocessing.get_context("fork" if FORKS else "spawn")


def prepare_apart() -> str | None:
    """Prepares the site in a passing process, and returns the first admin's link if one is due.

    Migrating takes some 30 MB, which the server would otherwise keep.
    """
    answers, answering = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=_prepare, args=[answering])
    process.start()
    answering.close()
    try:
        answer: CommandError | str | None = answers.recv()
    except EOFError:
        answer = CommandError("Stopped before the site was ready.")
    finally:
        process.join()
        answers.close()
    if isinstance(answer, CommandError):
        raise answer
    return answer


def _prepare(answering: Connection) -> None:
    with suppress(KeyboardInterrupt, BrokenPipeError):
        django.setup()
        try:
            answering.send(import_string("campaigns.site.server.startup.prepare")())
        except CommandError as error:
            answering.send(error)


def stop_event() -> Event:
    """Set by Ctrl-C, `kill` or the closing of the terminal."""
    stopping = Event()

    def stop(*details: object) -> None:
        # From a thread, since the signal may have interrupted code that holds the event's lock.
        Thread(target=stopping.set).start()

    signal.signal(signal.SIGINT, stop)
    when_ended(stop)
    return stopping


def run(listener: socket.socket, workers: int, stopping: Event) -> None:
    """Serves until `stopping` is set: in this process, or in several that it keeps running."""
    if workers == 1:
        _serve(listener, workers, stopping)
        return
    if FORKS:
        import_string("campaigns.site.server.server.load")()
    # Workers stop when this pipe closes, which it also does if this process is killed.
    lifeline: Pipe = spawning.Pipe(duplex=False)
    running: list[BaseProcess] = []
    with lifeline[1]:
        while not stopping.is_set():
            running = [process for process in running if process.is_alive()]
            running += [_spawn(listener, workers, lifeline) for _ in range(workers - len(running))]
            stopping.wait(SECONDS_BETWEEN_LOOKS)
    listener.close()
    for process in running:
        process.join()


def _spawn(listener: socket.socket, workers: int, lifeline: Pipe) -> BaseProcess:
    process: BaseProcess = spawning.Process(target=_work, args=[listener, workers, lifeline])
    # The worker inherits this, so Ctrl-C prints no traceback from one that is still loading.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    process.start()
    signal.signal(signal.SIGINT, handler)
    return process


def _work(listener: socket.socket, workers: int, lifeline: Pipe) -> None:
    stopping, (listening, holding) = stop_event(), lifeline
    holding.close()

    def stop_with_the_main_process() -> None:
        with suppress(EOFError, OSError):
            listening.recv()
        stopping.set()

    Thread(target=stop_with_the_main_process, daemon=True).start()
    django.setup()
    _serve(listener, workers, stopping)


def _serve(listener: socket.socket, workers: int, stopping: Event) -> None:
    import_string("campaigns.site.server.server.serve")(listener, workers, stopping)
