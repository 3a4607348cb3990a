"""The GM's forms on the fight's page: starting it, moving the turn, and changing HP."""

from typing import Any

from django import forms
from django.http import Http404

from campaigns.bestiary.lines import MonsterLines
from campaigns.fights import roster, turns
from campaigns.fights.seat import FightSeat
from characters.ledger.locking import characters_in
from characters.sheet import edits
from characters.web.actions import Action
from characters.web.fields import Either, WholeNumber, Words
from rules.engine import statuses
from rules.engine.actions.action import Does
from rules.engine.changes import Change
from rules.engine.errors import Refused
from rules.engine.sheet import HIGHEST_AMOUNT, Sheet
from rules.queries import first


class TypesMonsters(Action[FightSeat]):
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        hint = "One kind to a line. Add “hidden” to keep some out of sight."
        self.fields["monsters"] = MonsterLines(self.seat.campaign, 3, help_text=hint)

    def refuse(self, refusal: Refused) -> None:
        """If the fight has begun or ended meanwhile, the page no longer has the box."""
        typed = self["monsters"].data
        if typed and not refusal.field:
            refusal = Refused(f"{refusal} Not added: “{typed}”")
        super().refuse(refusal)


class StartFight(TypesMonsters):
    do = "start_fight"
    button = "Start the fight"
    name = Words(required=False, help_text="Optional. Players see it.")
    odds = Either("Hidden", "Shown", label="Players’ chance to hit", initial=True)

    def perform(self, data: dict[str, Any]) -> str:
        plan = roster.FightPlan(name=data["name"], foes=data["monsters"], shows_odds=data["odds"])
        roster.start_fight(self.seat.user, self.seat.campaign, plan)
        return ""


class FightAction(Action[FightSeat]):
    """It names its fight, so that a stale page cannot change a later one."""

    gm_only = True
    fight = forms.UUIDField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        if not self.is_bound and self.seat.fight:
            self.initial["fight"] = self.seat.fight.id


class AddMonsters(TypesMonsters, FightAction):
    do = "add_monsters"
    button = "Add them"

    def perform(self, data: dict[str, Any]) -> str:
        if not data["monsters"]:
            raise Refused("Type a monster’s name and its HP.", "monsters")
        roster.add_foes(self.seat.user, self.seat.campaign, data["fight"], data["monsters"])
        return ""


class QuickAdd(AddMonsters):
    """The line under the rows, whose ids must differ from the drawer's."""

    do = "quick_add"


class NextTurn(FightAction):
    do = "next"
    turn = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        turns.next_turn(seat.user, seat.campaign, data["fight"], data["turn"], self.accepted)
        return ""


class UndoTurn(FightAction):
    do = "undo_turn"
    turn = forms.UUIDField()

    def perform(self, data: dict[str, Any]) -> str:
        seat = self.seat
        turns.undo_turn(seat.user, seat.campaign, data["fight"], data["turn"], self.accepted)
        return ""


class ShowOdds(FightAction):
    do = "show_odds"
    shown = Either("Hide", "Show")

    def perform(self, data: dict[str, Any]) -> str:
        roster.show_odds(self.seat.user, self.seat.campaign, data["fight"], shown=data["shown"])
        return f"Players {'see' if data['shown'] else 'no longer see'} their chance to hit."


class ChangeHp(Action[FightSeat]):
    do = "hp"
    gm_only = True
    who = forms.UUIDField()
    amount = WholeNumber(-HIGHEST_AMOUNT, HIGHEST_AMOUNT)
    # Enter sends none. A number with a plus then heals, and any other is damage.
    how = forms.ChoiceField(choices=[(h, h) for h in ("damage", "half", "heal")], required=False)

    def perform(self, data: dict[str, Any]) -> str:
        character = first(characters_in(self.seat.campaign, [data["who"]], even_if_deleted=True))
        if character is None:
            raise Http404
        how = data["how"] or ("heal" if self.data["amount"].strip()[0] == "+" else "damage")
        amount = abs(data["amount"]) // (2 if how == "half" else 1)
        change = edits.shift("hp", amount if how == "heal" else -amount)
        if how != "heal" and amount:
            change = edits.together(change, self._wake)
        reason = {"damage": "Damage", "half": "Half damage", "heal": "Healed"}[how]
        entry = edits.edit(self.seat.user, character, change, reason)
        return f"{character.name}: {'; '.join(entry.lines)}"

    def _wake(self, sheet: Sheet) -> list[Change]:
        """It is taken for a blow, but fells nobody by more than its number."""
        ended = statuses.ended_by_damage(self.seat.campaign.book, sheet, Does.PHYSICAL)
        return [] if sheet.fallen else [change for each in ended for change in each.changes]


PAGE_ACTIONS = (StartFight, QuickAdd, NextTurn, UndoTurn, ShowOdds, ChangeHp)
