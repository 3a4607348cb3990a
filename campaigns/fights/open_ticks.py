"""Asks the GM what a status takes, where the rules give it no amount.

An open tick is a move's entry that changed nothing. Settling it puts the real one in its place,
so undoing the turn and answering its offer work as they do for any other tick.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.fights.field import Field, locked_fight, log_edit
from campaigns.fights.moving import write_effects
from campaigns.fights.offering import lapse
from campaigns.models import Campaign, FightOffer, Move
from characters.models import Character, Entry
from characters.models.campaign import User
from rules import queries
from rules.engine.alterations.changes import Changes
from rules.engine.errors import Refused
from rules.engine.statuses.rounds import OPEN_LOSS, ticked

_Link = Move.entries.through


@dataclass(frozen=True)
class OpenTick:
    entry: Entry
    status: str
    proposed: int | None
    """What that status took last, from this character if from any."""
    check: str
    """How the check that it offered stands."""

    @property
    def character(self) -> Character:
        return self.entry.character


def _ticks(fight: UUID) -> QuerySet[Entry]:
    links = _Link.objects.filter(move__fight=fight).values("entry")
    return Entry.objects.filter(pk__in=links).order_by("pk")


@queries.rows("character")
def _waiting(fight: UUID) -> QuerySet[Entry]:
    return _ticks(fight).filter(reason__endswith=OPEN_LOSS)


def open_ticks(campaign: Campaign, fight: UUID) -> list[OpenTick]:
    """Not those that a check has held off."""
    rows = (effect for status in campaign.book.statuses.values() for effect in status.effects)
    if not any(row.changes == Changes.HP_LOSS and not row.amount for row in rows):
        return []
    if not (waiting := _waiting(fight)):
        return []
    offers = FightOffer.objects.filter(tick__in=waiting).select_related("answer")
    checks = {offer.tick_id: _standing(offer) for offer in offers}
    dealt = list(_ticks(fight).filter(reason__contains=" takes ", reversal=None).reverse())
    found = []
    for entry in waiting:
        entry.character.campaign, status = campaign, entry.reason.removesuffix(OPEN_LOSS)
        check = checks.get(entry.pk, "")
        if check is not None and not (entry.character.unreadable or entry.character.sheet.fallen):
            found.append(OpenTick(entry, status, _last(dealt, entry, status), check))
    return found


def _standing(offer: FightOffer) -> str | None:
    """None once it has passed."""
    if offer.answer is None or offer.answer.unreadable:
        return "" if offer.lapsed else "A check that passes later gives it back."
    return None if offer.answer.verdict.outcome.passed else "The check against it failed."


def _last(dealt: list[Entry], entry: Entry, status: str) -> int | None:
    alike = [each for each in dealt if each.reason.startswith(status) and not each.unreadable]
    alike.sort(key=lambda each: each.character_id != entry.character_id)
    lost = (change.amount for each in alike for change in each.changes if change.field == "hp")
    return next((-amount for amount in lost if amount), None)


def settle_tick(gm: User, campaign: Campaign, pk: UUID, tick: UUID, hp: int) -> None:
    """With 0, it takes nothing."""
    with locked_fight(gm, campaign, pk) as fight:
        found = [each for each in open_ticks(fight.campaign, pk) if each.entry.uuid == tick]
        if not found:
            raise Refused("That has been dealt or held off already.")
        was, field = found[0].entry, Field(fight)
        character = field.everyone[str(was.character_id)].character
        move = fight.moves.get(entries=was)
        move.entries.remove(was)
        offers = FightOffer.objects.filter(tick=was)
        if loss := ticked(field.book, character.sheet, found[0].status, "hp", hp):
            (entry,) = write_effects(gm, character, [loss])
            move.entries.add(entry)
            offers.update(tick=entry)
        else:
            lapse(gm, fight, offers)
        log_edit(gm, fight, seen=False)
