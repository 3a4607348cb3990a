"""Makes the offers that a blow or a tick brings, and withdraws them. It runs under the lock."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from campaigns.calls.offers import open_offers
from campaigns.fights.field import present_at
from campaigns.models import Combatant, Fight, FightOffer
from characters.ledger import dice
from characters.ledger.batches import save
from characters.ledger.events import Kind, gms_and, record
from characters.ledger.ledger import Ledger
from characters.ledger.locking import holders_in
from characters.ledger.recount import recount
from characters.models import Entry, Roll, Secrecy
from characters.models.campaign import User
from characters.rolls.amendments import void_locked
from characters.rolls.scenes import fighting_member
from rules.engine.actions.combat import SIDES
from rules.engine.checks import Member, Scene
from rules.engine.errors import Refused
from rules.engine.fight_uses.offers import Blow, blows_of, is_offered, strikes, tick_of, use_playing
from rules.engine.fight_uses.rows import COUNTERS, OFFERED, InFight
from rules.engine.rulebook import Rulebook, Use
from rules.engine.skill_lines import fight_uses
from rules.queries import rows


def blows_in(roll: Roll, party: Iterable[Member]) -> list[Blow]:
    """What an action is known to have done."""
    action = roll.prepared.action
    if action is None or roll.voided or roll.held or roll.secrecy != Secrecy.OPEN:
        return []
    foes = {each.id for each in party if each.foe}
    effects = (*roll.prepared.upfront, *roll.verdict.effects)
    return blows_of(action, effects, str(roll.character_id), foes)


def _offered_in(book: Rulebook) -> list[Use]:
    return [use for skill in book.skills.values() for use in skill.uses if use.in_fight in OFFERED]


def _present(fight: Fight) -> dict[Combatant, Member]:
    """The fallen too."""
    return {each: fighting_member(each.as_fighter()) for each in present_at(fight)}


def _hits(roll: Roll, present: dict[Combatant, Member]) -> dict[str, tuple[Member, Blow]]:
    members = {each.id: each for each in present.values()}
    blows = (each for each in blows_in(roll, members.values()) if each.victim in members)
    return {each.victim: (members[each.victim], each) for each in blows}


def offer_after(fight: Fight, roll: Roll) -> None:
    """For a roll that has just been made."""
    if _offered_in(fight.campaign.book) and blows_in(roll, ()):
        present = _present(fight)
        for victim, blow in _hits(roll, present).values():
            _offer(roll.roller, fight, present, blow, _cause(roll, victim, blow))


def follow_blow(ledger: Ledger, fight: Fight, roll: Roll) -> None:
    """Keeps an amended action's offers in step with it. An answer to a changed blow is voided."""
    if roll.prepared.action is None or not _offered_in(fight.campaign.book):
        return
    present = _present(fight)
    hits = _hits(roll, present)
    made = list(roll.offers.select_related("victim", "combatant__character"))
    settled = [
        offer
        for offer in made
        if (offer.answer_id or offer.lapsed)
        and use_playing(COUNTERS, fight.campaign.book, offer.skill, offer.use)
    ]
    struck = {str(offer.victim.character_id) for offer in settled}
    # It is read before any answer is voided.
    borne = {
        member.id
        for each, member in present.items()
        if member.id in struck & hits.keys()
        and hits[member.id][1].damage < recount(each.character, roll).met
    }
    offered, countered, tried = set(), set(), set()
    for offer in made:
        who = str(offer.victim.character_id)
        if who in hits and offer.about.endswith(_dealt(hits[who][1])):
            offered.add(who)
        elif offer in settled and who in borne:
            # How hard it hit changes nothing about striking back.
            countered.add((who, offer.use))
            offer.about = _cause(roll, *hits[who]).about
            offer.save(update_fields=["about"])
        else:
            if offer in settled:
                tried.add((who, offer.use))
            _withdraw(ledger, fight, [offer])
    anew = [who for who in hits if fight.running and who not in offered]
    for character in holders_in(fight.campaign, anew):
        # The victim's sheet has yet to follow the blow.
        (victim, blow), fells = hits[str(character.pk)], not recount(character, roll).hp
        # Healing since then gives no second try.
        kept = countered if fells else countered | tried
        _offer(ledger.actor, fight, present, blow, _cause(roll, victim, blow), kept, fells=fells)


def _cause(roll: Roll, victim: Member, blow: Blow) -> FightOffer:
    about = f"{roll.name}’s {roll.prepared.name} hit {victim.name}{_dealt(blow)}"
    return FightOffer(about=about, blow=roll)


def _dealt(blow: Blow) -> str:
    return f" for {blow.damage} damage"


