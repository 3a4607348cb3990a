"""A rulebook as it is played: its texts filled in, and a retired category's skills retired."""

from dataclasses import replace
from typing import Any

from rules.engine.formulas import name_key
from rules.engine.names import name_of
from rules.engine.placeholders import filled
from rules.engine.row import AnyRow
from rules.engine.rulebook import Bonus, BonusKind, Rulebook, Skill, Statistic, Support
from rules.engine.systems import SYSTEMS
from rules.engine.wording import harder, signed

TEXTS = ("description", "note", "botch", "on_success", "on_failure")
"""The fields of a row that may quote numbers."""


def in_force(book: Rulebook) -> Rulebook:
    """For playing and reading. What is edited or saved to a file is the rulebook as written."""
    values = SYSTEMS[book.system].values(book)

    def worded(row: AnyRow, *sources: object) -> AnyRow:
        texts = {name: text for name in TEXTS if "{" in (text := getattr(row, name, ""))}
        found: dict[str, Any] = {
            name: filled(text, row, *sources, values, book) for name, text in texts.items()
        }
        return replace(row, **found) if found else row

    def skill(row: Skill) -> Skill:
        category = book.categories.get(row.category)
        return replace(
            worded(row),
            uses=tuple(worded(use, row) for use in row.uses),
            retired=row.retired or bool(category and category.retired),
        )

    def support(row: Support) -> Support:
        return worded(row, {"bonuses": bonuses_text(book, row)})

    named = (*book.statistics.values(), *book.attributes.values())
    taken = {name_key(name) for row in named for name in (row.name, row.key)}

    def statistic(row: Statistic) -> Statistic:
        free = tuple(alias for alias in row.aliases if name_key(alias) not in taken)
        return replace(worded(row), aliases=free)

    return replace(
        book,
        skills={key: skill(row) for key, row in book.skills.items()},
        supports={key: support(row) for key, row in book.supports.items()},
        statistics={key: statistic(row) for key, row in book.statistics.items()},
        traits={key: worded(row) for key, row in book.traits.items()},
        statuses={key: worded(row) for key, row in book.statuses.items()},
        abilities={key: worded(row) for key, row in book.abilities.items()},
    )


def bonuses_text(book: Rulebook, support: Support) -> str:
    texts = [bonus_text(book, bonus) for bonus in support.bonuses]
    return "; ".join(texts) + "." if texts else ""


def bonus_text(book: Rulebook, bonus: Bonus) -> str:
    whom = "Skills neither Tagged nor Secondary"
    if bonus.skill or bonus.attribute:
        whom = name_of(book.skills, bonus.skill) or f"{bonus.attribute} skills"
    if bonus.during:
        uses = (use for skill in book.skills.values() for use in skill.uses)
        names = (use.name for use in uses if use.activity == bonus.during)
        whom += f" ({next(names, bonus.during.replace('_', ' '))})"
    if bonus.kind is BonusKind.EVADE:
        return f"{whom} + the weapon’s Evade bonus"
    if bonus.kind is BonusKind.HALF_COST:
        return f"{whom}: half the cost for {harder(bonus.amount)}"
    amounts = [signed(bonus.amount)] if bonus.amount or not bonus.stat else []
    return " ".join([whom, *amounts, *([f"+ {bonus.stat} ÷ {bonus.per}"] if bonus.stat else [])])
