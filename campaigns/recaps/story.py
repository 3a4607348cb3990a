"""Tells the timeline's items as a story, in Markdown. It is given only what everyone may know."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from textwrap import indent
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.models import Post
from campaigns.prose import markdown_reader
from campaigns.requests.visibility import SeenRequest
from campaigns.timeline.items import Item
from campaigns.timeline.moments import undone_by
from campaigns.timeline.text import with_totals
from campaigns.timeline.visibility import SeenPost
from characters.files.markup import markdown_text
from characters.ledger.events import Kind
from characters.models import Entry
from characters.rolls.visibility import SeenRoll
from rules.engine.describe import item_line
from rules.engine.formulas import name_key
from rules.engine.levels.experience import XP
from rules.engine.odds import Outcome
from rules.engine.wording import listed
from rules.queries import rows

SENTENCES_IN_A_PARAGRAPH = 4
LONGEST_SUBJECT = 30
"""What a roll was about is worth telling if it is a name. Longer ones explain a rule."""
_BLOCKS = markdown_reader().disable("inline")
_ENDINGS = {
    Outcome.CRITICAL: "**succeeded brilliantly**",
    Outcome.SUCCESS: "succeeded",
    Outcome.FAILURE: "failed",
    Outcome.BOTCH: "**botched it**",
}
_BLOWS = {"Critical hit": "**hit critically**", "Hit": "hit", "Miss": "missed"}
"""By headline, which is all that players are told of an attack by or at an NPC."""

Entries = dict[tuple[UUID, UUID], list[Entry]]
"""By event and character."""


@dataclass
class Story:
    site: str
    """What a link starts with."""
    blocks: list[str] = field(default_factory=list)
    days: list[int] = field(default_factory=list)
    length: int = 0
    sentences: int = 0
    """In the last block, if it is a paragraph of deeds that more may join."""
    deed: str = ""
    """The last of those, which has come `repeats` more times since."""
    repeats: int = 0
    heading: str = ""
    """Of a day on which nothing has happened yet."""
    moments: list[str] = field(default_factory=list)
    """Of a fight, since the last deed. They wait to be told, since the next may take one back."""

    def finish(self) -> str:
        """Its text. An empty last day is left out, unless it is all that there is."""
        self._tell_moments()
        if self.heading and self.blocks:
            self.days.pop()
        return "\n\n".join(self.blocks) or self.heading

    def add(self, item: Item, entries: Entries) -> None:
        if item.day and self.days[-1:] != [item.day]:
            self._tell_moments()
            if self.heading:
                self.days.pop()
            # Days that were passed and taken back leave no trace.
            self.heading = "" if self.days[-1:] == [item.day] else f"## Day {item.day}"
            self.days += [item.day] if self.heading else []
        if item.kind == Kind.FIGHT_EDIT:
            self._hold(markdown_text(item.says))
        if post := item.post and _post(item.post, self.site):
            self._tell_moments()
            self._block(post)
        for deed in filter(None, _deeds(item, entries)):
            self._tell_moments()
            self._tell(deed, apart=bool(item.call))

    def _hold(self, moment: str) -> None:
        if undone := undone_by(moment).intersection(self.moments):
            self.moments.remove(earlier := min(undone))
            self.length -= len(earlier)
        else:
            self.moments.append(moment)
            self.length += len(moment)

    def _tell_moments(self) -> None:
        for moment in self.moments:
            self.length -= len(moment)
            self._tell(f"{moment}.")
        self.moments = []

    def _tell(self, deed: str, *, apart: bool = False) -> None:
        # Two Weapons' attacks, or one try after another, can read the same.
        if self.sentences and not self.heading and deed == self.deed:
            self._repeat()
            return
        if self.heading or apart or not 0 < self.sentences < SENTENCES_IN_A_PARAGRAPH:
            self._block(deed)
        else:
            self._extend(f" {deed}")
        self.sentences, self.deed, self.repeats = self.sentences + 1, deed, 0

    def _repeat(self) -> None:
        self.repeats += 1
        self._extend(_again(self.repeats), instead_of=_again(self.repeats - 1))

    def _extend(self, words: str, instead_of: str = "") -> None:
        self.blocks[-1] = self.blocks[-1].removesuffix(instead_of) + words
        self.length += len(words) - len(instead_of)

    def _block(self, text: str) -> None:
        self.blocks += filter(None, [self.heading, text])
        self.length += len(self.heading) + len(text) + 4
        self.heading, self.sentences = "", 0


def _again(times: int) -> str:
    return f" Then the same {times} times more." if times > 1 else " Then the same again." * times


@rows(event_uuid="event__uuid")
def _standing(events: list[UUID]) -> QuerySet[Entry]:
    undoing = Entry.objects.filter(kind=Entry.Kind.REVERSAL, pk__gt=OuterRef("pk"))
    corrected = Exists(undoing.filter(roll=OuterRef("roll"), character=OuterRef("character")))
    entries = Entry.objects.filter(~corrected, event__uuid__in=events, reversal=None)
    return entries.exclude(kind=Entry.Kind.REVERSAL).order_by("pk")


def standing_entries(items: Iterable[Item]) -> Entries:
    """The sheet changes of these items that nobody has undone."""
    entries: list[Any] = _standing([item.event for item in items if item.kind == Kind.SHEET])
    found: Entries = defaultdict(list)
    for entry in entries:
        found[entry.event_uuid, entry.character_id].append(entry)
    return found


def _post(post: SeenPost, site: str) -> str:
    if post.deleted or (post.voice == Post.Voice.TALK and not post.roll):
        return ""
    picture = post.picture_url and f"[(a picture)]({site}{post.picture_url})"
    text = "\n".join(filter(None, [with_totals(post.text, post.dice), picture]))
    speaker = "" if post.voice == Post.Voice.NARRATION else f"**{markdown_text(post.name)}**:"
    if all(token.type.startswith(("paragraph", "inline")) for token in _BLOCKS.parse(text)):
        return f"{speaker} {text}".strip()
    # In a quotation, its headings and any open code block end with it.
    return f"{speaker}\n{indent(text, '> ', lambda line: True)}".strip()


def _deeds(item: Item, entries: Entries) -> Iterator[str]:
    if item.roll:
        yield _roll(item.roll)
    if item.call:
        yield _contest(item.call)
    if item.kind == Kind.FIGHT:
        yield f"**{markdown_text(item.says)}**."
    gains: dict[tuple[str, str], list[str]] = defaultdict(list)
    levels: dict[int, list[str]] = defaultdict(list)
    for change in item.changes:
        own, name = entries.get((item.event, change.character.pk), []), markdown_text(change.name)
        if own and change.level:
            levels[change.level].append(name)
        elif loot := [thing for entry in own for thing in _loot(entry, change.lines)]:
            verb = "bought" if own[0].exchange else "gained"
            gains[verb, markdown_text(listed(loot))].append(name)
    for (verb, things), names in gains.items():
        yield f"{listed(names)} {'each ' * (len(names) > 1)}{verb} **{things}**."
    for level, names in levels.items():
        yield f"**{listed(names)} reached level {level}!**"


def _loot(entry: Entry, shown: list[str]) -> Iterator[str]:
    changes = [] if entry.unreadable else entry.changes
    paid = any(change.field == "gil" and (change.amount or 0) < 0 for change in changes)
    # What is sold, or moved to or from the stash, was told when the party came by it.
    if entry.exchange and not paid:
        return
    for change in changes:
        is_xp = change.field == "numbers" and name_key(change.key) == name_key(XP)
        if (is_xp or change.field == "gil") and (change.amount or 0) > 0:
            yield f"{change.amount:,} {XP if is_xp else 'gil'}"
        if change.field != "items" or change.after is None:
            continue
        old, new = change.before, change.after
        more = new["quantity"] - (old["quantity"] if old else 0)
        # What a secret roll made is shown under another name.
        if more > 0 and not new["failed"] and item_line(old, new) in shown:
            ready = f" (ready on day {new['ready_day']})" * (new["ready_day"] > entry.day)
            yield new["name"] + f" × {more}" * (more > 1) + ready


def _roll(roll: SeenRoll) -> str:
    if roll.voided or roll.outcome is None:
        return ""
    check, title = roll.check, roll.title
    if check and len(check.subject) > LONGEST_SUBJECT:
        title = replace(check, subject="").title
    name, title = markdown_text(roll.name), markdown_text(title)
    if blow := _BLOWS.get(roll.headline):
        return f"{name} used {title}{_aside(roll.reason)} and {blow}."
    if roll.outcome is not Outcome.DONE:
        return f"{name} tried {title}{_aside(roll.reason)} and {_ENDINGS[roll.outcome]}."
    if check is None or check.skill or check.action:
        return f"{name} used {title}{_aside(roll.reason)}."
    # Loose dice mean nothing to a reader unless they say what they were for.
    return roll.reason and f"{markdown_text(roll.reason)}: {roll.headline.lower()} on {title}."


def _contest(call: SeenRequest) -> str:
    if call.cancelled or not call.summary:
        return ""
    told = f"{markdown_text(call.title)}{_aside(call.reason)}: **{markdown_text(call.summary)}**."
    winners = [markdown_text(ask.name) for ask in call.asks if ask.won and not ask.resists]
    some = winners and any(ask.won is False and not ask.resists for ask in call.asks)
    return f"{told} {listed(winners)} managed it." if some and not call.pairwise else told


def _aside(reason: str) -> str:
    return reason and f" ({markdown_text(reason)})"
