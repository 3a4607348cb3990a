"""Passes the turn on, takes that back, and lets a GM overrule the order."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.fights.field import Field, locked_fight, log_edit
from campaigns.fights.moving import Moving, announce, take_back
from campaigns.fights.offering import withdraw_after_ticks
from campaigns.fights.roster import change_locked
from campaigns.fights.surprise import call_off
from campaigns.models import Campaign, Combatant
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, is_gm, require_player
from characters.ledger.warnings import ask_first
from characters.models.campaign import User
from rules.engine import statuses
from rules.engine.alterations.changes import Changes
from rules.engine.errors import Refused
from rules.engine.fights.turn_order import Command
from rules.engine.sheet import HIGHEST_SCORE


class MovedOn(Refused):
    """The form was made for an earlier turn."""

    def __init__(self) -> None:
        super().__init__("The turn has moved on already.")


@contextmanager
def locked_turn(
    actor: User, campaign: Campaign, pk: UUID, turn: UUID, role: Role = Role.MEMBER
) -> Iterator[Moving]:
    """The lock, for a GM or for the player whose turn it is, while it is still that turn."""
    with locked_fight(actor, campaign, pk, role) as fight:
        if str(fight.turn) != str(turn):
            raise MovedOn
        move = Moving(actor, fight)
        # Someone who has just escaped, or been put out, still ends their own turn.
        if acting := move.everyone.get(move.order.acting):
            require_player(actor, acting.character)
        elif not is_gm(actor, fight.campaign):
            raise PermissionDenied("Only a GM can move the turn now.")
        if not fight.round:
            call_off(actor, fight)
        yield move


def commanded(move: Moving, command: Command) -> Combatant:
    """Whoever acts, if the turn is still free for that."""
    if command not in move.rounds.rules.commands:
        raise Refused(f"This system has no {command.capitalize()}.")
    if (acting := move.acting) is None:
        raise Refused("It is nobody’s turn.")
    if acting.character.sheet.fallen:
        raise Refused(f"{acting.character.public_name} has fallen.")
    if move.used:
        raise Refused(f"{acting.character.public_name} has used this turn already.")
    return acting


def next_turn(actor: User, campaign: Campaign, pk: UUID, turn: UUID, accepted: str = "") -> None:
    """The first one begins the first round."""
    with locked_turn(actor, campaign, pk, turn) as move:
        acting, charge = move.acting, move.order.ready_charge
        if acting and charge and not (acting.character.sheet.fallen or move.used):
            name = acting.character.public_name
            ask_first(accepted, f"{name} has not released {charge.name}, and will lose it.")
            log_edit(actor, move.fight, f"{name} stops charging")
        move.end_turn()
        move.pass_on()


def give_turn(gm: User, campaign: Campaign, pk: UUID, turn: UUID, who: UUID | str) -> None:
    """Whoever is interrupted keeps their turn, unless they have used it."""
    with locked_turn(gm, campaign, pk, turn, Role.GM) as move:
        if move.named(who, present=True) == move.acting:
            return
        if move.used:
            move.end_turn()
        move.give_to(str(who))


def wait(actor: User, campaign: Campaign, pk: UUID, turn: UUID, by: int) -> None:
    with locked_turn(actor, campaign, pk, turn) as move:
        acting = commanded(move, Command.WAIT)
        if by < 1:
            raise Refused("Wait by at least 1.", "by")
        move.order = move.rounds.wait(move.order, by)
        log_edit(actor, move.fight, f"{acting.character.public_name} waits")
        move.pass_on()


def defend(actor: User, campaign: Campaign, pk: UUID, turn: UUID) -> None:
    """It ends the turn."""
    with locked_turn(actor, campaign, pk, turn) as move:
        acting = commanded(move, Command.DEFEND)
        if not (status := statuses.status_for(move.book, Changes.DEFENDING)):
            raise Refused("This rulebook has no status for Defend to give.")
        move.apply(acting, [statuses.gained(move.book, acting.character.sheet, status)])
        move.end_turn()
        move.pass_on()


def undo_turn(gm: User, campaign: Campaign, pk: UUID, turn: UUID, accepted: str = "") -> None:
    """Takes back the latest move, and what statuses did in it. Rolls stand until they are void."""
    with locked_turn(gm, campaign, pk, turn, Role.GM) as moving:
        if (move := moving.fight.moves.first()) is None:
            raise Refused("There is no turn to undo.")
        left, ledger = moving.order, Ledger(gm)
        withdraw_after_ticks(ledger, moving.fight, move.entries.all())
        # Voiding what answered a tick changes sheets.
        field = Field(moving.fight) if ledger.event else moving
        take_back(gm, field, move.entries.all(), accepted, *ledger.misfits)
        for who in left.fled[len(move.before.fled) :]:
            if (runner := field.everyone.get(who)) and runner.out == Combatant.Out.ESCAPED:
                change_locked(gm, field, runner, out="")
        field.order = field.rounds.brought_up(move.before)
        move.delete()
        same = field.order.title == left.title
        announce(gm, field, "" if same else f"Back to: {field.order.title}")


def set_count(gm: User, campaign: Campaign, pk: UUID, who: UUID | str, count: int) -> None:
    """Its initiative for the rest of the round, or its Speed Points."""
    with locked_fight(gm, campaign, pk) as fight:
        field = Field(fight)
        field.named(who, present=True)
        if abs(count) > HIGHEST_SCORE:
            raise Refused(f"A count is at most {HIGHEST_SCORE}.", "count")
        order = field.rounds.recounted(field.order, str(who), count)
        field.order = field.rounds.untied(order, field.die) if order.round else order
        field.save()
        log_edit(gm, fight)
