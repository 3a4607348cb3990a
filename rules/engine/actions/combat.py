"""How an action hits and what it then deals. A system's own rules subclass these."""

from collections.abc import Iterable

from rules.engine.actions.action import Action, Does
from rules.engine.checks import Attack, Check
from rules.engine.effects import Adjustment, Effect
from rules.engine.formulas import Formula, Names, name_key
from rules.engine.odds import Target
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import Ruling
from rules.engine.sheet import Item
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
    armours: dict[Does, str] = {}
    """The statistic that comes off each kind of damage."""
    pulls = False
    """Whether a blow can be pulled."""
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
        return Target(SIDES, check.basis.rating.value - evaded(check), again=attack.again)

    def working(self, check: Check, target: Target, die: int) -> str:
        text = f"rolled {die}, needed {number(target.number)} or less"
        if defence := check.difficulty:
            text += (
                f" ({number(check.basis.rating.value)}, {defence.name} {signed(-defence.number)})"
            )
        elif check.unknown_defence:
            text += f", before the target’s {check.unknown_defence}"
        return text + kept(check)

    def aftermath(self, check: Check, target: Target, die: int) -> Iterable[Effect]:
        """Tells whom an attack with no target would hit."""
        defence = check.unknown_defence
        if not defence or not target.outcome(die).passed:
            return []
        if target.harder(UNREACHABLE).outcome(die).passed:
            return [Effect(f"Hits whatever the target’s {defence}")]
        return [
            Effect(
                f"Hits if the target’s {defence} is {target.margin(die)} or less", from_rating=True
            )
        ]

    def share(self, book: Rulebook, action: Action) -> list[Adjustment]:
        """For an action that is spread over a group."""
        return []

    def critical(self, book: Rulebook) -> list[Adjustment]:
        return []

    def pulled(self, book: Rulebook) -> list[Adjustment]:
        return []

    def limits(self, book: Rulebook, *, unlimited: bool = False) -> list[Adjustment]:
        return []

    def largest_group(self, book: Rulebook) -> int | None:
        return None

    def added_status(self, book: Rulebook) -> tuple[str, int] | None:
        """The attack that a status with damage rolls, and its modifier. None if it needs none."""
        return None

    def touch_timer(self, book: Rulebook) -> int:
        """Of a status that an ability gives with a hit. 0 is unlimited."""
        return 0


def statistic(values: Names, name: str) -> int:
    """0 for one that neither the rulebook nor the sheet has."""
    return next((values[each] for each in values if name_key(each) == name_key(name)), 0)


def kept(check: Check) -> str:
    """For the end of a working, if a second die was cast."""
    attack = check.attack
    if not (attack and attack.other_die):
        return ""
    return f"; {attack.again_with} set aside a {attack.other_die}"


def evaded(check: Check) -> int:
    return check.difficulty.number if check.difficulty else 0
