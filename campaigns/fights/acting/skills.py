"""What the Skill command lists. Each link opens a skill's usual drawer."""

from dataclasses import dataclass

from characters.models import Character
from characters.rolls.panel import check_url
from characters.sheet.skill_rows import SkillRow, skills
from rules.engine.checks import Scene
from rules.engine.skill_lines import fight_uses


@dataclass(frozen=True)
class Link:
    name: str
    note: str
    url: str


@dataclass(frozen=True)
class SkillLinks:
    likely: list[Link]
    """The uses that are meant for a turn, and then the skills that the character has."""
    others: list[Link]


def skill_links(character: Character, scene: Scene) -> SkillLinks:
    def plain(rows: list[SkillRow]) -> list[Link]:
        return [Link(row.name, row.odds, check_url(character, row.ref)) for row in rows]

    uses = [
        Link(use.name, character.system.name(scene.book, ref), check_url(character, ref, use.key))
        for ref, use in fight_uses(scene)
    ]
    found = skills(scene, [])
    return SkillLinks(uses + plain(found.trained), plain(found.untrained))
