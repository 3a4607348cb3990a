"""A fight as one viewer may know it. Pages get nothing else."""

from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.utils.functional import cached_property

from campaigns.fights.field import Field
from campaigns.fights.rolls import used_turn
from campaigns.models import Combatant
from characters.models import Character, Viewer
from rules.engine import statuses
from rules.engine.fights.order import Charge, Place
from rules.engine.fights.turn_order import Command
from rules.engine.fights.words import word_for
from rules.engine.sheet import Sheet
from rules.engine.terms import total
from rules.engine.wording import number

CROWD = 40


class State(StrEnum):
    READY = ""
    ACTED = "acted"
    ACTING = "acting"
    NEXT = "up next"
    CHARGING = "charging"
    HELD = "cannot act"
    WAITING = "next round"
    """It has no turn before then: it has just joined, was ambushed, or is short of points."""
    FALLEN = "fallen"
    ESCAPED = "escaped"
    EJECTED = "ejected"
    HIDDEN = "hidden"
    REMOVED = "removed"

    @property
    def label(self) -> str:
        return self.value.capitalize()


_AWAY = (State.ESCAPED, State.EJECTED, State.HIDDEN, State.REMOVED)
_AT_THE_FOOT = (State.FALLEN, *_AWAY)


@dataclass(frozen=True, kw_only=True)
class SeenCombatant:
    id: UUID
    """Its character's."""
    name: str
    foe: bool
    npc: bool
    monster: bool
    hidden: bool
    scanned: bool
    mine: bool
    """Whether the viewer may act for it."""
    state: State
    acts: bool
    """Whether the turn is its own, even if it has fallen in it."""
    word: str
    statuses: list[statuses.ShownStatus]

    # The rest is empty unless the viewer may know it.
    character: Character | None = None
    count: int | None = None
    working: str = ""
    """The count's sum, as the round began."""
    charge: Charge | None = None
    carries_over: bool = False
    """Whether that charge outlasts the round."""

    @cached_property
    def sheet(self) -> Sheet | None:
        return self.character.sheet if self.character else None

    @cached_property
    def in_play(self) -> bool:
        """Whether it is in the fight and in sight, though it may have fallen."""
        return self.state not in _AWAY

    @cached_property
    def standing(self) -> bool:
        return self.in_play and self.state is not State.FALLEN


@dataclass(frozen=True, kw_only=True)
class SeenFight:
    id: UUID
    name: str
    title: str
    """Such as "Round 2"."""
    round: int
    turn: UUID
    """For a form that moves the turn."""
    preemptive: bool
    rows: list[SeenCombatant]
    """Those who have acted, whoever acts, those to come, and then the rest."""
    removed: list[SeenCombatant]
    """Those whom a GM has taken out, and can bring back."""
    used: bool
    """Whether whoever acts has rolled in this turn."""
    shows_odds: bool
    can_undo: bool
    count_name: str
    commands: tuple[Command, ...]

    @property
    def started(self) -> bool:
        return bool(self.round)

    @cached_property
    def acting(self) -> SeenCombatant | None:
        return next((row for row in self.rows if row.acts), None)

    @property
    def crowded(self) -> bool:
        """Whether its rows go without their boxes for HP, which are half of a page."""
        return len(self.rows) > CROWD

    @property
    def foes_standing(self) -> int:
        return sum(row.foe and row.standing for row in self.rows)

    def row(self, who: UUID | str) -> SeenCombatant | None:
        return next((row for row in self.rows if str(row.id) == str(who)), None)


