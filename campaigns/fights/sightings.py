"""Tells everyone what they can see of a change to a combatant's sheet, such as a fall.

An NPC's entries are for GMs, so without this no player's page would learn that it is wounded.
"""

from campaigns.fights.field import log_edit
from campaigns.models import Combatant
from characters.models import Character
from characters.models.campaign import User
from rules.engine import statuses
from rules.engine.fights.words import word_for
from rules.engine.sheet import Sheet


def sheet_changed(actor: User, character: Character, before: Sheet) -> None:
    """Under the lock, after each entry."""
    campaign, now = character.campaign, character.sheet
    if not campaign.fighting or (not character.npc and before.fallen == now.fallen):
        return
    in_sight = Combatant.objects.filter(fight__running=True, character=character, hidden=False)
    combatant = in_sight.exclude(out=Combatant.Out.REMOVED).select_related("fight").first()
    if combatant is None:
        return
    combatant.fight.campaign = campaign

    def seen(sheet: Sheet) -> object:
        if combatant.scanned:
            return sheet
        return word_for(sheet), [(s.name, s.level, s.timer) for s in statuses.shown(book, sheet)]

    book = campaign.book
    if before.fallen != now.fallen:
        does = "falls" if now.fallen else "is up again"
        log_edit(actor, combatant.fight, f"{character.public_name} {does}")
    elif seen(before) != seen(now):
        log_edit(actor, combatant.fight)
