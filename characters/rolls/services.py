"""Makes a roll: prepares the check, casts the dice, stores it and applies what follows."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID, uuid4

from characters.builder.services import finish_draft
from characters.ledger.ledger import Ledger
from characters.ledger.locking import locked
from characters.ledger.warnings import Misfits
from characters.models import Character, GrowthState, Roll, Secrecy
from characters.models.campaign import Call, User
from characters.prepared import insert
from characters.rolls import dice
from characters.rolls.consequences import settle
from characters.rolls.scenes import scene_for
from rules.engine.advancing import pools
from rules.engine.checks import Attempt, Check, Scene, Verdict
from rules.engine.contests import stranger_check
from rules.engine.errors import Refused
from rules.engine.resolve import afford, doing_of, judge, prepare
from rules.engine.systems import SYSTEMS
from rules.engine.wording import listed


@dataclass(frozen=True, kw_only=True)
class Throw:
    """Who rolls, and how."""

    actor: User
    is_gm: bool = False
    secrecy: str = ""
    """Empty for whatever the skill or the request calls for."""
    typed: tuple[int | None, ...] = ()
    """A physical die for each check."""
    call: UUID | None = None
    """The request that the form was made to answer."""
    accepted: str | None = None
    """The warning that the user has gone ahead from. None if there is nobody to ask."""


def call_answered(
    calls: list[Call], scene: Scene, attempt: Attempt, secrecy: str = ""
) -> Call | None:
    """The oldest request that an attempt answers. One more open than `secrecy` is left waiting."""
    doing = doing_of(scene, attempt)
    procedure = SYSTEMS[scene.book.system].procedures[doing.use.kind]
    if not (doing.use.plain or procedure.takes_difficulty):
        return None
    fitting = (call for call in calls if not is_stricter(secrecy or Secrecy.OPEN, call.secrecy))
    return next((call for call in fitting if call.is_for(doing.ref)), None)


def is_stricter(secrecy: str, than: str) -> bool:
    return Secrecy.values.index(secrecy) > Secrecy.values.index(than)


def as_called(attempt: Attempt, call: Call | None) -> Attempt:
    if call is None:
        return attempt
    return replace(
        attempt, task="", difficulty=None, fixed=call.difficulty, given=call.given, asked=True
    )


def usual_secrecy(character: Character, call: Call | None, *, blind: bool) -> Secrecy:
    if call:
        return Secrecy(call.secrecy)
    if character.table.solo:
        return Secrecy.OPEN
    if character.npc:
        return Secrecy.UNSEEN
    return Secrecy.BLIND if blind else Secrecy.OPEN


def make_roll(character: Character, attempt: Attempt, throw: Throw) -> list[Roll]:
    with locked(character) as character:
        return roll_locked(character, attempt, throw)


def roll_locked(character: Character, attempt: Attempt, throw: Throw) -> list[Roll]:
    """The work of `make_roll`, for a caller that holds the lock."""
    table, uuid = character.table, uuid4()
    scene = scene_for(character, attempt.skill, attempt.use, str(uuid))
    call = _call(character, scene, attempt, throw)
    check = prepare(scene, as_called(attempt, call))
    secrecy = _secrecy(character, check, call, throw)
    ledger = Ledger(throw.actor)
    if secrecy != Secrecy.UNSEEN or character.npc:
        afford(scene, check)
        _end_draft(ledger, character, throw.accepted)
    elif attempt.use:
        raise Refused("Only a plain check can be rolled with nobody told.", "secrecy")
    else:
        check = prepare(scene, replace(attempt, asked=True))
    if secrecy == Secrecy.UNSEEN and check.tries and not _npcs_own(character, check.tries.key):
        # A used try would show on a player's sheet.
        check = replace(check, tries=None)
    _check_typed(character, secrecy, throw)

    rolls: list[Roll] = []
    checks = [replace(check, second=None), *([check.second] if check.second else [])]
    for one, typed in zip(checks, (*throw.typed, None, None), strict=False):
        roll = Roll(
            uuid=uuid4() if rolls else uuid,
            follows=rolls[0] if rolls else None,
            campaign=character.campaign,
            character=character,
            name=character.name,
            player_id=character.owner_id,
            roller=throw.actor,  # type: ignore[misc]
            asker_id=call.asker_id if call else None,
            use=attempt.use,
            answers=dict(attempt.answers),
            reason=attempt.reason or (call.reason if call else ""),
            secrecy=secrecy,
            hidden=character.npc or bool(call and call.hidden),
        )
        cast_and_store(roll, one, typed)
        settle(ledger, roll, {}, loaded=character)
        rolls.append(roll)
    ledger.close()
    for roll in rolls:
        table.rolled(roll, call)
    if character.npc or not ledger.changed:
        rolls[0].announce()
    return rolls


def _end_draft(ledger: Ledger, character: Character, accepted: str | None) -> None:
    """Asks first if that would leave points unspent."""
    asks = character.draft and not character.npc and accepted is not None
    unspent = (
        [p for p in pools(character.table.book, character.sheet, draft=True) if p.left > 0]
        if asks
        else []
    )
    finish_draft(ledger, character)
    if unspent:
        left = listed([f"{pool.label}: {pool.left}" for pool in unspent])
        ends = f"A roll ends {character.name}’s draft, with points unspent ({left})."
        warning = Misfits([f"{ends} They are kept, but the build can then only be added to."])
        if warning.digest != accepted:
            raise warning


def roll_for_stranger(gm: User, table: Any, name: str, rating: int, call: Call) -> Roll:
    """Answers a call for an opponent who has no sheet. The caller holds the lock."""
    roll = Roll(
        campaign=table,
        name=name,
        player_id=gm.pk,
        roller=gm,  # type: ignore[misc]
        reason=call.reason,
        secrecy=call.secrecy,
        hidden=True,
    )
    settings = table.rule_settings
    cast_and_store(
        roll, stranger_check(table.book, settings, call.skill, rating, call.difficulty, call.given)
    )
    table.rolled(roll, call)
    roll.notify()
    return roll


def cast_and_store(roll: Roll, check: Check, typed: int | None = None) -> None:
    """Fills in a new roll's dice and all that follows from them, and saves it."""
    roll.dice = [dice.cast(sides) for sides in check.dice]
    if typed is not None and roll.dice:
        roll.dice[0], roll.typed = typed, True
    store(roll, check, judge(check, tuple(roll.dice)))