def offer_after_tick(actor: User, fight: Fight, status: str, entry: Entry) -> None:
    """For a status that has just taken effect, at the end of the fight's round."""
    if _offered_in(fight.campaign.book):
        blow = tick_of(str(entry.character_id), status, entry.changes)
        about = f"{status} took effect on {entry.character.public_name}"
        _offer(actor, fight, _present(fight), blow, FightOffer(about=about, tick=entry))


def _offer(
    actor: User,
    fight: Fight,
    present: dict[Combatant, Member],
    blow: Blow,
    cause: FightOffer,
    kept: Collection[tuple[str, str]] = (),
    *,
    fells: bool = False,
) -> None:
    """Those `kept` are not made again. Each is a character's id and a use's key."""
    book, uses = fight.campaign.book, _offered_in(fight.campaign.book)
    hurt, victim = next(pair for pair in present.items() if pair[1].id == blow.victim)
    if (fells or victim.sheet.fallen) and blow.damage:
        # Taking back an earlier blow would undo this one's fall.
        lapse(actor, fight, _about_harm_to(hurt))
    for combatant, member in present.items():
        if member.sheet.monster or not any(is_offered(u, blow, member, victim) for u in uses):
            continue
        scene = Scene(book=book, sheet=member.sheet, me=member.id, day=fight.campaign.day)
        for ref, use in fight_uses(scene, OFFERED):
            idle = use.in_fight == InFight.COUNTER_TECH and not strikes(scene, use, blow.action)
            done = (member.id, use.key) in kept
            if is_offered(use, blow, member, victim) and not (idle or done):
                missed = _untriggered(fight, combatant, use, cause)
                offer = combatant.offers.create(
                    lapsed=bool(missed),
                    skill=ref,
                    use=use.key,
                    about=cause.about,
                    victim=hurt,
                    blow=cause.blow,
                    tick=cause.tick,
                    round=fight.round,
                )
                tell(actor, fight, offer, missed, calls=not missed)


def _untriggered(fight: Fight, combatant: Combatant, use: Use, cause: FightOffer) -> str:
    """Rolls any chance that the use is not offered, once for each blow. Empty if it triggers."""
    chance = fight.campaign.system.turn_order.trigger_percent(fight.campaign.book, use)
    # A normal attack's is its player's to roll, who may prefer the check.
    if chance >= SIDES or use.in_fight == InFight.COUNTER:
        return ""
    name = f"{cause.blow_id}/{combatant.character_id}/{use.key}"
    if name not in fight.dice:
        fight.dice[name] = dice.cast(SIDES)
        fight.save(update_fields=["dice"])
    die = fight.dice[name]
    support = fight.campaign.book.supports.get(use.support)
    said = f"{combatant.character.name}’s {(support or use).name} does not trigger"
    return f"{said} (rolled {die}, needed {chance} or less)" if die > chance else ""


def tell(
    actor: User, fight: Fight, offer: FightOffer, says: str = "", *, calls: bool = False
) -> None:
    character = offer.combatant.character
    players = [] if character.npc else [character.owner_id]
    audience, called = gms_and(players), players * calls
    record(
        actor, fight.campaign, Kind.FIGHT_EDIT, audience, subject=offer.pk, calls=called, says=says
    )


@rows("combatant__character")
def made_to(combatant: Combatant) -> QuerySet[FightOffer]:
    return FightOffer.objects.filter(combatant=combatant.pk, lapsed=False)


@rows("combatant__character")
def _about_harm_to(victim: Combatant) -> QuerySet[FightOffer]:
    return FightOffer.objects.filter(victim=victim.pk, lapsed=False)


def lapse(actor: User, fight: Fight, offers: Iterable[FightOffer]) -> None:
    for offer in offers:
        if not offer.lapsed:
            offer.lapsed = True
            tell(actor, fight, save(offer, "lapsed"))


def _withdraw(ledger: Ledger, fight: Fight, offers: Iterable[FightOffer]) -> None:
    for offer in offers:
        if offer.answer:
            offer.answer.campaign = fight.campaign
            void_locked(ledger, offer.answer, "What it answered has been taken back or changed")
        tell(ledger.actor, fight, offer)
        offer.delete()


def withdraw_after_ticks(ledger: Ledger, fight: Fight, ticks: QuerySet[Entry]) -> None:
    """Call it before the ticks are undone, since an answer may have given their HP back."""
    _withdraw(ledger, fight, FightOffer.objects.filter(tick__in=ticks))


def require_none_waits(combatant: Combatant, roll: Roll) -> None:
    """Rolled from the sheet, the use would know nothing of the blow, and could deal it again."""
    waiting = (offer.row for offer in open_offers(roll.campaign))
    if any((o.combatant, o.skill, o.use) == (combatant, roll.skill, roll.use) for o in waiting):
        raise Refused(f"“{roll.prepared.use}” is on offer in the fight. Roll it there.")
