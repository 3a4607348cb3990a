"""Gives the party XP, gil and loot in one action, which is undone as one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.models import Campaign
from campaigns.shops.exchanges import Side
from campaigns.shops.lines import Catalogue, Line
from campaigns.shops.stash import stash_locked
from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, characters_in, locked_campaign
from characters.models import Character, Entry
from characters.models.campaign import User
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects, percent_terms
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.levels.experience import xp_name
from rules.engine.terms import total
from rules.engine.wording import signed

USUAL_REASON = "Rewards"


@dataclass(frozen=True, kw_only=True)
class Rewards:
    xp: int = 0
    gil: int = 0
    divided: bool = False
    """Whether the XP and gil are totals, rather than what each character gets."""
    to_purse: bool = False
    """Whether the gil goes to the party's purse, once, in place of the characters."""
    loot: tuple[Line, ...] = ()
    """It goes to the stash, to be claimed."""
    reason: str = ""
    without_xp: frozenset[UUID] = frozenset()
    without_gil: frozenset[UUID] = frozenset()
    """Those who have no share in one of the two."""


def give_rewards(
    gm: User, campaign: Campaign, ids: Iterable[UUID], rewards: Rewards
) -> list[Entry]:
    """Shares round down. Odd XP is lost, and odd gil goes to the purse."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        ids, ledger = set(ids), Ledger(gm)
        party = [each for each in characters_in(fresh, ids) if not each.npc]
        if not party or len(party) != len(ids):
            raise Refused("Choose from those who are in the party.", "who")
        sides, odd = shares_of(party, rewards)
        if odd or rewards.loot:
            stash, catalogue = stash_locked(ledger, fresh), Catalogue(fresh.book)
            stash.earn(odd)
            for line in rewards.loot:
                stash.add(replace(catalogue.item(line), quantity=line.count or 1))
            sides.append((stash, rewards.reason or USUAL_REASON))
        with batched():
            entries = [side.write(ledger, why) for side, why in sides if side.changes]
        if not entries:
            raise Refused("That gives nobody anything. Type some XP, gil or loot.")
        return entries


def shares_of(party: list[Character], rewards: Rewards) -> tuple[list[tuple[Side, str]], int]:
    """Each character's part, unwritten, and the gil that goes to the purse."""

    def shared(amount: int, left_out: frozenset[UUID]) -> dict[UUID, int]:
        ids = [each.pk for each in party if each.pk not in left_out]
        return {pk: amount // len(ids) if rewards.divided else amount for pk in ids}

    xp, reason = shared(rewards.xp, rewards.without_xp), rewards.reason or USUAL_REASON
    gil = {} if rewards.to_purse else shared(rewards.gil, rewards.without_gil)
    sides = [_share(each, xp.get(each.pk, 0), gil.get(each.pk, 0), reason) for each in party]
    return sides, max(rewards.gil - sum(gil.values()), 0)


def _share(character: Character, xp: int, gil: int, reason: str) -> tuple[Side, str]:
    """With its reason, which names any trait that altered the gil."""
    side, book, sheet = Side(character), character.campaign.book, character.sheet
    if xp:
        side.change([Change("numbers", xp_name(book, sheet), xp, tally=True)])
    terms = percent_terms(gil, effects(book, sheet, Changes.GIL)) if gil else []
    side.earn(gil + total(terms))
    extra = ", ".join(f"{signed(term.amount)} for {term.label}" for term in terms)
    return side, f"{reason} ({gil} gil, {extra})" if extra else reason
