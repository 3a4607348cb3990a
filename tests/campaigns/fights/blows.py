"""A goblin's blows, and the offers that they bring."""

from campaigns.fights.open_ticks import open_ticks
from campaigns.models import FightOffer
from characters.actions.services import roll_action
from characters.rolls.services import RollOptions
from rules.engine.actions.action import Action, Does
from tests.acting import having
from tests.campaigns.fights.turning import Played, foes

BITE = Action(name="Bite", effect=Does.PHYSICAL, formula="21")
FIRE = Action(name="Fire", mp=6, check="100", effect=Does.MAGICAL, formula="30", element="Fire")
GOBLIN = foes(actions={"bite": BITE, "fire": FIRE}, mp=60, max_mp=60)


def hit(fight, action, victim):
    return roll_action(fight.gm, fight["Goblin"], action, [str(victim.pk)], RollOptions())[0]


def poisoned(victim):
    """Starts a fight, and plays it until Poison waits for its amount."""
    having(victim, statuses={"Poison": 1})
    fight = Played(victim.campaign, GOBLIN)
    while not (ticks := open_ticks(fight.campaign, fight.pk)):
        fight.next()
    return fight.campaign, fight.pk, ticks[0].entry.uuid


def bitten(victim):
    """Starts a fight, in which the victim is offered its Counter."""
    having(victim, support=("counter-normal-attack",))
    return FightOffer.objects.get(blow=hit(Played(victim.campaign, GOBLIN), "bite", victim))
