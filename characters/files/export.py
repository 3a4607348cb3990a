"""Writes a sheet as a character file, by names that any rulebook of its system can match."""

import json
from collections.abc import Iterable, Mapping

from characters.files.format import (
    FORMAT,
    OTHER,
    SELF,
    VERSION,
    CharacterFile,
    FileAction,
    FileItem,
)
from characters.files.pins import file_pins
from characters.files.reading import MADE_EARLIER
from characters.models import Character
from rules.engine.actions.action import Action
from rules.engine.attributes import scores_of
from rules.engine.names import alphabetical, name_of
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet
from rules.engine.systems import SYSTEMS, foreign_fields
from rules.engine.traits.held import trait_name


def _in_order(named: Mapping[str, int]) -> dict[str, int]:
    return {name: named[name] for name in sorted(named, key=alphabetical)}


def _names(rows: Mapping[str, Row], refs: Iterable[str]) -> list[str]:
    return sorted((name_of(rows, ref) for ref in refs), key=alphabetical)


def by_name(book: Rulebook, scores: Mapping[str, int]) -> dict[str, int]:
    return _in_order({name_of(book.skills, ref): n for ref, n in scores.items() if n})


def _action(action: Action) -> FileAction:
    return FileAction.model_construct(**vars(action))


def _item(item: Item, book: Rulebook, day: int, me: str) -> FileItem:
    parts = {name: value for name, value in vars(item).items() if name in FileItem.model_fields}
    parts |= {
        "days_left": max(item.ready_day - day, 0),
        "bonuses": _in_order(item.bonuses),
        "action": item.action and _action(item.action),
        "skill": name_of(book.skills, item.skill),
        "maker": item.maker and (SELF if item.maker == me else OTHER),
    }
    return FileItem.model_construct(**parts)


def _items(sheet: Sheet, book: Rulebook, day: int, me: str) -> list[FileItem]:
    kept = (item for item in sheet.items.values() if item.in_hand(day) or item.ready_day > day)
    items = (_item(item, book, day, me) for item in kept)
    return sorted(items, key=lambda item: (alphabetical(item.name), item.model_dump_json()))


def to_file(name: str, sheet: Sheet, book: Rulebook, day: int = 0, me: str = SELF) -> CharacterFile:
    """Unchecked, so that no state of a sheet can keep it from being saved. `me` is its id."""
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
        traits=sorted((trait_name(book, ref) for ref in sheet.traits), key=alphabetical),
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
        stats_counted=sheet.stats_counted,
        bonus_points=dict(sorted(sheet.bonus_points.items())),
        awards=by_name(book, sheet.awards),
        carried=by_name(book, sheet.carried),
        level_ups=sheet.level_ups,
        level_dice=dict(sorted(sheet.level_dice.items())),
        starting_gil=sheet.starting_gil,
        xp_unspent=sheet.xp_unspent,
        hp=sheet.hp if sheet.max_hp else None,
        max_hp=sheet.max_hp or None,
        mp=sheet.mp if sheet.max_mp else None,
        max_mp=sheet.max_mp or None,
        gil=sheet.gil,
        spare_parts=sheet.parts,
        statuses=_in_order(sheet.statuses),
        timers=_in_order(sheet.timers),
        numbers=_in_order(sheet.numbers),
        items=_items(sheet, book, day, me),
        actions=sorted(map(_action, sheet.actions.values()), key=lambda a: alphabetical(a.name)),
        notes=sheet.notes,
    )


def file_of(character: Character, sheet: Sheet) -> CharacterFile:
    """`sheet` is the character's, as whoever asks may see it."""
    book = character.campaign.book
    file = to_file(character.name, sheet, book, character.campaign.day, str(character.pk))
    file.pins = file_pins(book, sheet, character.pins)
    return file


def as_json(file: CharacterFile) -> str:
    """Leaves out what is at its default, apart from the level."""
    data = file.model_dump(mode="json", by_alias=True, exclude_defaults=True) | {
        "level": file.level
    }
    in_order = {key: data[key] for key in CharacterFile.model_fields if key in data}
    return json.dumps(in_order, indent=2, ensure_ascii=False) + "\n"
