"""Rests the party: pays for the lodging, and applies the grade or rolls to lift it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from uuid import UUID

from campaigns.models import Campaign
from campaigns.shops.stash import stash_of
from campaigns.table.days import advance_day
from characters.items.inventory import fewer
from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, characters_in, locked_campaign
from characters.models import Character, Roll
from characters.models.campaign import User
from characters.rolls.consequences import settle
from characters.rolls.scenes import scene_of
from characters.rolls.services import cast_and_store, new_roll
from rules.engine.changes import Change
from rules.engine.checks import Check, Member
from rules.engine.effects import Effect
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rest import PLAIN, effects_of, grades, tending
from rules.engine.rulebook import Rest


class Lodging(StrEnum):
    FREE = ""
    INN = "inn"
    SHELTER = "shelter"


@dataclass(frozen=True, kw_only=True)
class Terms:
    who: Sequence[UUID]
    grade: str = ""
    lodging: str = Lodging.FREE
    healer: UUID | None = None
    die: int | None = None


@dataclass(frozen=True)
class Plan:
    grade: Rest
    party: Sequence[Character]
    costs: list[Effect]
    gains: list[Effect]
    """Unless a check moves the grade."""
    healer: Character | None = None
    check: Check | None = None


def plan_rest(campaign: Campaign, party: Sequence[Character], terms: Terms) -> Plan:
    grade = {each.key: each for each in (PLAIN, *grades(campaign.book))}.get(terms.grade)
    if grade is None:
        raise Refused("That grade of rest is no longer in the rulebook.", "grade")
    members = [Member(str(each.pk), campaign.label(each), each.sheet) for each in party]
    npcs = {str(each.pk) for each in party if each.npc}
    guests = [member for member in members if member.id not in npcs]
    costs = _costs(campaign, grade, terms.lodging, guests)
    plan = Plan(grade, party, costs, effects_of(grade, members))
    if terms.healer is None:
        return plan
    healer = next((c for c in party if c.pk == terms.healer and can_tend(c)), None)
    if healer is None:
        raise Refused("Whoever tends the party must rest with it.", "healer")
    check = tending(scene_of(healer), grade, members, npcs)
    return replace(plan, healer=healer, check=replace(check, upfront=tuple(costs)))


def can_tend(character: Character) -> bool:
    return not (character.npc or character.draft or character.unreadable)


def _costs(campaign: Campaign, grade: Rest, lodging: str, guests: list[Member]) -> list[Effect]:
    if lodging == Lodging.FREE:
        return []
    if lodging == Lodging.INN:
        return [_room(grade, guest) for guest in guests]
    if not grade.shelter:
        raise Refused(f"No shelter gives {grade.name}.", "lodging")
    stash = stash_of(campaign)
    shared = [Member(str(stash.pk), "The party", stash.sheet)] if stash else []
    for holder in (*shared, *guests):
        for key, item in holder.sheet.items.items():
            if fold(item.name) == fold(grade.shelter) and item.in_hand(campaign.day):
                text = f"{holder.name}’s {grade.shelter} is used up"
                return [Effect(text, (fewer(key, item, 1),), holder.id)]
    raise Refused(f"Nobody who rests has a {grade.shelter}, and nor has the stash.", "lodging")


def _room(grade: Rest, guest: Member) -> Effect:
    price = grade.inn_price
    if not price:
        raise Refused(f"No inn has a price for {grade.name}.", "lodging")
    if guest.sheet.gil < price:
        raise Refused(f"A room is {price} G, and {guest.name} has {guest.sheet.gil} G.", "lodging")
    return Effect(f"{guest.name} pays {price} G", (Change("gil", amount=-price),), guest.id)


def rest(
    gm: User, campaign: Campaign, terms: Terms, today: int | None = None
) -> tuple[Roll | None, list[str]]:
    """Given `today`, passes that day too. Returns any healer's roll, and what the day brings."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        plan, roll = plan_rest(fresh, characters_in(fresh, list(terms.who)), terms), None
        ledger = Ledger(gm)
        if plan.healer and plan.check:
            roll = new_roll(gm, plan.healer)
            cast_and_store(roll, plan.check, terms.die)
            settle(ledger, roll, {}, loaded=plan.healer)
        elif not _apply(ledger, fresh, plan) and today is None:
            raise Refused("That changes nothing.")
        ledger.close()
        return roll, [] if today is None else advance_day(gm, campaign, 1, today)


def reason_for(grade: Rest) -> str:
    return f"Rest: {grade.name}" if grade.key else "Rest"


def _apply(ledger: Ledger, campaign: Campaign, plan: Plan) -> bool:
    effects = [*plan.costs, *plan.gains]
    with batched():
        for character in filter(None, [*plan.party, stash_of(campaign)]):
            own = (each for each in effects if each.target == str(character.pk))
            if changes := [change for effect in own for change in effect.changes]:
                ledger.write(character, changes, reason_for(plan.grade))
    return ledger.event is not None
