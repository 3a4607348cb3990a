"""An arriving sheet, worded for its preview."""

from typing import Any

from characters.files.ratings import written_ratings
from characters.sheet.belongings import summary
from rules.engine.attributes import scores_of
from rules.engine.names import alphabetical
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.skill_lines import refs_of
from rules.engine.statistics import statistics_of
from rules.engine.statuses import shown
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import held
from rules.engine.wording import dotted, number, signed


def _skills(book: Rulebook, sheet: Sheet) -> list[tuple[str, str, str]]:
    system, ratings = SYSTEMS[book.system], written_ratings(book, sheet)
    extras = {"growth": sheet.growth, "award": sheet.awards, "carried over": sheet.carried}
    refs = list({**ratings, **sheet.awards, **sheet.carried})
    rows = []
    for ref in (ref for ref in refs_of(book, refs) if ref in refs):
        notes = [system.standing(book, sheet, ref)]
        notes += [f"{signed(each[ref])} {what}" for what, each in extras.items() if ref in each]
        rating = system.rating_format.format(number(ratings[ref])) if ref in ratings else ""
        rows.append((system.name(book, ref), rating, dotted(*notes)))
    return rows


def preview_of(book: Rulebook, sheet: Sheet, day: int) -> dict[str, Any]:
    system = SYSTEMS[book.system]
    amounts = {
        "Spare parts": sheet.parts,
        "Evade bonus": sheet.evade_bonus,
        "Starting MAG": sheet.starting_mag,
        "Extra attribute points": sheet.stat_points,
        **{f"Extra {pool} points": points for pool, points in sorted(sheet.bonus_points.items())},
        "Levels to spend": sheet.level_ups,
        "Level rolls to make": system.rolls_due(sheet),
    }
    statistics = statistics_of(book, sheet)
    # A typed statistic is listed once, unless gear or the rules make it another number.
    numbers = sheet.numbers.keys() - {s.number for s in statistics if s.value == s.typed}
    return {
        "sheet": sheet,
        "statuses": shown(book, sheet),
        "attributes": list(scores_of(book, sheet).items()),
        "facts": [
            ("Level", sheet.level),
            *system.facts(book, sheet),
            *((label, number(amount)) for label, amount in amounts.items() if amount),
            *((name, number(sheet.numbers[name])) for name in sorted(numbers, key=alphabetical)),
        ],
        "skills": _skills(book, sheet),
        "statistics": statistics,
        "traits": held(book, sheet),
        "items": [
            (item, summary(book, item), max(item.ready_day - day, 0))
            for item in sorted(
                sheet.items.values(), key=lambda i: (not i.equipped, alphabetical(i.name))
            )
        ],
        "actions": sorted((action.name for action in sheet.actions.values()), key=alphabetical),
        "problems": system.problems(book, sheet),
    }
