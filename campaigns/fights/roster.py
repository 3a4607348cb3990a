"""Starts and closes a fight, and brings combatants into it and out of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase
from uuid import UUID

from django.db.models import QuerySet

from campaigns.fights.field import NO_LONGER_HERE, Field, locked_fight, log_edit
from campaigns.fights.moving import take_back, write_effects
from campaigns.models import Campaign, Combatant, Fight
from campaigns.timeline import moments
from characters.ledger import dice
from characters.ledger.batches import batched, save
from characters.ledger.events import EVERYONE, Kind, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign
from characters.models import Character, Entry
from characters.models.campaign import User
from characters.rolls.scenes import in_play
from rules.engine import statuses
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.changes import diff
from rules.engine.errors import Refused
from rules.engine.monsters.group import Group
from rules.engine.monsters.monster import LONGEST_MONSTER
from rules.engine.monsters.spoils import with_drop_dice
from rules.engine.names import fold
from rules.engine.sheet import Sheet
from rules.engine.wording import listed
from rules.queries import first, rows

MOST_COMBATANTS = 100
RUNNING = "A fight is running already. End it first."
_LEAVES: dict[str, str] = {
    Combatant.Out.ESCAPED: moments.ESCAPES,
    Combatant.Out.EJECTED: moments.IS_EJECTED,
    Combatant.Out.REMOVED: moments.LEAVES,
}


@dataclass(frozen=True, kw_only=True)
class FightPlan:
    name: str = ""
    foes: tuple[Group, ...] = ()
    shows_odds: bool = True


def start_fight(gm: User, campaign: Campaign, plan: FightPlan) -> Fight:
    """With the whole party in it."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if fresh.fighting:
            raise Refused(RUNNING)
        fight = fresh.fights.create(name=plan.name, shows_odds=plan.shows_odds)
        _set_running(gm, fight, "begins", running=True)
        party = in_play(fresh, npcs=False)
        Combatant.objects.bulk_create(Combatant(fight=fight, character=each) for each in party)
        _place(gm, fight, plan.foes)
        return fight


def end_locked(gm: User, fight: Fight) -> None:
    """Ends the statuses that end with a fight. Reopening it gives them back."""
    field, entries = Field(fight), []
    with batched():
        for each in field.everyone.values():
            character = each.character
            if not (character.monster or character.unreadable):
                entries += write_effects(
                    gm, character, statuses.fight_end(field.book, character.sheet)
                )
    fight.closing.set(entries)
    _set_running(gm, fight, "is over", running=False)


def reopen(gm: User, campaign: Campaign, pk: UUID, accepted: str = "") -> None:
    """At the turn where it was ended, and without the rewards that it gave."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        if (fight := fresh.fights.filter(pk=pk).first()) is None:
            raise Refused("There is no such fight.")
        if fight.running:
            return
        if fresh.fighting:
            raise Refused(RUNNING)
        _set_running(gm, fight, "goes on", running=True)
        take_back(gm, Field(fight), fight.closing.all(), accepted)


def _set_running(gm: User, fight: Fight, does: str, *, running: bool) -> None:
    campaign = fight.campaign
    fight.running = campaign.fighting = running
    fight.save(update_fields=["running"])
    campaign.save(update_fields=["fighting"])
    says = f"{fight.name}: the fight {does}" if fight.name else f"The fight {does}"
    record(gm, campaign, Kind.FIGHT, EVERYONE, subject=fight.pk, says=says)


def add_foes(gm: User, campaign: Campaign, pk: UUID, groups: Iterable[Group]) -> None:
    """Once the fight has begun, they wait for the next round."""
    with locked_fight(gm, campaign, pk) as fight:
        _tell_of(gm, fight, _place(gm, fight, groups))


def add_character(
    gm: User,
    campaign: Campaign,
    pk: UUID,
    who: UUID | str,
    *,
    foe: bool = False,
    hidden: bool = False,
) -> None:
    """An NPC, or a player's character who comes late, on either side."""
    with locked_fight(gm, campaign, pk) as fight:
        found = (each for each in in_play(fight.campaign, npcs=True) if str(each.pk) == str(who))
        if (character := next(found, None)) is None:
            raise Refused("That character is no longer in play.", "who")
        if fight.combatants.filter(character=character, out="").exists():
            raise Refused(f"{character.name} is in the fight already.", "who")
        _require_room(fight, 1)
        fields = {"foe": foe, "hidden": hidden and character.npc, "out": "", "escape": None}
        combatant, _ = fight.combatants.update_or_create(character=character, defaults=fields)
        _tell_of(gm, fight, [combatant])


@rows("character")
def _in_sight(fight: Fight, campaign: Campaign, who: UUID) -> QuerySet[Combatant]:
    found = Combatant.objects.filter(fight=fight.pk, character=who, hidden=False)
    return found.filter(character__campaign=campaign.pk)


