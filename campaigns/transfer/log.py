"""A campaign's rolls and the changes to its sheets, as rows for a spreadsheet, oldest first."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice

from campaigns.access import CampaignSeat
from characters.models import Entry
from characters.rolls.feeds import rolls_for
from characters.rolls.visibility import SeenRoll, see
from rules.engine.wording import dotted
from rules.spreadsheets.guards import guarded

CsvRow = Sequence[str | int]

BATCH = 500


def utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _roll(seen: SeenRoll) -> dict[str, str | int]:
    marks = {"void": seen.voided, "typed die": seen.typed, "hidden difficulty": seen.hidden}
    amendments = (dotted(f"{a.what} by {a.by}", a.reason, a.was) for a in seen.amendments)
    return {
        "Time (UTC)": utc(seen.at),
        "Day": seen.day,
        "Character": seen.name,
        "Check": seen.title,
        "Reason": seen.reason,
        "Dice": " ".join(map(str, seen.dice)),
        "Result": seen.headline,
        "Working": seen.working,
        "Effects": dotted(*seen.effects),
        "Rolled by": seen.roller,
        "Asked by": seen.asker,
        "Seen by": seen.secrecy or "Everyone",
        "Marks": ", ".join(
            mark for mark, on in (marks | {"effects held": seen.held}).items() if on
        ),
        "Player was told": seen.belief,
        "For GMs": " ".join(seen.gm_notes),
        "Amendments": "\n".join(amendments),
        "Roll": str(seen.uuid),
    }


def rolls(seat: CampaignSeat) -> Iterator[CsvRow]:
    stored = rolls_for(seat.campaign, seat.viewer).order_by("id").iterator(chunk_size=BATCH)
    rows = (_roll(seen) for roll in stored if (seen := see(roll, seat.viewer)))
    for index, row in enumerate(rows):
        if not index:
            yield list(row)
        yield list(row.values())


def history(seat: CampaignSeat) -> Iterator[CsvRow]:
    """Every sheet's, so only for a GM."""
    entries = Entry.objects.filter(character__campaign_id=seat.campaign.pk).order_by("id")
    columns = ("created_at", "day", "character__name", "actor__username", "reason", "lines")
    yield "Time (UTC)", "Day", "Character", "By", "Reason", "Changes"
    for at, *cells, lines in entries.values_list(*columns).iterator(chunk_size=BATCH):
        yield utc(at), *cells, dotted(*lines)


def as_csv(rows: Iterable[CsvRow]) -> Iterator[str]:
    """The byte-order mark tells Excel that it is UTF-8, and an apostrophe that a cell is text."""
    yield "\ufeff"
    cells = ([guarded(c) if c and isinstance(c, str) else c for c in row] for row in rows)
    while some := list(islice(cells, BATCH)):
        lines = io.StringIO()
        csv.writer(lines).writerows(some)
        yield lines.getvalue()
