"""How a prepared fight looks: who hits whom for how much, and whether it is fair."""

from collections.abc import Sequence

from campaigns.prep.kinds.kind import Odds
from campaigns.prep.party import Party
from characters.rolls.scenes import member_of
from rules.engine.actions.previews import preview
from rules.engine.actions.repertoire import Repertoire
from rules.engine.checks import Member, Scene
from rules.engine.monsters.fairness import fairness
from rules.engine.monsters.group import Group
from rules.engine.wording import count, dotted, number

MOST_MATCHED = 12
"""Each of the party is set against each kind of foe, both ways."""


def matchups(party: Party, groups: Sequence[Group]) -> list[Odds]:
    foes = [
        Member(f"group-{index}", group.name, group.sheet, secret=True, foe=True)
        for index, group in enumerate(groups)
    ]
    shown = party.characters[:MOST_MATCHED]
    heroes = [member_of(each) for each in shown]
    taken = [_blows(party, foe, heroes, "Is hit by {attacker}’s {action}") for foe in foes]
    lines = [_worth(party, groups)]
    for character, hero in zip(shown, heroes, strict=True):
        dealt = _blows(party, hero, foes, "Hits {target} with {action}").values()
        blows = (*dealt, *(each[hero.id] for each in taken if each))
        lines.append(Odds(hero.name, f"{number(hero.sheet.hp)} HP", blows, character))
    if more := len(party.characters) - len(shown):
        lines.append(Odds(f"And {more} more in the party"))
    return lines


def _worth(party: Party, groups: Sequence[Group]) -> Odds:
    xp = sum(group.sheet.reward_xp * group.count for group in groups)
    hp = sum(group.sheet.max_hp * group.count for group in groups)
    foes = count(sum(group.count for group in groups), "foe")
    claim = dotted(foes, f"{number(hp)} HP", f"{number(xp)} XP" if xp else "")
    fair = fairness(party.campaign.book, xp, [each.sheet.level for each in party.characters])
    return Odds(claim, fair.word if fair else "", (fair.working,) if fair else (), icon="swords")


def _blows(party: Party, attacker: Member, targets: list[Member], wording: str) -> dict[str, str]:
    """By each target's id, with the attacker's first action that does damage, if it has one."""
    campaign = party.campaign
    offers = Repertoire(campaign.book, attacker.sheet, campaign.day).offers.values()
    offer = next((each for each in offers if each.action.effect.harms and not each.uses_up), None)
    if offer is None:
        return {}
    scene = Scene(
        book=campaign.book,
        sheet=attacker.sheet,
        settings=campaign.rule_settings,
        me=attacker.id,
        party=(attacker, *targets),
        fighting=True,
        day=campaign.day,
    )
    found = {}
    for seen in preview(scene, offer, [each.id for each in targets], for_gm=True):
        said = wording.format(
            attacker=attacker.name, target=seen.member.name, action=offer.action.name
        )
        result = seen.obstacle or dotted(seen.chance or "always", seen.amount)
        found[seen.member.id] = f"{said}: {result}"
    return found
