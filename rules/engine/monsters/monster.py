"""A monster as its GM wrote it. All the rest is worked out from this and the rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.engine.actions.action import Action
from rules.engine.errors import Refused
from rules.engine.names import LONGEST_NAME, fold, tidy

LONGEST_MONSTER = LONGEST_NAME - 4
"""Its name leaves room for the letter that it has in a fight."""
SENSE = "sense"
"""The key under which Senses stand among a monster's skills: `sense:Smell`."""


@dataclass(frozen=True, kw_only=True)
class Monster:
    name: str
    facts: Mapping[str, str] = field(default_factory=dict)
    """Only what was typed, by the key of its `Fact`."""
    skills: Mapping[str, int] = field(default_factory=dict)
    """Whole ratings, by reference."""
    actions: tuple[Action, ...] = ()

    def changed_by(self, other: "Monster") -> "Monster":
        """With whatever the other one has in place of its own."""
        actions = {fold(action.name): action for action in (*self.actions, *other.actions)}
        return replace(
            self,
            facts={**self.facts, **other.facts},
            skills={**self.skills, **other.skills},
            actions=tuple(actions.values()),
        )


def checked_name(text: str) -> str:
    if not (name := tidy(text)).strip("`-=_*#| "):
        raise Refused("A monster needs a name.")
    if len(name) > LONGEST_MONSTER:
        raise Refused(f"“{name[:20]}…”: a name has at most {LONGEST_MONSTER} characters.")
    return name
