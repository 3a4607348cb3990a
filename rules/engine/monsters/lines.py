"""Reads monsters as a GM types them: "Goblin ×3, HP 40, EVA 20, Awareness 35"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches

from rules.engine.errors import Refused
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.group import Group
from rules.engine.monsters.monster import Monster, checked_name
from rules.engine.monsters.phrases import Phrases, split
from rules.engine.monsters.profile import Profile
from rules.engine.names import LONGEST_NAME, fold, tidy
from rules.engine.rulebook import Rulebook

MOST_AT_ONCE = 30
LONGEST_TEXT = 5000
LONGEST_LINE = 500
EXAMPLE = "Goblin ×3, HP 40, EVA 20, Awareness 35"

_BULLET = re.compile(r"^(?:[-*•–] ?|\d{1,2}[.)] )")
_LEADING = re.compile(r"(\d{1,9})(?: ?[×*] ?| ?x | )(?=\D)", re.IGNORECASE)
_COUNT = re.compile(r" ?\(?(?:[×✕*]|\bx) ?(\d{1,9})\)?(?![\w.])| \((\d{1,9})\)", re.IGNORECASE)
_HIDDEN = re.compile(r"[(\[]?\bhidden\b[)\]]?", re.IGNORECASE)
_AND = re.compile(r"^(?:and|[+&]) ", re.IGNORECASE)
_PLURALS = (("lves", "lf"), ("ieves", "ief"), ("rves", "rf"), ("airies", "airy"))


def read_groups(book: Rulebook, text: str, bestiary: Iterable[Monster] = ()) -> tuple[Group, ...]:
    """A line for each kind. One that the bestiary has needs only its name, and may be altered."""
    facts, groups = Facts(book), []
    known = {fold(monster.name): monster for monster in bestiary}
    for monster, count, hidden in read_lines(facts, text, known):
        sheet = Profile(facts, monster).sheet()
        if not sheet.max_hp or not (monster.facts or monster.skills or monster.actions):
            raise Refused(_lacking(monster.name, known))
        groups.append(Group(monster.name, sheet, count, hidden))
    if sum(group.count for group in groups) > MOST_AT_ONCE:
        raise Refused(f"Add at most {MOST_AT_ONCE} monsters at once.")
    return tuple(groups)


def read_lines(
    facts: Facts, text: str, known: dict[str, Monster]
) -> Iterator[tuple[Monster, int, bool]]:
    """Each line's monster, how many there are, and whether they are hidden."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"Write at most {LONGEST_TEXT:,} characters.")
    lines: list[str] = []
    for row in text.replace("\ufeff", "").splitlines():
        if len(row) > LONGEST_LINE:
            raise Refused(f"“{row[:20]}…”: a line has at most {LONGEST_LINE} characters.")
        if line := _BULLET.sub("", tidy(row.strip().replace("\t", ", "))).strip(" ,;"):
            if lines and _carries_on(facts, line, known):
                lines[-1] += f", {line}"
            else:
                lines.append(line)
    for line in lines:
        left = line
        while left:
            monster, count, hidden, left = _read(facts, left, known)
            yield monster, count, hidden


def _carries_on(facts: Facts, line: str, known: dict[str, Monster]) -> bool:
    """As "HP: 40" does under a name, in a pasted stat block."""
    named = line[0].isdigit() or _starting(line, known)
    return not (named or Phrases(facts).after_name(line)[0])


def _is_another(part: str, known: dict[str, Monster], phrases: Phrases) -> bool:
    """Whether it names a second kind. After a number, a bare "Dragon" is only a category."""
    words = _HIDDEN.sub("", _AND.sub("", part)).strip()
    uncounted = _COUNT.sub("", words)
    if phrases.open or phrases.labelled(part)[0]:
        return False
    if not uncounted or re.search(r"[\d*+]", _LEADING.sub("", uncounted, count=1)):
        return False
    if uncounted != words:
        return True
    if counted := _LEADING.match(words):
        name = words[counted.end() :]
        return not phrases.is_label(name) and bool(_known(name, known))
    return not phrases.said and bool(_known(words, known))


