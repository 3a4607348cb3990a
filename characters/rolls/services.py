"""Makes a roll: prepares the check, casts the dice, stores it and applies what follows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID, uuid4

from characters.builder.services import finish_draft
from characters.ledger import dice
from characters.ledger.batches import flush, once_saved, save
from characters.ledger.events import Kind
from characters.ledger.ledger import Ledger
from characters.ledger.locking import is_gm, locked_character
from characters.ledger.requests import requests
from characters.ledger.warnings import ask_first
from characters.models import Character, GrowthState, Roll, Secrecy
from characters.models.campaign import Campaign, OpenAsk, User
from characters.rolls.consequences import settle
from characters.rolls.events import log_roll, log_tries
from characters.rolls.fights import fights
from characters.rolls.scenes import scene_for
from rules.engine.actions.throws import Thrown
from rules.engine.advancement import pools
from rules.engine.checks import Attempt, Check, Scene, Verdict
from rules.engine.contests import stranger_check
from rules.engine.effects import either_way
from rules.engine.errors import Refused
from rules.engine.resolve import afford, judge, prepare, skill_use_of
from rules.engine.systems import SYSTEMS
from rules.engine.wording import listed

ONLY_PLAIN = "Only a plain check can be rolled with nobody told."


@dataclass(frozen=True, kw_only=True)
class RollOptions:
    secrecy: str = ""
    """Empty for whatever the skill or the request calls for."""
    typed: tuple[int | None, ...] = ()
    """A physical die for each check."""
    ask: UUID | None = None
    """The request that the form was made to answer."""
    accepted: str | None = None
    """The warning that the user has gone ahead from. None if there is nobody to ask."""
    free: bool = False
    """Whether it costs nothing in a fight, as a counterattack does."""
    together: bool = False
    """Whether the caller tells the request of it, with the others that it rolls."""


def ask_answered(
    asks: list[OpenAsk], scene: Scene, attempt: Attempt, secrecy: str = ""
) -> OpenAsk | None:
    """The oldest request that an attempt answers. One more open than `secrecy` is left waiting."""
    skill_use = skill_use_of(scene, attempt)
    procedure = SYSTEMS[scene.book.system].procedures[skill_use.use.kind]
    if not (skill_use.use.plain or procedure.picks_difficulty(skill_use.use)):
        return None
    fitting = (ask for ask in asks if not is_stricter(secrecy or Secrecy.OPEN, ask.secrecy))
    return next((ask for ask in fitting if ask.is_for(skill_use.ref)), None)


def is_stricter(secrecy: str, than: str) -> bool:
    return Secrecy.values.index(secrecy) > Secrecy.values.index(than)


def as_asked(attempt: Attempt, ask: OpenAsk | None) -> Attempt:
    if ask is None:
        return attempt
    return replace(
        attempt,
        task="",
        difficulty=None,
        fixed=ask.difficulty,
        given=ask.given,
        asked=True,
        opposed=ask.opposed,
    )


def usual_secrecy(character: Character, ask: OpenAsk | None, *, blind: bool) -> Secrecy:
    if ask:
        return Secrecy(ask.secrecy)
    if character.campaign.solo:
        return Secrecy.OPEN
    if character.npc:
        return Secrecy.UNSEEN
    return Secrecy.BLIND if blind else Secrecy.OPEN


def make_roll(actor: User, character: Character, attempt: Attempt, how: RollOptions) -> list[Roll]:
    with locked_character(actor, character) as character:
        return roll_locked(actor, character, attempt, how, by_gm=is_gm(actor, character.campaign))


def roll_locked(
    actor: User, character: Character, attempt: Attempt, how: RollOptions, *, by_gm: bool
) -> list[Roll]:
    """The work of `make_roll`, for a caller that holds the lock."""
    uuid = uuid4()
    aimless = not (attempt.use or attempt.answers.get("target"))
    unseen = how.secrecy == Secrecy.UNSEEN
    scene = scene_for(character, attempt.skill, attempt.use, str(uuid), alone=unseen and aimless)
    ask = _ask(character, scene, attempt, how)
    # Only here, and not in `as_asked`, which also shapes what a player sees before the roll.
    attempt = replace(attempt, stakes=ask.stakes) if ask else attempt
    if ask and aimless:
        # What a GM calls for is a check alone, aimed at no foe.
        scene = replace(scene, party=tuple(each for each in scene.party if each.id == scene.me))
    check = prepare(scene, as_asked(attempt, ask))
    secrecy = _secrecy(character, check, ask, how, by_gm=by_gm)
    if secrecy != Secrecy.UNSEEN or character.npc:
        afford(scene, check)
        _end_draft(actor, character, how.accepted)
    elif attempt.use:
        raise Refused(ONLY_PLAIN, "secrecy")
    else:
        if ask or not attempt.asked:
            check = prepare(scene, replace(attempt, asked=True))
        if check.upfront:
            # A cost that left the sheet at once would tell the player of the roll.
            branches = (either_way(*check.upfront), *check.branches)
            check = replace(check, upfront=(), branches=branches)
    if secrecy == Secrecy.UNSEEN and check.tries and not _npcs_own(character, check.tries.key):
        # A used try would show on a player's sheet.
        check = replace(check, tries=None)
    _check_typed(character, secrecy, how, by_gm=by_gm)
    ledger = Ledger(actor)

    rolls: list[Roll] = []
    checks = [replace(check, second=None), *([check.second] if check.second else [])]
    for one, typed in zip(checks, (*how.typed, None, None), strict=False):
        if rolls:
            # The second refers to the first by its key.
            flush()
        roll = new_roll(
            actor,
            character,
            uuid=uuid4() if rolls else uuid,
            follows=rolls[0] if rolls else None,
            asker_id=ask.asker_id if ask else None,
            use=attempt.use,
            answers=dict(attempt.answers),
            reason=attempt.reason or (ask.reason if ask else ""),
            secrecy=secrecy,
            hidden=character.npc or one.veiled or bool(ask and ask.hidden),
        )
        if ask and character.npc:
            # It may have been renamed since players were told of it.
            roll.name = ask.who
        cast_and_store(roll, one, typed)
        settle(ledger, roll, {}, loaded=character)
        rolls.append(roll)
    ledger.close()
    for roll in rolls:
        _tell_fight(roll, free=how.free or bool(ask))
    if ask and not how.together:
        requests().roll_answers(rolls[0], ask)
    return rolls


def roll_prepared_locked(
    actor: User,
    character: Character,
    check: Check,
    how: RollOptions,
    throw: Callable[[], Thrown],
    **fields: Any,
) -> Roll:
    """Rolls an action, which answers no request. `fields` are the roll's own."""
    by_gm = is_gm(actor, character.campaign)
    secrecy = _secrecy(character, check, None, how, by_gm=by_gm)
    if secrecy == Secrecy.UNSEEN and not character.npc:
        raise Refused(ONLY_PLAIN, "secrecy")
    _end_draft(actor, character, how.accepted)
    _check_typed(character, secrecy, how, by_gm=by_gm)
    roll, ledger = new_roll(actor, character, secrecy=secrecy, **fields), Ledger(actor)
    thrown = throw()
    roll.dice, roll.hidden = list(thrown.dice), thrown.veiled
    roll.typed = any(how.typed) and bool(roll.dice)
    store(roll, thrown.check, judge(thrown.check, thrown.dice))
    settle(ledger, roll, {}, loaded=character)
    ledger.close()
    _tell_fight(roll, free=how.free)
    return roll


