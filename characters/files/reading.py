"""Makes a sheet of a character file, by one rulebook."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import uuid4

from characters.files.doubts import Doubts
from characters.files.format import CharacterFile, FileAction, FileItem
from characters.files.matching import Matcher
from characters.files.ratings import without_free_ratings
from rules.engine.actions.action import Action
from rules.engine.attributes import full_names, with_scores
from rules.engine.errors import Refused
from rules.engine.names import fold
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Item, Sheet
from rules.engine.systems import SYSTEMS, foreign_fields

MADE_EARLIER = "made earlier"
"""Stands for the skill of a level roll that nobody recorded. No key has a space in it."""


def _attributes(file: CharacterFile, match: Matcher) -> Mapping[str, int]:
    """One that the rulebook adds may be left out, and is then at its start."""
    book, known = match.book, full_names(match.book)
    names = {fold(text): short for short in known for text in (short, known[short])}
    scores: dict[str, int] = {}
    unknown = []
    for name, value in file.attributes.items():
        if fold(name) not in names:
            unknown.append(f'"{name}" is not an attribute here. They are {", ".join(known)}.')
            match.doubts.miss(unknown[-1], f"{name} {value}")
        elif scores.setdefault(names[fold(name)], value) != value:
            raise Refused(f"{names[fold(name)]} is given twice, with different values.")
    if missing := [name for name in SYSTEMS[book.system].attributes if name not in scores]:
        raise Refused(unknown[0] if unknown else f'"attributes" lacks {", ".join(missing)}.')
    return with_scores(book, Sheet(), {s: scores[s] for s in known if s in scores}).attributes


def to_sheet(
    file: CharacterFile, book: Rulebook, day: int = 0, doubts: Doubts | None = None
) -> tuple[Sheet, list[str]]:
    """The sheet on that game day, and a sentence for each thing in the file that is not on it."""
    match = Matcher(book, doubts or Doubts())
    (hp, max_hp), (mp, max_mp) = file.gauge("hp"), file.gauge("mp")
    sheet = Sheet(
        level=file.level,
        attributes=_attributes(file, match),
        **_build(file, match),
        traits=match.traits(file.traits),
        stat_points=file.stat_points,
        stats_counted=file.stats_counted,
        awards=_nonzero(match.scores(file.awards, "award")),
        carried=_nonzero(match.scores(file.carried, "carried over")),
        level_ups=file.level_ups,
        level_dice=file.level_dice,
        starting_gil=file.starting_gil,
        xp_unspent=file.xp_unspent,
        hp=hp,
        max_hp=max_hp,
        mp=mp,
        max_mp=max_mp,
        gil=file.gil,
        parts=file.spare_parts,
        statuses=match.named(file.statuses),
        numbers=match.named(file.numbers),
        items={str(uuid4()): _item(item, match, day) for item in file.items},
        actions=_actions(file, match.doubts),
        notes=file.notes,
    )
    timers = match.timers(file.timers, sheet.statuses)
    sheet = replace(sheet, timers=timers, bonus_points=_bonus_points(file, sheet, match))
    sheet = SYSTEMS[book.system].keep_ratings(book, sheet, match.scores(file.ratings), match.doubts)
    return without_free_ratings(book, sheet), list(dict.fromkeys(match.doubts.unmatched))


def _action(action: FileAction) -> Action:
    return Action(**dict(action))


def _item(item: FileItem, match: Matcher, day: int) -> Item:
    parts = {name: value for name, value in item if name != "days_left"}
    parts |= {
        "ready_day": day + item.days_left if item.days_left else 0,
        "action": item.action and _action(item.action),
        "skill": item.skill and match.skill(item.skill, f"{item.name}: {item.skill} {item.rating}"),
    }
    return Item(**parts)


def _actions(file: CharacterFile, doubts: Doubts) -> dict[str, Action]:
    by_name: dict[str, FileAction] = {}
    for action in file.actions:
        if by_name.setdefault(fold(action.name), action) != action:
            why = f"Two different actions are called {action.name}."
            doubts.miss(why, action.model_dump_json(exclude_defaults=True))
    return {str(uuid4()): _action(action) for action in by_name.values()}


def _nonzero(scores: dict[str, int]) -> dict[str, int]:
    return {ref: value for ref, value in scores.items() if value}


def _build(file: CharacterFile, match: Matcher) -> dict[str, Any]:
    """The fields that only some systems have."""
    book, foreign = match.book, foreign_fields(file.system)
    for part, value in file.model_dump(include=foreign, exclude_defaults=True).items():
        if value not in ([], {}):
            words = f"{part}: {json.dumps(value, ensure_ascii=False)}"
            match.doubts.miss(f'"{part}" is not part of a {book.name} character.', words)
    file = file.model_copy(update={p: CharacterFile.model_fields[p].default for p in foreign})

    job = match.key("job", book.jobs, file.job)
    proposed = [book.jobs[job].affinity] if job else []
    named = [match.key("skill category", book.categories, name) for name in file.affinities or ()]
    return {
        "skills": _nonzero(match.scores(file.skills)),
        "tagged": match.skills(file.tagged, "Tagged"),
        "secondary": match.skills(file.secondary, "Secondary"),
        "support": match.supports(file.support),
        "evade_bonus": file.evade_bonus,
        "guard_equipped": file.guard_equipped,
        "starting_mag": file.starting_mag,
        "growth": _nonzero(match.scores(file.growth, "growth")),
        "level_rolls": {
            str(level): (name and match.skill(name, f"Level {level} roll: {name}")) or MADE_EARLIER
            for level, name in (file.level_rolls or {}).items()
        },
        "job": job,
        "race": match.key("race", book.races, file.race),
        "affinities": tuple(sorted(set(proposed if file.affinities is None else named) - {""})),
        "ambidextrous": file.ambidextrous,
        "taught": dict.fromkeys(
            match.skills(file.taught, "Taught"), SYSTEMS[file.system].taught_rating(book)
        )
        | (_nonzero(match.scores(file.taught_at, "taught at")) if "taught" not in foreign else {}),
    }


def _bonus_points(file: CharacterFile, sheet: Sheet, match: Matcher) -> dict[str, int]:
    pools = {pool.key for pool in SYSTEMS[file.system].points(match.book, sheet)}
    kept = {}
    for name, points in match.named(file.bonus_points).items():
        if fold(name) in pools:
            kept[fold(name)] = points
        else:
            why = f'{match.book.name} has no pool of points called "{name}".'
            match.doubts.miss(why, f"Extra {name} points: {points}")
    return _nonzero(kept)