def see_fight(field: Field, viewer: Viewer) -> SeenFight:
    fight = field.fight
    states, rules = _states(field), fight.campaign.system.turn_order
    rows = [
        _see(field, field.everyone[who], state, viewer)
        for who, state in states.items()
        if viewer.is_gm or state not in (State.HIDDEN, State.REMOVED)
    ]
    return SeenFight(
        id=fight.pk,
        name=fight.name,
        title=field.order.title,
        round=fight.round,
        turn=fight.turn,
        preemptive=field.order.preemptive,
        rows=[row for row in rows if row.state is not State.REMOVED],
        removed=[row for row in rows if row.state is State.REMOVED],
        used=any(row.acts for row in rows) and used_turn(fight, viewer),
        shows_odds=fight.shows_odds,
        can_undo=viewer.is_gm and bool(fight.round),
        count_name=rules.count_name,
        commands=rules.commands,
    )


def _states(field: Field) -> dict[str, State]:
    """In the order of the rows."""
    order, rounds = field.order, field.rounds
    due = [place.id for place in rounds.due(order)] if order.round else []
    # Whoever acts may have another turn before anyone else's.
    to_come = rounds.due(rounds.end_turn(order, used=True)) if order.round else []
    up_next = next((place.id for place in to_come if rounds.is_able(place.id)), "")
    acted = {p.id: p.last_step for p in order.places if p.last_step and p.id not in due}

    def state(who: str, each: Combatant) -> State:
        place, out = order.place(who), each.how_out
        holds = {
            State.REMOVED: out == Combatant.Out.REMOVED,
            State.HIDDEN: each.hidden,
            State.ESCAPED: out == Combatant.Out.ESCAPED,
            State.EJECTED: out == Combatant.Out.EJECTED,
            State.FALLEN: each.character.sheet.fallen,
            State.ACTING: who == order.acting,
            State.HELD: not rounds.is_able(who),
            State.CHARGING: place and place.charge,
            State.NEXT: who == up_next,
            State.READY: who in due or not order.round,
            State.ACTED: who in acted,
        }
        return next((state for state, applies in holds.items() if applies), State.WAITING)

    def position(who: str) -> tuple[int, int]:
        if states[who] in _AT_THE_FOOT:
            return 4, _AT_THE_FOOT.index(states[who])
        if who == order.acting:
            return 1, 0
        if who in due:
            return 2, due.index(who)
        return (0, acted[who]) if who in acted else (3, 0)

    states = {
        who: state(who, each)
        for who, each in field.everyone.items()
        if not (each.character.deleted_at or each.character.benched or each.character.unreadable)
    }
    return {who: states[who] for who in sorted(states, key=position)}


def _see(field: Field, combatant: Combatant, state: State, viewer: Viewer) -> SeenCombatant:
    character, who = combatant.character, str(combatant.character_id)
    known = viewer.is_gm or combatant.scanned or not character.npc
    place = field.order.place(who) if known and state not in _AT_THE_FOOT else None
    charge = place.charge if place and (viewer.is_gm or not character.npc) else None
    acts = who == field.order.acting and state not in _AWAY
    return SeenCombatant(
        id=character.pk,
        name=character.public_name,
        foe=combatant.foe,
        npc=character.npc,
        monster=character.monster,
        hidden=combatant.hidden,
        scanned=combatant.scanned,
        mine=viewer.is_gm or (character.owner_id == viewer.user_id and not character.npc),
        state=state,
        acts=acts,
        word=word_for(character.sheet),
        statuses=statuses.shown(field.book, character.sheet),
        character=character if known else None,
        count=character.system.turn_order.shown_count(place) if place else None,
        working=_working(place, for_gm=viewer.is_gm) if place else "",
        charge=charge,
        carries_over=bool(place and charge and place.count < 0 and not acts),
    )


def _working(place: Place, *, for_gm: bool) -> str:
    """A roll-off would tell a player that a foe has the same speed."""
    parts = (f"{'−' if t.amount < 0 else '+'} {abs(t.amount)} ({t.label})" for t in place.terms)
    text = " ".join(parts).removeprefix("+ ")
    if len(place.terms) > 1:
        text += f" = {number(total(place.terms))}"
    if for_gm and place.roll_off:
        text += f"; roll-off {', '.join(map(str, place.roll_off))}"
    return text
