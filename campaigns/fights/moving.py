"""One move of the turn: who is passed over, what ticks, and who is told. It runs under the lock."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID, uuid4

from django.db.models import QuerySet

from campaigns.fights.field import Field, log_edit
from campaigns.fights.offering import offer_after_tick
from campaigns.fights.rolls import used_turn
from campaigns.models import Combatant, Fight
from campaigns.models.fight import ORDER
from characters.ledger.batches import batched, flush
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import holders_in
from characters.ledger.warnings import ask_first
from characters.models import Character, Entry
from characters.models.campaign import User
from rules.engine import statuses
from rules.engine.changes import undoing
from rules.engine.effects import Effect


def write_effects(actor: User, character: Character, effects: Iterable[Effect]) -> list[Entry]:
    """An entry for each, under an event of the character's own. A dropping timer has no words."""
    ledger = Ledger(actor)
    return [
        ledger.write(
            character,
            effect.changes,
            effect.explained or f"{effect.status}’s timer",
            Entry.Kind.TICK,
            quiet=not effect.text,
        )
        for effect in effects
    ]


def take_back(
    actor: User, field: Field, entries: QuerySet[Entry], accepted: str, *misfits: str
) -> None:
    """Asks first if some no longer fit. Each sheet gets an event of its own, as it did before."""
    ledgers: dict[UUID | None, Ledger] = defaultdict(lambda: Ledger(actor))
    with batched():
        for entry in entries.filter(reversal=None):
            combatant = field.everyone.get(str(entry.character_id))
            if entry.kind == Entry.Kind.EDIT:
                # Rewards also reach the stash and those who did not fight, all under one event.
                held = [combatant.character] if combatant else []
                if held := held or holders_in(field.fight.campaign, [entry.character_id]):
                    ledgers[None].reverse(held[0], entry, f"Taken back: {entry.reason}")
                else:
                    ledgers[None].misfits.append(
                        f"{entry.character.name} has left, and keeps a share."
                    )
            elif combatant and not (character := combatant.character).unreadable:
                ledgers[character.pk].rewrite(
                    character,
                    undoing(character.sheet, entry.changes),
                    f"Undone: {entry.reason}",
                    reverses=entry,
                    quiet=entry.quiet,
                )
    ask_first(accepted, *misfits, *(each for ledger in ledgers.values() for each in ledger.misfits))


def announce(actor: User, field: Field, says: str = "") -> None:
    """Stores the order, and calls whoever plays the turn. The GMs play it if no player does."""
    fight, acting = field.fight, field.acting
    if acting and not acting.character.npc:
        calls = [acting.character.owner_id]
    else:
        roles = fight.campaign.roles
        calls = [] if roles[actor.pk] else [user for user, is_gm in roles.items() if is_gm]
    fight.turn = uuid4()
    fight.call = record(
        actor, fight.campaign, Kind.TURN, EVERYONE, subject=fight.pk, calls=calls, says=says
    )
    field.save()


class Moving(Field):
    def __init__(self, actor: User, fight: Fight) -> None:
        super().__init__(fight)
        self.actor, self.before = actor, self.order
        self.entries: list[Entry] = []

    @property
    def used(self) -> bool:
        return used_turn(self.fight)

    def apply(self, combatant: Combatant, effects: Iterable[Effect]) -> list[Entry]:
        entries = write_effects(self.actor, combatant.character, effects)
        self.entries += entries
        return entries

    def end_turn(self) -> None:
        self.order = self.rounds.end_turn(self.order, used=self.used)

    def pass_on(self) -> None:
        """To the next who can act. If nobody can in a whole tick, it stops at that tick's end."""
        self._welcome()
        if not self._find_next():
            self._next_tick()
            self._find_next()
        self._finish()

    def give_to(self, who: str) -> None:
        self._welcome()
        if not self.order.round:
            self._next_tick()
        self._begin_turn(who)
        self._finish()

    def _welcome(self) -> None:
        """A monster's statuses were given for this fight, so they start whole."""
        drop = 0 if self.order.round else self.rounds.rules.opening_drop(self.book)
        with batched():
            for who, each in self.present.items():
                if who not in self.order.begun:
                    sheet, own = each.character.sheet, 0 if each.character.monster else drop
                    self.apply(each, statuses.fight_start(self.book, sheet, own))
                    self.order = replace(self.order, begun=(*self.order.begun, who))

    def _find_next(self) -> bool:
        while self.order.round:
            self._break_charges()
            rounds = self.rounds
            self.order = rounds.untied(self.order, self.die)
            if not (due := rounds.due(self.order)):
                break
            who = due[0].id
            able, hindrance = rounds.is_able(who), rounds.hindrance(who)
            self._begin_turn(who)
            if able:
                return True
            self.order = rounds.end_turn(self.order, used=False)
            character = self.everyone[who].character
            if hindrance and not character.sheet.fallen:
                why = f" to {hindrance.label}" if hindrance.status else ""
                log_edit(self.actor, self.fight, f"{character.public_name} loses a turn{why}")
        return False

    def _break_charges(self) -> None:
        rounds = self.rounds
        broken = rounds.broken_charges(self.order)
        self.order = rounds.uncharged(self.order, broken)
        for each in (self.present[who].character for who in broken if who in self.present):
            log_edit(self.actor, self.fight, f"{each.public_name}’s charge is broken")

    def _begin_turn(self, who: str) -> None:
        self.order = self.rounds.begin_turn(self.order, who, self.die)
        combatant = self.everyone[who]
        self.apply(combatant, statuses.turn_start(self.book, combatant.character.sheet))

    def _next_tick(self) -> None:
        ticks_on = bool(self.order.round) and self.rounds.ticks_on(self.order)
        if self.order.round:
            self._status_phase(timers_only=ticks_on)
        self._break_charges()
        rounds, order = self.rounds, self.order
        self.order = rounds.next_tick(order) if ticks_on else rounds.next_round(order, self.die)
        campaign, says = self.fight.campaign, self.order.title
        record(self.actor, campaign, Kind.TURN, EVERYONE, subject=self.fight.pk, says=says)

    def _status_phase(self, *, timers_only: bool) -> None:
        with batched():
            for who, each in self.present.items():
                place = self.order.place(who)
                count = place.initiative if place else 0
                due = statuses.round_end(
                    self.book, each.character.sheet, count, timers_only=timers_only
                )
                for effect, entry in zip(due, self.apply(each, due), strict=True):
                    if effect.status and effect.text and not effect.changes:
                        log_edit(
                            self.actor, self.fight, f"{each.character.public_name}: {effect.text}"
                        )
                    if effect.from_rating or not effect.changes:
                        flush()
                        offer_after_tick(self.actor, self.fight, effect.status, entry)

    def _finish(self) -> None:
        self.order = self.rounds.untied(self.order, self.die)
        self.fight.moves.create(data=ORDER.dump(self.before)).entries.add(*self.entries)
        announce(self.actor, self)
