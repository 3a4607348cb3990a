"""The one door through which a sheet changes."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet
from django.utils.functional import cached_property
from django.utils.module_loading import import_string

from characters.ledger.batches import once_saved, save
from characters.ledger.events import EVERYONE, GMS, Kind, record
from characters.ledger.recount import UNMOVED, Recount, is_recounted, recount, since_each, source_of
from characters.ledger.warnings import ask_first
from characters.models import Character, Entry, Event, Roll
from characters.models.campaign import User
from characters.models.formats import CHANGE
from rules.engine import statuses
from rules.engine.advancement import worsened
from rules.engine.changes import Change, apply, moved, undoing
from rules.engine.describe import describe, misfit
from rules.engine.equipment import new_problems
from rules.engine.levels.experience import xp_of
from rules.engine.limits import beyond
from rules.engine.sheet import Sheet
from rules.engine.wording import number
from rules.queries import columns

RISES = "{} has fallen since, and would stand again with {} HP."
SPARED = "The fall is undone"


class Written(NamedTuple):
    """What `SHEET_READER` is told of an entry."""

    actor: User
    character: Character
    before: Sheet
    after: Sheet
    event: Event
    """Its action's. Any that follows it in the log comes of the same action."""


@columns("pk")
def _newest_roll_after(key: int) -> QuerySet[Roll]:
    return Roll.objects.filter(pk__gt=key)[:1]


