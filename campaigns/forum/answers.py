"""What came of one try at sending a post."""

from dataclasses import dataclass
from enum import Enum, auto


class Fate(Enum):
    SENT = auto()
    LIMITED = auto()
    """Discord says when to try again."""
    BANNED = auto()
    """Discord refuses the whole server, and does not say for how long."""
    FAILED = auto()
    """It may work later."""
    REFUSED = auto()
    """This post will not go, but the next may."""
    STOPPED = auto()
    """No post will go to this address."""


@dataclass(frozen=True)
class Answer:
    fate: Fate
    trouble: str = ""
    """For the GM. Always our own words, since an error's text can hold the address."""
    wait: float = 0
    """Seconds until Discord will take another post."""
    everywhere: bool = False
    """Whether that wait is for every webhook."""
