"""Moves the game day on and back, and runs timers down outside a fight."""

from campaigns.models import Campaign
from campaigns.models.campaign import LAST_DAY
from characters.ledger.batches import batched
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, holders_in, locked_campaign
from characters.ledger.warnings import ask_first
from characters.models import Entry
from characters.models.campaign import User
from rules.engine import statuses
from rules.engine.errors import Refused
from rules.engine.wording import count, listed

MOST_UNDOS = 20
MINUTES_A_DAY = 24 * 60
DAYS_REASON = "Days pass"


def advance_day(gm: User, campaign: Campaign, days: int, today: int) -> list[str]:
    """Moves on from `today`, which the form saw. Returns a sentence on each thing that follows."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        _require_day(fresh, today)
        if today + days > LAST_DAY:
            raise Refused(f"The calendar ends on day {LAST_DAY:,}.", "days")
        _set_day(gm, fresh, today + days, [*fresh.earlier_days, today][-MOST_UNDOS:])
        steps = days * MINUTES_A_DAY // (fresh.timer_minutes or 1)
        ended = _drop_timers(gm, fresh, steps, DAYS_REASON, Entry.Kind.TICK)
        finished = _projects_ending(fresh, today, fresh.day)
        return [f"Finished: {listed(finished)}.", *ended] if finished else ended


def pass_minutes(gm: User, campaign: Campaign) -> list[str]:
    """As many as take 1 off a timer. It is taken back like any change to several sheets."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if not fresh.timer_minutes:
            raise Refused("In these rules only a fight or a new day runs timers down.")
        reason = f"After {count(fresh.timer_minutes, 'minute')}"
        return _drop_timers(gm, fresh, 1, reason, Entry.Kind.EDIT)


def _drop_timers(gm: User, campaign: Campaign, by: int, reason: str, kind: str) -> list[str]:
    """Says what became of each character. The timers of one in a fight go by its rounds."""
    ledger, said = Ledger(gm), []
    timed = [c for c in campaign.characters.present() if not c.unreadable and c.sheet.timers]
    with batched():
        for character in [each for each in timed if not campaign.is_fighting(each)]:
            effects = statuses.timers_drop(campaign.book, character.sheet, by)
            if changes := [change for effect in effects for change in effect.changes]:
                stood, name = not character.sheet.fallen, campaign.label(character)
                lines = ledger.write(character, changes, reason, kind).lines
                said.append(f"{name}: {', '.join(lines)}.")
                said += [f"{name} has fallen."] * (stood and character.sheet.fallen)
    return said


def undo_days(
    gm: User, campaign: Campaign, today: int, accepted: str = ""
) -> tuple[int, list[str]]:
    """Takes back the last passing of days. Returns the day, and the projects under way again."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        _require_day(fresh, today)
        if not fresh.earlier_days:
            raise Refused("There is no passing of days to undo.")
        *earlier, day = fresh.earlier_days
        warnings = _restore_timers(gm, fresh)
        if played := fresh.rolls.filter(day__gt=day, voided=False).count():
            warnings.append(
                f"{count(played, 'roll', 'rolls')} made after day {day} will stand. "
                "Tries used and projects begun then keep their later days."
            )
        ask_first(accepted, *warnings)
        _set_day(gm, fresh, day, earlier)
        return day, _projects_ending(fresh, day, today)


def _restore_timers(gm: User, campaign: Campaign) -> list[str]:
    """Takes back what the coming of today did to statuses. Returns the misfits."""
    passed = Entry.objects.filter(kind=Entry.Kind.TICK, reason=DAYS_REASON, reversal=None)
    # Given a range of days, SQLite reads and sorts all of them.
    dawns = campaign.events.filter(kind=Kind.DAY).exclude(day__gte=campaign.day)
    since = dawns.values_list("pk", flat=True).first() or 0
    today = passed.filter(event__campaign=campaign, event__gt=since, day=campaign.day)
    entries = {each.character_id: each for each in today}
    ledger = Ledger(gm)
    with batched():
        for character in holders_in(campaign, entries):
            if not character.unreadable:
                ledger.reverse(character, entries[character.pk], f"Undone: {DAYS_REASON}")
    return ledger.misfits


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
