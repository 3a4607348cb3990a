"""A GM's grants: levels, and awards or corrections of any number in a build."""

from collections.abc import Iterable
from uuid import UUID

from characters.models import Character, Entry
from characters.services.editing import Edit, edit_many, shift
from characters.table import Table, User
from rules.engine.advancing import level_up
from rules.engine.changes import Change
from rules.engine.checks import Scene
from rules.engine.listing import lines


def grant_level(gm: User, table: Table, ids: Iterable[UUID], stat_points: int) -> list[Entry]:
    edits: dict[UUID, Edit] = dict.fromkeys(ids, lambda sheet: level_up(sheet, stat_points))
    return edit_many(gm, table, edits, "Granted a level")


def awardable(character: Character) -> dict[str, dict[str, str]]:
    """What a GM can add to or take from, in groups: a key for `award`, and its label."""
    book, sheet, system = character.table.book, character.sheet, character.system
    points = {f"bonus_points/{pool.key}": pool.label for pool in system.points(book, sheet)}
    return {
        "Points to spend": {"stat_points/": system.attribute_pool(book, sheet).label, **points},
        "Attributes": {f"attributes/{name}": name for name in system.attributes},
        "Skill ratings": {
            f"{system.award_field}/{line.ref}": line.name
            for line in lines(Scene(book=book, sheet=sheet))
            if line.rating and (line.owned or not line.skill.specialised)
        },
        "Other": {"max_hp/": "Maximum HP", "max_mp/": "Maximum MP", "parts/": "Spare parts"},
    }


def award(what: str, amount: int) -> Edit:
    field, _, key = what.partition("/")
    if field == "attributes":
        # It comes with the points that pay for it, so that the player's own are untouched.
        return lambda sheet: [Change(field, key, amount), Change("stat_points", amount=amount)]
    return shift(field, amount, key)
