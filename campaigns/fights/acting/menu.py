"""The commands that a combatant has, and what each of them lists."""

from dataclasses import dataclass, field

from campaigns.fights.visibility import SeenFight
from rules.engine.actions.repertoire import Offer, Repertoire
from rules.engine.checks import Scene
from rules.engine.fights.turn_order import Command

ATTACK, MAGIC, ABILITY, ITEM, SKILL = "attack", "magic", "ability", "item", "skill"
PASS = "pass"  # noqa: S105
MOVES = (Command.DEFEND, Command.WAIT, Command.ESCAPE, PASS)
"""These pass the turn on, so only whoever acts has them."""
_ICONS = {
    ATTACK: "sword",
    MAGIC: "wand-sparkles",
    ABILITY: "sparkles",
    ITEM: "flask-round",
    SKILL: "dices",
    Command.DEFEND: "shield",
    Command.WAIT: "hourglass",
    Command.ESCAPE: "footprints",
    PASS: "skip-forward",
}


@dataclass(frozen=True)
class Entry:
    command: str
    offers: list[Offer] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.command.capitalize()

    @property
    def icon(self) -> str:
        return _ICONS[self.command]


def menu(scene: Scene, fight: SeenFight, *, acts: bool, for_gm: bool) -> dict[str, Entry]:
    """By command. A monster's own actions are all under Attack, so that a GM sees them at once."""
    entries = {command: Entry(command) for command in (ATTACK, MAGIC, ABILITY, ITEM)}
    for offer in Repertoire(scene.book, scene.sheet, scene.day).offers.values():
        entries[_command_for(offer, monster=bool(scene.sheet.monster))].offers.append(offer)
    entries = {command: entry for command, entry in entries.items() if entry.offers}
    more = [SKILL] * (not scene.sheet.monster)
    if acts and not fight.used:
        more += [move for move in MOVES if move in fight.commands]
    # After a roll too, since another command hides End turn. A GM always has Next turn.
    more += [PASS] * (acts and not for_gm)
    return entries | {command: Entry(command) for command in more}


def _command_for(offer: Offer, *, monster: bool) -> str:
    if offer.item and not offer.is_attack:
        return ITEM
    if offer.is_attack or monster:
        return ATTACK
    return MAGIC if offer.action.mp else ABILITY
