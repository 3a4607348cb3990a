"""Gives a campaign a rulebook of its own. No two campaigns ever share such a copy."""

from campaigns.models import Campaign
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.models.campaign import User
from rules.copying import copy_rulebook
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook


def own_rulebook(gm: User, campaign: Campaign) -> Rulebook:
    """Makes the copy on the first call, and returns that one ever after."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if fresh.rulebook.shipped:
            fresh.rulebook = copy_rulebook(fresh.rulebook, _name(fresh, fresh.name))
            fresh.save(update_fields=["rulebook"])
            record(gm, fresh, Kind.RULES, EVERYONE)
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