def store(roll: Roll, check: Check, verdict: Verdict) -> None:
    roll.record(check, verdict)
    roll.day, roll.skill, roll.belief = roll.table.day, check.skill, check.belief
    roll.try_key = check.tries.key if check.tries else ""
    # An NPC's numbers are hidden too, but its open roll has no hidden difficulty to betray.
    roll.held = roll.secrecy != Secrecy.OPEN or (roll.hidden and not roll.is_npcs)
    if check.settings.growth_needs_approval and not roll.table.solo:
        roll.growth_state = GrowthState.PENDING
    roll.waiting = roll.has_held_effects or roll.has_pending_growth
    insert(roll)


def _npcs_own(character: Character, try_key: str) -> bool:
    return character.npc and try_key.startswith(str(character.pk))


def _call(character: Character, scene: Scene, attempt: Attempt, throw: Throw) -> Call | None:
    calls = character.table.calls_for(character)
    if throw.call:
        calls = [call for call in calls if call.id == throw.call]
        if not calls:
            raise Refused("That request has been answered or cancelled already.")
    return call_answered(calls, scene, attempt, throw.secrecy)


def _secrecy(character: Character, check: Check, call: Call | None, throw: Throw) -> Secrecy:
    usual = usual_secrecy(character, call, blind=check.blind)
    wanted = usual if call else Secrecy(throw.secrecy or usual)
    if not throw.is_gm and (wanted == Secrecy.UNSEEN or is_stricter(usual, wanted)):
        raise Refused("Only a GM can change who sees this roll.", "secrecy")
    return wanted


def may_type_die(character: Character, secrecy: str, *, is_gm: bool) -> bool:
    return is_gm or (character.table.typed_dice and secrecy != Secrecy.BLIND)


def _check_typed(character: Character, secrecy: str, throw: Throw) -> None:
    if any(throw.typed) and not may_type_die(character, secrecy, is_gm=throw.is_gm):
        if character.table.typed_dice:
            raise Refused("The GM rolls this one, so its die cannot be typed.", "die")
        raise Refused("This campaign does not allow typed dice.", "die")
