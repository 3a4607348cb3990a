"""How a roll reaches the fight that it is made in, which belongs to the app above this one."""

from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from characters.ledger.ledger import Ledger
from characters.models import Roll


class Fights(Protocol):
    def rolls_made(self, rolls: list[tuple[Roll, bool]]) -> None:
        """Follows rolls whose effects have just been applied, each with whether it uses no turn."""

    def roll_amended(self, ledger: Ledger, roll: Roll) -> None:
        """Follows a change to a roll, before the sheets do."""

    def answers_to(self, blow: Roll, victim: str) -> list[Roll]:
        """The checks, such as Cover, that stand only while that hit stays as it is."""


def fights() -> Fights:
    return cast(Fights, import_module(settings.ROLL_FIGHTS))
