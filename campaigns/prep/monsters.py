"""Brings a copied beat's monsters along to another campaign's bestiary."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from campaigns.bestiary import services as bestiary
from campaigns.models import Beat, Campaign
from characters.models.campaign import User
from rules.engine.errors import Refused
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.lines import read_lines
from rules.engine.monsters.monster import Monster
from rules.engine.names import fold


def bring_along(gm: User, beats: Iterable[Beat], source: Campaign, to: Campaign) -> str:
    """One of the same name that is there already stays. Returns a sentence on each that came."""
    kept, there, said = bestiary.by_name(source), bestiary.by_name(to), []
    facts, known = Facts(source.book), {key: each.monster for key, each in kept.items()}
    for key in dict.fromkeys(key for beat in beats for key in _named(facts, beat, known)):
        if key in kept and key not in there:
            _, lost = bestiary.copy(gm, kept[key], to)
            without = f", without {', '.join(lost)}" * bool(lost)
            said.append(f"{known[key].name} was copied to this bestiary{without}.")
    return " ".join(said)


def _named(facts: Facts, beat: Beat, known: dict[str, Monster]) -> Iterator[str]:
    plan = None if beat.unreadable else beat.plan
    lines = getattr(plan, "foes", "") or getattr(plan, "opponents", "")
    # A beat that no longer reads is copied all the same, and says so on its page.
    with suppress(Refused):
        yield from (fold(monster.name) for monster, _, _ in read_lines(facts, lines, known))
