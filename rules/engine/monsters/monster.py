"""A monster as its GM wrote it. All the rest is worked out from this and the rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.engine.actions.action import Action
from rules.engine.names import fold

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
