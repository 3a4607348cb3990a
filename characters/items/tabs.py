"""The tabs above a character's items, with how many kinds of thing wait in the stash."""

from characters.ledger.events import Kind
from characters.models import Character
from characters.web.access import SheetSeat
from characters.web.regions import Context, Region


def item_tabs(seat: SheetSeat) -> Region:
    def load() -> Context:
        stash = Character.holders.filter(campaign_id=seat.campaign.pk, stash=True).first()
        return {"stashed": len(stash.sheet.items) if stash and not stash.unreadable else 0}

    return Region("item-tabs", {Kind.SHEET}, load, template="characters/items/tabs.html")
