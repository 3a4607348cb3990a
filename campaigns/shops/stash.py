"""The party's stash and purse. They are one sheet, so the ledger covers them like any other."""

from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns.shops.exchanges import Side, locked_trader
from characters.ledger.batches import batched
from characters.ledger.ledger import Ledger
from characters.models import Character, Entry
from characters.models.campaign import Campaign, User
from rules.engine.changes import diff
from rules.engine.errors import Refused
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS
from rules.queries import first, rows

NAME = "Party stash"


@rows()
def _stash(campaign: Campaign) -> QuerySet[Character]:
    return Character.holders.filter(campaign_id=campaign.pk, stash=True)


def stash_of(campaign: Campaign) -> Character | None:
    """None until something is first put in it."""
    return first(_stash(campaign))


def stash_locked(ledger: Ledger, campaign: Campaign) -> Side:
    stash = stash_of(campaign)
    if stash is None:
        stash = campaign.characters.create(owner_id=ledger.actor.pk, name=NAME, stash=True)
        blank = SYSTEMS[campaign.book.system].blank(campaign.book)
        ledger.write(stash, diff(Sheet(), blank), "Created", Entry.Kind.BUILD)
    return Side(stash)


def move(
    actor: User, character: Character, counts: Mapping[str, int], gil: int, *, putting: bool
) -> Entry:
    """Puts items, by key, and gil into the stash, or takes them out. Returns the sheet's entry."""
    with locked_trader(actor, character) as character:
        if not (counts or gil):
            raise Refused("Choose an item, or type some gil.")
        ledger = Ledger(actor, exchange=True)
        own, stash = Side(character), stash_locked(ledger, character.campaign)
        giver, taker = (own, stash) if putting else (stash, own)
        for key, count in counts.items():
            taker.add(giver.take(key, count), key)
        giver.pay(gil)
        taker.earn(gil)
        stash.write(ledger, f"{'Put in' if putting else 'Taken'} by {character.public_name}")
        return own.write(ledger, "Put in the stash" if putting else "Taken from the stash")


def share_out(actor: User, character: Character, seen: int) -> int:
    """Divides the purse among the party, and leaves the odd gil in it. Returns one share."""
    with locked_trader(actor, character) as character:
        ledger, campaign = Ledger(actor, exchange=True), character.campaign
        stash, party = stash_locked(ledger, campaign), list(campaign.characters.party())
        if stash.sheet.gil != seen:
            raise Refused(f"The purse now holds {stash.sheet.gil:,} gil, so it was not shared out.")
        share = seen // len(party) if party else 0
        if not share:
            raise Refused("There is too little in the purse to share out.")
        stash.pay(share * len(party))
        stash.write(ledger, f"Shared out by {character.public_name}")
        with batched():
            for side in map(Side, party):
                side.earn(share)
                side.write(ledger, "A share of the purse")
        return share
