"""Asks before a step that does more, or less, than its button says."""

import hashlib

from rules.engine.errors import Refused


def ask_first(accepted: str, *warnings: str) -> None:
    """Raises, unless there are no warnings or the user has accepted exactly these."""
    if warnings and (question := Misfits(list(warnings))).digest != accepted:
        raise question


class Misfits(Refused):
    """Some changes no longer fit. Passing `digest` back as `accepted` makes what does fit."""

    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems
        self.digest = hashlib.sha256("\n".join(problems).encode()).hexdigest()
