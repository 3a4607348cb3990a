"""Slow actions: declared on one count, and rolled on a later one."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.fights.field import NO_LONGER_HERE, Field, locked_fight, log_edit
from campaigns.fights.turns import commanded, locked_turn
from campaigns.models import Campaign
from characters.actions.services import offer_of, roll_action
from characters.ledger.locking import Role, is_gm, require_player
from characters.models import Roll
from characters.models.campaign import User
from characters.rolls.scenes import scene_with_targets
from characters.rolls.services import RollOptions
from rules.engine.actions.preparation import prepare_action, usual_targets
from rules.engine.errors import Refused
from rules.engine.fights.order import Charge
from rules.engine.fights.rounds import charge_time
from rules.engine.fights.turn_order import Command
from rules.engine.resolve import afford

RANDOM_TARGET = 100
"""The sides of the die that each rolls. The highest is hit."""


def charge(
    actor: User, campaign: Campaign, pk: UUID, turn: UUID, key: str, targets: Sequence[str] | None
) -> None:
    """Passes the turn on. The action is checked now, and paid for when it is rolled."""
    with locked_turn(actor, campaign, pk, turn) as move:
        character = commanded(move, Command.CHARGE).character
        offer = offer_of(character, key)
        if not offer.action.ct:
            raise Refused(f"{offer.action.name} has no Charge Time.")
        _require_free(move, key, offer.action.name)
        scene = scene_with_targets(character, by_gm=is_gm(actor, character.campaign))
        aimed = usual_targets(scene, offer) if targets is None else targets
        afford(scene, prepare_action(scene, offer, aimed))
        time = charge_time(move.book, character.sheet, offer.action.ct).value
        declared = Charge(key, offer.action.name, tuple(map(str, aimed)))
        move.order = move.rounds.wait(move.order, time, declared)
        what = "an action" if character.npc else declared.name
        log_edit(actor, move.fight, f"{character.public_name} begins to charge {what}")
        move.pass_on()


def release_charge(
    actor: User, campaign: Campaign, pk: UUID, turn: UUID, how: RollOptions
) -> list[Roll]:
    """Rolls the action whose count has come. Like any roll, it leaves the turn where it is."""
    with locked_turn(actor, campaign, pk, turn) as move:
        character = commanded(move, Command.CHARGE).character
        if (ready := move.order.ready_charge) is None:
            raise Refused(f"{character.public_name} is charging nothing.")
        _require_free(move, ready.key, ready.name)
        targets = _still_aimed_at(move, ready)
        if not {*targets} <= {*ready.targets}:
            lost = f"{character.public_name}’s target has gone, so the charge goes astray"
            log_edit(actor, move.fight, lost)
        move.save()
        return roll_action(actor, character, ready.key, targets, how)


def _require_free(field: Field, key: str, name: str) -> None:
    if cause := field.rounds.against_charging(field.order.acting, key):
        raise Refused(f"{cause} forbids {name}.")


def _still_aimed_at(field: Field, charge: Charge) -> list[str]:
    present, foe = field.present, field.everyone[field.order.acting].foe
    enemies = [k for k, c in present.items() if c.foe != foe and not c.character.sheet.fallen]
    left = charge.targets_left([k for k, c in present.items() if c.foe == foe], enemies)
    if left or not charge.targets:
        return left
    if not enemies:
        raise Refused("There is no enemy left for it to hit.")
    return [max(enemies, key=lambda who: field.die(f"{field.order.step}/{who}", RANDOM_TARGET))]


def cancel_charge(actor: User, campaign: Campaign, pk: UUID, who: UUID) -> None:
    """Its owner keeps the count, and can do something else on it."""
    with locked_fight(actor, campaign, pk, Role.MEMBER) as fight:
        field = Field(fight)
        if (combatant := field.present.get(str(who))) is None:
            raise Refused(NO_LONGER_HERE)
        require_player(actor, combatant.character)
        if (order := field.rounds.uncharged(field.order, [str(who)])) != field.order:
            field.order = order
            field.save()
            log_edit(actor, fight, f"{combatant.character.public_name} stops charging")
