"""What a roll does to the fight that it is made in. All of it runs under the lock.

`rolls_made`, `roll_amended` and `answers_to` fulfil `characters.rolls.fights.Fights`.
"""

from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.fights import offering, offers
from campaigns.fights.field import in_sight_among, log_edit, spend_locked
from campaigns.models import Combatant, Deed, Fight
from characters.ledger.batches import batched, save
from characters.ledger.ledger import Ledger
from characters.models import PUBLIC, Roll, Secrecy, Viewer
from characters.models.campaign import User
from characters.rolls.visibility import visible_to
from rules.engine.fight_uses.offers import offered_use, use_playing
from rules.engine.fight_uses.rows import InFight
from rules.engine.rulebook import UseKind
from rules.queries import columns, first, rows


def used_turn(fight: Fight, viewer: Viewer = PUBLIC) -> bool:
    """Whether whoever acts has made a roll in this turn that stands, and that `viewer` knows of."""
    if fight.acting_id is None:
        return False
    return bool(_standing_in(fight.acting_id, fight.step, viewer))


@columns("pk")
def _standing_in(combatant: int, step: int, viewer: Viewer) -> QuerySet[Roll]:
    rolls = Roll.objects.filter(deed__combatant=combatant, deed__step=step, deed__forces=False)
    return rolls.filter(visible_to(viewer), voided=False).order_by()[:1]


def standing_rolls(fight: UUID, who: UUID, viewer: Viewer) -> list[list[UUID]]:
    """Oldest first, each of a combatant's rolls that follows no other, with any that follow it."""
    found: list[list[UUID]] = []
    for _, uuid, follows in sorted(_standing(fight, who, viewer)):
        if not follows:
            found.append([uuid])
        elif found:
            found[-1].append(uuid)
    return found


@columns("roll", "roll__uuid", "roll__follows")
def _standing(fight: UUID, who: UUID, viewer: Viewer) -> QuerySet[Deed]:
    # Asked for the rolls themselves, SQLite walks all that it has.
    known = Roll.objects.filter(visible_to(viewer), pk=OuterRef("roll"), voided=False)
    theirs = Deed.objects.filter(combatant__fight=fight, combatant__character=who)
    return theirs.filter(Exists(known)).order_by()


def rolls_made(rolls: list[tuple[Roll, bool]]) -> None:
    campaign, ids = rolls[0][0].campaign, [r.character_id for r, _ in rolls if r.character_id]
    found = (each for each in in_sight_among(campaign.pk, ids) if not each.out)
    combatants: dict[UUID | None, Combatant] = {each.character_id: each for each in found}
    with batched():
        deeds = [
            save(_deed(roll, combatants[roll.character_id], free=free))
            for roll, free in rolls
            if roll.character_id in combatants
        ]
    for deed in deeds:
        roll, fight = deed.roll, deed.combatant.fight
        if deed.step is not None and roll.secrecy == Secrecy.OPEN:
            offering.lapse(roll.roller, fight, offering.made_to(deed.combatant))
        _charge(roll.roller, deed)
        if _revealed_by(roll):
            _reveal(roll.roller, deed)
        offering.offer_after(fight, roll)


def _deed(roll: Roll, combatant: Combatant, *, free: bool) -> Deed:
    fight, deed = combatant.fight, Deed(roll=roll, combatant=combatant)
    fight.campaign = roll.campaign
    if not (free or roll.prepared.action) and offered_use(roll.campaign.book, roll.skill, roll.use):
        offering.require_none_waits(combatant, roll)
    elif not free and fight.round and roll.prepared.kind is not UseKind.LEVEL_ROLL:
        rules, book = roll.campaign.system.turn_order, roll.campaign.book
        deed.cost = rules.action_cost(book) if roll.prepared.action else rules.check_cost(book)
        # A check leaves the turn to a charge that is ready.
        if fight.acting_id == combatant.pk and (
            roll.prepared.action or fight.unreadable or not fight.order.ready_charge
        ):
            deed.step = fight.step
    return deed


def _forces(deed: Deed) -> bool:
    """Only on one's own turn, and openly, since others would see that the turn goes on."""
    roll = deed.roll
    use = use_playing([InFight.FORCE], roll.campaign.book, roll.skill, roll.use)
    allowed = deed.step is not None and roll.secrecy == Secrecy.OPEN
    return bool(use) and allowed and roll.verdict.outcome.passed


@rows("combatant__fight")
def _deed_of(roll: Roll) -> QuerySet[Deed]:
    return Deed.objects.filter(roll=roll.pk)


def roll_amended(ledger: Ledger, roll: Roll) -> None:
    if (deed := first(_deed_of(roll))) is None:
        return
    fight = deed.combatant.fight
    fight.campaign = roll.campaign
    _charge(ledger.actor, deed)
    _reveal(ledger.actor, deed)
    offers.follow_answer(ledger, fight, roll)
    offering.follow_blow(ledger, fight, roll)


def answers_to(blow: Roll, victim: str) -> list[Roll]:
    offered = blow.offers.filter(victim__character=UUID(victim)).select_related("answer")
    return [each.answer for each in offered if each.answer]


def _charge(actor: User, deed: Deed) -> None:
    """A secret roll takes no points, which others would see go. Its turn pays as it ends."""
    roll, fight = deed.roll, deed.combatant.fight
    if not deed.paid and deed.step not in (None, fight.step):
        return
    forces = _forces(deed)
    due = deed.cost if roll.secrecy == Secrecy.OPEN and not (roll.voided or forces) else 0
    if (due, forces) != (deed.paid, deed.forces):
        spend_locked(actor, fight, deed.combatant, due - deed.paid)
        deed.paid, deed.forces = due, forces
        deed.save(update_fields=["paid", "forces"])


def _revealed_by(roll: Roll) -> list[str]:
    effects = (*roll.prepared.upfront, *(() if roll.held else roll.verdict.effects))
    return [] if roll.voided else [each.target for each in effects if each.reveals]


def _reveal(actor: User, deed: Deed) -> None:
    """Only what the roll itself showed is hidden again with it."""
    roll, fight = deed.roll, deed.combatant.fight
    wanted = _revealed_by(roll)
    shown = list(fight.combatants.filter(character__in=wanted, scanned=False))
    hidden = list(deed.revealed.exclude(character__in=wanted))
    for each in (*shown, *hidden):
        each.scanned = each in shown
        each.save(update_fields=["scanned"])
    if shown or hidden:
        deed.revealed.add(*shown)
        deed.revealed.remove(*hidden)
        log_edit(actor, fight)
