"""Moves the game day on, and back."""

from campaigns.models import Campaign
from campaigns.models.campaign import LAST_DAY
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.locking import Role, locked_campaign
from characters.ledger.warnings import ask_first
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.wording import count

MOST_UNDOS = 20


def advance_day(gm: User, campaign: Campaign, days: int, today: int) -> list[str]:
    """Moves on from `today`, which the form saw. Returns the party's projects that finish."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        _require_day(fresh, today)
        if today + days > LAST_DAY:
            raise Refused(f"The calendar ends on day {LAST_DAY:,}.", "days")
        _set_day(gm, fresh, today + days, [*fresh.earlier_days, today][-MOST_UNDOS:])
        return _projects_ending(fresh, today, fresh.day)


def undo_days(
    gm: User, campaign: Campaign, today: int, accepted: str = ""
) -> tuple[int, list[str]]:
    """Takes back the last passing of days. Returns the day, and the projects under way again."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        _require_day(fresh, today)
        if not fresh.earlier_days:
            raise Refused("There is no passing of days to undo.")
        *earlier, day = fresh.earlier_days
        if played := fresh.rolls.filter(day__gt=day, voided=False).count():
            ask_first(
                accepted,
                f"{count(played, 'roll', 'rolls')} made after day {day} will stand. "
                "Tries used and projects begun then keep their later days.",
            )
        _set_day(gm, fresh, day, earlier)
        return day, _projects_ending(fresh, day, today)


def _require_day(campaign: Campaign, today: int) -> None:
    if campaign.day != today:
        raise Refused(f"It is day {campaign.day} already, so the day was not moved again.")


def _set_day(gm: User, campaign: Campaign, day: int, earlier: list[int]) -> None:
    campaign.day, campaign.earlier_days = day, earlier
    campaign.save(update_fields=["day", "earlier_days"])
    record(gm, campaign, Kind.DAY, EVERYONE)


def _projects_ending(campaign: Campaign, after: int, until: int) -> list[str]:
    return [
        f"{campaign.label(character)}’s {item.name}"
        for character in campaign.characters.present()
        if not character.unreadable
        for item in character.sheet.items.values()
        if after < item.ready_day <= until and not item.failed
    ]
