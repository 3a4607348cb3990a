"""Decides what a viewer may know of a roll. Pages, exports and the webhook get only this."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q

from characters.models import PUBLIC, Character, Entry, GrowthState, Roll, Secrecy, Viewer
from characters.models.formats import Amendment
from rules.engine.actions.application import Applicable, applicable
from rules.engine.checks import Check
from rules.engine.describe import item_line
from rules.engine.effects import Effect
from rules.engine.odds import Outcome
from rules.engine.resolve import headline, is_undecided
from rules.engine.sheet import Item, Sheet

SECRET_ROLL, SECRET_ITEM = "A secret roll", "A secret item"
UNREADABLE_ROLL = "A roll that cannot be read"


@dataclass(frozen=True, kw_only=True)
class SeenRoll:
    uuid: UUID
    name: str
    title: str
    reason: str
    day: int
    at: datetime
    roller: str
    proxy: bool
    """Whether a GM rolled it for the player."""
    asker: str
    secrecy: str
    """Who sees it, if not everyone."""
    voided: bool
    belief: str
    effects: list[str]

    # Left empty for a viewer who is kept from the result.
    outcome: Outcome | None = None
    tested: bool = False
    """Whether its first die is that of a check."""
    headline: str = ""
    working: str = ""
    dice: tuple[int, ...] = ()
    unexplained: tuple[str, ...] = ()
    """Each of `effects`, without its sum."""
    typed: bool = False
    hidden: bool = False
    """Whether players are kept from what it was rolled against."""

    # Left empty, too, for a viewer who is kept from the difficulty.
    check: Check | None = None
    held: bool = False
    offer: Applicable | None = None
    amendments: list[Amendment] = field(default_factory=list)

    # For GMs alone.
    gm_notes: list[str] = field(default_factory=list)
    growth_state: str = ""
    """Empty if it earned no growth."""
    without_numbers: "SeenRoll | None" = None
    """What players see of a roll whose numbers are hidden from them."""

    @property
    def public(self) -> "SeenRoll | None":
        """What may be copied for anyone to read. None for a secret roll."""
        return None if self.secrecy else self.without_numbers or self

    @property
    def effects_and_sums(self) -> list[tuple[str, str]]:
        pairs = zip(self.unexplained or self.effects, self.effects, strict=True)
        return [(text, whole.removeprefix(text).strip()) for text, whole in pairs]

    @property
    def claim(self) -> str:
        """The synergy or stand-in that the roller claimed."""
        return self.check.basis.claim if self.check else ""

    @property
    def face(self) -> str:
        """What to draw on its die."""
        if self.outcome is None:
            return "?"
        if not self.tested and len(self.dice) != 1:
            return "Σ" if self.dice else "✓"
        return str(self.dice[0])

    @property
    def marks(self) -> tuple[str, ...]:
        marks = {
            f"Rolled for them by {self.roller}": self.proxy,
            "Typed die": self.typed,
            "Numbers hidden from players": self.hidden and self.check and not self.check.action,
            "Re-judged": self.rejudged,
            "Effects held": self.held,
        }
        return tuple(text for text, shown in marks.items() if shown)

    @property
    def rejudged(self) -> bool:
        return any(amendment.was for amendment in self.amendments)

    @property
    def has_gm_controls(self) -> bool:
        """Whether a GM has anything to reveal, apply or approve."""
        return not self.voided and bool(
            self.secrecy or self.hidden or self.held or self.growth_state
        )


def visible_to(viewer: Viewer) -> Q:
    """The rolls of whose existence a viewer may know."""
    if viewer.is_gm:
        return Q()
    own = Q(player_id=viewer.user_id, secrecy__in=(Secrecy.PRIVATE, Secrecy.BLIND))
    return Q(secrecy=Secrecy.OPEN) | own if viewer.user_id else Q(secrecy=Secrecy.OPEN)


def knows_of(roll: Roll, viewer: Viewer) -> bool:
    own = roll.player_id == viewer.user_id and roll.secrecy != Secrecy.UNSEEN
    return viewer.is_gm or roll.secrecy == Secrecy.OPEN or own


def knows_result(roll: Roll, viewer: Viewer) -> bool:
    told = knows_of(roll, viewer) and (viewer.is_gm or roll.secrecy != Secrecy.BLIND)
    return told and not roll.unreadable


def knows_all(roll: Roll, viewer: Viewer) -> bool:
    return knows_result(roll, viewer) and (viewer.is_gm or not roll.hidden)


def see(roll: Roll, viewer: Viewer, *, beaten: bool = False) -> SeenRoll | None:
    """A pass that was `beaten` in a contest shows only those effects that reach a sheet."""
    if not knows_of(roll, viewer):
        return None
    secret = roll.secrecy != Secrecy.OPEN
    seen: dict[str, Any] = {
        "uuid": roll.uuid,
        "name": roll.name,
        "reason": roll.reason,
        "day": roll.day,
        "at": roll.created_at,
        "roller": roll.roller_name,
        "proxy": roll.roller_id != roll.player_id,
        "asker": roll.asker_name or "",
        "secrecy": Secrecy(roll.secrecy).label if secret else "",
        "voided": roll.voided,
        "belief": roll.belief if secret and roll.secrecy != Secrecy.PRIVATE else "",
    }
    if roll.unreadable:
        return SeenRoll(
            **seen,
            title=UNREADABLE_ROLL,
            headline="No result to show",
            effects=[str(roll.unreadable)],
        )
    seen["title"] = roll.prepared.title
    upfront = [effect for effect in roll.prepared.upfront if not effect.for_gm]
    seen["effects"] = [effect.text for effect in upfront]
    if not knows_result(roll, viewer):
        return SeenRoll(**seen)

    verdict = roll.verdict
    seen["outcome"] = (
        Outcome.DONE if is_undecided(roll.prepared, verdict.outcome) else verdict.outcome
    )
    seen |= {"tested": roll.prepared.tested, "typed": roll.typed, "hidden": roll.hidden}
    in_vain = beaten and verdict.outcome.passed
    brought = [effect for effect in verdict.effects if effect.changes or not in_vain]
    effects = [effect for effect in brought if not effect.for_gm]
    faces = roll.faces[: None if viewer.is_gm else -roll.prepared.gm_dice or None]
    if not knows_all(roll, viewer):
        told = [*upfront, *(effect for effect in effects if not effect.by_margin)]
        if roll.held:
            # Also if there are none, or it would tell that the GM has prepared some.
            told.append(Effect("Any effects wait for the GM"))
        seen["effects"] = [replace(effect, why=effect.told_why).explained for effect in told]
        seen["unexplained"] = tuple(effect.text for effect in told)
        if roll.prepared.action or roll.prepared.veiled:
            faces = faces[: roll.prepared.tested]
        elif roll.skill:
            faces = faces[:1]
        working = f"rolled {', '.join(map(str, faces))}" if faces else ""
        word = headline(roll.prepared, verdict.outcome)
        return SeenRoll(**seen, headline=word, working=working, dice=faces)

    effects = [*upfront, *effects]
    says_more = viewer.is_gm and any(effect.gm_text for effect in effects)
    if says_more:
        effects = [replace(effect, text=effect.gm_text or effect.text) for effect in effects]
    seen["effects"] = [_effect_text(roll, effect) for effect in effects]
    every = (*roll.prepared.upfront, *brought)
    return SeenRoll(
        **seen,
        headline=verdict.headline,
        working=verdict.working,
        dice=faces,
        unexplained=tuple(effect.text for effect in effects),
        check=roll.prepared,
        held=roll.has_held_effects,
        offer=None if roll.voided else applicable(roll.prepared, verdict, roll.faces),
        amendments=roll.amended,
        gm_notes=[e.explained for e in every if e.for_gm] if viewer.is_gm else [],
        growth_state=roll.growth_state if viewer.is_gm and roll.growth else "",
        without_numbers=see(roll, PUBLIC, beaten=beaten) if roll.hidden or says_more else None,
    )


def _effect_text(roll: Roll, effect: Effect) -> str:
    if effect.growth and roll.growth_state != GrowthState.GIVEN:
        return f"{effect.explained} ({GrowthState(roll.growth_state).label})"
    return effect.explained


def see_sheet(character: Character, viewer: Viewer) -> Sheet:
    """The sheet, without the words of any item that was made in secret from the viewer."""
    sheet = character.sheet
    secret = _secret_makers(character, viewer, (item.roll for item in sheet.items.values()))
    items = {key: _veiled(i) if i.roll in secret else i for key, i in sheet.items.items()}
    return replace(sheet, items=items)


@dataclass(frozen=True)
class SeenEntry:
    reason: str
    lines: list[str]
    roll: UUID | None
    """The roll behind it, if the viewer may open that."""


def see_entries(character: Character, entries: list[Entry], viewer: Viewer) -> list[SeenEntry]:
    """What a sheet's entries did is open to the table. The words of a secret roll are not."""
    swaps = [_item_swaps(entry) for entry in entries]
    makers = ((old or new)["roll"] for pairs in swaps for old, new in pairs)
    secret, seen = _secret_makers(character, viewer, makers), []
    for entry, pairs in zip(entries, swaps, strict=True):
        veils = {
            item_line(old, new): item_line(_veiled_data(old), _veiled_data(new))
            for old, new in pairs
            if (old or new)["roll"] in secret
            and not any(side and side["equipped"] for side in (old, new))
        }
        reason, link = entry.reason, None
        if roll := entry.roll:
            here = roll.campaign_id == character.campaign_id
            if knows_of(roll, viewer if here else Viewer(viewer.user_id)):
                link = roll.uuid if here else None
            elif entry.kind == Entry.Kind.REVERSAL:
                reason = f"Corrected: {SECRET_ROLL}"
            else:
                reason = SECRET_ROLL
        # Without its changes there is no telling which of an entry's lines are secret.
        lines = [str(entry.unreadable)] if entry.unreadable else entry.lines
        seen.append(SeenEntry(reason, [veils.get(line, line) for line in lines], link))
    return seen


