"""What an action would do to each of some targets, as far as a viewer may know."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.actions.listing import Offer
from rules.engine.actions.preparing import prepare_action
from rules.engine.checks import Member, Scene
from rules.engine.errors import Refused
from rules.engine.odds import Target
from rules.engine.resolve import target_of
from rules.engine.wording import percent


@dataclass(frozen=True)
class Preview:
    member: Member
    target: Target | None = None
    """None if it always works, or if the viewer is kept from the odds."""
    amount: str = ""
    """Of an ordinary hit, such as "11–22 damage"."""
    notes: tuple[str, ...] = ()
    """What else bears on it, such as a weakness or a status that it may give."""
    obstacle: str = ""
    """Why it cannot be aimed at this one alone."""

    @property
    def chance(self) -> str:
        return percent(self.target.chance) if self.target else ""


def preview(
    scene: Scene, offer: Offer, targets: Sequence[str], *, for_gm: bool, group: bool = False
) -> list[Preview]:
    """Each as the only target, or with `group` as one of several."""
    found = []
    for member in (each for each in scene.party if each.id in targets):
        try:
            check = prepare_action(scene, offer, [member.id])
        except Refused as refusal:
            found.append(Preview(member, obstacle=str(refusal)))
            continue
        shown = check.tested and (for_gm or not member.hides_odds)
        effects = [e for b in check.branches[:1] for e in b.effects if for_gm or not e.for_gm]
        found.append(
            Preview(member, target_of(check) if shown else None, effects[0].text if effects else "")
        )
    return found