def _read(facts: Facts, line: str, known: dict[str, Monster]) -> tuple[Monster, int, bool, str]:
    """The line's first kind, and what is left of the line."""
    count, counted = 1, None if _starting(line, known) else _LEADING.match(line)
    if counted:
        count, line = int(counted[1]), line[counted.end() :]
    phrases, base = Phrases(facts), _starting(line, known)
    head, *parts = split(line[len(base.name) :] if base else line)
    if found := _COUNT.search(head):
        count, parts = int(found[1] or found[2]), [head[found.end() :], *parts]
        head = head[: found.start()]
    name, rest = phrases.after_name(head)
    hidden = any(_HIDDEN.fullmatch(word) for word in name.split()[0 if base else 1 :])
    name = tidy(_HIDDEN.sub("", name)).strip(" :-–—") if hidden else name.strip(" :-–—")
    if base and name:
        # "Goblin Chief" only starts like the bestiary's Goblin.
        name, base = f"{base.name} {name}", None
    if not (base or name):
        raise Refused(f"“{line[:30]}” needs a name first, as in “{EXAMPLE}”.")
    base = base or _known(name, known) or Monster(name=_new_name(name, bool(counted) and count > 1))
    parts = list(filter(None, map(str.strip, (rest, *parts))))
    try:
        while parts and not _is_another(parts[0], known, phrases):
            part = parts.pop(0)
            if found := _COUNT.fullmatch(part):
                count = int(found[1] or found[2])
            elif _HIDDEN.fullmatch(part) or _HIDDEN.fullmatch(part.rpartition(" ")[2]):
                hidden = True
                phrases.read(_HIDDEN.sub("", part).strip())
            else:
                phrases.read(part)
        if not 1 <= count <= MOST_AT_ONCE:
            raise Refused(f"There can be from 1 to {MOST_AT_ONCE} of them.")
        return _altered(base, phrases.monster()), count, hidden, _AND.sub("", ", ".join(parts))
    except Refused as refusal:
        raise Refused(f"{base.name}: {refusal}") from None


def _altered(base: Monster, typed: Monster) -> Monster:
    """Abilities add to those that it has. Anything else replaces its own."""
    both = ", ".join(filter(None, (each.facts.get("abilities") for each in (base, typed))))
    facts = {**typed.facts, "abilities": both} if both else typed.facts
    return base.changed_by(replace(typed, facts=facts))


def _starting(line: str, known: dict[str, Monster]) -> Monster | None:
    """The one with the longest name that starts the line. Such a name may hold a comma."""
    ends = (edge.start() for edge in re.finditer(r"[ ,;:|×]|$", line[: LONGEST_NAME + 1]))
    found = (known.get(fold(line[:end])) for end in sorted(ends, reverse=True))
    return next((m for m in found if m and line[: len(m.name)].lower() == m.name.lower()), None)


def _known(name: str, known: dict[str, Monster]) -> Monster | None:
    spellings = (name, _singular(name), name[:-1] * name.lower().endswith("s"))
    return next((known[key] for key in map(fold, spellings) if key in known), None)


def _new_name(name: str, plural: bool) -> str:
    name = checked_name(_singular(name) if plural else name)
    return name[0].upper() + name[1:] if name.islower() else name


def _singular(name: str) -> str:
    for plural, singular in _PLURALS:
        if name.endswith(plural):
            return name.removesuffix(plural) + singular
    name = re.sub(r"(?<=[plm])ies$", "y", name)
    return re.sub(r"(?:(?<=ss|ch|sh)|(?<=[oiy]x))es$|(?<=\w[^su])s$", "", name)


def _lacking(name: str, known: dict[str, Monster]) -> str:
    if fold(name) in known:
        return f"{name} has no HP. Add them, as in “{name}, HP 40”."
    near = get_close_matches(fold(name), known, n=1)
    hint = f" Or did you mean {known[near[0]].name}?" if near else ""
    return f"{name} is not in the bestiary. Add its HP or level, as in “{name}, HP 40”.{hint}"
