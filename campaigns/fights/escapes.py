"""An Escape: a contest against every enemy who can give chase, whose result applies itself."""

from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet

from campaigns.fights.field import Field, log_edit
from campaigns.fights.roster import change_locked
from campaigns.fights.turns import commanded, locked_turn
from campaigns.models import Ask, Campaign, Combatant
from campaigns.requests.contests import MOST_A_SIDE, Side, start_contest
from campaigns.requests.forecast import forecast
from campaigns.requests.services import Terms
from campaigns.requests.stand_offs import call_off_locked, stands_off
from campaigns.requests.verdicts import verdicts_of
from campaigns.requests.workflow import asks_of, open_asks_of
from characters.ledger.events import Kind
from characters.ledger.locking import is_gm
from characters.models import PUBLIC, Event, Viewer
from characters.models.campaign import User
from characters.rolls.scenes import fighting_member
from characters.rolls.services import RollOptions, roll_locked
from characters.rolls.visibility import see
from rules.engine.alterations.changes import Changes
from rules.engine.alterations.effects import effects
from rules.engine.checks import Attempt
from rules.engine.errors import Refused
from rules.engine.fights.turn_order import Command
from rules.queries import rows

REASON = "Escape"


def escape(actor: User, campaign: Campaign, pk: UUID, turn: UUID, die: int | None = None) -> str:
    """Rolls for whoever acts if anyone can stop them, passes the turn on, and says how it went."""
    with locked_turn(actor, campaign, pk, turn) as move:
        runner = commanded(move, Command.ESCAPE)
        _require_free(move, runner)
        move.end_turn()
        if runner.escape:
            call_off_locked(actor, move.fight.campaign, runner.escape)
        rolled = ""
        if chasers := pursuers(move, runner):
            rolled = _contest(actor, move, runner, chasers, die)
            runner.refresh_from_db(fields=["out", "escape"])
        else:
            runner.escape = None
            change_locked(actor, move, runner, out=Combatant.Out.ESCAPED)
            move.order = replace(move.order, fled=(*move.order.fled, str(runner.character_id)))
        move.pass_on()
        return rolled + _outcome(runner)


def _require_free(field: Field, runner: Combatant) -> None:
    if held := effects(field.book, runner.character.sheet, Changes.NO_ESCAPE):
        raise Refused(f"{runner.character.public_name} cannot escape, with {held[0].label}.")


def outlook(field: Field, runner: Combatant, *, for_gm: bool) -> str:
    """Its chance, for whoever would be shown their chance to hit each of those who give chase."""
    chasers, check = pursuers(field, runner), field.rounds.rules.escape_check
    hidden = not for_gm and any(fighting_member(c.as_fighter()).hides_odds for c in chasers)
    try:
        _require_free(field, runner)
        if not chasers:
            return "Nobody can give chase"
        if hidden:
            return "One roll must beat all who give chase"
        own, *theirs = _sides(runner, chasers)
        (line,) = forecast(field.fight.campaign, [own], theirs, check, Terms(skill=check))
    except Refused as refusal:
        return str(refusal)
    return f"{line.chance} to beat all who give chase"


def _outcome(runner: Combatant) -> str:
    name, request = runner.character.public_name, runner.escape
    if runner.out or request is None:
        return f"{name} gets away."
    if request.open:
        return "Those who give chase have yet to roll."
    if stands_off(runner.fight.campaign, request):
        return f"{name}’s escape is a stand-off, which a GM can roll again."
    return f"{name} does not get away."


def pursuers(field: Field, runner: Combatant) -> list[Combatant]:
    rounds = field.rounds
    return [
        each
        for who, each in field.present.items()
        if each.foe != runner.foe
        and rounds.is_able(who)
        and not effects(field.book, each.character.sheet, Changes.NO_PURSUIT)
    ][:MOST_A_SIDE]


def _sides(runner: Combatant, chasers: list[Combatant]) -> list[Side]:
    return [Side(each.character.public_name, each.character) for each in (runner, *chasers)]


def _contest(
    actor: User, field: Field, runner: Combatant, chasers: list[Combatant], die: int | None
) -> str:
    """Returns a sentence about the runner's die, if the actor may know of it."""
    campaign, check = field.fight.campaign, field.rounds.rules.escape_check
    by_gm = is_gm(actor, campaign)
    # Only a GM can roll for the monsters, so the contest is in a GM's name.
    gm = actor if by_gm else campaign.memberships.filter(is_gm=True).earliest("pk").user
    own, *theirs = _sides(runner, chasers)
    log_edit(actor, field.fight, f"{own.name} tries to escape")
    terms = Terms(skill=check, reason=REASON)
    runner.escape = start_contest(gm, campaign, [own], theirs, check, terms, caller_rolls=True)
    runner.save(update_fields=["escape"])
    (ask,) = (each for each in open_asks_of(runner.escape) if each.part == Ask.Part.ACTS)
    how = RollOptions(ask=ask.uuid, typed=(die,))
    rolls = roll_locked(actor, runner.character, Attempt(skill=ask.skill), how, by_gm=by_gm)
    seen = see(rolls[0], Viewer(actor.pk, by_gm))
    return f"Rolled {seen.face}: {seen.headline}. " if seen and seen.outcome else ""


def follow(campaign: Campaign, event: Event) -> None:
    """Reads each new event, so that a late roll, a void or a second try decides an Escape too."""
    if not (campaign.fighting and event.actor):
        return
    if event.kind == Kind.REQUEST and event.subject and _runners(campaign):
        # A stand-off that is rolled again is a new contest.
        Combatant.objects.filter(escape__again=event.subject).update(escape=event.subject)
    elif event.kind in (Kind.REQUEST_STEP, Kind.AMENDMENT):
        _settle(event.actor, campaign)


@rows("escape", "fight")
def _runners(campaign: Campaign) -> QuerySet[Combatant]:
    running = Combatant.objects.filter(fight__campaign=campaign.pk, fight__running=True)
    return running.exclude(escape=None)


def _settle(actor: User, campaign: Campaign) -> None:
    for runner in _runners(campaign):
        assert runner.escape
        asks = asks_of(runner.escape)
        won = any(verdicts_of(campaign, runner.escape, asks, PUBLIC).won.values())
        if won != (runner.out == Combatant.Out.ESCAPED):
            field = Field(runner.fight)
            if combatant := field.everyone.get(str(runner.character_id)):
                change_locked(actor, field, combatant, out=Combatant.Out.ESCAPED if won else "")
