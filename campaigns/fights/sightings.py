"""Tells everyone what they can see of a change to a combatant's sheet, such as a fall.

An NPC's entries are for GMs, so without this no player's page would learn that it is wounded.
"""

from campaigns.fights.field import in_sight_among, log_edit
from campaigns.models import Combatant
from campaigns.timeline.moments import FALLS, RISES
from characters.ledger.batches import batched
from characters.ledger.ledger import Written
from characters.models import Event
from rules.engine import statuses
from rules.engine.fights.words import word_for
from rules.engine.sheet import Sheet


def sheets_changed(changes: list[Written]) -> None:
    """Under the lock, after their entries."""
    telling = [
        each
        for each in changes
        if each.character.campaign.fighting
        and (each.character.npc or each.before.fallen != each.after.fallen)
    ]
    if not telling:
        return
    ids = [each.character.pk for each in telling]
    found = in_sight_among(telling[0].character.campaign_id, ids)
    combatants = {each.character_id: each for each in found if each.out != Combatant.Out.REMOVED}
    with batched():
        for each in telling:
            if combatant := combatants.get(each.character.pk):
                _tell(combatant, each)


def _tell(combatant: Combatant, written: Written) -> None:
    actor, character, before, now, event = written
    campaign = character.campaign
    combatant.fight.campaign = campaign

    def seen(sheet: Sheet) -> object:
        if combatant.scanned:
            return sheet
        return word_for(sheet), [(s.name, s.level, s.timer) for s in statuses.shown(book, sheet)]

    book = campaign.book
    if before.fallen != now.fallen:
        does, undoes = (FALLS, RISES) if now.fallen else (RISES, FALLS)
        # An action that passes through a fall or a rise on its way tells of neither.
        since = Event.objects.filter(campaign=campaign.pk, pk__gt=event.pk)
        passed = since.filter(says=f"{character.public_name} {undoes}").update(says="")
        log_edit(actor, combatant.fight, "" if passed else f"{character.public_name} {does}")
    elif seen(before) != seen(now):
        log_edit(actor, combatant.fight)
