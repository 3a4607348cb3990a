"""What a rulebook's formulas may name, and what is wrong with its attributes and statistics.

A formula in a rulebook names only what every sheet has. A number that players keep, such as XP,
becomes one of those as a typed statistic, which is 0 on a sheet that lacks it.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rules.engine.errors import Refused
from rules.engine.formulas import Formula, is_name, name_key, named_in, parse, range_of
from rules.engine.inputs import UseNames, number_names
from rules.engine.names import find
from rules.engine.payouts import MARGIN
from rules.engine.rulebook import Rulebook, Statistic
from rules.engine.sheet import SHEET_NAMES, Sheet
from rules.engine.statistics import Values, refuse_chain, without_dice
from rules.engine.systems import SYSTEMS

MOST_ATTRIBUTES = 10
SHORT_NAME = re.compile("[A-Z]{2,4}")
_FUNCTIONS = ("min", "max", "floor", "ceil")
_ADD_IT = "For a number that players keep, such as XP, add a statistic with no formula."
_ASK_IT = "If it is a use’s question, it goes by its present name, and must not be retired."


class Objection(NamedTuple):
    section: str
    """Either "attributes" or "statistics"."""
    key: str
    field: str
    text: str


def sample_sheet(book: Rulebook) -> Sheet:
    """A character to try a formula on, where there is no party."""
    scores = dict.fromkeys(SYSTEMS[book.system].attributes, 10)
    return Sheet(level=5, attributes=scores, hp=80, max_hp=100, mp=20, max_mp=40, gil=500)


def use_names(book: Rulebook) -> UseNames:
    """What any use's formulas can name."""
    return UseNames.sample(book, sample_sheet(book))


def names_offered(book: Rulebook) -> list[str]:
    """One for each value in play. A retired row's name still works."""
    statistics = (row.name for row in book.statistics.values() if not row.retired)
    system = SYSTEMS[book.system]
    further = system.named_values(book, sample_sheet(book))
    return [*system.attributes_in(book), *SHEET_NAMES, *statistics, *further]


def checked(
    book: Rulebook, text: str, *, dice: bool = True, further: Iterable[str] = ()
) -> Formula:
    """Refuses a formula that is wrong for every character. It may also use the `further` names."""
    formula = parse(text) if dice else without_dice(parse(text))
    added = list(further)
    advice = _ASK_IT if added else _ADD_IT
    if not formula.names_in([*Values(book, sample_sheet(book)), *added], advice):
        range_of(formula, {})
    return formula


def objections(book: Rulebook) -> list[Objection]:
    found = [*_attributes(book), *_names(book)]
    for row in book.statistics.values():
        try:
            if row.formula:
                checked(book, row.formula, dice=False)
        except Refused as refusal:
            found.append(Objection("statistics", row.key, "formula", str(refusal)))
    return found + list(broken_chains(book.statistics.values()))


def broken_chains(rows: Collection[Statistic]) -> Iterator[Objection]:
    """For each statistic that leads into a cycle, or starts a chain that is too long."""
    by_name = {name_key(row.key): row for row in rows} | {name_key(row.name): row for row in rows}
    needs = {
        row.key: [by_name[key] for key in map(name_key, named_in(row.formula)) if key in by_name]
        for row in rows
    }
    chains: dict[str, list[Statistic]] = {}
    for row in rows:
        try:
            _longest_chain([row], needs, chains)
        except Refused as refusal:
            yield Objection("statistics", row.key, "formula", str(refusal))


def spoiled_uses(before: Rulebook, after: Rulebook) -> Iterator[str]:
    """A sentence for each name that a use's formulas need, and that a renaming would end."""
    old, new = (set(map(name_key, use_names(book))) for book in (before, after))
    for skill in after.skills.values() if old - new else ():
        for use in skill.uses:
            lost = old - new - {name_key(row.name) for row in use.inputs}
            texts = [use.difficulty, use.days, use.hours]
            texts += [t for r in use.rewards for t in (r.amount, r.margin_from, r.margin_below)]
            for name in (name for text in texts for name in named_in(text)):
                if name_key(name) in lost:
                    yield f"{skill.name}’s use {use.name} has {name} in a formula."


def _longest_chain(
    path: list[Statistic], needs: dict[str, list[Statistic]], chains: dict[str, list[Statistic]]
) -> list[Statistic]:
    """From the end of `path` onwards. `chains` keeps those already found."""
    *before, last = path
    refuse_chain(path)
    if last.key not in chains:
        onward = [_longest_chain([*path, each], needs, chains) for each in needs.get(last.key, ())]
        chains[last.key] = [last, *max(onward, key=len, default=[])]
    refuse_chain([*before, *chains[last.key]])
    return chains[last.key]


def _attributes(book: Rulebook) -> Iterator[Objection]:
    for place, row in enumerate(book.attributes.values()):
        if not SHORT_NAME.fullmatch(row.key):
            text = "A short name is 2 to 4 capitals from A to Z, such as LCK."
            yield Objection("attributes", row.key, "key", text)
        for name, field in ((row.key, "key"), (row.name, "name")):
            if find(book.skills, name):
                text = f"{name} is a skill’s name. A sheet would have it twice."
                yield Objection("attributes", row.key, field, text)
            if name_key(name) == "xp":
                text = "In a formula, XP already means experience points. Choose another name."
                yield Objection("attributes", row.key, field, text)
        if place >= MOST_ATTRIBUTES:
            text = f"There is room for {MOST_ATTRIBUTES} added attributes, retired ones included."
            yield Objection("attributes", row.key, "name", text)


def _names(book: Rulebook) -> Iterator[Objection]:
    """Each must be one that a formula can say, and mean one thing in it."""
    own = SYSTEMS[book.system].attributes
    taken = {name_key(name): f"every sheet’s {name}" for name in SHEET_NAMES}
    further = SYSTEMS[book.system].named_values(book, sample_sheet(book))
    taken |= {name_key(name): f"every sheet’s {name}" for name in further}
    taken |= {name_key(name): f"a roll’s {name}" for name in ("Rating", MARGIN)}
    taken |= {name_key(name): f"the number {name}" for name in number_names(book)}
    taken |= {name: f"the function {name}" for name in _FUNCTIONS}
    taken |= {name_key(n): f"the attribute {own[s]}" for s in own for n in (s, own[s])}
    tables = (("attribute", book.attributes), ("statistic", book.statistics))
    for kind, rows in tables:
        for row in rows.values():
            names = {name_key(row.key): ("key", row.key), name_key(row.name): ("name", row.name)}
            for key, (field, name) in names.items():
                if key in taken:
                    text = f"In a formula, {name} already means {taken[key]}. Choose another name."
                    yield Objection(f"{kind}s", row.key, field, text)
                taken.setdefault(key, f"the {'retired ' * row.retired}{kind} {row.name}")
            if not is_name(row.name):
                text = (
                    f"A formula would not read {row.name} as a name. "
                    "Use words that start with a letter, with no signs but dots."
                )
                yield Objection(f"{kind}s", row.key, "name", text)
