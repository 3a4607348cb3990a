"""What becomes of HP under effects that were worked out when there were more or fewer of them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.changes import Change, moved
from rules.engine.effects import Effect


def in_full(effect: Effect) -> tuple[Change, ...]:
    """Its changes, with all of its damage or healing, whether or not that fitted at the time."""
    if not (hp := moved(effect.changes[:1])) or abs(hp) >= effect.amount:
        return effect.changes
    first, *rest = effect.changes
    return (replace(first, amount=effect.amount if hp > 0 else -effect.amount), *rest)


def hp_after(hp: int, most: int, effects: Iterable[Effect], *, revive: bool = False) -> int:
    """Damage counts on below 0, since healing that came later was given to someone who stood.

    What raised the fallen only brings HP up to its amount. `revive` says that these effects did.
    """
    for effect in effects:
        raises = revive or bool(effect.status)
        for amount in (moved([change]) for change in in_full(effect)):
            if amount < 0:
                # A gain after a loss is a status that raises the fallen.
                hp, raises = hp + amount, True
            elif amount:
                hp = min(max(hp, amount) if raises else hp + amount, max(most, hp))
    return min(hp, most)