def _item_swaps(entry: Entry) -> list[tuple[Any, Any]]:
    changes = [] if entry.unreadable else entry.changes
    return [(change.before, change.after) for change in changes if change.field == "items"]


def _secret_makers(character: Character, viewer: Viewer, rolls: Iterable[str]) -> set[str]:
    """Those of the rolls that the viewer is kept from. Whoever holds an item knows what it is."""
    ids = set(filter(None, rolls))
    if not ids or viewer.is_gm or character.stash or viewer.user_id == character.owner_id:
        return set()
    # An NPC's work is on a player's sheet only because a GM handed it over.
    made = Roll.objects.filter(uuid__in=ids, character__npc=False).exclude(visible_to(viewer))
    return {str(uuid) for uuid in made.values_list("uuid", flat=True)}


def _veiled(item: Item) -> Item:
    """Gear that is worn is in plain view, and is named in sums that everyone reads."""
    if item.equipped:
        return item
    plain = replace(item, slot="", item_class="", tier=0, bonuses={}, action=None)
    return replace(plain, name=SECRET_ITEM, note="", price=0, abilities="", skill="", rating=0)


def _veiled_data(item: Mapping[str, Any] | None) -> dict[str, Any] | None:
    return asdict(_veiled(Item(**item))) if item else None
