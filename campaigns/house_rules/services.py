"""Gives a campaign a rulebook of its own. No two campaigns ever share such a copy."""

from campaigns.models import Campaign
from characters.ledger.locking import locked_campaign
from rules.copying import copy_rulebook
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook


def own_rulebook(campaign: Campaign) -> Rulebook:
    """Makes the copy on the first call, and returns that one ever after."""
    with locked_campaign(campaign) as fresh:
        if fresh.rulebook.shipped:
            fresh.rulebook = copy_rulebook(fresh.rulebook, _name(fresh, fresh.name))
            fresh.save(update_fields=["rulebook"])
            fresh.notify()
        book: Rulebook = fresh.rulebook
    campaign.rulebook = book
    vars(campaign).pop("book", None)
    return book


def rulebook_to_take(campaign: Campaign, new_name: str) -> Rulebook:
    """The rules as they now stand, for a character who leaves, less what only the GMs read."""
    if campaign.rulebook.shipped:
        return campaign.rulebook
    return copy_rulebook(campaign.rulebook, _name(campaign, new_name), for_a_player=True)


def _name(campaign: Campaign, owner: str) -> str:
    return f"{shipped_rulebook(campaign.rulebook.system).name} ({owner[:60]} house rules)"
