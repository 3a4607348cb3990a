"""One action with its possible targets, as the pane shows them before the roll."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaigns.fights.acting.choice import Choice
from campaigns.fights.visibility import SeenCombatant, SeenFight
from characters.ledger import dice
from characters.sheet.action_rows import row_of
from rules.engine.actions.action import Does, Targets
from rules.engine.actions.preparation import prepare_action
from rules.engine.actions.previews import Preview, preview
from rules.engine.actions.repertoire import Offer
from rules.engine.checks import Check, Scene
from rules.engine.errors import Refused
from rules.engine.fights.rounds import charge_time
from rules.engine.fights.turn_order import Command
from rules.engine.resolve import afford
from rules.engine.systems import SYSTEMS
from rules.engine.wording import count, dotted, listed

RANDOM, NOBODY = "random", "nobody"
"""Sent in place of a target's id."""
NO_TARGET = "Choose a target."


@dataclass(frozen=True)
class TargetRow:
    who: SeenCombatant
    preview: Preview
    chosen: bool
    facts: str
    """What sets it apart from the others."""


class Aim:
    def __init__(
        self, scene: Scene, offer: Offer, fight: SeenFight, choice: Choice, *, for_gm: bool
    ) -> None:
        self.scene, self.offer, self.action, self.fight = scene, offer, offer.action, fight
        self.choice, self.combat = choice, SYSTEMS[scene.book.system].combat
        self.may_pull = self.combat.pulls and offer.action.effect.harms
        self.pulled = self.may_pull and bool(choice.pulled)
        kind, self.helps = offer.action.targets, offer.helps(scene.book)
        self.either = kind is Targets.EITHER
        self.several = kind is Targets.GROUP or (self.either and bool(choice.group))
        rows = {str(row.id): row for row in fight.rows if row.in_play}
        ids = [scene.me] if kind is Targets.SELF else list(rows)
        # In the order of joining, since the order of turns would move them under a finger.
        self.previews = {each.id: Preview(each) for each in scene.party if each.id in ids}
        self.me = rows[scene.me]
        self.likely_ids = [who for who in self.previews if self._is_likely(rows[who])]
        # The rest are folded away, and have their odds worked out once they are chosen.
        shown = [*self.likely_ids, *(who for who in choice.targets if who in self.previews)]
        found = preview(scene, offer, shown, for_gm=for_gm, group=self.several, pulled=self.pulled)
        self.previews |= {each.member.id: each for each in found}
        self.ids = self._chosen()
        common = _shared([self.previews[who] for who in self.likely_ids])
        self.rows = [
            TargetRow(rows[who], each, who in self.ids, _joined(_facts(each), but=common))
            for who, each in self.previews.items()
        ]
        self.unaimed = offer.may_be_unaimed and NOBODY in choice.targets and not self.ids
        self.check: Check | None = None
        self.obstacle = self._try()

    def _is_likely(self, row: SeenCombatant) -> bool:
        """Help goes to one's own side, and anything else to the other."""
        if self.action.targets is Targets.SELF:
            return True
        sought = row.standing != (self.action.effect is Does.REVIVE)
        return sought and (row.foe == self.me.foe) == self.helps

    def _chosen(self) -> list[str]:
        asked, likely = self.choice.targets, self.likely_ids
        if RANDOM in asked and likely:
            return [likely[dice.cast(len(likely)) - 1]]
        if asked and RANDOM not in asked:
            return [who for who in self.previews if who in asked][: None if self.several else 1]
        if self.several:
            return likely[: self.combat.largest_group(self.scene.book)]
        free = [who for who in likely if not self.previews[who].obstacle]
        mine = self.offer.is_for_oneself(self.scene.book) and self.scene.me in free
        return [self.scene.me] if mine else free[:1]

    def _try(self) -> str:
        try:
            self.check = prepare_action(self.scene, self.offer, self.ids, pulled=self.pulled)
            afford(self.scene, self.check)
        except Refused as refusal:
            return str(refusal)
        return "" if self.ids or self.unaimed else NO_TARGET

    @property
    def nobody(self) -> str:
        """The value of No target, if it is offered. Among boxes, that is once none is ticked."""
        return NOBODY if self.offer.may_be_unaimed and not (self.several and self.ids) else ""

    @property
    def likely(self) -> list[TargetRow]:
        return [row for row in self.rows if row.preview.member.id in self.likely_ids]

    @property
    def others(self) -> list[TargetRow]:
        return [row for row in self.rows if row.preview.member.id not in self.likely_ids]

    @property
    def others_label(self) -> str:
        if self.action.effect is Does.REVIVE:
            return "Everyone else"
        return f"{'Enemies' if self.helps else 'Allies'} and the fallen"

    @property
    def unfolded(self) -> bool:
        return any(row.chosen for row in self.others)

    @property
    def has_odds(self) -> bool:
        return any(row.preview.target for row in self.rows)

    @property
    def random_link(self) -> str:
        several = self.several or len(self.likely_ids) < 2
        return "" if several else self.choice.link(targets=RANDOM)

    @property
    def spreads(self) -> list[tuple[str, str, bool]]:
        """The links between one target and several, each with whether it is the present one."""
        ways = (("One", ""), ("Group", "1")) if self.either else ()
        return [(name, self.choice.link(group=n), bool(n) == self.several) for name, n in ways]

    @cached_property
    def charge_time(self) -> int | None:
        """None if it is rolled at once, as anything is out of turn."""
        slow = self.action.ct and Command.CHARGE in self.fight.commands
        if not (slow and self.me.acts and not self.fight.used):
            return None
        return charge_time(self.scene.book, self.scene.sheet, self.action.ct).value

    @property
    def verb(self) -> str:
        if self.charge_time is not None:
            return "Charge"
        if self.offer.is_attack or (self.scene.sheet.monster and self.action.effect.harms):
            return "Attack"
        return "Cast" if self.action.mp and not self.offer.item else "Use"

    @property
    def icon(self) -> str:
        return row_of(self.scene, self.offer).icon

    @property
    def title(self) -> str:
        names = [row.who.name for row in self.rows if row.chosen]
        whom = count(len(names), "target") if len(names) > 2 else listed(names) if names else ""
        return " → ".join(filter(None, [self.action.name, whom]))

    @property
    def facts(self) -> str:
        chosen = [self.previews[who] for who in self.ids]
        chances = {each.chance for each in chosen}
        parts = [chances.pop() if len(chances) == 1 else "", *_shared(chosen)]
        if self.unaimed:
            parts += ["No target", row_of(self.scene, self.offer).amount]
        if self.charge_time is not None:
            parts.append(f"CT {self.charge_time}")
        return _joined(parts)


def _facts(one: Preview) -> list[str]:
    return [one.amount, *one.notes]


def _shared(previews: list[Preview]) -> list[str]:
    first, *rest = [_facts(each) for each in previews] or [[]]
    return [fact for fact in first if all(fact in facts for facts in rest)]


def _joined(facts: list[str], but: Collection[str] = ()) -> str:
    return dotted(*(fact for fact in facts if fact not in but))
