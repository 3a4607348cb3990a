"""Gives the party XP, gil and loot in one action, which is undone as one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.models import Campaign
from campaigns.shops.exchanges import Side
from campaigns.shops.lines import Catalogue, Line
from campaigns.shops.stash import stash_locked
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, characters_in, locked_campaign
from characters.models import Character, Entry
from characters.models.campaign import User
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.rewards import number_named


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


def give_rewards(
    gm: User, campaign: Campaign, ids: Iterable[UUID], rewards: Rewards
) -> list[Entry]:
    """Shares round down. Odd XP is lost, and odd gil goes to the purse."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        ids, ledger = set(ids), Ledger(gm)
        party = [each for each in characters_in(fresh, ids) if not each.npc]
        if not party or len(party) != len(ids):
            raise Refused("Choose from those who are in the party.", "who")
        ways = len(party) if rewards.divided else 1
        gil, odd = (0, rewards.gil) if rewards.to_purse else divmod(rewards.gil, ways)
        sides = [_share(character, rewards.xp // ways, gil) for character in party]
        if odd or rewards.loot:
            stash, catalogue = stash_locked(ledger, fresh), Catalogue(fresh.book)
            stash.earn(odd)
            for line in rewards.loot:
                stash.add(replace(catalogue.item(line), quantity=line.count or 1))
            sides.append(stash)
        entries = [
            side.write(ledger, rewards.reason or "Rewards") for side in sides if side.changes
        ]
        if not entries:
            raise Refused("That gives nobody anything. Type some XP, gil or loot.")
        return entries


def _share(character: Character, xp: int, gil: int) -> Side:
    side = Side(character)
    if xp:
        name = number_named(character.campaign.book, side.sheet, "XP")
        side.change([Change("numbers", name, xp, tally=True)])
    side.earn(gil)
    return side