class Ledger:
    """Writes one action's entries. Use it under the campaign's lock, and end with `close`."""

    def __init__(self, actor: User, *, exchange: bool = False) -> None:
        self.actor, self.exchange = actor, exchange
        self.misfits: list[str] = []
        self.event: Event | None = None
        self._read: dict[UUID, list[Entry]] = {}

    def write(
        self,
        character: Character,
        changes: Iterable[Change],
        reason: str,
        kind: str = Entry.Kind.EDIT,
        *,
        roll: Roll | None = None,
        reverses: Entry | None = None,
        quiet: bool = False,
    ) -> Entry:
        campaign, before = character.campaign, character.sheet
        last_roll = self._last_roll if kind == Entry.Kind.EDIT else 0
        sheet, steps = apply(before, changes)
        self.misfits += [
            f"{character.name}: {misfit(campaign.book, s)}" for s in steps if not s.clean
        ]
        made = [step for step in steps if step.found != step.left or step.change is UNMOVED]
        character.record(sheet)
        save(character, "data")
        entry = Entry(
            character=character,
            event=self.log(character),
            actor_id=self.actor.pk,
            kind=kind,
            reason=reason,
            change_data=[CHANGE.dump(step.made) for step in made],
            lines=[line for step in made if (line := describe(campaign.book, step, before, sheet))],
            roll=roll,
            reverses=reverses,
            exchange=self.exchange,
            quiet=quiet,
            last_roll_id=last_roll,
            day=campaign.day,
        )
        save(entry)
        self._read.pop(character.pk, None)
        written = Written(self.actor, character, before, sheet, entry.event)
        once_saved(import_string(settings.SHEET_READER), written)
        return entry

    @cached_property
    def _last_roll(self) -> int:
        return next(iter(_newest_roll_after(0)), 0)

    def log(self, character: Character) -> Event:
        """The action's one event. Everyone knows of it once it touches a sheet that they read."""
        event, public = self.event, not character.npc
        if event is None:
            audience = EVERYONE if public else GMS
            about = None if character.stash else character.pk
            event = record(self.actor, character.campaign, Kind.SHEET, audience, character=about)
        elif event.character_id not in (None, character.pk) or (public and not event.everyone):
            event.character_id, event.everyone = None, event.everyone or public
            save(event, "character", "everyone")
        self.event = event
        return event

    def read_ahead(self, entries: Iterable[Entry]) -> None:
        """Spares reversing each of these a query of its own."""
        self._read = since_each(entries)

    def rewrite(
        self,
        character: Character,
        changes: Iterable[Change],
        reason: str,
        kind: str = Entry.Kind.REVERSAL,
        *,
        roll: Roll | None = None,
        reverses: Entry | None = None,
        quiet: bool = False,
    ) -> Entry:
        """Writes what alters the past. HP are counted again from there, with any fall or rise."""
        write = partial(self.write, character, kind=kind, roll=roll, reverses=reverses, quiet=quiet)
        changes, before = list(changes), character.sheet
        if not is_recounted(changes):
            return write(changes, reason)
        count = recount(character, roll, reverses, kind, self._read.get(character.pk, ()))
        plain = before.hp + moved(changes)
        if count.hp != min(max(plain, 0), before.max_hp):
            reason += ", with HP counted again from there"
        hp = Change("hp", amount=count.hp - before.hp) if count.hp != before.hp else UNMOVED
        entry = write([hp, *(each for each in changes if each.field != "hp")], reason)
        for each in count.spared:
            back = statuses.regained(character.campaign.book, character.sheet, each.changes)
            self.write(
                character, back, f"Undone: {each.reason}", Entry.Kind.REVERSAL, reverses=each
            )
        if character.sheet.fallen and (count.spared or not before.fallen):
            if plain < 0 and not (count.harms or before.fallen):
                self.misfits.append(f"{character.name} has been hurt since, and would fall.")
            self._fell(character)
        elif count.fall and count.hp and before.fallen and kind == Entry.Kind.REVERSAL:
            self._raise(character, count, entry)
        return entry

    def _fell(self, character: Character) -> None:
        for effect in statuses.falling(character.campaign.book, character.sheet):
            self.write(character, effect.changes, effect.explained, Entry.Kind.TICK)

    def _raise(self, character: Character, count: Recount, correction: Entry) -> None:
        """What ended with the fall comes back, unless the correction has seen to that itself."""
        fall = count.fall
        others = [each for each in fall if source_of(each) != source_of(correction)]
        if fall[0] in others and fall[0].event_id != correction.event.pk:
            self.misfits.append(RISES.format(character.name, character.sheet.hp))
        for entry in (each for each in others if not each.unreadable):
            if back := statuses.regained(character.campaign.book, character.sheet, entry.changes):
                self.write(character, back, SPARED, correction.kind, roll=entry.roll)
        for change in count.rewound:
            if change.before and character.sheet.timers.get(change.key) == change.before:
                self.write(character, [change], SPARED, correction.kind, quiet=True)

    def correct(
        self,
        character: Character,
        changes: Iterable[Change],
        reason: str,
        *,
        roll: Roll | None = None,
        reverses: Entry | None = None,
    ) -> Entry:
        """Alters what was written earlier, and warns if the build, gear or XP is then amiss."""
        before = character.sheet
        entry = self.rewrite(character, changes, reason, roll=roll, reverses=reverses)
        book = character.campaign.book
        broken = worsened(book, before, character.sheet, draft=character.draft)
        texts = [problem.text for problem in beyond(broken, character.allowances)]
        texts += new_problems(book, before, character.sheet)
        if (xp := xp_of(book, character.sheet)) < min(xp_of(book, before), 0):
            texts.append(f"That XP has been spent, so it would fall to {number(xp)}.")
        self.misfits += [f"{character.name}: {text}" for text in texts]
        return entry

    def reverse(self, character: Character, entry: Entry, reason: str) -> None:
        self.correct(character, undoing(character.sheet, entry.changes), reason, reverses=entry)

    def close(self, accepted: str = "") -> None:
        """Raises, and so rolls the action back, unless all of it fitted or the user accepted."""
        ask_first(accepted, *self.misfits)


def replay(character: Character) -> Sheet:
    """The sheet as its ledger alone gives it."""
    sheet = Sheet()
    for entry in character.entries.order_by("id"):
        sheet, _ = apply(sheet, entry.changes)
    return sheet