def present_in(fight: Fight, who: UUID) -> Combatant:
    """Loads only that one, and refuses a hidden one as it does one who has gone."""
    combatant = first(_in_sight(fight, fight.campaign, who))
    if combatant is None or combatant.how_out:
        raise Refused(NO_LONGER_HERE)
    return combatant


def _require_room(fight: Fight, more: int) -> None:
    if fight.combatants.count() + more > MOST_COMBATANTS:
        raise Refused(f"A fight holds at most {MOST_COMBATANTS} combatants.")


def _place(gm: User, fight: Fight, groups: Iterable[Group]) -> list[Combatant]:
    ledger, placed, groups = Ledger(gm), [], list(groups)
    _require_room(fight, sum(group.count for group in groups))
    with batched():
        for group in groups:
            for _ in range(group.count):
                monster = Character(campaign=fight.campaign, owner_id=gm.pk, name=group.name)
                monster.npc, monster.monster, monster.draft = True, True, False
                changes = diff(Sheet(), with_drop_dice(group.sheet, dice.cast))
                ledger.write(save(monster), changes, "Created", Entry.Kind.BUILD, quiet=True)
                placed.append(
                    Combatant(fight=fight, character=monster, foe=True, hidden=group.hidden)
                )
    Combatant.objects.bulk_create(placed)
    return [each for each in _lettered(fight) if each in placed]


def _lettered(fight: Fight) -> list[Combatant]:
    """The monsters, once namesakes in sight have letters. A letter is never changed or reused."""
    monsters = list(fight.combatants.filter(character__monster=True).select_related("character"))
    alike: dict[str, list[Combatant]] = {}
    for each in monsters:
        each.character.campaign = fight.campaign
        if each.letter or not each.hidden:
            kind = each.character.name.removesuffix(f" {each.letter}")
            alike.setdefault(fold(kind[:LONGEST_MONSTER]), []).append(each)
    with batched():
        for namesakes in alike.values():
            new = [each for each in namesakes if not each.letter] if len(namesakes) > 1 else []
            for n, each in enumerate(new, len(namesakes) - len(new)):
                lap, letter = divmod(n, len(ascii_uppercase))
                each.letter = f"{ascii_uppercase[letter]}{lap + 1 if lap else ''}"
                each.character.name = f"{each.character.name[:LONGEST_MONSTER]} {each.letter}"
                save(each, "letter")
                save(each.character, "name")
    return monsters


def _tell_of(gm: User, fight: Fight, arrivals: list[Combatant]) -> None:
    names = [each.character.public_name for each in arrivals if not each.hidden]
    says = f"{listed(names)} {'join the fight' if names[1:] else moments.JOINS}" if names else ""
    log_edit(gm, fight, says if fight.round else "", seen=bool(names))


def change(
    gm: User,
    campaign: Campaign,
    pk: UUID,
    who: UUID | str,
    *,
    hidden: bool | None = None,
    scanned: bool | None = None,
    foe: bool | None = None,
    out: str | None = None,
) -> None:
    """Hides, reveals, scans, moves to the other side or takes out. An empty `out` brings back."""
    with locked_fight(gm, campaign, pk) as fight:
        field = Field(fight)
        combatant = field.named(who)
        if hidden and not combatant.character.npc:
            raise Refused("A player’s character cannot be hidden.")
        if out and out not in Combatant.Out.values:
            raise Refused("That is no way to leave a fight.")
        if out is not None:
            combatant.escape = None
        wanted = {"hidden": hidden, "scanned": scanned, "foe": foe, "out": out}
        change_locked(gm, field, combatant, **{k: v for k, v in wanted.items() if v is not None})


def change_locked(actor: User, field: Field, combatant: Combatant, **fields: bool | str) -> None:
    def listed_for_players() -> bool:
        return not combatant.hidden and combatant.out != Combatant.Out.REMOVED

    fight, character, who = field.fight, combatant.character, str(combatant.character_id)
    was_seen, was_present = listed_for_players(), who in field.present
    for name, value in fields.items():
        setattr(combatant, name, value)
    combatant.save()
    if fields.get("out") == "" and not character.unreadable:
        ejecting = [each.status for each in effects(field.book, character.sheet, Changes.EJECTED)]
        write_effects(actor, character, statuses.lost(field.book, character.sheet, ejecting))
    if who == field.order.acting:
        field.save()
    arrives = who in field.present and not was_present
    if arrives and was_seen and fight.round:
        log_edit(actor, fight, f"{character.public_name} {moments.RETURNS}")
    elif arrives:
        _tell_of(actor, fight, [next((c for c in _lettered(fight) if c == combatant), combatant)])
    else:
        leaves = was_present and combatant.out and fight.round
        says = f"{character.public_name} {_LEAVES[combatant.out]}" if leaves else ""
        log_edit(actor, fight, says, seen=was_seen or listed_for_players())


def show_odds(gm: User, campaign: Campaign, pk: UUID, *, shown: bool) -> None:
    """Whether players see their chance to hit."""
    with locked_fight(gm, campaign, pk) as fight:
        fight.shows_odds = shown
        fight.save(update_fields=["shows_odds"])
        log_edit(gm, fight)
