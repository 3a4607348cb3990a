"""One change to one rule row, as the history and the previews show it."""

from dataclasses import dataclass
from typing import Any

from rules.admin.wording import in_words, label
from rules.contents import edited_fields
from rules.engine.rulebook import Rulebook


@dataclass(frozen=True)
class Change:
    """`before` is None for a row that was added, and `after` for one that was deleted."""

    before: Any
    after: Any

    @property
    def row(self) -> Any:
        return self.after or self.before

    @property
    def lineage(self) -> list[Any]:
        return getattr(self.row, "lineage", [self.row])

    @property
    def verb(self) -> str:
        if not (self.before and self.after):
            return "Added" if self.after else "Deleted"
        if self.fields == ["retired"]:
            return "Retired" if self.after.retired else "Brought back"
        return "Changed"

    @property
    def title(self) -> str:
        parents = ": ".join(map(str, self.lineage[:-1]))
        where = f" in {parents}" if parents else ""
        return f"{self.verb} the {self.row._meta.verbose_name} “{self.row}”{where}"

    @property
    def fields(self) -> list[str]:
        """Those that differ: for a whole row, from an empty one."""
        model: Any = type(self.row)
        old, new = self.before or model(), self.after or model()
        return [name for name in edited_fields(model) if getattr(old, name) != getattr(new, name)]

    def lines(self, rules: Rulebook) -> list[str]:
        whole = self.verb != "Changed"
        told = ("name", "position") if not (self.before and self.after) else ("retired",)
        sides = [row for row in (self.before, self.after) if row]
        return [
            f"{label(rules, type(self.row), name)}: "
            + " → ".join(str(in_words(rules, row, name)) or "(empty)" for row in sides)
            for name in self.fields
            if not (whole and name in told)
        ]


def listing(changes: list[Change], rules: Rulebook, most: int | None = None) -> dict[str, Any]:
    """The context of `admin/rules/changes.html`."""
    # What a deleted row held goes with it, and needs no line of its own.
    deleted = {change.row.pk for change in changes if not change.after}
    changes = [c for c in changes if deleted.isdisjoint(row.pk for row in c.lineage[:-1])]
    lines = [(change.title, change.lines(rules)) for change in changes[:most]]
    return {"lines": lines, "more": len(changes) - len(lines)}
