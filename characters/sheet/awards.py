"""A GM's grants: levels, and awards or corrections of any number in a build."""

from collections.abc import Iterable
from uuid import UUID

from characters.ledger.locking import Role, characters_in, locked_character
from characters.models import Character, Entry
from characters.models.campaign import Campaign, User
from characters.sheet.edits import Edit, edit, edit_many, shift
from rules.engine.advancement import level_up
from rules.engine.attributes import scores_of
from rules.engine.changes import Change, diff
from rules.engine.checks import Scene
from rules.engine.errors import Refused
from rules.engine.skill_lines import lines


def grant_level_locked(
    gm: User, campaign: Campaign, ids: Iterable[UUID], stat_points: int, *, free: bool = False
) -> list[Entry]:
    book = campaign.book
    edits = {
        character.pk: _with_points(
            character, lambda sheet: level_up(book, sheet, stat_points, free=free)
        )
        for character in characters_in(campaign, ids)
    }
    return edit_many(gm, campaign, edits, "Granted a level")


def _with_points(character: Character, grant: Edit) -> Edit:
    """A draft that a GM gives stat points to can spend those, and no more."""
    if not character.draft:
        return grant
    book, system = character.campaign.book, character.system
    return lambda sheet: [*diff(sheet, system.count_attributes(book, sheet)), *grant(sheet)]


def awardable(character: Character) -> dict[str, dict[str, str]]:
    """What a GM can add to or take from, in groups: a key for `award`, and its label."""
    book, sheet, system = character.campaign.book, character.sheet, character.system
    points = {f"bonus_points/{pool.key}": pool.label for pool in system.points(book, sheet)}
    return {
        "Points to spend": {"stat_points/": system.attribute_pool(book, sheet).label, **points},
        "Attributes": {f"attributes/{name}": name for name in scores_of(book, sheet)},
        "Skill ratings": {
            f"{system.award_field}/{line.ref}": line.name
            for line in lines(Scene(book=book, sheet=sheet))
            if line.rating and (line.owned or not line.skill.specialised)
        },
        "Other": {"max_hp/": "Maximum HP", "max_mp/": "Maximum MP", "parts/": "Spare parts"},
    }


def award(gm: User, character: Character, what: str, amount: int, reason: str) -> Entry:
    with locked_character(gm, character, Role.GM) as character:
        if not amount:
            raise Refused("Type an amount other than 0.", "amount")
        return edit(gm, character, _award(character, what, amount), reason)


def _award(character: Character, what: str, amount: int) -> Edit:
    field, _, key = what.partition("/")
    if field == "attributes":
        # It comes with the points that pay for it, so that the player's own are untouched.
        changes = [Change(field, key, amount), Change("stat_points", amount=amount)]
        added = character.campaign.book.attributes.get(key)
        if added and key not in character.sheet.attributes:
            changes.insert(0, Change(field, key, after=added.start))
        return lambda sheet: changes
    if field == "stat_points":
        return _with_points(character, shift(field, amount))
    return shift(field, amount, key)
