"""What only GMs know of a made item, such as whether a herbal mixture works."""

from collections.abc import Iterable

from characters.models import Roll, Viewer
from characters.models.campaign import Campaign


def truths_of(campaign: Campaign, viewer: Viewer, rolls: Iterable[str]) -> dict[str, str]:
    """By the id of the roll that made each."""
    if not (viewer.is_gm and (made := set(filter(None, rolls)))):
        return {}
    return {
        str(roll.uuid): " ".join(effect.text for effect in roll.verdict.effects if effect.for_gm)
        for roll in Roll.objects.filter(campaign_id=campaign.pk, uuid__in=made)
        if not roll.unreadable
    }
