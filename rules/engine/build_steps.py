"""The kinds of step that a system describes its build in. The builder draws each kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.engine.rulebook import Rulebook, Skill
from rules.engine.sheet import Sheet


@dataclass(frozen=True)
class Attributes:
    """A score for each attribute."""

    rule: str
    """It may hold placeholders."""

    def hint(self, book: Rulebook, sheet: Sheet, name: str) -> str:
        return ""


class BoughtSkills(ABC):
    """A number for each skill, kept in `Sheet.skills`."""

    stride = 1
    """What one tap adds, in a draft."""

    def first_value(self, book: Rulebook) -> int:
        """What a newly bought skill starts at."""
        return 1

    @abstractmethod
    def rule(self, book: Rulebook, sheet: Sheet) -> str: ...

    def heading(self, book: Rulebook, sheet: Sheet, skill: Skill) -> str:
        return ""

    def hint(self, book: Rulebook, sheet: Sheet, skill: Skill, ref: str) -> str:
        return ""


class MarkedSkills(ABC):
    """At most one mark on each skill, such as Tagged."""

    marks: tuple[str, ...]
    """The fields of the sheet that list the skills with each mark."""

    @abstractmethod
    def rule(self, book: Rulebook, sheet: Sheet) -> str: ...

    @abstractmethod
    def options(self, book: Rulebook, skill: Skill, chosen: str) -> list[tuple[str, str]]:
        """The marks that a skill may take, with their labels. "" stands for none."""


class SupportSkills:
    """Picks among the rulebook's support skills."""


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    kind: Literal["one", "several", "flag"]
    answer: str | list[str] | bool
    """As the sheet has it now."""
    options: tuple[tuple[str, str], ...] = ()
    folded: bool = False
    """Whether few characters need it, so that it is out of the way."""


class Choices(ABC):
    """Anything else that a draft chooses, such as a job."""

    title: str
    folded_title = ""
    folded_hint = ""

    @abstractmethod
    def ask(self, book: Rulebook, sheet: Sheet) -> list[Choice]: ...

    @abstractmethod
    def choose(self, book: Rulebook, sheet: Sheet, answers: Mapping[str, Any]) -> Sheet:
        """`answers` has one for each choice that was asked."""

    def unfolded(self, book: Rulebook, sheet: Sheet) -> bool:
        """Whether the sheet uses one of the folded choices."""
        return False


BuildStep = Attributes | BoughtSkills | MarkedSkills | SupportSkills | Choices
