"""A fight with everyone in it, loaded once for a page or a write."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import F, QuerySet

from campaigns.models import Campaign, Combatant, Fight
from campaigns.models.fight import FIGHT_STATE
from characters.ledger import dice
from characters.ledger.events import EVERYONE, GMS, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models.campaign import Fighter, User
from rules.engine.errors import Refused
from rules.engine.fights.order import Order
from rules.engine.fights.rounds import Entrant, Rounds
from rules.queries import first, rows

NO_LONGER_HERE = "They are no longer in this fight."


@rows()
def _running(campaign: Campaign) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign.pk, running=True)


def running_fight(campaign: Campaign) -> Fight | None:
    return first(_running(campaign)) if campaign.fighting else None


@contextmanager
def locked_fight(
    actor: User, campaign: Campaign, pk: UUID, role: Role = Role.GM
) -> Iterator[Fight]:
    """The lock, and the fight as it stands, if that one is still running."""
    with locked_campaign(actor, campaign, role) as fresh:
        fight = running_fight(fresh)
        if fight is None or fight.pk != pk:
            raise Refused("That fight is over.")
        yield fight


def log_edit(actor: User, fight: Fight, says: str = "", *, seen: bool = True) -> None:
    audience = EVERYONE if seen else GMS
    record(actor, fight.campaign, Kind.FIGHT_EDIT, audience, subject=fight.pk, says=says)


def spend_locked(actor: User, fight: Fight, combatant: Combatant, points: int) -> None:
    """Takes Speed Points, or gives them back, in a system that has them."""
    if points and fight.campaign.system.turn_order.action_cost(fight.campaign.book):
        fight.combatants.filter(pk=combatant.pk).update(spent=F("spent") + points)
        log_edit(actor, fight, seen=not combatant.hidden)


@rows("fight", without=FIGHT_STATE)
def in_sight_among(campaign: UUID, characters: list[UUID]) -> QuerySet[Combatant]:
    running = Combatant.objects.filter(fight__running=True, fight__campaign=campaign)
    return running.filter(character__in=characters, hidden=False)


@rows("character")
def _in(fight: Fight, campaign: Campaign) -> QuerySet[Combatant]:
    """A character whose player has left is in another campaign now."""
    return Combatant.objects.filter(fight=fight.pk, character__campaign=campaign.pk)


def present_at(fight: Fight) -> list[Combatant]:
    """`Field.present`, for a caller that has no use for the order."""
    return [each for each in _in(fight, fight.campaign) if each.present]


class Field:
    """Combatants are known by their characters' ids."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.book = fight, fight.campaign.book
        self.everyone = {str(each.character_id): each for each in _in(fight, fight.campaign)}
        # A fight whose order cannot be read can still be shown and ended. Saving it is refused.
        self.order = Order() if fight.unreadable else self.rounds.brought_up(fight.order)

    @property
    def present(self) -> dict[str, Combatant]:
        """Those who are in the fight and in sight, the fallen too."""
        return {k: each for k, each in self.everyone.items() if each.present}

    @property
    def fighters(self) -> list[Fighter]:
        return [each.as_fighter() for each in self.present.values()]

    @property
    def rounds(self) -> Rounds:
        """With the sheets as they now stand."""
        entrants = {k: Entrant(c.character.sheet, c.spent) for k, c in self.present.items()}
        return Rounds(self.book, entrants)

    @property
    def acting(self) -> Combatant | None:
        return self.present.get(self.order.acting)

    def named(self, who: UUID | str, *, present: bool = False) -> Combatant:
        found = self.everyone.get(str(who))
        if found is None or (present and found.how_out):
            raise Refused(NO_LONGER_HERE)
        if present and found.hidden:
            raise Refused(f"{found.character.name} is hidden. Reveal it first.")
        return found

    def die(self, name: str, sides: int) -> int:
        key = f"{name}/d{sides}"
        if key not in self.fight.dice:
            self.fight.dice[key] = dice.cast(sides)
        return int(self.fight.dice[key])

    def save(self) -> None:
        self.fight.record(self.order)
        self.fight.acting = self.acting
        self.fight.save()
