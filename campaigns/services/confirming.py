"""Asks before a step that does more than its button says."""

from characters.services.ledger import Misfits


def ask_first(accepted: str, *warnings: str) -> None:
    """Raises, unless there are no warnings or the user has accepted exactly these."""
    if warnings and (question := Misfits(list(warnings))).digest != accepted:
        raise question
