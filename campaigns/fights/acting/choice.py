"""What is chosen in the pane. The browser keeps it, and sends it with each request of the page."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Self
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

HEADER = "X-Choice"


@dataclass(frozen=True, kw_only=True)
class Choice:
    who: str = ""
    """The id of a combatant. Empty for the usual one."""
    command: str = ""
    action: str = ""
    group: str = ""
    """Set when an action that may take one target or several is to take several."""
    pulled: str = ""
    """Set for a pulled blow."""
    targets: tuple[str, ...] = ()
    """The form always sends a blank, so this is empty only until the pane has proposed some."""
    turn: str = ""
    """The turn in which it was chosen."""
    after: str = ""
    """The combatant's latest roll at the time, and whether the turn was used."""

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """From our script, or else from the pane's own form or a link."""
        if HEADER in request.headers:
            sent = QueryDict(request.headers[HEADER])
        else:
            sent = request.POST if "command" in request.POST else request.GET
        words = {f.name: str(sent.get(f.name, "")) for f in fields(cls) if f.name != "targets"}
        return cls(**words, targets=tuple(sent.getlist("targets")))

    def link(self, **changes: str) -> str:
        chosen = asdict(replace(self, targets=(), pulled="")) | changes
        return "?" + urlencode({name: value for name, value in chosen.items() if value})
