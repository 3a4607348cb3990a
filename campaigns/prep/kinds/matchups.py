"""How a prepared fight looks: who hits whom for how much, and whether it is fair."""

from collections.abc import Sequence

from campaigns.prep.kinds.kind import Odds
from campaigns.prep.party import Party
from characters.rolls.scenes import member_of
from rules.engine.actions.listing import Repertoire
from rules.engine.actions.previews import preview
from rules.engine.checks import Member, Scene
from rules.engine.monsters.fairness import fairness
from rules.engine.monsters.group import Group
from rules.engine.wording import count, dotted, number


def matchups(party: Party, groups: Sequence[Group]) -> list[Odds]:
    foes = [
        Member(f"group-{index}", group.name, group.sheet, secret=True, foe=True)
        for index, group in enumerate(groups)
    ]
    heroes = [member_of(each) for each in party.characters]
    lines = [_worth(party, groups)]
    for character, hero in zip(party.characters, heroes, strict=True):
        dealt = (_blow(party, hero, foe, "Hits {foe} with {action}") for foe in foes)
        taken = (_blow(party, foe, hero, "Is hit by {foe}’s {action}") for foe in foes)
        health = f"{number(hero.sheet.hp)} HP"
        lines.append(Odds(hero.name, health, tuple(filter(None, (*dealt, *taken))), character))
    return lines


def _worth(party: Party, groups: Sequence[Group]) -> Odds:
    xp = sum(group.sheet.reward_xp * group.count for group in groups)
    hp = sum(group.sheet.max_hp * group.count for group in groups)
    foes = count(sum(group.count for group in groups), "foe")
    claim = dotted(foes, f"{number(hp)} HP", f"{number(xp)} XP" if xp else "")
    fair = fairness(party.campaign.book, xp, [each.sheet.level for each in party.characters])
    return Odds(claim, fair.word if fair else "", (fair.working,) if fair else (), icon="swords")


def _blow(party: Party, attacker: Member, target: Member, wording: str) -> str:
    """With the attacker's first action that does damage. Empty if it has none."""
    campaign = party.campaign
    offers = Repertoire(campaign.book, attacker.sheet, campaign.day).offers.values()
    offer = next((each for each in offers if each.action.effect.harms and not each.uses_up), None)
    if offer is None:
        return ""
    scene = Scene(
        book=campaign.book,
        sheet=attacker.sheet,
        settings=campaign.rule_settings,
        me=attacker.id,
        party=(attacker, target),
        fighting=True,
        day=campaign.day,
    )
    (seen,) = preview(scene, offer, [target.id], for_gm=True)
    foe = attacker if attacker.foe else target
    said = wording.format(foe=foe.name, action=offer.action.name)
    return f"{said}: {seen.obstacle or dotted(seen.chance or 'always', seen.amount)}"
