"""Starts a fight, and brings combatants into it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Campaign, Combatant, Fight
from characters.ledger.events import EVERYONE, GMS, Kind, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign
from characters.models import Entry
from characters.models.campaign import User
from characters.rolls.scenes import in_play
from rules.engine.changes import diff
from rules.engine.errors import Refused
from rules.engine.monsters.group import Group
from rules.engine.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class FightPlan:
    name: str = ""
    foes: tuple[Group, ...] = ()


@contextmanager
def locked_fight(
    actor: User, campaign: Campaign, pk: UUID, role: Role = Role.GM
) -> Iterator[Fight]:
    """The lock, and the fight as it stands, if that one is still running."""
    with locked_campaign(actor, campaign, role) as fresh:
        fight = fresh.fights.filter(pk=pk, running=True).first()
        if fight is None:
            raise Refused("That fight is over.")
        yield fight


def start_fight(gm: User, campaign: Campaign, plan: FightPlan) -> Fight:
    """With the whole party in it."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if fresh.fighting:
            raise Refused("A fight is running already. End it first.")
        fresh.fighting = True
        fresh.save(update_fields=["fighting"])
        fight = fresh.fights.create(name=plan.name)
        party = in_play(fresh, npcs=False)
        Combatant.objects.bulk_create(Combatant(fight=fight, character=each) for each in party)
        _place(gm, fight, plan.foes)
        record(gm, fresh, Kind.FIGHT, EVERYONE, subject=fight.pk)
        return fight


def add_foes(gm: User, campaign: Campaign, pk: UUID, groups: Iterable[Group]) -> None:
    with locked_fight(gm, campaign, pk) as fight:
        seen = not all(each.hidden for each in _place(gm, fight, groups))
        record(gm, fight.campaign, Kind.FIGHT_EDIT, EVERYONE if seen else GMS, subject=fight.pk)


def _place(gm: User, fight: Fight, groups: Iterable[Group]) -> list[Combatant]:
    ledger, placed = Ledger(gm), []
    for group in groups:
        for _ in range(group.count):
            monster = fight.campaign.characters.create(
                owner_id=gm.pk, name=group.name, npc=True, monster=True, draft=False
            )
            ledger.write(
                monster, diff(Sheet(), group.sheet), "Created", Entry.Kind.BUILD, quiet=True
            )
            placed.append(fight.combatants.create(character=monster, foe=True, hidden=group.hidden))
    return placed
