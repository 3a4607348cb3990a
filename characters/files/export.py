"""Writes a sheet as a character file, by names that any rulebook of its system can match."""

import json
from collections.abc import Iterable, Mapping

from characters.files.format import FORMAT, VERSION, CharacterFile, FileItem
from characters.files.reading import MADE_EARLIER
from rules.engine.attributes import scores_of
from rules.engine.names import alphabetical, name_of
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS, foreign_fields


def _in_order(named: Mapping[str, int]) -> dict[str, int]:
    return {name: named[name] for name in sorted(named, key=alphabetical)}


def _names(rows: Mapping[str, Row], refs: Iterable[str]) -> list[str]:
    return sorted((name_of(rows, ref) for ref in refs), key=alphabetical)


def by_name(book: Rulebook, scores: Mapping[str, int]) -> dict[str, int]:
    return _in_order({name_of(book.skills, ref): n for ref, n in scores.items() if n})


def _items(sheet: Sheet, day: int) -> list[FileItem]:
    items = [
        FileItem.model_construct(
            name=item.name,
            quantity=item.quantity,
            note=item.note,
            charges=item.charges,
            max_charges=item.max_charges,
            recharge_cost=item.recharge_cost,
            days_left=max(item.ready_day - day, 0),
            failed=item.failed,
        )
        for item in sheet.items.values()
        if item.in_hand(day) or item.ready_day > day
    ]
    return sorted(items, key=lambda item: (alphabetical(item.name), item.model_dump_json()))


def to_file(name: str, sheet: Sheet, book: Rulebook, day: int = 0) -> CharacterFile:
    """Unchecked, so that no state of a sheet can keep it from being saved."""
    system = SYSTEMS[book.system]
    sheet, foreign = system.without_derived(sheet), foreign_fields(book.system)
    level_rolls = {
        int(level): "" if ref == MADE_EARLIER else name_of(book.skills, ref)
        for level, ref in sheet.level_rolls.items()
    }
    affinities = _names(book.categories, sheet.affinities)
    return CharacterFile.model_construct(
        format=FORMAT,
        version=VERSION,
        system=book.system,
        name=name,
        level=sheet.level,
        attributes=scores_of(book, sheet),
        job=name_of(book.jobs, sheet.job),
        race=name_of(book.races, sheet.race),
        affinities=None if "affinities" in foreign else affinities,
        ambidextrous=sheet.ambidextrous,
        skills=by_name(book, {**sheet.skills, **system.bought(book, sheet)}),
        taught=_names(book.skills, sheet.taught),
        taught_at=by_name(
            book, {ref: n for ref, n in sheet.taught.items() if n != system.taught_rating(book)}
        ),
        tagged=_names(book.skills, sheet.tagged),
        secondary=_names(book.skills, sheet.secondary),
        support=_names(book.supports, sheet.support),
        evade_bonus=sheet.evade_bonus,
        guard_equipped=sheet.guard_equipped,
        starting_mag=sheet.starting_mag,
        growth=by_name(book, sheet.growth),
        level_rolls=None if "level_rolls" in foreign else dict(sorted(level_rolls.items())),
        stat_points=sheet.stat_points,
        bonus_points=dict(sorted(sheet.bonus_points.items())),
        awards=by_name(book, sheet.awards),
        carried=by_name(book, sheet.carried),
        level_ups=sheet.level_ups,
        hp=sheet.hp if sheet.max_hp else None,
        max_hp=sheet.max_hp or None,
        mp=sheet.mp if sheet.max_mp else None,
        max_mp=sheet.max_mp or None,
        gil=sheet.gil,
        spare_parts=sheet.parts,
        statuses=_in_order(sheet.statuses),
        numbers=_in_order(sheet.numbers),
        items=_items(sheet, day),
        notes=sheet.notes,
    )


def as_json(file: CharacterFile) -> str:
    """Leaves out what is at its default, apart from the level."""
    data = file.model_dump(mode="json", exclude_defaults=True) | {"level": file.level}
    in_order = {key: data[key] for key in CharacterFile.model_fields if key in data}
    return json.dumps(in_order, indent=2, ensure_ascii=False) + "\n"
