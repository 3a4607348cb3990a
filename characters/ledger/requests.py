"""How a roll or a new name reaches requests, which belong to the app above this one."""

from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from characters.models import Roll
from characters.models.campaign import Campaign, OpenAsk, User


class Requests(Protocol):
    def roll_answers(self, roll: Roll, asked: OpenAsk) -> None:
        """Takes a new roll as the answer to an ask."""

    def roll_amended(self, gm: User, roll: Roll, *, revealed: bool) -> list[str]:
        """Follows a GM's change to a roll. Returns anything that the GM should confirm first."""

    def follow_names(self, actor: User, campaign: Campaign) -> None:
        """Follows the renaming of a character."""


def requests() -> Requests:
    return cast(Requests, import_module(settings.ROLL_REQUESTS))
