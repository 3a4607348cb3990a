"""Shows the checks that are offered out of turn, and rolls or declines one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from uuid import UUID, uuid4

from django.db import transaction

from campaigns.calls.offers import OpenOffer, open_offers
from campaigns.fights.offering import blows_in, lapse, tell
from campaigns.models import Campaign, Fight, FightOffer
from characters.actions.services import roll_action
from characters.ledger import dice
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign, require_player
from characters.models import PUBLIC, Character, Roll, Secrecy, Viewer
from characters.models.campaign import User
from characters.rolls.amendments import changing, void_locked
from characters.rolls.scenes import scene_of, scene_with_targets
from characters.rolls.services import RollOptions, roll_prepared_locked
from characters.rolls.strikes import with_further_strikes
from characters.rolls.visibility import see
from rules.engine.actions.action import Action
from rules.engine.actions.repertoire import Offer
from rules.engine.actions.throws import Thrown
from rules.engine.checks import Attempt, Check, Scene
from rules.engine.errors import Refused
from rules.engine.fight_uses.offers import (
    Blow,
    answering,
    offered_use,
    plain_attack,
    repriced,
    strike_after,
    strikes,
    tick_of,
    trigger_chance,
)
from rules.engine.fight_uses.rows import COUNTERS, InFight
from rules.engine.odds import Outcome, Target
from rules.engine.resolve import afford, judge, target_of
from rules.engine.rulebook import Use
from rules.engine.wording import listed, percent

GONE = "That offer has been answered, or has lapsed."


@dataclass(frozen=True)
class SeenOffer:
    id: UUID
    character: Character
    about: str
    check: Check
    stakes: str
    techs: list[tuple[str, str]]
    """The keys and names of those to choose from, if there is a choice."""
    chance: Check | None
    """What may be rolled in place of the check."""

    @property
    def target(self) -> Target | None:
        return target_of(self.check) if self.check.tested else None

    @property
    def odds(self) -> str:
        return percent(self.target.chance) if self.target else ""

    @property
    def flat_odds(self) -> str:
        return percent(target_of(self.chance).chance) if self.chance else ""


class _Answer:
    """An offer, with all that taking it up needs."""

    def __init__(self, offer: OpenOffer, party: Scene, *, asked: bool) -> None:
        self.row, self.use = offer.row, offer.use
        self.character = character = offer.row.combatant.character
        self.scene = replace(party, sheet=character.sheet, me=str(character.pk))
        self.blow = self._blow()
        attempt = Attempt(skill=self.row.skill, use=self.row.use, asked=asked)
        source = self.row.tick or self.row.blow
        assert source
        self.check = answering(self.scene, attempt, self.blow, str(source.uuid))
        self.chance = trigger_chance(self.scene, self.use)
        self.strikes = {each.key: each for each in strikes(self.scene, self.use, self.blow.action)}

    def _blow(self) -> Blow:
        row, victim = self.row, str(self.row.victim.character_id)
        if row.tick:
            return tick_of(victim, "", row.tick.changes)
        blows = blows_in(row.blow, self.scene.party) if row.blow else []
        if blow := next((each for each in blows if each.victim == victim), None):
            return blow
        raise Refused(GONE)

    def thrown(self, typed: int | None) -> Thrown:
        faces = [dice.cast(sides) for sides in self.check.dice]
        faces[:1] = [typed] if typed and faces else faces[:1]
        return Thrown(self.check, tuple(faces), veiled=self.character.npc)

    @property
    def stakes(self) -> str:
        """What a pass and a failure would bring."""
        names = [_with_cost(each.action) for each in self.strikes.values()]
        strike = names[0] if len(names) == 1 else "the Tech"
        if names and self.use.in_fight == InFight.COUNTER:
            return f"A pass strikes back with {strike}."
        if names:
            return f"It strikes back with {strike}, for free on a pass."
        told: dict[str, list[str]] = {}
        for branch in self.check.branches:
            for effect in (each for each in branch.effects if not each.for_gm):
                told.setdefault(branch.label, []).append(effect.text.rstrip("."))
        said = (f"{label}: {'. '.join(texts)}." for label, texts in told.items())
        return " ".join(said)


def _with_cost(action: Action) -> str:
    return f"{action.name} ({listed(action.costs)})" if action.costs else action.name


def offers_for(campaign: Campaign, viewer: Viewer) -> list[SeenOffer]:
    """A player's own. A GM has everyone's, and so can answer for them."""
    player = None if viewer.is_gm else viewer.user_id or 0
    found = open_offers(campaign, player) if campaign.fighting else []
    if not found:
        return []
    party, seen = scene_with_targets(found[0].row.combatant.character, by_gm=False), []
    for offer in found:
        try:
            answer = _Answer(offer, party, asked=False)
        except Refused:
            continue
        techs = [(key, _with_cost(each.action)) for key, each in answer.strikes.items()]
        row, choice = offer.row, techs if len(techs) > 1 else []
        seen.append(
            SeenOffer(
                row.pk,
                answer.character,
                row.about,
                answer.check,
                answer.stakes,
                choice,
                answer.chance,
            )
        )
    return seen


@contextmanager
def _locked(actor: User, campaign: Campaign, pk: UUID) -> Iterator[OpenOffer]:
    with locked_campaign(actor, campaign, Role.MEMBER) as fresh:
        found = [offer for offer in open_offers(fresh) if offer.row.pk == pk]
        if not found:
            raise Refused(GONE)
        require_player(actor, found[0].row.combatant.character)
        found[0].row.combatant.fight.campaign = fresh
        yield found[0]


def decline(actor: User, campaign: Campaign, pk: UUID) -> None:
    with _locked(actor, campaign, pk) as offer:
        lapse(actor, offer.row.combatant.fight, FightOffer.objects.filter(pk=pk))


def take(
    actor: User,
    campaign: Campaign,
    pk: UUID,
    tech: str = "",
    die: int | None = None,
    *,
    by_chance: bool = False,
) -> str:
    """Rolls its check or its flat chance, and any action that follows. Returns that in words."""
    with _locked(actor, campaign, pk) as offer:
        row, character = offer.row, offer.row.combatant.character
        uuid = uuid4()
        party = replace(scene_with_targets(character, by_gm=False), roll_id=str(uuid))
        answer = _Answer(offer, party, asked=actor.pk != character.owner_id)
        if by_chance:
            if answer.chance is None:
                raise Refused(f"“{offer.use.name}” takes its check.")
            answer.check = answer.chance
        strike = answer.strikes.get(tech or next(iter(answer.strikes), ""))
        if tech and strike is None:
            raise Refused("That Tech is no longer on the sheet.")
        secrecy = "" if answer.check.blind else Secrecy.OPEN
        how = RollOptions(secrecy=secrecy, typed=(die,), free=True)
        afford(answer.scene, answer.check)
        throw = partial(answer.thrown, die)
        # What an NPC took may be a share of its HP, which the reason would tell everyone.
        fields = {"uuid": uuid, "use": row.use, "reason": "" if character.npc else row.about}
        row.answer = roll = roll_prepared_locked(
            actor, character, answer.check, how, throw, **fields
        )
        row.save(update_fields=["answer"])
        if offer.use.in_fight not in COUNTERS:
            # So that a blow is never taken back twice.
            rivals = FightOffer.objects.filter(blow=row.blow, tick=row.tick, victim=row.victim)
            lapse(actor, row.combatant.fight, rivals.exclude(combatant=row.combatant))
        said = _told(offer.use.name, roll)
        if roll.held:
            return said
        strike = strike and strike_after(offer.use, strike, passed=roll.verdict.outcome.passed)
        return f"{said} {_strike_back(actor, row, strike)}" if strike else said


def follow_answer(ledger: Ledger, fight: Fight, roll: Roll) -> None:
    """A void puts the offer back. The attack that a check triggers stands only while that does."""
    if roll.prepared.action or not (offer := FightOffer.objects.filter(answer=roll).first()):
        return
    use = offered_use(fight.campaign.book, offer.skill, offer.use)
    needs_a_pass = use and use.in_fight == InFight.COUNTER
    if roll.voided or (needs_a_pass and not roll.verdict.outcome.passed):
        if offer.strike:
            offer.strike.campaign = fight.campaign
            for strike in reversed(with_further_strikes(offer.strike)):
                void_locked(ledger, strike, "The check that triggered it no longer stands")
        offer.answer, offer.strike = None if roll.voided else roll, None
        offer.save(update_fields=["answer", "strike"])
        if roll.voided:
            tell(ledger.actor, fight, offer)
    elif needs_a_pass and fight.running and not (offer.strike or roll.held):
        character = offer.combatant.character
        character.campaign = fight.campaign
        able = fight.campaign.is_fighting(character) and not character.sheet.fallen
        if able and (attack := plain_attack(scene_of(character))):
            _strike_back(ledger.actor, offer, attack)
    elif use and offer.strike and not (needs_a_pass or offer.strike.voided):
        offer.strike.campaign = offer.combatant.character.campaign = fight.campaign
        _reprice(ledger, offer, use, passed=roll.verdict.outcome.passed)


def _reprice(ledger: Ledger, offer: FightOffer, use: Use, *, passed: bool) -> None:
    """A Tech's strike stands however its check is judged, and only its cost follows that."""
    made, blow = offer.strike, offer.blow
    assert made
    assert blow
    scene = scene_with_targets(offer.combatant.character, by_gm=False)
    written = (each for each in strikes(scene, use, blow.prepared.action) if each.key == made.use)
    strike = next((strike_after(use, each, passed=passed) for each in written), None)
    if check := strike and repriced(scene, made.prepared, strike):
        try:
            afford(scene, check)
        except Refused as refusal:
            ledger.misfits.append(str(refusal))
        with changing(ledger, made, "Re-judged"):
            made.record(check, judge(check, made.faces))


def _strike_back(actor: User, row: FightOffer, strike: Offer) -> str:
    """The check stands even if its action cannot be paid for, or it could be rolled again."""
    assert row.blow
    character, attacker = row.combatant.character, [str(row.blow.character_id)]
    try:
        with transaction.atomic():
            how = RollOptions(free=True)
            row.strike, *_ = roll_action(actor, character, strike, attacker, how, "Counter")
    except Refused as refusal:
        return f"{strike.action.name} cannot follow. {refusal}"
    row.save(update_fields=["strike"])
    return _told(strike.action.name, row.strike)


def _told(name: str, roll: Roll) -> str:
    seen = see(roll, PUBLIC)
    parts = [seen.headline, *(text for text, _ in seen.effects_and_sums)] if seen else ["rolled"]
    if seen and seen.outcome is Outcome.DONE:
        parts = parts[1:] or parts
    return f"{name}: {'. '.join(part.rstrip('.') for part in parts)}."
