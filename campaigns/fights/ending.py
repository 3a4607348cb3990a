"""Proposes what a fight has earned, and ends it with whatever the GM makes of that."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from campaigns.fights.field import Field, locked_fight
from campaigns.fights.roster import end_locked
from campaigns.fights.surprise import call_off
from campaigns.models import Campaign, Combatant, Fight
from campaigns.requests import workflow
from campaigns.shops.rewards import Rewards, give_rewards
from characters.models import Character
from characters.models.campaign import User
from rules.engine.monsters.loot import Thing
from rules.engine.monsters.spoils import Drop, beaten, drops_of, extra_gil, worth
from rules.engine.terms import Term, total

Out = Combatant.Out


@dataclass(frozen=True)
class Foe:
    name: str
    fate: str
    xp: int = 0
    gil: int = 0
    drops: tuple[Drop, ...] = ()


@dataclass(frozen=True)
class Proposal:
    foes: list[Foe]
    standing: int
    """How many foes are neither beaten nor gone."""
    party: list[Character]
    """Those who fought. All of them share the gil."""
    without_xp: dict[UUID, str]
    """Each with the reason."""
    extra_gil: list[Term]

    @property
    def xp(self) -> int:
        return sum(foe.xp for foe in self.foes)

    @property
    def gil(self) -> int:
        return sum(foe.gil for foe in self.foes) + total(self.extra_gil)

    @property
    def loot(self) -> list[Thing]:
        counts: Counter[str] = Counter()
        for drop in (drop for foe in self.foes for drop in foe.drops):
            for thing in drop.things:
                counts[thing.name] += thing.count
        return [Thing(name, count) for name, count in counts.items()]


def propose(fight: Fight, *, all_beaten: bool = False) -> Proposal:
    """For GMs. With `all_beaten`, the foes who still stand count too, as after a surrender."""
    book, foes, standing, party = fight.campaign.book, [], 0, []
    without_xp: dict[UUID, str] = {}
    for each in Field(fight).everyone.values():
        character, out = each.character, each.how_out
        if each.hidden or out == Out.REMOVED:
            continue
        sheet = character.sheet
        fate = out.capitalize() or beaten(book, sheet)
        if not each.foe:
            if not character.npc:
                party.append(character)
                without_xp |= {character.pk: fate} if fate and out != Out.ESCAPED else {}
            continue
        standing += not fate
        if out == Out.ESCAPED or not (fate or all_beaten):
            foes.append(Foe(character.name, fate or "Still standing"))
        else:
            drops = () if out else tuple(drops_of(book, sheet))
            xp, gil = worth(book, sheet, ejected=bool(out))
            foes.append(Foe(character.name, fate or "Counted as beaten", xp, gil, drops))
    more = extra_gil(book, (each.sheet for each in party), sum(foe.gil for foe in foes))
    return Proposal(foes, standing, party, without_xp, more)


def end_fight(
    gm: User, campaign: Campaign, pk: UUID, who: Iterable[UUID] = (), rewards: Rewards | None = None
) -> None:
    """Reopening the fight takes the rewards back."""
    with locked_fight(gm, campaign, pk) as fight:
        end_locked(gm, fight)
        _cancel_contests(gm, fight)
        if rewards:
            fight.closing.add(*give_rewards(gm, fight.campaign, who, rewards))


def _cancel_contests(gm: User, fight: Fight) -> None:
    """An ambush or an Escape would go on asking for rolls that can decide nothing."""
    if not fight.round:
        call_off(gm, fight)
    escapes = fight.combatants.values("escape")
    for request in fight.campaign.requests.filter(pk__in=escapes, open=True):
        workflow.cancel(gm, request)
