"""The sheet's pins, attributes and skills, worded and ready for its template."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from characters.models.campaign import OpenAsk
from characters.rolls.panel import check_query
from characters.rolls.pins import standing_pins
from characters.web.ids import slug
from rules.engine.attributes import full_names, scores_of
from rules.engine.checks import Scene
from rules.engine.names import alphabetical, key_of
from rules.engine.skill_lines import PLAIN, Line, details, line, lines
from rules.engine.systems import SYSTEMS
from rules.engine.wording import dotted, percent

LONG = 20
"""A row with a name or note longer than this takes both columns."""
LONG_WORD = 12
"""So does one whose name has a word longer than this, which would be broken."""


@dataclass(frozen=True)
class SkillRow:
    ref: str
    slug: str
    query: str
    name: str
    words: str
    """What a search finds it by."""
    rating: str
    """Empty if the odds already say it."""
    note: str
    odds: str
    """Those of one tap. Empty if it has no plain check."""
    ask: str
    """The id of the request that rolling it would answer."""

    @cached_property
    def small_print(self) -> str:
        rating = f"Rating {self.rating}" if self.rating.isdigit() else self.rating
        return dotted(self.odds and rating, self.note)

    @property
    def long(self) -> bool:
        longest_word = max(map(len, self.name.split()), default=0)
        return max(len(self.name), len(self.note)) > LONG or longest_word > LONG_WORD


@dataclass(frozen=True)
class Skills:
    trained: list[SkillRow]
    untrained: list[SkillRow]
    barred: list[SkillRow]
    """Those that cannot be tried without training."""


def skills(scene: Scene, asks: list[OpenAsk]) -> Skills:
    found = Skills([], [], [])
    every = sorted(lines(scene), key=lambda each: alphabetical(each.name))
    owned = {key_of(each.ref) for each in every if each.owned}
    for each in every:
        row = _row(scene, each, asks)
        if each.skill.takes_specialisation and not each.owned and each.skill.key in owned:
            row = replace(row, name=f"{row.name} (other)")
        group = found.trained if each.owned else found.untrained if each.rating else found.barred
        group.append(row)
    return found


def attributes(scene: Scene, asks: list[OpenAsk]) -> list[tuple[str, int, SkillRow | None]]:
    """Each one's short name and score with gear, and its row if the system rolls it."""
    system = SYSTEMS[scene.book.system]
    rows = (_row(scene, line(scene, ref), asks) for ref in system.attribute_checks(scene.book))
    by_name, names = {row.name: row for row in rows}, full_names(scene.book)
    return [
        (short, system.score(scene.book, scene.sheet, short).value, by_name.get(names[short]))
        for short in scores_of(scene.book, scene.sheet)
    ]


def pinned(scene: Scene, asks: list[OpenAsk], pins: list[list[str]]) -> list[SkillRow]:
    """A use has no odds here, because it opens with its questions and is not rolled at a tap."""
    rows = []
    for ref, use in standing_pins(scene, pins):
        row = _row(scene, line(scene, ref), asks)
        if use is not PLAIN:
            query, own = check_query(ref, use.key), slug(f"{ref}-{use.key}")
            row = replace(row, slug=own, query=query, name=use.name, note=row.name, odds="", ask="")
        rows.append(row)
    return rows


def _row(scene: Scene, each: Line, asks: list[OpenAsk]) -> SkillRow:
    system, skill = SYSTEMS[scene.book.system], each.skill
    rating = system.rating_format.format(each.rating.value) if each.rating else ""
    odds = "" if each.chance is None or skill.checkless else percent(each.chance)
    ask = next((ask for ask in asks if ask.is_for(each.ref)), None)
    notes = ["Asked for" * bool(ask), each.standing * each.owned]
    notes += ["Blind" * (skill.blind and bool(odds)), "Retired" * skill.retired]
    notes += details(scene, each.ref) if each.rating else []
    category = scene.book.categories.get(skill.category)
    return SkillRow(
        ref=each.ref,
        slug=slug(each.ref),
        query=check_query(each.ref),
        name=each.name,
        words=" ".join([each.name, *skill.aliases, category.name if category else ""]),
        rating="" if not ask and odds.rstrip("%") == rating.rstrip("%") else rating,
        note=dotted(*notes),
        odds=odds,
        ask=str(ask.id) if ask else "",
    )
