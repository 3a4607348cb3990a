"""Makes an imported character, with what no build explains set apart for the GM to see."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from campaigns.models import Campaign
from campaigns.settings.services import create_campaign
from characters.builder.services import create_character
from characters.files.format import SELF
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign, require_player
from characters.ledger.warnings import ask_first
from characters.models import Character
from characters.models.campaign import User
from characters.pictures.services import copy_portrait_locked
from characters.sheet import roster
from rules.engine.changes import diff
from rules.engine.errors import Refused
from rules.engine.names import key_of
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook as Rules
from rules.engine.sheet import Sheet
from rules.engine.wording import listed
from rules.models import Rulebook


@transaction.atomic
def admit_solo(owner: User, rulebook: Rulebook, name: str, sheet: Sheet, reason: str) -> Character:
    campaign = create_campaign(owner, name, rulebook, solo=True)
    return admit(owner, campaign, name, sheet, reason)


def _without_retired(book: Rules, sheet: Sheet) -> tuple[Sheet, list[str]]:
    """The sheet less what the builder would no longer offer, and the names of those things."""
    names: list[str] = []

    def live(rows: Mapping[str, Row], refs: Iterable[str]) -> tuple[str, ...]:
        retired = [ref for ref in refs if ref and rows[key_of(ref)].retired]
        names.extend(rows[key_of(ref)].name for ref in retired)
        return tuple(ref for ref in refs if ref not in retired)

    live(book.skills, [*sheet.taught, *sheet.carried, *sheet.awards, *sheet.growth])
    offered = replace(
        sheet,
        skills={ref: sheet.skills[ref] for ref in live(book.skills, sheet.skills)},
        tagged=live(book.skills, sheet.tagged),
        secondary=live(book.skills, sheet.secondary),
        support=live(book.supports, sheet.support),
        affinities=live(book.categories, sheet.affinities),
        traits=live(book.traits, sheet.traits),
        job="".join(live(book.jobs, [sheet.job])),
        race="".join(live(book.races, [sheet.race])),
    )
    return offered, list(dict.fromkeys(names))


def admit(
    actor: User,
    campaign: Campaign,
    name: str,
    sheet: Sheet,
    reason: str,
    *,
    npc: bool = False,
    player: User | None = None,
) -> Character:
    """What a GM grants or play earns gets an entry of its own, which a GM can take back.

    So does whatever is retired. The character is `player`'s, or else the actor's.
    """
    offered, retired = _without_retired(campaign.book, sheet)
    build = replace(
        offered,
        awards={},
        carried={},
        growth={},
        taught={},
        bonus_points={},
        stat_points=0,
        starting_mag=None,
        items={key: item for key, item in sheet.items.items() if not item.skill},
    )
    with locked_campaign(actor, campaign, Role.MEMBER) as fresh:
        if player and player.pk not in fresh.roles:
            raise Refused("Its player has just left this campaign.")
        character = create_character(actor, fresh, name, npc=npc, sheet=build, reason=reason)
        ledger = Ledger(actor)
        own = {
            k: replace(i, maker=str(character.pk))
            for k, i in sheet.items.items()
            if i.maker == SELF
        }
        sheet = replace(sheet, items={**sheet.items, **own})
        if sheet != build:
            why = "Brought in with the import, beyond the build"
            if sheet.starting_mag is not None:
                why += f", with Lore tags as for MAG {sheet.starting_mag}"
            if retired:
                why += f", with what is retired here: {listed(retired)}"
            ledger.write(character, diff(build, sheet), why)
            ledger.close()
        if player:
            roster.alter_locked(actor, character, "Stays with its player", owner_id=player.pk)
        return character


def give_pins(actor: User, character: Character, pins: list[list[str]]) -> None:
    require_player(actor, character)
    character.pins = pins
    character.save(update_fields=["pins"])


def note_move(actor: User, origin: Character, copy: Character, accepted: str) -> None:
    """Gives a new copy its origin and portrait. It asks first if it is a second one there."""
    require_player(actor, origin)
    earlier = Character.objects.present().filter(
        Q(npc=False) | Q(owner_id=actor.pk), moved_from=origin.pk, campaign__deleted_at=None
    )
    there = (
        Q(campaign__solo=True, owner_id=actor.pk)
        if copy.campaign.solo
        else Q(campaign=copy.campaign)
    )
    if earlier.filter(there).exists():
        ask_first(
            accepted, f"{origin.name} has been moved there already. This makes a second copy."
        )
    copy.moved_from = origin.pk
    copy.save(update_fields=["moved_from"])
    copy_portrait_locked(origin, copy)
