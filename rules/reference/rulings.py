"""The rules that the app applies beyond the skill chapters, and where each comes from."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from pydantic import BaseModel

from rules.engine.checks import Check
from rules.engine.placeholders import filled
from rules.engine.rulebook import Rulebook
from rules.engine.rulings import written_rulings
from rules.engine.settings import Settings
from rules.engine.systems import SYSTEMS
from rules.shipped.files import shipped_rulebook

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

    def quoting(self, *sources: object) -> "Reading":
        texts = {"title": filled(self.title, *sources), "text": filled(self.text, *sources)}
        return self.model_copy(update=texts)


class Section(BaseModel, frozen=True, extra="forbid"):
    name: str
    note: str = ""
    rulings: dict[str, Reading]


@cache
def _section(package: str) -> Section:
    return Section.model_validate(written_rulings(package))


def sections(books: Iterable[Rulebook], settings: Settings) -> list[Section]:
    """Those that bear on some rulebooks. One that several share quotes the first's numbers."""
    found: dict[str, Section] = {}
    for book in books:
        system = SYSTEMS[book.system]
        sources = system.values(book), settings, book
        for package in (__package__, *system.ruling_packages):
            if package not in found:
                section = _section(package)
                rulings = {key: one.quoting(*sources) for key, one in section.rulings.items()}
                found[package] = section.model_copy(update={"rulings": rulings})
    return list(found.values())


def readings(books: Iterable[Rulebook], settings: Settings) -> dict[str, Reading]:
    return {k: one for section in sections(books, settings) for k, one in section.rulings.items()}


def cited(keys: Iterable[str], check: Check) -> dict[str, Reading]:
    """With the numbers that a roll was made with. One that kept none was made by the book's."""
    system, book = SYSTEMS[check.system], shipped_rulebook(check.system)
    sources = check.numbers, system.values(book), check.settings, book
    packages = (__package__, *system.ruling_packages)
    written = {key: one for package in packages for key, one in _section(package).rulings.items()}
    return {key: written[key].quoting(*sources) for key in keys if key in written}


def setting_text(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