def _tell_fight(roll: Roll, *, free: bool) -> None:
    if roll.campaign.fighting:
        once_saved(fights().rolls_made, (roll, free or roll.follows_id is not None))


def new_roll(actor: User, character: Character, **fields: Any) -> Roll:
    return Roll(
        campaign=character.campaign,
        character=character,
        name=character.public_name,
        player_id=character.owner_id,
        roller=actor,  # type: ignore[misc]
        **fields,
    )


def _end_draft(actor: User, character: Character, accepted: str | None) -> None:
    """Asks first if that would leave points unspent."""
    if not character.draft:
        return
    left = [
        f"{pool.label}: {pool.left}"
        for pool in pools(character.campaign.book, character.sheet, draft=True)
        if pool.left > 0
    ]
    finish_draft(actor, character)
    if left and accepted is not None and not character.npc:
        ends = f"A roll ends {character.name}’s draft, with points unspent ({listed(left)})."
        ask_first(accepted, f"{ends} They are kept, but the build can then only be added to.")


def roll_for_stranger(gm: User, campaign: Campaign, rating: int, ask: OpenAsk) -> Roll:
    """Rolls what was asked of an opponent who has no sheet. The caller holds the lock."""
    roll = Roll(
        campaign=campaign,
        name=ask.who,
        player_id=gm.pk,
        roller=gm,  # type: ignore[misc]
        reason=ask.reason,
        secrecy=ask.secrecy,
        hidden=True,
    )
    settings = campaign.rule_settings
    cast_and_store(
        roll, stranger_check(campaign.book, settings, ask.skill, rating, ask.difficulty, ask.given)
    )
    return roll


