"""A character's statistics, and the other values that a formula can name."""

from collections.abc import Iterator, Mapping

from rules.engine.errors import Refused
from rules.engine.formulas import Result, name_key, parse
from rules.engine.rulebook import Rulebook, Statistic
from rules.engine.sheet import Sheet
from rules.engine.terms import Term


class Values(Mapping[str, int]):
    """By name. A statistic is worked out only when it is asked for."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self.sheet = sheet
        own = {"Level": sheet.level, "HP": sheet.hp, "Max HP": sheet.max_hp}
        own |= {"MP": sheet.mp, "Max MP": sheet.max_mp, "Gil": sheet.gil}
        own |= {short: book.score(sheet, short) for short in (*sheet.attributes, *book.attributes)}
        # A row's key is made from its first name, so renaming it spoils no formula.
        added = {row.name: own[row.key] for row in book.attributes.values()}
        rows = book.statistics.values()
        sources: list[Mapping[str, int | Statistic]] = [
            sheet.numbers,
            {row.key: row for row in rows},
            {row.name: row for row in rows},
            added,
            own,
        ]
        # A player's own named number never hides one of the rules'.
        by_key = {name_key(n): (n, value) for source in sources for n, value in source.items()}
        self._values = dict(by_key.values())
        self._results: dict[str, Result] = {}
        self._waiting: list[Statistic] = []

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, name: str) -> int:
        value = self._values[name]
        return self.result(value).value if isinstance(value, Statistic) else value

    def result(self, statistic: Statistic) -> Result:
        """Refuses one that cannot be worked out for this sheet, or that depends on itself."""
        if statistic in self._waiting:
            cycle = [*self._waiting[self._waiting.index(statistic) :], statistic]
            raise Refused(
                f"{statistic.name} depends on itself: {' → '.join(s.name for s in cycle)}."
            )
        if statistic.key not in self._results:
            self._waiting.append(statistic)
            try:
                self._results[statistic.key] = self._work_out(statistic)
            finally:
                self._waiting.pop()
        return self._results[statistic.key]

    def _work_out(self, statistic: Statistic) -> Result:
        if statistic.formula:
            return parse(statistic.formula).work_out(self)
        names = name_key(statistic.name), name_key(statistic.key)
        typed = next((n for name, n in self.sheet.numbers.items() if name_key(name) in names), 0)
        return Result(typed, "Typed in", (Term("Typed in", typed),))
