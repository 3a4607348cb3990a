"""What a GM can do to a roll afterwards. Sheets follow by themselves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

from django.utils import timezone

from characters.ledger import dice
from characters.ledger.events import Kind
from characters.ledger.ledger import Ledger
from characters.ledger.locking import Role, locked_campaign
from characters.ledger.requests import requests
from characters.models import GrowthState, Roll, Secrecy
from characters.models.campaign import Campaign, User
from characters.models.formats import AMENDMENT, Amendment
from characters.rolls.consequences import due, settle
from characters.rolls.events import log_roll, log_tries
from characters.rolls.fights import fights
from characters.rolls.strikes import (
    earned_by,
    is_critical,
    strike_on_after_rejudging,
    with_further_strikes,
)
from rules.engine.actions.throws import thrown_again
from rules.engine.checks import Basis, Check
from rules.engine.errors import Refused
from rules.engine.resolve import judge, revise
from rules.engine.rulebook import Task
from rules.engine.terms import Term


@contextmanager
def _amending(gm: User, roll: Roll, what: str, accepted: str = "") -> Iterator[Roll]:
    with locked_campaign(gm, roll.campaign, Role.GM) as campaign:
        roll = campaign.rolls.get(pk=roll.pk)
        ledger = Ledger(gm)
        with changing(ledger, roll, what):
            yield roll
        ledger.close(accepted)


@contextmanager
def changing(ledger: Ledger, roll: Roll, what: str) -> Iterator[None]:
    """Saves what is done to a roll under the lock, tells whoever may know, and settles sheets."""
    before, public = due(roll), _public_face(roll)
    secrecy, hidden, voided = roll.secrecy, roll.hidden, roll.voided
    yield
    roll.waiting = roll.has_held_effects or roll.has_pending_growth
    roll.save()
    kind = Kind.AMENDMENT if secrecy == roll.secrecy else Kind.REVEAL
    log_roll(ledger.actor, roll, kind, only_gms=_public_face(roll) == public)
    if voided != roll.voided:
        log_tries(ledger.actor, roll)
    fights().roll_amended(ledger, roll)
    settle(ledger, roll, before, what)
    revealed = (secrecy, hidden) != (roll.secrecy, roll.hidden)
    ledger.misfits += requests().roll_amended(ledger.actor, roll, revealed=revealed)


def _public_face(roll: Roll) -> object:
    """Differs whenever what any player may know of a roll does."""
    face = [roll.secrecy, roll.hidden, roll.voided, roll.belief]
    if roll.secrecy == Secrecy.BLIND:
        return face
    effects = tuple(effect for effect in roll.verdict.effects if not effect.for_gm)
    if roll.hidden:
        return [*face, roll.verdict.outcome, roll.held, [e.text for e in effects if e.told]]
    verdict = replace(roll.verdict, effects=effects)
    return [*face, verdict, roll.held, roll.growth_state, len(roll.amendments)]


def _note(roll: Roll, gm: User, what: str, reason: str = "", was: str = "") -> None:
    amendment = Amendment(what, gm.get_username(), timezone.now(), reason, was)
    roll.amendments.append(AMENDMENT.dump(amendment))


def _standing(roll: Roll) -> None:
    if roll.voided:
        raise Refused("This roll has been voided.")


def void(gm: User, roll: Roll, reason: str = "", accepted: str = "") -> None:
    """Returns the roll's gil, growth, HP, items and daily try. Later rolls stand."""
    with locked_campaign(gm, roll.campaign, Role.GM) as campaign:
        ledger = Ledger(gm)
        roll = campaign.rolls.get(pk=roll.pk)
        if reason:
            _standing(roll)
        for strike in reversed(with_further_strikes(roll)):
            void_locked(ledger, strike, reason)
        ledger.close(accepted)


def void_locked(ledger: Ledger, roll: Roll, reason: str) -> None:
    """The work of `void`, for a caller that holds the lock."""
    if not roll.voided:
        with changing(ledger, roll, "Voided"):
            roll.voided = True
            _note(roll, ledger.actor, "Voided", reason)


