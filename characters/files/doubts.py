"""What an import could not settle by itself, and the user's answers."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from rules.engine.names import fold

MOST_QUESTIONS = 60
MOST_SEARCHES = 100
LEAVE = "Leave it out"


@dataclass(frozen=True)
class Question:
    field: str
    text: str
    options: list[str]
    answer: str
    otherwise: str
    """What choosing none of the options means."""


@dataclass
class Doubts:
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    """A sentence for each thing that is not on the sheet."""
    rest: list[str] = field(default_factory=list)
    """Those things in the user's own words, to keep as notes."""
    _missed: set[tuple[str, str]] = field(default_factory=set)
    _searches: int = 0

    def may_search(self) -> bool:
        """Looking for near misses is slow, and a real sheet needs it only a few times."""
        self._searches += 1
        return self._searches <= MOST_SEARCHES

    def ask(self, text: str, options: list[str], usual: str = "", otherwise: str = LEAVE) -> str:
        """The option that the user picked, or `usual` until they have. Never an unseen guess."""
        if not options or len(self.questions) >= MOST_QUESTIONS:
            return ""
        name = f"ask-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
        answer = self.answers.get(name, usual)
        answer = answer if answer in options else ""
        self.questions[name] = Question(name, text, options, answer, otherwise)
        return answer

    def miss(self, why: str, words: str) -> None:
        if (why, words) not in self._missed:
            self._missed.add((why, words))
            self.unmatched.append(why)
            self.rest.append(words)


def near(name: str, names: Iterable[str], *, slips_only: bool = False) -> list[str]:
    """Up to three names that `name` may be a slip for, or a shorter form of, likeliest first."""
    typed, known = fold(name), {fold(each): each for each in names}
    slips = process.extract(typed, list(known), scorer=fuzz.ratio, score_cutoff=72, limit=3)
    found = [match for match, _, _ in slips]
    if len(typed) >= 3 and not slips_only:
        found += [each for each in known if each.startswith(typed) or f" {typed}" in each]
        found += [each for each in known if len(each) > 3 and f" {each} " in f" {typed} "]
    return [known[each] for each in dict.fromkeys(found)][:3]
