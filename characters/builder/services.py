"""Makes a character, saves its draft, and spends its points afterwards."""

from collections.abc import Callable
from dataclasses import replace

from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign, locked_character
from characters.models import Character, Entry
from characters.models.campaign import Campaign, User
from rules.engine.advancing import objections
from rules.engine.changes import Change, diff
from rules.engine.errors import Refused
from rules.engine.limits import beyond, excesses
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS

MOST_CHARACTERS = 500


Build = Callable[[Sheet], tuple[Sheet, list[Change]]]
"""Makes a form's changes to a sheet, and also returns those that overwrite a later change."""

CLASH = "That was changed elsewhere too. This is the sheet as it now stands."


class Stale(Refused):
    """The build changed after the form was made."""


def create_character(
    owner: User,
    campaign: Campaign,
    name: str,
    *,
    npc: bool = False,
    sheet: Sheet | None = None,
    reason: str = "Created",
) -> Character:
    with locked_campaign(owner, campaign, Role.GM if npc else Role.MEMBER) as fresh:
        if fresh.characters.present().count() >= MOST_CHARACTERS:
            raise Refused(f"A campaign holds at most {MOST_CHARACTERS} characters.")
        character: Character = fresh.characters.create(owner_id=owner.pk, name=name, npc=npc)
        ledger = Ledger(owner)
        changes = diff(Sheet(), sheet or SYSTEMS[fresh.book.system].blank(fresh.book))
        ledger.write(character, changes, reason, Entry.Kind.BUILD)
        ledger.close()
        return character


def save_draft(actor: User, character: Character, build: Build, name: str = "") -> Character:
    """Saves the build, legal or not."""
    with locked_character(actor, character) as character:
        if not character.draft:
            raise Stale("That was not saved: the character has just had its first roll.")
        after, clashes = build(character.sheet)
        if not all(_last_built_by(actor, character, clash) for clash in clashes):
            raise Stale(CLASH)
        changes = diff(character.sheet, after)
        if not changes and name in ("", character.name):
            return character
        character.name = name or character.name
        character.save(update_fields=["name"])
        ledger = Ledger(actor)
        ledger.write(character, changes, "Worked on the build", Entry.Kind.BUILD)
        ledger.close()
        return character


def _last_built_by(actor: User, character: Character, clash: Change) -> bool:
    """A save whose reply was lost leaves a form behind its own author, which is no conflict."""
    for entry in character.entries.all()[:100]:
        if any((change.field, change.key) == (clash.field, clash.key) for change in entry.changes):
            return (entry.actor_id, entry.kind) == (actor.pk, Entry.Kind.BUILD)
    return False


def finish_draft(actor: User, character: Character) -> None:
    """Ends a locked character's draft, unless it breaks a limit that no GM has allowed."""
    if not character.npc and (problems := character.problems):
        raise Refused(f"Fix the build first, or ask the GM to allow it. {problems[0]}")
    character.draft = False
    character.save(update_fields=["draft"])
    finished = character.system.finish(character.campaign.book, character.sheet)
    Ledger(actor).write(
        character, diff(character.sheet, finished), "Finished the build", Entry.Kind.BUILD
    )


def advance(actor: User, character: Character, build: Build) -> None:
    """Spends points and choices on a finished build, and so completes any new levels."""
    with locked_character(actor, character) as character:
        ledger = Ledger(actor)
        if character.draft:
            raise Stale("Nothing was spent: the GM has just reopened the build.")
        before = character.sheet
        after, clashes = build(before)
        if clashes:
            raise Stale(CLASH)
        if found := objections(character.campaign.book, before, after):
            raise Refused(" ".join(found))
        if after == before:
            raise Refused("Nothing has been changed yet.")
        reason = f"Advanced to level {before.level}" if before.level_ups else "Spent points"
        ledger.write(character, diff(before, after), reason)
        ledger.close()


def reopen(gm: User, character: Character) -> None:
    with locked_character(gm, character, Role.GM) as character:
        if character.draft:
            return
        character.draft = True
        character.save(update_fields=["draft"])
        sheet = character.sheet
        # At level 1 the Lore tags follow MAG again, as they did in the first draft.
        opened = replace(sheet, starting_mag=None) if sheet.level == 1 else sheet
        if sheet.stat_points:
            opened = character.system.count_attributes(character.campaign.book, opened)
        ledger = Ledger(gm)
        ledger.write(character, diff(sheet, opened), "Reopened the build", Entry.Kind.NOTE)
        ledger.close()


def allow_problems(gm: User, character: Character, problems: list[str]) -> None:
    """Allows those of `problems` that the build still has, and no others."""
    with locked_character(gm, character, Role.GM) as character:
        found = character.system.broken_limits(character.campaign.book, character.sheet)
        allowed = [p for p in beyond(found, character.allowances) if p.text in problems]
        if not allowed:
            return
        character.allowances |= excesses(allowed)
        character.save(update_fields=["allowances"])
        words = " ".join(problem.text for problem in allowed)
        ledger = Ledger(gm)
        ledger.write(character, [], f"Allowed: {words}", Entry.Kind.NOTE)
        ledger.close()
