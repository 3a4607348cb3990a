"""The rules that the app applies beyond the skill chapters, and where each comes from."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS

SOURCES = {
    "core": ("Core", "A fact from another chapter of the same game."),
    "ours": ("Ours", "Our own reading, where no book decides."),
    "setting": ("★ Setting", "Each campaign chooses for itself."),
    "printed": ("As printed", "It looks wrong, but it is what the book says."),
}

SETTING_LABELS = {
    "natural_100_fails": "A natural 100 always fails",
    "asked_rolls_grow": "Rolls that the GM asks for grow skills",
    "growth_needs_approval": "Growth waits for approval",
    "baseline": "Baseline",
    "critical_up_to": "Always passes, up to",
    "botch_from": "Botches, from",
}


class Reading(BaseModel, frozen=True, extra="forbid"):
    source: Literal["core", "ours", "setting", "printed"]
    title: str
    text: str
    settings: tuple[str, ...] = ()

    @property
    def mark(self) -> str:
        return SOURCES[self.source][0]


class Section(BaseModel, frozen=True, extra="forbid"):
    name: str
    note: str = ""
    rulings: dict[str, Reading]


@cache
def _section(package: str) -> Section:
    text = (files(package) / "rulings.toml").read_text(encoding="utf-8")
    return Section.model_validate(tomllib.loads(text))


def sections(system: str = "") -> list[Section]:
    """Those that bear on one system, or all of them."""
    systems = [SYSTEMS[system]] if system else SYSTEMS.values()
    own = (package for each in systems for package in each.ruling_packages)
    return [_section(package) for package in dict.fromkeys([__package__, *own])]


def readings(system: str = "") -> dict[str, Reading]:
    return {key: one for section in sections(system) for key, one in section.rulings.items()}


def setting_text(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
