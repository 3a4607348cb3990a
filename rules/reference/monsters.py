"""A rulebook's monster values, in words."""

from rules.engine.monsters.facts import choices_of
from rules.engine.monsters.rows import DROPS
from rules.engine.rulebook import Rulebook


def monster_lines(book: Rulebook) -> dict[str, list[str]]:
    """By what they give."""

    def choices(table: str) -> list[str]:
        return [f"{c.name}: {c.values}".replace(" -", " −") for c in choices_of(book, table)]

    rows = (row for row in book.monster_values.values() if not row.retired)
    lines = {row.name: choices(row.table) or [row.formula or "Typed in"] for row in rows}
    return lines | ({"Drops, on d100": choices(DROPS)} if choices(DROPS) else {})
