"""Who is at the table: joining, leaving, co-GMs, and whose sheet is whose."""

import re
from dataclasses import asdict, replace

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaigns.house_rules.services import rulebook_to_take
from campaigns.models import Ask, Campaign, Combatant, Membership
from campaigns.requests.workflow import excuse
from campaigns.settings.services import create_campaign
from characters.ledger.events import EVERYONE, Kind, only, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, lock, locked_campaign, locked_character
from characters.ledger.warnings import ask_first
from characters.models import Character, Entry
from characters.models.campaign import User
from characters.sheet import roster
from rules.engine.errors import Refused
from rules.engine.wording import listed

MOST_MEMBERS = 200
NO_DISCORD_ID = "That is not a Discord ID. One is 17 to 19 digits, and is not your username."


def join(user: User, campaign: Campaign, code: str) -> None:
    """The code is the right to join."""
    with lock(campaign) as fresh:
        if fresh.invite_code != code or fresh.deleted_at or fresh.archived:
            raise Refused("This invitation has been withdrawn.")
        if user.pk in fresh.roles:
            return
        if fresh.memberships.count() >= MOST_MEMBERS:
            raise Refused(f"A campaign has at most {MOST_MEMBERS} members.")
        fresh.memberships.create(user_id=user.pk)
        record(user, fresh, Kind.MEMBERS, EVERYONE)


def set_discord_id(actor: User, membership: Membership, discord_id: str) -> None:
    """Only their own, since it is their consent to be pinged. An empty one withdraws that."""
    with locked_campaign(actor, membership.campaign, Role.MEMBER, even_if_put_away=True) as fresh:
        if membership.user_id != actor.pk:
            raise PermissionDenied("Members give their own Discord ID.")
        if discord_id and not _is_discord_id(discord_id):
            raise Refused(NO_DISCORD_ID, field="discord_id")
        fresh.memberships.filter(user_id=actor.pk).update(discord_id=discord_id)
        record(actor, fresh, Kind.MEMBERS, only(actor))


def _is_discord_id(text: str) -> bool:
    # Discord refuses a whole message if one of its mentions is beyond a signed 64-bit number.
    return bool(re.fullmatch("[1-9][0-9]{16,18}", text)) and int(text) < 2**63


def _keep_a_gm(campaign: Campaign, membership: Membership) -> None:
    if not campaign.memberships.filter(is_gm=True).exclude(pk=membership.pk).exists():
        raise Refused("A campaign needs a GM. Make someone else one first.")


def set_gm(actor: User, membership: Membership, *, is_gm: bool) -> None:
    with locked_campaign(
        actor, membership.campaign, Role.GM_OR_SITE_ADMIN, even_if_put_away=True
    ) as fresh:
        if not is_gm:
            _keep_a_gm(fresh, membership)
            _hand_over_npcs(fresh, membership)
        fresh.memberships.filter(pk=membership.pk).update(is_gm=is_gm)
        record(actor, fresh, Kind.MEMBERS, EVERYONE)


def _hand_over_npcs(campaign: Campaign, membership: Membership) -> None:
    heir = campaign.memberships.filter(is_gm=True).exclude(pk=membership.pk).earliest("pk")
    npcs = campaign.characters(manager="holders").filter(npc=True)
    npcs.filter(owner_id=membership.user_id).update(owner_id=heir.user_id)


def remove(actor: User, membership: Membership) -> None:
    """Their characters go with them, as solo ones. Rolls and held effects stay behind."""
    role = Role.MEMBER if membership.user_id == actor.pk else Role.GM
    with locked_campaign(actor, membership.campaign, role, even_if_put_away=True) as fresh:
        _keep_a_gm(fresh, membership)
        _hand_over_npcs(fresh, membership)
        characters = list(fresh.characters.filter(owner_id=membership.user_id))
        goes = "leaves" if role is Role.MEMBER else "is removed from"
        says = f"{membership.user.get_username()} {goes} the campaign"
        if names := [fresh.label(each) for each in characters if not each.deleted_at]:
            says += f", with {listed(names)}"
        for character in characters:
            _send_off(actor, fresh, character)
        gone, _ = fresh.memberships.filter(pk=membership.pk).delete()
        record(actor, fresh, Kind.MEMBERS, EVERYONE, says=says if gone else "")


def _send_off(actor: User, campaign: Campaign, character: Character) -> None:
    excuse(actor, _unsettled(campaign, character))
    character.combatants.update(out=Combatant.Out.REMOVED)
    character.campaign = solo_campaign_like(campaign, character.owner, character.name)
    character.benched = False
    character.save(update_fields=["campaign", "benched"])
    Ledger(actor).write(character, [], f"Left {campaign.name}", Entry.Kind.NOTE)


def solo_campaign_like(campaign: Campaign, member: User, name: str) -> Campaign:
    """A member's new solo campaign, with this one's day, settings and house rules as they stand."""
    with locked_campaign(member, campaign, Role.MEMBER, even_if_put_away=True) as fresh:
        settings = asdict(replace(fresh.rule_settings, growth_needs_approval=False))
        rulebook = rulebook_to_take(fresh, name)
        return create_campaign(member, name, rulebook, solo=True, day=fresh.day, **settings)


def _unsettled(campaign: Campaign, character: Character) -> QuerySet[Ask]:
    return campaign.asks.filter(character=character, state__in=Ask.UNSETTLED)


def assign(gm: User, character: Character, player: User | None, accepted: str = "") -> None:
    """Hands a sheet to a member or, with no `player`, makes it an NPC. It always asks first."""
    with locked_character(gm, character, Role.GM) as character:
        campaign, npc = character.campaign, player is None
        name = campaign.label(character)
        if campaign.solo:
            raise Refused("A solo table has nobody to hand a sheet to.")
        if player and player.pk not in campaign.roles:
            raise Refused("They have left the campaign.")
        if npc and character.npc:
            raise Refused(f"{character.name} is an NPC already.")
        if player and not character.npc and character.owner_id == player.pk:
            raise Refused(f"{player.get_username()} plays {name} already.")
        # The app rolls for an NPC, with another secrecy, so a request does not carry across.
        dropped = _unsettled(campaign, character) if npc != character.npc else Ask.objects.none()
        ask_first(
            accepted,
            _what_handing_over_does(name, character, player),
            *(
                f"“{ask.request.title}” will be cancelled."
                if ask.is_main
                else f"{name} will be skipped in “{ask.request.title}”."
                for ask in dropped
            ),
        )
        excuse(gm, dropped)
        reason = f"Handed to {player.get_username()}" if player else "Made an NPC"
        roster.alter_locked(gm, character, reason, owner_id=(player or gm).pk, npc=npc)


def _what_handing_over_does(name: str, character: Character, player: User | None) -> str:
    owner = character.owner.get_username()
    if player is None:
        return f"{name} will be taken from {owner} and become an NPC, whose sheet only GMs see."
    if character.npc:
        return (
            f"{name} will go to {player.get_username()}. "
            "The whole party will be able to read its sheet, notes and history."
        )
    return f"{name} will be taken from {owner} and go to {player.get_username()}."
