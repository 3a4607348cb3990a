"""The sheet's skill list, worded and ready for its template."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from characters.models.campaign import OpenAsk
from characters.web.ids import slug
from rules.engine.checks import Scene
from rules.engine.listing import Line, details, line, lines
from rules.engine.names import alphabetical, key_of
from rules.engine.systems import SYSTEMS
from rules.engine.wording import percent


@lru_cache(maxsize=4096)
def _query(ref: str) -> str:
    return urlencode({"skill": ref})


@dataclass(frozen=True)
class SkillRow:
    slug: str
    query: str
    name: str
    rating: str
    note: str
    odds: str
    """The odds of one tap, where the rating does not already say them."""
    kind: str
    """"owned", "open" or "barred"."""
    rollable: bool
    ask: str
    """The id of the request that rolling it would answer."""


@dataclass(frozen=True)
class Group:
    name: str
    rows: list[SkillRow]


def columns(scene: Scene, asks: list[OpenAsk]) -> tuple[list[Group], list[Group]]:
    """The groups in two runs of about equal length, so that opening a row moves only its own."""
    every = _groups(scene, asks)
    sizes = [len(group.rows) + 1 for group in every]
    cut = min(
        range(1, len(every) + 1), key=lambda n: abs(sum(sizes[:n]) - sum(sizes[n:])), default=0
    )
    return every[:cut], every[cut:]


def _groups(scene: Scene, asks: list[OpenAsk]) -> list[Group]:
    """The skills by category. Those that cannot be tried come last, to keep out of the way."""
    book, system = scene.book, SYSTEMS[scene.book.system]
    found: dict[str, list[SkillRow]] = {category.name: [] for category in book.categories.values()}
    barred = []
    every = lines(scene)
    own = []
    for each in every:
        row, category = _row(scene, each, asks), book.categories.get(each.skill.category)
        if each.rating is None:
            barred.append(row)
        elif system.lists_owned_first and each.owned:
            own.append(row)
        else:
            found.setdefault(category.name if category else "Untrained", []).append(row)
    attributes = [_row(scene, line(scene, ref), asks) for ref in system.attribute_checks()]
    named = [
        ("Trained", sorted(own, key=lambda row: alphabetical(row.name))),
        *found.items(),
        ("Attributes", attributes),
        ("Needs training", barred),
    ]
    return [Group(name, rows) for name, rows in named if rows]


def _row(scene: Scene, each: Line, asks: list[OpenAsk]) -> SkillRow:
    system, skill = SYSTEMS[scene.book.system], each.skill
    generic = skill.specialised and not each.owned
    rollable = each.rating is not None and not skill.checkless
    rating = system.rating_format.format(each.rating.value) if each.rating else ""
    odds = percent(each.chance) if each.chance is not None else ""
    ask = next((ask for ask in asks if ask.is_for(each.ref)), None)
    notes = [each.standing, "Blind" * (skill.blind and rollable), "Retired" * skill.retired]
    notes += details(scene, each.ref) if each.rating else []
    return SkillRow(
        slug=slug(each.ref),
        query=_query(each.ref),
        name=f"{each.name} (other)" if generic and _has_one(scene, skill.key) else each.name,
        rating=rating,
        note=" · ".join(note for note in ["Asked for" * bool(ask), *notes] if note),
        odds="" if ask or odds.rstrip("%") == rating.rstrip("%") else odds,
        kind="owned" if each.owned else "open" if each.rating else "barred",
        rollable=rollable,
        ask=str(ask.id) if ask else "",
    )


def _has_one(scene: Scene, key: str) -> bool:
    owned = SYSTEMS[scene.book.system].owned(scene.book, scene.sheet)
    return any(key_of(ref) == key for ref in owned)
