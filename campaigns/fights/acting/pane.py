"""Loads the pane: whom it is about, what they can do, and what they have just done."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.functional import cached_property

from campaigns.fights.acting.aiming import Aim
from campaigns.fights.acting.choice import Choice
from campaigns.fights.acting.figures import Figures
from campaigns.fights.acting.menu import ATTACK, MOVES, PASS, SKILL, Entry, menu
from campaigns.fights.acting.skills import SkillLinks, skill_links
from campaigns.fights.escapes import outlook
from campaigns.fights.offers import offers_for
from campaigns.fights.open_ticks import open_ticks
from campaigns.fights.rolls import standing_rolls
from campaigns.fights.seat import FightSeat
from campaigns.fights.surprise import ambush_state
from campaigns.fights.visibility import SeenCombatant, SeenFight, State
from characters.models import Secrecy
from characters.rolls.feeds import rolls_with
from characters.rolls.results import Result
from characters.rolls.scenes import scene_with_targets
from characters.rolls.services import may_type_die
from characters.rolls.visibility import see
from characters.sheet.action_rows import ActionRow, row_of
from characters.web.actions import Action, Actions
from characters.web.ids import slug
from rules.addresses import address
from rules.engine import statuses
from rules.engine.actions.repertoire import Offer
from rules.engine.checks import Scene
from rules.engine.fights.turn_order import Command
from rules.engine.wording import listed

TEMPLATE = "campaigns/fights/acting.html"
RESULT, RELEASE = "result", "release_charge"
"""Take the place of a command: after a roll, and when a charged action's count has come."""
NO_ROLL = "none"


def load_pane(request: HttpRequest, seat: FightSeat, actions: Actions) -> dict[str, Any]:
    fight, choice = seat.fight, Choice.of(request)
    if fight is None:
        return {}
    who = _who(fight, choice, for_gm=seat.is_gm)
    scanned = [] if seat.is_gm else [row for row in fight.rows if row.scanned and row.standing]
    return {
        "offers": offers_for(seat.campaign, seat.viewer),
        "open_ticks": seat.runs and open_ticks(seat.campaign, fight.id),
        "ambush": seat.runs and not fight.started and ambush_state(seat.campaign),
        "pane": who and Pane(seat, fight, who, choice, actions),
        "picked": fight.row(choice.who),
        "scanned": [Figures(seat.campaign.book, row, for_gm=False) for row in scanned if row.npc],
    }


def link_to_use(request: HttpRequest, seat: FightSeat, actions: Actions) -> str:
    """Chooses the action that was tapped on a sheet, until a roll or a new turn overtakes it."""
    sent, key = Choice.of(request), request.GET["use"]
    who = seat.fight and seat.fight.row(sent.who)
    if not (seat.fight and who and who.mine):
        return ""
    pane = Pane(seat, seat.fight, who, sent, actions)
    offers = ((name, each) for name, entry in pane.menu.items() for each in entry.offers)
    found = ((name, each.key) for name, each in offers if key in (each.key, *each.piles))
    command, action = next(found, ("", ""))
    return pane.choice.link(command=command, action=action)


def _who(fight: SeenFight, choice: Choice, *, for_gm: bool) -> SeenCombatant | None:
    """Whoever was picked in this turn, or else acts, or else stands and was picked before."""
    mine = [row for row in fight.rows if row.mine]
    picked = next((row for row in mine if str(row.id) == choice.who), None)
    if picked and choice.turn in ("", str(fight.turn)):
        return picked

    def claim(row: SeenCombatant) -> tuple[bool, ...]:
        return row.acts, row.standing, row is picked, row.foe and for_gm

    return max(mine, key=claim, default=None)


@dataclass(frozen=True)
class Tile:
    row: ActionRow
    link: str
    chosen: bool


