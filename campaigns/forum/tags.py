"""What play-by-post adds to a roll’s card and page."""

from typing import Any

from django import template

from campaigns.addresses import reach
from campaigns.forum.wording import copies
from characters.rolls.visibility import SeenRoll

register = template.Library()
register.simple_tag(reach)


@register.simple_tag
def roll_copies(site: str, *rolls: SeenRoll | None) -> dict[str, str]:
    """The rolls as everyone sees them, in each dialect. Empty if they are secret."""
    public = [roll.public for roll in rolls if roll and roll.public]
    return copies(site, public) if public else {}


@register.inclusion_tag("campaigns/forum/copy_button.html")
def copy_button(site: str, *rolls: SeenRoll | None, labelled: bool = False) -> dict[str, Any]:
    return {"copies": roll_copies(site, *rolls), "labelled": labelled}