def rejudge(
    gm: User,
    roll: Roll,
    difficulty: Task | None,
    *,
    strike_claim: bool = False,
    reason: str = "",
    accepted: str = "",
) -> None:
    """Judges the same die again, and keeps the verdict that it replaces."""
    with locked_campaign(gm, roll.campaign, Role.GM) as campaign:
        roll, ledger = campaign.rolls.get(pk=roll.pk), Ledger(gm)
        _standing(roll)
        check = revise(roll.prepared, difficulty, strike_claim=strike_claim)
        if check == roll.prepared:
            raise Refused("That is how it is judged already.")
        was = roll.verdict.outcome
        with changing(ledger, roll, "Re-judged"):
            if not roll.typed:
                check, roll.dice = thrown_again(check, roll.dice, dice.cast)
            _judge_again(roll, gm, check, reason)
            for strike in () if is_critical(roll) else earned_by(roll):
                void_locked(ledger, strike, "The hit that earned it is no longer critical")
        ledger.close(accepted)
        if roll.verdict.outcome is not was:
            strike_on_after_rejudging(gm, roll)


def _judge_again(roll: Roll, gm: User, check: Check, reason: str) -> None:
    old = roll.verdict
    roll.record(check, judge(check, tuple(roll.dice)))
    _note(roll, gm, "Re-judged", reason, was=f"{old.headline} · {old.working}")


def replace_modifiers(gm: User, roll: Roll, old: Sequence[Term], new: Sequence[Term]) -> None:
    """Judges a roll again, under the lock, with other modifiers from the table."""

    def swapped(basis: Basis) -> Basis:
        return replace(basis, modifiers=(*(t for t in basis.modifiers if t not in old), *new))

    check = roll.prepared
    unclaimed = check.unclaimed and swapped(check.unclaimed)
    check = replace(check, basis=swapped(check.basis), unclaimed=unclaimed)
    # Its ledger is not closed: the GM confirms the first roll, and this follows as far as it can.
    with changing(Ledger(gm), roll, "Re-judged"):
        _judge_again(roll, gm, check, "The roll that it follows was re-judged")


def reveal(gm: User, roll: Roll, accepted: str = "", *, numbers: bool = False) -> None:
    """Shows a roll to everyone, and applies whatever was held."""
    with _amending(gm, roll, "Revealed", accepted) as roll:
        _standing(roll)
        _open(roll, gm, numbers=numbers)


def reveal_together(gm: User, campaign: Campaign, rolls: list[int], accepted: str = "") -> None:
    """Reveals several rolls, earliest first, so that none is shown before one it depends on."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        ledger = Ledger(gm)
        for roll in fresh.rolls.filter(pk__in=rolls).exclude(secrecy=Secrecy.OPEN).order_by("id"):
            with changing(ledger, roll, "Revealed"):
                _open(roll, gm)
        ledger.close(accepted)


def _open(roll: Roll, gm: User, *, numbers: bool = False) -> None:
    """An NPC's numbers stay hidden, as roller or as target, unless the GM asks to show them."""
    hidden = roll.hidden and roll.hides_an_npc and not numbers
    if (roll.secrecy, roll.hidden) != (Secrecy.OPEN, hidden):
        roll.secrecy, roll.hidden, roll.held = Secrecy.OPEN, hidden, False
        _note(roll, gm, "Revealed")


def apply_held(gm: User, roll: Roll, accepted: str = "") -> None:
    """Applies a secret roll's effects, and keeps its die secret."""
    with _amending(gm, roll, "Applied", accepted) as roll:
        _standing(roll)
        if roll.held:
            roll.held = False
            _note(roll, gm, "Effects applied")


def set_belief(gm: User, roll: Roll, belief: str) -> None:
    with _amending(gm, roll, "") as roll:
        if roll.secrecy != Secrecy.BLIND:
            raise Refused("Only a blind roll leaves the character guessing.")
        roll.belief = belief


def decide_growth(
    gm: User, campaign: Campaign, rolls: list[UUID], state: GrowthState, accepted: str = ""
) -> list[Roll]:
    """Accepts, dismisses or takes back the growth of some rolls. Returns those that have any."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        found = fresh.rolls.filter(uuid__in=rolls, growth__gt=0, voided=False)
        if not found.exists():
            raise Refused("There is no growth to decide: the roll has been voided or re-judged.")
        ledger = Ledger(gm)
        for roll in found.exclude(growth_state=state).order_by("id"):
            with changing(ledger, roll, "Growth taken back"):
                roll.growth_state = state
                _note(roll, gm, f"Growth: {state.label}")
        ledger.close(accepted)
        return list(found)
