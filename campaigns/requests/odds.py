"""Who can do this? Finds a skill or task from a few letters, and gives the party's odds at it."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode
from uuid import UUID

from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.requests.services import their
from characters.models import Character
from characters.rolls.scenes import scene_of
from rules.engine.checks import Basis
from rules.engine.errors import Refused
from rules.engine.names import matches, spelling
from rules.engine.odds import Target
from rules.engine.rulebook import Task
from rules.engine.skill_lines import plain_basis, refs_of, tasks_of
from rules.engine.wording import percent


@dataclass(frozen=True)
class Match:
    ref: str
    name: str
    hint: str
    task: str = ""

    @property
    def query(self) -> str:
        """For the address of its odds."""
        return urlencode({"skill": self.ref} | ({"task": self.task} if self.task else {}))


def skills_in_play(campaign: Campaign, characters: list[Character]) -> list[str]:
    """What can be asked for: the book's skills, with the specialisations that anyone has."""
    book, system = campaign.book, campaign.system
    owned: list[str] = []
    for character in (each for each in characters if not each.unreadable):
        owned += [r for r in system.owned(book, character.sheet) if spelling(r, owned) not in owned]
    refs = (ref for ref in refs_of(book, owned) if not system.skill(book, ref).checkless)
    return [*refs, *system.attribute_checks(book)]


def search(campaign: Campaign, refs: list[str], text: str) -> list[Match]:
    """Names, then aliases, then the books' tasks, then "lock" in Clockmaking or a description."""
    book, system = campaign.book, campaign.system
    found: list[list[Match]] = [[], [], [], []]

    for ref in refs:
        skill, name = system.skill(book, ref), system.name(book, ref)
        if matches(text, name, from_the_start=True):
            found[0].append(Match(ref, name, skill.description))
        elif aliases := [alias for alias in skill.aliases if matches(text, alias)]:
            found[1].append(Match(ref, name, ", ".join(aliases).capitalize()))
        elif matches(text, f"{name} {skill.description}"):
            found[3].append(Match(ref, name, skill.description))
        found[2] += [
            Match(ref, f"{name}: {task.name}", "", key)
            for key, task in tasks_of(book, skill).items()
            if text.strip() and key not in book.bands and matches(text, task.name)
        ]
    return [match for group in found for match in group]


@dataclass(frozen=True)
class Column:
    character: Character
    name: str
    basis: Basis | None
    rating: str = ""
    standing: str = ""
    barred: str = ""

    @property
    def id(self) -> UUID:
        return self.character.pk


@dataclass(frozen=True)
class GridRow:
    key: str
    name: str
    number: str
    cells: SafeString
    spoken: str
    """The cells with their columns' names, for a screen reader."""


def columns(campaign: Campaign, party: list[Character], ref: str) -> list[Column]:
    book, system, found = campaign.book, campaign.system, []
    for character in party:
        name = campaign.label(character)
        try:
            own = their(character, ref)
            basis = plain_basis(scene_of(character), own)
        except Refused as refusal:
            found.append(Column(character, name, None, barred=str(refusal)))
            continue
        trained = system.trained(book, character.sheet, own) or ref in system.attribute_checks(book)
        standing = system.standing(book, character.sheet, own)
        rating = system.rating_format.format(basis.rating.value)
        standing = standing or ("Trained" if trained else "Untrained")
        found.append(Column(character, name, basis, rating, standing))
    return found


@lru_cache(maxsize=4096)
def _chance(target: Target | None) -> str:
    return percent(target.chance) if target else "—"


@lru_cache(maxsize=4096)
def _cell(target: Target | None) -> str:
    """Shaded from 0 to 4. Rendered here, as a template is slow over a hundred cells."""
    heat = min(int(target.chance * 5), 4) if target else 0
    return f'<span class="heat-{heat}">{_chance(target)}</span>'


def grid(campaign: Campaign, party: list[Column], tasks: dict[str, Task | None]) -> list[GridRow]:
    system, settings, rows = campaign.system, campaign.rule_settings, []
    for key, task in tasks.items():
        targets = [c.basis and system.target(c.basis, task, settings) for c in party]
        spoken = (f"{c.name} {_chance(t)}" for c, t in zip(party, targets, strict=True) if t)
        rows.append(
            GridRow(
                key,
                task.name if task else system.scale.unpicked,
                system.difficulty_text(task.number, settings) if task else "",
                SafeString(" ".join(map(_cell, targets))),
                ", ".join(spoken),
            )
        )
    return rows
