"""How an action hits and what it then deals. A system's own rules subclass these."""

from collections.abc import Iterable, Sequence

from rules.engine.actions.action import Action, Does
from rules.engine.checks import Attack, Check
from rules.engine.effects import Adjustment, Effect
from rules.engine.formulas import Formula, Names, name_key
from rules.engine.odds import Target
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item, Sheet
from rules.engine.wording import number, signed

SIDES = 100
UNREACHABLE = 10**12
"""A defence that only a die which always hits can beat."""


class Combat:
    """By themselves, these make every formula a flat chance, and deal what the dice come to."""

    attacks: dict[str, Attack] = {}
    """The attack that a check is, by a statistic that it names. A weapon's is the first."""
    flat = Attack()
    """The check that names none of them."""
    by_hand = False
    """Whether the table must double a critical and allow for armour itself."""
    example = "2*STR + d8"
    rulings: tuple[Ruling, ...] = ()

    def attack(self, check: Formula) -> Attack:
        named = set(map(name_key, check.names))
        found = (each for name, each in self.attacks.items() if name_key(name) in named)
        return next(found, self.flat)

    def bare_hands(self, book: Rulebook) -> str:
        """The damage of someone with no weapon. Empty if the book gives none."""
        return ""

    def weapon_damage(self, book: Rulebook, weapon: Item) -> str:
        """For one that does not say."""
        return ""

    def target(self, check: Check, attack: Attack) -> Target:
        return Target(SIDES, check.basis.rating.value - evaded(check))

    def working(self, check: Check, target: Target, die: int) -> str:
        text = f"rolled {die}, needed {number(target.number)} or less"
        if defence := check.difficulty:
            text += (
                f" ({number(check.basis.rating.value)}, {defence.name} {signed(-defence.number)})"
            )
        return text

    def aftermath(self, check: Check, target: Target, die: int) -> Iterable[Effect]:
        """Tells whom an attack with no target would hit."""
        defence = check.attack.defence if check.attack else ""
        if not defence or check.difficulty or not target.outcome(die).passed:
            return []
        if target.harder(UNREACHABLE).outcome(die).passed:
            return [Effect(f"Hits whatever the target’s {defence}")]
        return [
            Effect(
                f"Hits if the target’s {defence} is {target.margin(die)} or less", from_rating=True
            )
        ]

    def dealt(
        self, book: Rulebook, action: Action, *, critical: bool, group: bool
    ) -> list[Adjustment]:
        """The steps on the side of whoever acts."""
        return []

    def taken(
        self,
        book: Rulebook,
        sheet: Sheet,
        values: Names,
        does: Does,
        by_hand: Sequence[Adjustment] = (),
    ) -> list[Adjustment]:
        """The steps on the target's side, with those that the table chose in their place."""
        return list(by_hand)


def statistic(values: Names, name: str) -> int:
    """0 for one that neither the rulebook nor the sheet has."""
    return next((values[each] for each in values if name_key(each) == name_key(name)), 0)


def evaded(check: Check) -> int:
    return check.difficulty.number if check.difficulty else 0
