"""A bestiary as a spreadsheet, and what importing one would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.core.files import File
from django.utils.text import Truncator

from campaigns.bestiary.services import MOST_MONSTERS, by_name, import_of
from campaigns.models import Campaign
from rules.engine.errors import Refused
from rules.engine.monsters.cells import NAME, cells_of, heading_of
from rules.engine.monsters.facts import Facts, Kind
from rules.engine.monsters.monster import Monster
from rules.engine.names import fold
from rules.spreadsheets.files import Rows
from rules.spreadsheets.uploads import read_spreadsheet

LONGEST_SHOWN = 120
SUMS = {"total", "totals", "grand total", "subtotal", "sum"}


def exported(campaign: Campaign) -> Rows:
    facts = Facts(campaign.book)
    numbers = {fact.name for fact in facts if fact.kind is Kind.NUMBER}
    rows = [cells_of(facts, monster).items() for monster in campaign.bestiary.monsters()]
    return [
        list(cells_of(facts, Monster(name=""))),
        *([_typed(text) if heading in numbers else text for heading, text in row] for row in rows),
    ]


def _typed(text: str) -> str | int:
    return int(text) if text.removeprefix("-").isdecimal() else text


@dataclass(frozen=True)
class _Headings:
    facts: Facts

    def recognised(self, titles: Sequence[str]) -> list[str]:
        return [heading_of(self.facts, title) for title in titles]

    guessed = recognised


@dataclass
class Preview:
    rows: list[dict[str, str]] = field(default_factory=list)
    """The cells of each monster that is new or would change."""
    changes: list[tuple[str, bool, list[str]]] = field(default_factory=list)
    """For each of those: its name, whether it is new, and its values in words."""
    unchanged: int = 0
    ignored: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def preview(campaign: Campaign, file: File) -> Preview:
    """Raises `Refused` if the file is no table of monsters."""
    facts = Facts(campaign.book)
    upload = read_spreadsheet({"monsters": _Headings(facts)}, file)
    headings = list(filter(None, upload.matches))
    if NAME not in headings:
        raise Refused(f"No column is headed “{NAME}”. Download the bestiary to see the headings.")
    if twice := next((each for each in headings if headings.count(each) > 1), None):
        raise Refused(f"Two columns both stand for {twice}.")
    if len(upload.rows) > MOST_MONSTERS:
        raise Refused(f"A bestiary holds at most {MOST_MONSTERS} monsters.")
    found, seen = Preview(ignored=upload.ignored), dict[str, int]()
    known = by_name(campaign)
    for number, texts in upload.rows:
        cells = {key: text for key, text in zip(upload.matches, texts, strict=True) if key}
        if fold(cells[NAME]) in SUMS - known.keys():
            found.problems.append(
                f"Row {number}: “{cells[NAME]}” looks like a sum. Delete that row."
            )
            continue
        try:
            _, before, after = import_of(facts, cells, known.get(fold(cells[NAME])))
        except Refused as refusal:
            found.problems.append(f"Row {number}: {refusal}")
            continue
        if (first := seen.setdefault(fold(after.name), number)) != number:
            found.problems.append(f"Row {number}: {after.name} is in row {first} too.")
        elif after == before:
            found.unchanged += 1
        else:
            found.rows.append(cells)
            found.changes.append((after.name, before is None, _in_words(facts, before, after)))
    found.changes.sort(key=lambda change: change[1])
    return found


def _in_words(facts: Facts, before: Monster | None, after: Monster) -> list[str]:
    old, new = cells_of(facts, before or Monster(name=after.name)), cells_of(facts, after)
    changed = [(key, _short(old[key]), _short(new[key])) for key in new if old[key] != new[key]]
    return [f"{k} {f'{was} → ' if was else ''}{now or 'not typed'}" for k, was, now in changed]


def _short(text: str) -> str:
    return Truncator(text).chars(LONGEST_SHOWN)
