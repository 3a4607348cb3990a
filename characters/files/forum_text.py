"""Writes a sheet as BBCode or Markdown that pastes back to the same character."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from characters.files.export import to_file
from characters.files.format import SELF, CharacterFile
from characters.files.markup import bbcode_text, markdown_text
from characters.files.paste import copied
from characters.files.paste.entries import is_remark
from characters.files.paste.vocabulary import Vocabulary
from characters.files.paste.words import RESERVED, UNRECORDED
from characters.files.ratings import written_ratings
from rules.engine.names import fold
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import Sheet, Slot
from rules.engine.statistics import statistics_of
from rules.engine.systems import SYSTEMS
from rules.engine.traits.held import AMBIDEXTROUS
from rules.engine.wording import number, signed
from rules.shipped.files import shipped_rulebook

_WORDS = r"[^\W\d_]+(?:(?:[ '’-]|['’] | / )[^\W\d_]+)*"
_PLAIN = re.compile(rf"({_WORDS})(?: \(({_WORDS})\))?")
_ENDS_LIKE_A_LABEL = re.compile(r"[ -](?:sl|rank|lvl?|level|rating)$| and |^and ", re.IGNORECASE)


@dataclass(frozen=True)
class Post:
    """A sheet in plain words, before any markup."""

    facts: list[tuple[str, str]]
    lists: dict[str, list[str]]
    notes: str


def _name(name: str) -> str:
    """In quotes, if the reader of a pasted sheet could take it for anything else."""
    found = _PLAIN.fullmatch(name)
    plain = found and fold(found[1]) not in RESERVED and not is_remark(found[2] or "")
    if plain and not _ENDS_LIKE_A_LABEL.search(name):
        return name
    return json.dumps(name, ensure_ascii=False)


def _own_name(name: str, words: Vocabulary) -> str:
    """A status or a number, in quotes if a skill has the same name."""
    target = words.target(name)
    clashes = target is not None and target.key != "numbers"
    return json.dumps(name, ensure_ascii=False) if clashes else _name(name)


def _status(file: CharacterFile, name: str, words: Vocabulary, levels: bool) -> str:
    level, timer = file.statuses[name], file.timers.get(name)
    known = not (level or levels) and words.book.status_names.find(name)
    if known and _own_name(name, words) == name and "(" not in name:
        return name + f" ({timer} left)" * bool(timer)
    return f"{_own_name(name, words)} {level}" + f" ({timer} left)" * bool(timer)


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(_name, names))


def _gains(scores: Mapping[str, int]) -> str:
    return ", ".join(f"{_name(name)} {signed(points)}" for name, points in scores.items())


def _trait(name: str) -> str:
    """Without quotes, Ambidextrous is read as the flag that costs no points."""
    return f'"{name}"' if fold(name) == AMBIDEXTROUS else copied.plain(name)


def _facts(file: CharacterFile, statistics: Mapping[str, int]) -> list[tuple[str, str]]:
    rolls = ", ".join(
        f"{_name(name) if name else UNRECORDED} #{level}"
        for level, name in (file.level_rolls or {}).items()
    )
    amounts = {
        "Gil": file.gil,
        "Spare parts": file.spare_parts,
        "Evade bonus": file.evade_bonus,
        "Extra attribute points": file.stat_points,
        **{f"Extra {pool} points": points for pool, points in file.bonus_points.items()},
        "Levels to spend": file.level_ups,
    }
    facts = {
        "Name": _name(file.name),
        "System": shipped_rulebook(file.system).name,
        "Level": str(file.level),
        "Race": file.race and _name(file.race),
        "Job": file.job and _name(file.job),
        "Affinities": "" if file.affinities is None else _names(file.affinities) or "none",
        "Ambidextrous": "yes" * file.ambidextrous,
        "Traits": ", ".join(map(_trait, file.traits)),
        "Attributes": ", ".join(f"{name} {score}" for name, score in file.attributes.items()),
        copied.STATISTICS: copied.numbers_line(statistics),
        "HP": f"{file.hp}/{file.max_hp}" * bool(file.max_hp),
        "MP": f"{file.mp}/{file.max_mp}" * bool(file.max_mp),
        **{label: number(amount) for label, amount in amounts.items() if amount},
        "Guard weapon equipped": "" if file.guard_equipped else "no",
        "Starting MAG": "" if file.starting_mag is None else str(file.starting_mag),
        "Tagged": _names(file.tagged),
        "Secondary": _names(file.secondary),
        "Support": _names(file.support),
        "Taught": _names(file.taught),
        "Taught at": ", ".join(f"{_name(name)} {n}" for name, n in file.taught_at.items()),
        "Growth": _gains(file.growth),
        "Level rolls": "" if file.level_rolls is None else rolls or "none",
        "Awards": _gains(file.awards),
        "Carried over": _gains(file.carried),
        "Stat points counted": "yes" * file.stats_counted,
        "Starting gil given": "" if file.starting_gil is None else number(file.starting_gil),
        "XP all unspent": "yes" * file.xp_unspent,
        copied.DICE: copied.numbers_line(
            {copied.die_name(k): n for k, n in file.level_dice.items()}
        ),
    }
    return [(label, value) for label, value in facts.items() if value]


def post_of(name: str, sheet: Sheet, book: Rulebook, day: int = 0, me: str = SELF) -> Post:
    file, system = to_file(name, sheet, book, day, me), SYSTEMS[book.system]
    words = Vocabulary(book)
    worn = [item for slot in Slot for item in file.items if item.equipped and item.slot == slot]
    bag = [item for item in file.items if not (item.equipped and item.slot)]
    statistics = {s.statistic.name: s.value for s in statistics_of(book, sheet) if s.value}
    lists = {
        "Skills": [
            f"{_name(system.name(book, ref))} {system.rating_format.format(number(value))}"
            for ref, value in written_ratings(book, sheet).items()
        ],
        "Statuses": [
            _status(file, status, words, system.status_levels) for status in file.statuses
        ],
        "Numbers": [f"{_own_name(label, words)}: {number(n)}" for label, n in file.numbers.items()],
        "Equipment": [copied.item_line(item, system.slots) for item in worn],
        "Items": [copied.item_line(item, system.slots) for item in bag],
        "Actions": [copied.action_line(action) for action in file.actions],
    }
    return Post(
        _facts(file, statistics), {title: rows for title, rows in lists.items() if rows}, file.notes
    )


def as_bbcode(post: Post) -> str:
    blocks = ["\n".join(f"[b]{label}:[/b] {bbcode_text(value)}" for label, value in post.facts)]
    for title, rows in post.lists.items():
        blocks.append("\n".join([f"[b]{title}[/b]", *(f"• {bbcode_text(row)}" for row in rows)]))
    if post.notes:
        blocks.append(f"[b]Notes[/b]\n[quote]{bbcode_text(post.notes)}[/quote]")
    return "\n\n".join(blocks)


def as_markdown(post: Post) -> str:
    blocks = ["\n".join(f"- **{label}:** {markdown_text(value)}" for label, value in post.facts)]
    for title, rows in post.lists.items():
        blocks.append("\n".join([f"**{title}**", *(f"- {markdown_text(row)}" for row in rows)]))
    if post.notes:
        # Two spaces end a line, which Markdown would otherwise run on.
        blocks.append("**Notes**\n> " + markdown_text(post.notes).replace("\n", "  \n> "))
    return "\n\n".join(blocks)
