"""Turns a file's names into a rulebook's references, and notes each one that it cannot."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from characters.builder.bought import MOST_SPECIALISATIONS, TOO_MANY
from characters.builder.supports import LONGEST_PICKS
from characters.files.doubts import Doubts, near
from rules.engine.errors import Refused
from rules.engine.names import (
    find,
    find_specialised,
    fold,
    key_of,
    name_of,
    specialise,
    spelling,
    unaccented,
)
from rules.engine.row import Row
from rules.engine.rulebook import Rulebook, Skill, Support
from rules.engine.traits.held import picks_of, trait_name

Specialisable = Mapping[str, Skill] | Mapping[str, Support]


class Names:
    """A table's rows by name, for a sheet that looks many up."""

    def __init__(self, rows: Mapping[str, Row]) -> None:
        self.rows: dict[str, dict[str, Row]] = defaultdict(dict)
        for key, row in rows.items():
            self.rows[fold(row.name)][key] = row
        self.longest = max(map(len, self.rows), default=0)

    def look_up(self, name: str) -> tuple[str, str] | None:
        """`find_specialised` tries each bracket against each row, so it gets only likely rows."""
        folded = f"{fold(name)}("[: self.longest + 1]
        heads = (folded[:end] for end, letter in enumerate(folded) if letter == "(")
        likely = {key: row for head in heads for key, row in self.rows.get(head, {}).items()}
        return find_specialised(likely, name) if likely else None


def look_up(rows: Mapping[str, Row], name: str) -> tuple[str, str] | None:
    return Names(rows).look_up(name)


def suggestions(rows: Specialisable, name: str) -> list[str]:
    """Whole names that `name` may stand for, each with a specialisation if it needs one."""
    live: list[Skill | Support] = [row for row in rows.values() if not row.retired]
    head, _, tail = name.partition("(")
    specialisation = tail.removesuffix(")").strip()
    found = near(name, [row.name for row in live if not row.specialised]) if tail else []
    for match in near(head, [row.name for row in live]):
        row = next(row for row in live if row.name == match)
        picks = [specialisation] if specialisation else [*row.samples, "General"]
        named = row.specialised or (specialisation and row.takes_specialisation)
        found += [f"{match} ({pick})" for pick in picks] if named else [match]
    for row in (row for row in live if row.samples):
        found += [f"{row.name} ({sample})" for sample in near(name, row.samples)[:1]]
    return list(dict.fromkeys(found))


