"""The checks that a fight offers a person's characters out of turn, while they can be taken."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.calls.call import Call, Source
from campaigns.models import Campaign, Combatant, FightOffer, Membership
from rules.addresses import address
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.fight_uses.offers import offered_use
from rules.engine.fight_uses.rows import COUNTERS, InFight
from rules.engine.rulebook import Use
from rules.queries import rows


@dataclass(frozen=True)
class OpenOffer:
    row: FightOffer
    use: Use


@rows("combatant__character", "victim__character", "blow__deed__combatant__character", "tick")
def _waiting(campaign: Campaign, player: int | None) -> QuerySet[FightOffer]:
    offers = FightOffer.objects.made_in(campaign.pk).waiting()
    return offers if player is None else offers.made_to(player)


def open_offers(campaign: Campaign, player: int | None = None) -> list[OpenOffer]:
    """Of those that wait for a player, or for anyone, the ones for which all concerned are fit."""
    found = []
    for row in _waiting(campaign, player):
        use, cause = offered_use(campaign.book, row.skill, row.use), row.blow or row.tick
        if use and cause and not cause.unreadable and _is_possible(campaign, row, use):
            found.append(OpenOffer(row, use))
    return found


def _is_possible(campaign: Campaign, offer: FightOffer, use: Use) -> bool:
    """Someone whom a blow has felled can still shrug it off."""

    def present(each: Combatant) -> bool:
        each.character.campaign = campaign
        return each.present

    holder = offer.combatant
    if not (present(holder) and present(offer.victim)):
        return False
    if use.in_fight in (InFight.ELEMENT, InFight.TICK):
        return True
    sheet = holder.character.sheet
    if sheet.fallen or effects(campaign.book, sheet, Changes.NO_TURNS):
        return False
    if use.in_fight not in COUNTERS:
        return True
    deed = getattr(offer.blow, "deed", None)
    return bool(deed and present(deed.combatant) and not deed.combatant.character.sheet.fallen)


def _load(memberships: list[Membership]) -> Iterator[Call]:
    campaigns = Campaign.objects.filter(pk__in=[each.campaign_id for each in memberships])
    for campaign in campaigns.select_related("rulebook").defer("rulebook__last_shipped"):
        for offer in open_offers(campaign, memberships[0].user_id):
            yield Call(
                id=offer.row.pk,
                at=offer.row.created_at,
                brief="A check is offered",
                title=offer.use.name,
                about=[offer.row.about],
                campaign=str(campaign.pk),
                where="" if campaign.solo else campaign.name,
                face=offer.row.combatant.character,
                url=f"{address('fight', campaign.pk)}#offers",
                verb="See",
                turn=True,
            )


_THEIRS = FightOffer.objects.waiting().made_in(OuterRef("campaign")).made_to(OuterRef("user"))
OFFERS = Source(Exists(_THEIRS), _load)
