"""A campaign in each system, with a party and an evening's play, made through the services."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from campaigns.members import services as members
from campaigns.models import Campaign, Membership
from campaigns.samples import evenings, house
from campaigns.samples.dates import spread_over_a_week
from campaigns.samples.kits import KITS, pins_of, with_kit
from campaigns.samples.monsters import add_monsters
from campaigns.samples.parties import PARTIES, SampleParty
from campaigns.samples.scenes import add_scenes
from campaigns.settings import services as campaigns
from characters.builder import services as building
from characters.files.format import VERSION, CharacterFile
from characters.files.reading import to_sheet
from characters.models import Character
from characters.models.campaign import User
from characters.rolls.pins import pin
from rules.models import Rulebook


@transaction.atomic
def add_samples(gm: User, players: Sequence[User] = ()) -> list[Campaign]:
    """Without players, the GM plays every character."""
    made = []
    for rulebook in Rulebook.objects.shipped().filter(system__in=PARTIES):
        plan = PARTIES[rulebook.system]
        campaign = campaigns.create_campaign(gm, plan.name, rulebook, sample=True, **plan.settings)
        for player in players:
            members.join(player, campaign, campaign.invite_code or "")
        if rulebook.system == house.SYSTEM:
            house.add_house_rules(gm, campaign)
        party = _party(campaign, plan, players or [gm])
        add_monsters(gm, campaign)
        evenings.PLAYS[rulebook.system](evenings.Evening(gm, campaign, party))
        add_scenes(gm, campaign, party)
        spread_over_a_week(campaign)
        made.append(campaign)
    return made


def _party(campaign: Campaign, plan: SampleParty, owners: Sequence[User]) -> dict[str, Character]:
    party = {}
    for index, (build, (hp, mp, gil)) in enumerate(plan.characters):
        owner = owners[index % len(owners)]
        file = CharacterFile(format="", version=VERSION, system=campaign.system.key, **build)
        sheet, _ = to_sheet(file, campaign.book)
        sheet = replace(sheet, hp=hp, max_hp=hp, mp=mp, max_mp=mp, gil=gil)
        sheet = with_kit(campaign.book, sheet, KITS[file.name])
        character = building.create_character(owner, campaign, file.name, sheet=sheet)
        for key in pins_of(campaign.book, sheet):
            pin(owner, character, "", key)
        party[file.name] = character
    return party


def _samples_of(gm: User) -> QuerySet[Campaign]:
    return Campaign.objects.present().filter(
        sample=True, memberships__user_id=gm.pk, memberships__is_gm=True
    )


def unshared_samples(gm: User) -> QuerySet[Campaign]:
    others = Membership.objects.filter(campaign=OuterRef("pk")).exclude(user_id=gm.pk)
    return _samples_of(gm).filter(~Exists(others))


@transaction.atomic
def remove_samples(gm: User) -> list[Campaign]:
    """Returns those that are kept, because someone else has joined them."""
    for campaign in unshared_samples(gm):
        campaigns.delete(gm, campaign)
    return list(_samples_of(gm))
