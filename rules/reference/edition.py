"""A rulebook as one reader sees it, with the settings and addresses that go with it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from rules.engine.row import AnyRow
from rules.engine.rulebook import Rulebook, Skill, Use
from rules.engine.settings import Settings
from rules.engine.system import System
from rules.engine.systems import SYSTEMS


@dataclass(frozen=True, kw_only=True)
class Edition:
    book: Rulebook
    settings: Settings
    url: str
    rulings_url: str
    skill_url: Callable[[str], str]
    owned: Callable[[], set[str]] = set
    """Finds the keys of the skills on the sheets that the reader may see."""

    @property
    def system(self) -> System:
        return SYSTEMS[self.book.system]

    @property
    def catalogue_url(self) -> str:
        return f"{self.url}catalogue/"

    @property
    def skills(self) -> list[Skill]:
        return current(self.book.skills.values())

    @cached_property
    def primer(self) -> dict[str, str]:
        return self.system.primer(self.book, self.settings)


def current(rows: Iterable[AnyRow]) -> list[AnyRow]:
    return [row for row in rows if not row.retired]


def for_players(book: Rulebook) -> Rulebook:
    """The book without the texts that only GMs read, and with no sign that there were any."""

    def told(use: Use) -> Use:
        rewards = (replace(row, owed="", for_gm=False) for row in use.rewards if not row.is_secret)
        use = replace(use, rewards=tuple(rewards))
        return replace(use, on_success="", on_failure="", for_gm=False) if use.for_gm else use

    def public(skill: Skill) -> Skill:
        return replace(skill, uses=tuple(map(told, skill.uses))) if skill.uses else skill

    return replace(book, skills={key: public(skill) for key, skill in book.skills.items()})
