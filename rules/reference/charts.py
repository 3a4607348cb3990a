"""Charts of odds by rating and difficulty, counted by the engine."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.engine.rulebook import Skill, Task
from rules.engine.skill_lines import difficulties
from rules.engine.terms import Rating
from rules.engine.wording import number, percent
from rules.reference.edition import Edition


@dataclass(frozen=True)
class ChartRow:
    name: str
    number: str
    cells: list[tuple[str, int]]
    """Each rating's odds, and a shade for them from 0 to 4."""


@dataclass(frozen=True)
class Chart:
    ratings: list[str]
    rows: list[ChartRow]


def chart(edition: Edition, tasks: Iterable[Task | None], ref: str = "") -> Chart:
    system = edition.system
    return Chart(
        [system.rating_format.format(rating) for rating in system.sample_ratings],
        [_row(edition, task, ref) for task in tasks],
    )


def ladder_chart(edition: Edition, ref: str = "") -> Chart:
    steps, _ = difficulties(edition.book, Skill(key="", name=""))
    return chart(edition, steps.values(), ref)


def _row(edition: Edition, task: Task | None, ref: str) -> ChartRow:
    system = edition.system
    chances = (
        system.target(
            system.bare_basis(edition.book, ref, Rating(rating, ())), task, edition.settings
        ).chance
        for rating in system.sample_ratings
    )
    cells = [(percent(chance), min(int(chance * 5), 4)) for chance in chances]
    if task is None:
        return ChartRow(system.scale.unpicked, "", cells)
    text = system.difficulty_text(task.number, edition.settings)
    bands = edition.book.bands.values()
    band = next((b for b in bands if (b.name, b.number) == (task.name, task.number)), None)
    if band and band.lowest is not None and band.highest is not None:
        text += f" ({number(band.lowest)}–{number(band.highest)})"
    return ChartRow(task.name, text, cells)
