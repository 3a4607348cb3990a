"""A monster as named pieces of text, as a spreadsheet's row or the editor's boxes hold it."""

import re
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.engine.actions.action import Action
from rules.engine.actions.texts import refuse_mistakes
from rules.engine.errors import Refused, blaming
from rules.engine.formulas import name_key
from rules.engine.monsters.facts import Facts, Kind, whole_number
from rules.engine.monsters.monster import Monster, checked_name
from rules.engine.monsters.phrases import Phrases
from rules.engine.monsters.profile import Profile
from rules.engine.monsters.ratings import skill_named, skills_text
from rules.engine.names import LONGEST_NAME, fold, tidy
from rules.engine.sheet import HIGHEST_AMOUNT, HIGHEST_SCORE, LONGEST_NOTE

NAME, SKILLS, ACTIONS = "Name", "Skills", "Actions"
MOST_ACTIONS = 30
LONGEST_SKILLS = 2000
_OWN = {"name": NAME, "monster": NAME, "skills": SKILLS, "senses": SKILLS}
_OWN |= dict.fromkeys(("actions", "attack", "attacks"), ACTIONS)

_ACTION = TypeAdapter(Action)
_PARTS = {field.name: field.default for field in fields(Action) if field.name != "name"}
_NEXT_PART = re.compile(rf" ?; ?({'|'.join(_PARTS)}) ?= ?", re.IGNORECASE)


def heading_of(facts: Facts, title: str) -> str:
    """The heading that a title stands for. Empty if it is none."""
    if own := _OWN.get(name_key(title)):
        return own
    if fact := facts.find(title):
        return fact.name
    return tidy(title) if skill_named(facts.book, tidy(title)) else ""


def cells_of(facts: Facts, monster: Monster) -> dict[str, str]:
    """Only what was typed, so that the rest goes on following the rulebook."""
    return {
        NAME: monster.name,
        **{fact.name: fact.written(monster.facts.get(fact.key, "")) for fact in facts},
        SKILLS: skills_text(facts.book, monster.skills),
        ACTIONS: "\n".join(map(_line_of, monster.actions)),
    }


def with_cells(facts: Facts, monster: Monster, cells: Mapping[str, str]) -> Monster:
    """An empty cell takes a value away. A refusal's field is the cell's heading."""
    # Actions come last, since their formulas name the rest; and one skill goes after the list.
    for heading in sorted(cells, key=lambda each: (each == ACTIONS, each != SKILLS)):
        with blaming(heading):
            monster = _with_cell(facts, monster, heading, cells[heading])
    return monster


def _with_cell(facts: Facts, monster: Monster, heading: str, text: str) -> Monster:
    if heading == NAME:
        return replace(monster, name=checked_name(text))
    if heading == ACTIONS:
        return with_actions(
            facts, monster, [_action(facts, s) for s in text.splitlines() if s.strip()]
        )
    if heading == SKILLS:
        if len(text) > LONGEST_SKILLS:
            raise Refused(f"Write at most {LONGEST_SKILLS:,} characters of skills.")
        phrases = Phrases(facts)
        phrases.read_skills(tidy(text.replace("\n", ",")))
        return replace(monster, skills=phrases.skills)
    if fact := facts.find(heading):
        blank = fact.kind is Kind.NUMBER and text.strip() in ("-", "–", "—")
        said = {**monster.facts, fact.key: "" if blank else fact.clean(text)}
        return replace(monster, facts={key: value for key, value in said.items() if value})
    if (ref := skill_named(facts.book, heading)) and text.strip():
        rating = whole_number(text, 0, HIGHEST_SCORE, heading)
        return replace(monster, skills={**monster.skills, ref: rating})
    return monster


def with_actions(facts: Facts, monster: Monster, actions: list[Action]) -> Monster:
    """Refuses a new action that it could never roll."""
    if len(actions) > MOST_ACTIONS:
        raise Refused(f"A monster has at most {MOST_ACTIONS} actions.")
    if len({fold(action.name) for action in actions}) < len(actions):
        raise Refused("Two of its actions have one name.")
    if new := [action for action in actions if action not in monster.actions]:
        sheet = Profile(facts, monster).sheet()
        for action in new:
            try:
                refuse_mistakes(facts.book, sheet, action)
            except Refused as refusal:
                raise Refused(f"{action.name}: {refusal}") from None
    return replace(monster, actions=tuple(actions))


def _line_of(action: Action) -> str:
    """Such as "Bite; check = ACC; targets = one; effect = physical; formula = 2*STR + d6"."""
    parts = {name: value for name in _PARTS if (value := getattr(action, name))}
    said = (f"{k} = {', '.join(v) if isinstance(v, tuple) else v}" for k, v in parts.items())
    return "; ".join([action.name, *said])


def _action(facts: Facts, line: str) -> Action:
    """Also reads the short form of a typed line, "Bite 2*STR + d6"."""
    name, *rest = _NEXT_PART.split(tidy(line))
    if len(name) > LONGEST_NAME or any(len(text) > LONGEST_NOTE for text in rest):
        raise Refused(f"The action “{name[:20]}…” is too long.")
    if not rest:
        return Phrases(facts).action(name)
    values: dict[str, Any] = {"name": name}
    for key, text in zip(map(str.lower, rest[::2]), rest[1::2], strict=True):
        usual = _PARTS[key]
        if isinstance(usual, tuple):
            values[key] = [part.strip()[:LONGEST_NAME] for part in text.split(",") if part.strip()]
        elif type(usual) is int:
            values[key] = whole_number(text, 0, HIGHEST_AMOUNT, f"{name}, {key}")
        else:
            values[key] = text if type(usual) is str else text.lower()
    try:
        return _ACTION.validate_python(values | {"name": name or "Attack"})
    except ValidationError as error:
        first = error.errors()[0]
        raise Refused(f"{name}, {first['loc'][0]}: {first['msg']}.") from None
