"""What came of one try at sending from an outbox."""

from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Any

# Far longer than a try can take. Once it ends, the sender is taken to have died.
CLAIM = timedelta(minutes=2)
RETRY_SECONDS = (5, 15, 60, 300, 900)
LONGEST_WAIT = 24 * 60 * 60


class Fate(Enum):
    SENT = auto()
    NEEDLESS = auto()
    """There is no longer anything to say, or no message to edit."""
    LIMITED = auto()
    """The service says when to try again."""
    BANNED = auto()
    """The service refuses the whole server, and does not say for how long."""
    FAILED = auto()
    """It may work later."""
    REFUSED = auto()
    """This one will not go, but the next may."""
    STOPPED = auto()
    """Nothing will go to this address."""


@dataclass(frozen=True)
class Answer:
    fate: Fate
    trouble: str = ""
    """For a page. Always our own words, since an error's text can hold the address."""
    wait: float = 0
    """Seconds until the service will take another."""
    everywhere: bool = False
    """Whether that wait is for every webhook."""
    message: dict[str, Any] | None = None
    """The fields to keep of a Discord message, so that it can be edited."""


def step(waits: tuple[int, ...], failures: int) -> int:
    """The wait after that many failures. The last one repeats."""
    return waits[min(failures, len(waits) - 1)]


def stated_seconds(stated: Any) -> float:
    """Zero for anything but a positive number."""
    try:
        seconds = float(stated)
    except (TypeError, ValueError):
        return 0
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0
