"""Says how much a site holds, so that a backup of the wrong one is noticed."""

from django.template.defaultfilters import pluralize

from campaigns.accounts.models import User
from campaigns.models import Campaign
from characters.models import Character, Roll


def census() -> str:
    counts = {
        "account": User.objects.count(),
        "campaign": Campaign.objects.present().count(),
        "character": Character.objects.present().count(),
        "roll": Roll.objects.count(),
    }
    return ", ".join(f"{count:,} {noun}{pluralize(count)}" for noun, count in counts.items())