@dataclass
class Matcher:
    book: Rulebook
    doubts: Doubts
    seen: dict[str, str] = field(default_factory=dict)
    """The first spelling of each reference."""
    _names: dict[str, Names] = field(default_factory=dict)

    def _mend(self, why: str, name: str, words: str, options: list[str]) -> str:
        answer = self.doubts.ask(f"What is “{name}”?", options)
        if not answer:
            self.doubts.miss(f"{why} Did you mean {options[0]}?" if options else why, words)
        return answer

    def _unknown(self, kind: str, name: str) -> str:
        return f'{self.book.name} has no {kind} called "{name}".'

    def key(self, kind: str, rows: Mapping[str, Row], name: str) -> str:
        key = find(rows, name) if name else ""
        if key is None:
            options = near(name, [row.name for row in rows.values() if not row.retired])
            words = f"{kind.capitalize()}: {name}"
            key = find(rows, self._mend(self._unknown(kind, name), name, words, options))
        if key and rows[key].retired:
            self._retired(rows[key])
        return key or ""

    def _retired(self, row: Row) -> None:
        self.doubts.remarks.append(
            f"{row.name} is retired here. It is kept, and the GM sees it in the history."
        )

    def _ref(self, kind: str, rows: Specialisable, name: str) -> str:
        if kind not in self._names:
            self._names[kind] = Names(rows)
        found = self._names[kind].look_up(name)
        if found is None or (found[1] and not rows[found[0]].takes_specialisation):
            raise Refused(self._unknown(kind, name))
        key, specialisation = found
        ref = (
            specialise(rows[key], specialisation)
            if specialisation or rows[key].specialised
            else key
        )
        if fold(ref) not in self.seen:
            if ":" in ref and sum(":" in each for each in self.seen) >= MOST_SPECIALISATIONS:
                raise Refused(TOO_MANY)
            self.seen[fold(ref)] = ref
            if rows[key].retired:
                self._retired(rows[key])
        return self.seen[fold(ref)]

    def ref(self, kind: str, rows: Specialisable, name: str, words: str) -> str:
        try:
            return self._ref(kind, rows, name)
        except Refused as refusal:
            options = suggestions(rows, name) if self.doubts.may_search() else []
            answer = self._mend(str(refusal), name, words, options)
        try:
            return self._ref(kind, rows, answer) if answer else ""
        except Refused as refusal:
            self.doubts.miss(str(refusal), words)
            return ""

    def skill(self, name: str, words: str) -> str:
        return self.ref("skill", self.book.skills, name, words)

    def skills(self, names: Iterable[str], what: str) -> tuple[str, ...]:
        return tuple(sorted({self.skill(name, f"{what}: {name}") for name in names} - {""}))

    def scores(self, scores: Mapping[str, int], what: str = "") -> dict[str, int]:
        matched: dict[str, int] = {}
        for name, value in scores.items():
            words = f"{name}{f', {what}' if what else ''}: {value}"
            ref = self.skill(name, words)
            if ref and matched.setdefault(ref, value) != value:
                twice = f"is given as both {matched[ref]} and {value}"
                self.doubts.miss(f"{name_of(self.book.skills, ref)} {twice}.", words)
        return matched

    def supports(self, names: Iterable[str]) -> tuple[str, ...]:
        """Commas part specialisations, as they do in the builder."""
        rows, picks = self.book.supports, set[str]()
        for name in names:
            ref = self.ref("support skill", rows, name, f"Support skill: {name}")
            key, _, parts = ref.partition(":")
            for part in filter(str.strip, parts.split(",")):
                pick = specialise(rows[key], part, picks)
                held = [each for each in {*picks, pick} if each.startswith(f"{key}:")]
                if sum(len(each) - len(key) + 1 for each in held) > LONGEST_PICKS:
                    self.doubts.miss(f"{rows[key].name} has too many kinds.", name_of(rows, pick))
                else:
                    picks.add(pick)
            picks |= {key} if key and not parts else set()
        return tuple(sorted(picks))

    def traits(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(map(self._trait, names)) - {""}))

    def _trait(self, name: str) -> str:
        rows = self.book.traits
        key, said = look_up(rows, name) or ("", "")
        keys = [key] if key else [key for key, row in rows.items() if not row.retired]
        refs = [
            f"{each}:{pick}" if pick else each
            for each in keys
            for pick in picks_of(self.book, rows[each]) or [""]
        ]
        offered = {trait_name(self.book, ref): ref for ref in refs}
        found = next((n for n in offered if unaccented(n) == unaccented(name)), "")
        if not found:
            options = list(offered) if key else near(name, offered)
            why = f"{rows[key].name} needs a choice." if key and not said else ""
            found = self._mend(why or self._unknown("trait", name), name, f"Trait: {name}", options)
        if found and (row := rows[key_of(offered[found])]).retired:
            self._retired(row)
        return offered.get(found, "")

    def timers(self, timers: Mapping[str, int], statuses: Mapping[str, int]) -> dict[str, int]:
        found = {spelling(name, statuses): n for name, n in self.named(timers).items() if n}
        for name in sorted(found.keys() - statuses.keys()):
            self.doubts.miss(f"{name} has a timer, but is no status.", f"{name}: {found[name]}")
        return {name: timer for name, timer in found.items() if name in statuses}

    def named(self, values: Mapping[str, int]) -> dict[str, int]:
        """Statuses or numbers, of which two spellings are one."""
        kept: dict[str, int] = {}
        for name, value in values.items():
            if (first := kept.setdefault(spelling(name, kept), value)) != value:
                self.doubts.miss(
                    f"{name} is given as both {first} and {value}.", f"{name}: {value}"
                )
        return kept
