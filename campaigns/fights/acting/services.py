"""Rolls a combatant's action, asking first if it is not their turn."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from campaigns.fights.field import locked_fight
from campaigns.fights.rolls import used_turn
from campaigns.fights.roster import present_in
from campaigns.fights.turns import MovedOn
from campaigns.models import Campaign
from characters.actions.services import offer_of, roll_action
from characters.ledger.locking import Role, is_gm, require_player
from characters.ledger.warnings import ask_first
from characters.models import Roll, Viewer
from characters.models.campaign import User
from characters.rolls.services import RollOptions
from rules.engine.errors import Refused
from rules.engine.fights.turn_order import Command


def take_action(
    actor: User,
    campaign: Campaign,
    pk: UUID,
    turn: UUID,
    who: UUID,
    key: str,
    targets: Sequence[str],
    how: RollOptions,
    reason: str = "",
    *,
    pulled: bool = False,
) -> list[Roll]:
    with locked_fight(actor, campaign, pk, Role.MEMBER) as fight:
        if fight.turn != turn:
            raise MovedOn
        combatant = present_in(fight, who)
        character, warning = combatant.character, ""
        require_player(actor, character)
        if character.sheet.fallen:
            raise Refused(f"{character.public_name} has fallen.")
        if fight.acting_id != combatant.pk:
            warning = f"It is not {character.public_name}’s turn."
        elif used_turn(fight, Viewer(actor.pk, is_gm(actor, fight.campaign))):
            warning = f"{character.public_name} has acted in this turn already."
        slow = Command.CHARGE in fight.campaign.system.turn_order.commands
        if slow and (action := offer_of(character, key).action).ct:
            warning += f" {action.name} would be rolled at once, without its Charge Time."
        if warning:
            ask_first(how.accepted or "", warning.strip())
            # A form carries one answer, so a second question could never be got past.
            how = replace(how, accepted=None)
        return roll_action(actor, character, key, targets, how, reason, pulled=pulled)
