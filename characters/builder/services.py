"""Makes a character, saves its draft, and spends its points afterwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from characters.ledger import dice
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, is_gm, locked_campaign, locked_character
from characters.ledger.requests import requests
from characters.models import Character, Entry
from characters.models.campaign import Campaign, User
from rules.engine.advancement import objections
from rules.engine.changes import Change, diff
from rules.engine.errors import Refused
from rules.engine.levels.formulas import Die, formula_for
from rules.engine.levels.gains import starting_gil
from rules.engine.levels.rows import Gives
from rules.engine.limits import beyond, excesses
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet
from rules.engine.systems import SYSTEMS
from rules.engine.wording import listed

MOST_CHARACTERS = 500


Build = Callable[[Sheet], tuple[Sheet, list[Change]]]
"""Makes a form's changes to a sheet, and also returns those that overwrite a later change."""

CLASH = "That was changed elsewhere too. This is the sheet as it now stands."


class Stale(Refused):
    """The build changed after the form was made."""


@dataclass(frozen=True)
class Casting:
    """The dice of one maximum, each with its level, and any faces that were typed for them."""

    label: str
    dice: Mapping[Die, int]
    typed: tuple[int, ...] = ()
    field: str = ""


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
        changes = diff(Sheet(), sheet or _new_sheet(fresh.book, npc=npc))
        ledger.write(character, changes, reason, Entry.Kind.BUILD)
        ledger.close()
        return character


def _new_sheet(book: Rulebook, *, npc: bool) -> Sheet:
    # Without a table, nothing says how its player will count XP.
    counted = bool(formula_for(book, Gives.XP, 1))
    sheet = replace(SYSTEMS[book.system].blank(book), xp_unspent=counted)
    gil = None if npc else starting_gil(book, sheet)
    return replace(sheet, gil=gil.value or 0, starting_gil=gil.value) if gil else sheet


def save_draft(actor: User, character: Character, build: Build, name: str = "") -> Character:
    """Saves the build, legal or not."""
    with locked_character(actor, character) as character:
        if not character.draft:
            raise Stale("That was not saved: the character has just had its first roll.")
        after, clashes = build(character.sheet)
        if not all(_last_built_by(actor, character, clash) for clash in clashes):
            raise Stale(CLASH)
        changes = diff(character.sheet, after)
        renamed = name not in ("", character.name)
        if not (changes or renamed):
            return character
        character.name = name or character.name
        character.save(update_fields=["name"])
        ledger = Ledger(actor)
        ledger.write(character, changes, "Worked on the build", Entry.Kind.BUILD)
        ledger.close()
        if renamed:
            requests().follow_names(actor, character.campaign)
        return character


def _last_built_by(actor: User, character: Character, clash: Change) -> bool:
    """A save whose reply was lost leaves a form behind its own author, which is no conflict."""
    for entry in character.entries.all()[:100]:
        if any((change.field, change.key) == (clash.field, clash.key) for change in entry.changes):
            return (entry.actor_id, entry.kind) == (actor.pk, Entry.Kind.BUILD)
    return False


def cast_dice(actor: User, character: Character, castings: Sequence[Casting]) -> Character:
    """Casts those that the sheet lacks, in an entry that nobody can take back."""
    with locked_character(actor, character) as character:
        changes, words = [], []
        for casting in castings:
            for die, face in _faces(actor, character, casting).items():
                changes.append(Change("level_dice", die.key, after=face))
                how = "typed in" if casting.typed else "rolled"
                level = casting.dice[die]
                words.append(f"{casting.label} for level {level}: {face} on a d{die.sides}, {how}")
        if changes:
            ledger = Ledger(actor)
            ledger.write(character, changes, "; ".join(words), Entry.Kind.NOTE)
            ledger.close()
        return character


def _faces(actor: User, character: Character, casting: Casting) -> dict[Die, int]:
    cast, typed = character.sheet.level_dice, casting.typed
    due = [die for die in casting.dice if die.key not in cast]
    if not typed:
        return {die: dice.cast(die.sides) for die in due}
    if not due:
        if casting.dice and typed != tuple(cast[die.key] for die in casting.dice)[-len(typed) :]:
            raise Stale(f"The {casting.label} die had been cast already, and it stands.")
        return {}
    if not (character.campaign.typed_dice or is_gm(actor, character.campaign)):
        raise Refused("This campaign does not allow typed dice.", casting.field)
    faces = dict(zip(due, typed, strict=False))
    if len(typed) != len(due) or not all(1 <= face <= die.sides for die, face in faces.items()):
        ranges = listed(f"a number from 1 to {die.sides}" for die in due)
        raise Refused(f"Type {ranges}, or leave it empty.", casting.field)
    return faces


def finish_draft(actor: User, character: Character) -> None:
    """Ends a locked character's draft, unless it breaks a limit that no GM has allowed."""
    if not character.npc and (problems := character.problems):
        raise Refused(f"Fix the build first, or ask the GM to allow it. {problems[0]}")
    character.draft = False
    character.save(update_fields=["draft"])
    finished = character.system.finish(character.campaign.book, character.sheet)
    finished = replace(finished, starting_gil=None)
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