class Pane:
    def __init__(
        self, seat: FightSeat, fight: SeenFight, who: SeenCombatant, sent: Choice, actions: Actions
    ) -> None:
        assert who.character
        self.seat, self.fight, self.who, self.actions = seat, fight, who, actions
        self.character, self.book = who.character, seat.campaign.book
        self.able = seat.can_play and who.standing
        self.used = who.acts and fight.used
        self._rolls = standing_rolls(fight.id, who.id, seat.viewer)
        self._latest = self._rolls[-1] if self._rolls else []
        self.choice = self._settled(sent)
        self.command = self.choice.command

    @cached_property
    def scene(self) -> Scene:
        assert self.seat.field
        fighters = self.seat.field.fighters
        return scene_with_targets(self.character, by_gm=self.seat.is_gm, fighters=fighters)

    @cached_property
    def menu(self) -> dict[str, Entry]:
        if not self.able or (self.who.acts and self.who.charge and not self.used):
            return {}
        return menu(self.scene, self.fight, acts=self.who.acts, for_gm=self.seat.is_gm)

    def _settled(self, sent: Choice) -> Choice:
        """What was sent, less whatever a roll or a new turn has overtaken, with its gaps filled."""
        latest = str(self._latest[0]) if self._latest else NO_ROLL
        after = f"{latest}-used" if self.used else latest
        now = Choice(who=str(self.who.id), turn=str(self.fight.turn), after=after)
        same, command = sent.who == now.who, sent.command
        rolled = same and sent.turn == now.turn and sent.after not in ("", after)
        if not same or rolled or not sent.after.startswith(latest):
            command = RESULT if rolled and self._just_rolled(sent) else ""
        elif sent.turn != now.turn and (self.who.charge or command in (RESULT, SKILL, *MOVES)):
            command = ""
        if command in self.menu:
            offers = [offer.key for offer in self.menu[command].offers]
            if sent.action in offers:
                return replace(sent, turn=now.turn, after=after)
            return replace(now, command=command, action=next(iter(offers), ""))
        if self._latest and (self.used or command == RESULT):
            return replace(now, command=RESULT)
        if self.able and self.who.acts and self.who.charge:
            return replace(now, command=RELEASE)
        wanted = self.who.acts or self.seat.is_gm
        usual = next((entry for entry in self.menu.values() if entry.offers and wanted), None)
        return replace(now, command=usual.command, action=usual.offers[0].key) if usual else now

    def _just_rolled(self, sent: Choice) -> bool:
        """Out of turn, and not merely left with an older roll by a void."""
        return not self.who.acts and sent.after in (NO_ROLL, *(str(r[0]) for r in self._rolls))

    @property
    def commands(self) -> list[tuple[Entry, str]]:
        blank = replace(self.choice, action="", group="")
        shown = (name for name in self.menu if (name, self.command) != (PASS, RESULT))
        return [(self.menu[name], blank.link(command=name)) for name in shown]

    @property
    def has_actions(self) -> bool:
        return any(entry.offers for entry in self.menu.values())

    @property
    def _offers(self) -> list[Offer]:
        return self.menu[self.command].offers if self.command in self.menu else []

    @property
    def tiles(self) -> list[Tile]:
        """None for a character's only weapon, which the button's line names."""
        offers, choice = self._offers, self.choice
        if self.command == ATTACK and len(offers) == 1 and not self.who.monster:
            return []
        return [
            Tile(row_of(self.scene, o), choice.link(action=o.key, group=""), o.key == choice.action)
            for o in offers
        ]

    @cached_property
    def aim(self) -> Aim | None:
        offer = next((each for each in self._offers if each.key == self.choice.action), None)
        if offer is None:
            return None
        return Aim(self.scene, offer, self.fight, self.choice, for_gm=self.seat.is_gm)

    @property
    def edit_url(self) -> str:
        """Bare hands are written nowhere, and a monster's actions in the bestiary."""
        if self.aim is None or self.aim.offer.key == ATTACK or self.who.monster:
            return ""
        page = address("write_action", self.who.id)
        return f"{page}?{urlencode({'action': self.aim.offer.key})}"

    @property
    def key(self) -> str:
        """Ends the ids of the parts that must not keep what was ticked or typed for another."""
        choice = self.choice
        return slug(f"{choice.who}-{choice.command}-{choice.action}-{choice.group}-{choice.after}")

    @cached_property
    def do(self) -> str:
        """The form that the pane's button sends, if it has one."""
        if aim := self.aim:
            return "act" if aim.charge_time is None else "charge"
        if self.command in (RELEASE, *MOVES) and self.command != PASS:
            return self.command
        return "end_turn" if self.who.acts and self.seat.can_play else ""

    @cached_property
    def form(self) -> Action | None:
        return self.actions[self.do] if self.do else None

    @property
    def takes_die(self) -> bool:
        check = self.aim and self.aim.check
        rolls = self.do in (RELEASE, Command.ESCAPE) or (
            self.do == "act" and check and check.tested
        )
        return bool(rolls) and may_type_die(self.character, Secrecy.OPEN, by_gm=self.seat.is_gm)

    @property
    def is_done(self) -> bool:
        """Whether ending the turn is the next move."""
        return self.used or self.command == PASS or not self.able

    @property
    def holds_back(self) -> bool:
        """Whether the chosen action is not the next move, and so has no gold button."""
        return not self.who.acts or bool(self.aim and self.aim.obstacle)

    @property
    def escape_odds(self) -> str:
        field = self.seat.field
        assert field
        return outlook(field, field.named(self.who.id), for_gm=self.seat.is_gm)

    @property
    def up_next(self) -> str:
        return next((f"Next: {row.name}" for row in self.fight.rows if row.state is State.NEXT), "")

    @cached_property
    def results(self) -> list[Result]:
        rolls = rolls_with(self._latest)[::-1] if self.command == RESULT else []
        return [Result(seen) for roll in rolls if (seen := see(roll, self.seat.viewer))]

    @property
    def skills(self) -> SkillLinks:
        return skill_links(self.character, self.scene)

    @property
    def charging(self) -> str:
        if (charge := self.who.charge) is None or self.used:
            return ""
        rows, foe = {str(row.id): row for row in self.fight.rows if row.in_play}, self.who.foe
        allies = [who for who, row in rows.items() if row.foe == foe]
        enemies = [who for who, row in rows.items() if row.foe != foe and row.standing]
        left = charge.targets_left(allies, enemies)
        whom = listed([rows[who].name for who in left] or ["a random enemy"])
        return f"{charge.name} → {whom}" if charge.targets else charge.name

    @property
    def reminders(self) -> list[statuses.Reminder]:
        choosing = self.aim or (self.who.acts and not self.used)
        return statuses.reminders(self.book, self.character.sheet) if choosing else []

    @property
    def ticks(self) -> list[str]:
        """What the end of the round would bring, as things stand."""
        due = statuses.round_end(self.book, self.character.sheet, self.who.count or 0)
        return [effect.text for effect in due if effect.text and self.who.in_play]

    @cached_property
    def figures(self) -> Figures | None:
        return Figures(self.book, self.who, for_gm=True) if self.seat.is_gm else None

    @property
    def own(self) -> list[SeenCombatant]:
        """A player's characters, if there are several to pick from."""
        mine = [row for row in self.fight.rows if row.mine and not self.seat.is_gm]
        return sorted(mine, key=lambda row: row.name) if len(mine) > 1 else []
