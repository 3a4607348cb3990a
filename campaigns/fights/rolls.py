"""What a roll does to the fight that it is made in. All of it runs under the lock.

`roll_made` and `roll_amended` fulfil `characters.rolls.fights.Fights`.
"""

from campaigns.models import Combatant, Deed, Fight
from characters.ledger.ledger import Ledger
from characters.models import PUBLIC, Roll, Viewer
from characters.rolls.visibility import visible_to


def used_turn(fight: Fight, viewer: Viewer = PUBLIC) -> bool:
    """Whether whoever acts has made a roll in this turn that stands, and that `viewer` knows of."""
    if fight.acting_id is None:
        return False
    rolls = Roll.objects.filter(deed__combatant=fight.acting_id, deed__step=fight.step)
    return rolls.filter(visible_to(viewer), voided=False).exists()


def roll_made(roll: Roll, *, free: bool) -> None:
    present = Combatant.objects.filter(fight__running=True, fight__campaign=roll.campaign_id)
    combatant = present.filter(character=roll.character_id).select_related("fight").first()
    if combatant is None:
        return
    fight = combatant.fight
    on_turn = not free and fight.acting_id == combatant.pk
    Deed.objects.create(roll=roll, combatant=combatant, step=fight.step if on_turn else None)


def roll_amended(ledger: Ledger, roll: Roll) -> None:
    pass