def cast_and_store(roll: Roll, check: Check, typed: int | None = None) -> None:
    """Fills in a new roll's dice and all that follows from them, and saves it."""
    roll.dice = [dice.cast(sides) for sides in check.dice]
    if typed is not None and roll.dice:
        roll.dice[0], roll.typed = typed, True
    store(roll, check, judge(check, tuple(roll.dice)))


def store(roll: Roll, check: Check, verdict: Verdict) -> None:
    roll.record(check, verdict)
    roll.day, roll.skill, roll.belief = roll.campaign.day, check.skill, check.belief
    roll.try_key = check.tries.key if check.tries else ""
    # An NPC's numbers are hidden too, but its open roll has no hidden difficulty to betray.
    betrays = check.betrays or (roll.hidden and not roll.hides_an_npc)
    roll.held = roll.secrecy != Secrecy.OPEN or betrays
    if check.settings.growth_needs_approval and not roll.campaign.solo:
        roll.growth_state = GrowthState.PENDING
    roll.waiting = roll.has_held_effects or roll.has_pending_growth
    save(roll)
    log_roll(roll.roller, roll, Kind.ROLL)
    log_tries(roll.roller, roll)


def _npcs_own(character: Character, try_key: str) -> bool:
    return character.npc and try_key.startswith(str(character.pk))


def _ask(character: Character, scene: Scene, attempt: Attempt, how: RollOptions) -> OpenAsk | None:
    if how.secrecy == Secrecy.UNSEEN and not how.ask:
        # No request that waits for a player is that secret.
        return None
    asks = character.campaign.open_asks(character.pk)
    if how.ask:
        asks = [ask for ask in asks if ask.id == how.ask]
        if not asks:
            raise Refused("That request has been answered or cancelled already.")
    return ask_answered(asks, scene, attempt, how.secrecy)


def _secrecy(
    character: Character, check: Check, ask: OpenAsk | None, how: RollOptions, *, by_gm: bool
) -> Secrecy:
    usual = usual_secrecy(character, ask, blind=check.blind)
    wanted = usual if ask else Secrecy(how.secrecy or usual)
    if not by_gm and (wanted == Secrecy.UNSEEN or is_stricter(usual, wanted)):
        raise Refused("Only a GM can change who sees this roll.", "secrecy")
    return wanted


def may_type_die(character: Character, secrecy: str, *, by_gm: bool) -> bool:
    return by_gm or (character.campaign.typed_dice and secrecy != Secrecy.BLIND)


def _check_typed(character: Character, secrecy: str, how: RollOptions, *, by_gm: bool) -> None:
    if any(how.typed) and not may_type_die(character, secrecy, by_gm=by_gm):
        if character.campaign.typed_dice:
            raise Refused("The GM rolls this one, so its die cannot be typed.", "die")
        raise Refused("This campaign does not allow typed dice.", "die")
