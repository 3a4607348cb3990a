"""What an opened skill shows: its rating's terms, its uses, and the odds of each task."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.core.exceptions import ValidationError
from django.forms import BoundField
from django.utils.functional import cached_property

from characters.models import Character, Secrecy
from characters.rolls.forms import CheckForm
from characters.rolls.services import as_asked
from characters.web.ids import slug
from rules.addresses import address
from rules.engine.checks import Check, Scene
from rules.engine.effects import Effect
from rules.engine.errors import Refused
from rules.engine.names import key_of
from rules.engine.odds import Target
from rules.engine.resolve import afford, chance_of, prepare, target_of
from rules.engine.rulebook import Task, Use
from rules.engine.skill_lines import PLAIN, difficulties, line, refs_of, uses_of
from rules.engine.wording import count, duration, percent

UNMODIFIED = "no modifier"
VEILED = "it goes by its target’s numbers, so its effects wait for the GM"


@dataclass(frozen=True)
class Choice:
    """One difficulty to tap, with its odds."""

    value: str
    name: str
    number: str
    target: Target | None

    @property
    def odds(self) -> str:
        return percent(self.target.chance) if self.target else ""


@lru_cache(maxsize=4096)
def check_query(ref: str, use: str = "") -> str:
    return urlencode({"skill": ref, "use": use} if use else {"skill": ref})


def check_url(character: Character, ref: str, use: str = "") -> str:
    return f"{address('check', character.pk)}?{check_query(ref, use)}"


def answer_url(character: Character, ref: str, ask: UUID) -> str:
    """Opens the check for that request, though an older one may wait for the same skill."""
    return f"{check_url(character, ref)}&ask={ask}"


def use_links(
    character: Character, scene: Scene, wanted: Callable[[Use], bool]
) -> list[dict[str, str]]:
    """The character's uses of some kind. Of a specialised skill, only what is owned if any is."""
    book, system = scene.book, character.system
    owned = system.owned(book, scene.sheet)
    return [
        {
            "skill": system.name(book, ref),
            "use": use.name,
            "url": check_url(character, ref, use.key),
        }
        for ref in refs_of(book, owned)
        if ref in owned or ref not in map(key_of, owned)
        for use in uses_of(scene, ref)
        if wanted(use) and line(scene, ref).rating
    ]


def stakes_of(check: Check, *, odds: bool, gm: bool = False) -> list[dict[str, Any]]:
    """What each possible outcome would bring. It is the same whatever the die will show."""

    def told(effects: Iterable[Effect]) -> list[Effect]:
        seen = (effect for effect in effects if gm or not effect.for_gm)
        return [Effect(each.foretold) if each.foretold else each for each in seen]

    stakes = defaultdict(list, {("At once", ""): told(check.upfront)})
    for branch in check.branches:
        if not (effects := told(branch.effects)):
            continue
        if not (odds and check.tested):
            stakes[branch.label, ""] += effects
        elif chance := chance_of(check, branch):
            stakes[branch.label, percent(chance)] += effects
    return [
        {"label": label, "odds": shown, "effects": effects}
        for (label, shown), effects in stakes.items()
        if effects
    ]


class Panel:
    def __init__(self, form: CheckForm, again: int = 0, refusal: str = "") -> None:
        """`refusal` is why a tap on the skill's number made no roll."""
        self.refusal = refusal
        self.form, self.scene, self.system = form, form.scene, form.system
        self.character = form.seat.character
        self.skill, self.use = form.skill_use.skill, form.skill_use.use
        self.line = line(self.scene, form.ref)
        self.footnote = self.system.text(self.system.footnote, self.scene.book)
        self.slug = slug(form.ref)
        form.auto_id = f"{self.slug}-%s"
        self.base_url = check_url(self.character, form.ref, form.use)
        self.url = f"{self.base_url}&again={again}" if again else self.base_url
        # Another use, or another recalled item, is another form, and keeps nothing typed in this.
        self.version = slug(f"{form.use}-{again}")
        past = form.recall(again)
        self.made_before = [a["name"] for a in past if a.get("name")]
        if form.is_bound:
            # Sent again, it answers whatever is asked now.
            form.repost(ask=form.asked.id if form.asked else "")
        self.hidden = bool(form.asked and form.asked.hidden and not form.seat.is_gm)
        self.values, self.complete = self._values()
        self.obstacle = form.barred
        self.check = None if self.obstacle else self._prepare()
        if self.check and self.check.veiled and not form.seat.is_gm:
            self.hidden, self.check = True, self.check.without_its_target
        if self._needs_reason():
            form.fields["reason"].widget.attrs["placeholder"] = "Required"

    def _values(self) -> tuple[dict[str, Any], bool]:
        """What has been chosen so far, with stand-ins for what the odds can do without."""
        values: dict[str, Any] = {}
        for name, field in self.form.fields.items():
            try:
                values[name] = field.clean(self.form[name].value())
            except ValidationError:
                values[name] = None
        complete = True
        for question in self.form.questions:
            if question.required and values[question.key] in (None, ""):
                complete &= question.kind == "text"
                stand_ins = {"text": question.stand_in, "number": question.lowest}
                values[question.key] = stand_ins.get(question.kind)
        # A difficulty that was tapped and refused is not sent again by Roll.
        return values | {"reason": "to come", "task": ""}, complete

    def _prepare(self) -> Check | None:
        if not self.complete and not self.form.picks_difficulty:
            return None
        check = None
        try:
            check = prepare(self.scene, as_asked(self.form.attempt(self.values), self.form.asked))
            afford(self.scene, check if self.complete else replace(check, price=0, needs=()))
        except Refused as refusal:
            unanswered = refusal.field in self.values and not self.values[refusal.field]
            self.obstacle = "" if unanswered else str(refusal)
        return check

    def _needs_reason(self) -> bool:
        """Whether the chosen options are refused without one."""
        if not any(self.values[option.key] for option in self.form.options):
            return False
        try:
            prepare(self.scene, self.form.attempt(self.values | {"reason": ""}))
        except Refused as refusal:
            return refusal.field == "reason"
        return False

    @property
    def title(self) -> str:
        rating = self.line.rating
        shown = self.system.rating_format.format(rating.value) if rating else ""
        return f"{self.line.name} {shown}".strip()

    @property
    def pinned(self) -> bool:
        return [self.form.ref, self.form.use] in self.character.pins

    @property
    def checkless(self) -> bool:
        return self.skill.checkless and not self.form.use

    @property
    def uses(self) -> list[dict[str, Any]]:
        uses = [
            use
            for use in (uses_of(self.scene, self.form.ref) if self.line.rating else ())
            if not self.system.procedures[use.kind].passive
        ]
        if not self.skill.checkless and not any(use.plain for use in uses):
            uses.insert(0, PLAIN)
        return [
            {
                "name": use.name,
                "url": check_url(self.character, self.form.ref, "" if use.plain else use.key),
                "current": use == self.use,
            }
            for use in uses
        ]

    @property
    def rating(self) -> Any:
        return self.check.basis.rating if self.check else self.line.rating

    @property
    def modifiers(self) -> list[Any]:
        if self.check is None:
            return []
        secret = self.form.asked.given if self.hidden and self.form.asked else ()
        return [
            {"term": term, "text": self.system.modifier_text(term.amount)}
            for term in self.check.basis.modifiers
            if term not in secret
        ]

    @property
    def questions(self) -> list[BoundField]:
        return [self.form[each.key] for each in self.form.questions if not each.folded]

    @property
    def folded(self) -> list[BoundField]:
        return [self.form[each.key] for each in self.form.questions if each.folded]

    @property
    def folded_summary(self) -> str:
        """The answers that are out of sight and not the usual ones, or else the questions."""
        folded = [each for each in self.form.questions if each.folded]
        given = (
            f"{each.label}: {dict(each.choices).get(value, value)}"
            for each in folded
            if (value := self.values[each.key]) and value != each.default
        )
        return " · ".join(given) or ", ".join(each.label for each in folded)

    @property
    def folded_open(self) -> bool:
        return any(field.errors for field in self.folded)

    @property
    def options(self) -> list[BoundField]:
        """Those that only some skills and users have."""
        names = [*(option.key for option in self.form.options), "chosen"]
        return [self.form[name] for name in names if name in self.form.fields]

    @property
    def options_open(self) -> bool:
        questions = {question.key for question in self.form.questions}
        wrong = (field for field in self.form.visible_fields() if field.errors)
        stands_in = self.line.rating is None and bool(self.form.options)
        return stands_in or any(field.name not in {*questions, "task"} for field in wrong)

    @property
    def secrecy(self) -> str:
        """Who would see the roll, if not everyone."""
        form = self.form
        mode = Secrecy(form.usual if form.asked else form.chosen_secrecy or form.usual)
        return "" if mode == Secrecy.OPEN else mode.label

    @cached_property
    def tables(self) -> tuple[list[Choice], list[Choice]]:
        """The difficulties to show at once, and the general ladder if the skill has its own."""
        if "task" not in self.form.fields:
            return [], []
        first, ladder = difficulties(self.scene.book, self.skill)
        return self._choices(first), self._choices(ladder)

    def _choices(self, tasks: dict[str, Task | None]) -> list[Choice]:
        system, settings, check = self.system, self.scene.settings, self.check
        return [
            Choice(
                value=key,
                name=task.name if task else system.scale.unpicked,
                number=system.difficulty_text(task.number, settings) if task else UNMODIFIED,
                target=system.target(check.basis, task, settings) if check else None,
            )
            for key, task in tasks.items()
        ]

    @property
    def target(self) -> Target | None:
        return target_of(self.check) if self.check and self.odds else None

    @property
    def listed(self) -> bool:
        """Whether the difficulty is yet to be tapped."""
        return "task" in self.form.fields and self.values["difficulty"] is None

    @property
    def odds(self) -> str:
        if self.check is None or self.hidden or not self.check.tested:
            return ""
        checks = (check for check in (self.check, self.check.second) if check)
        return " and ".join(percent(target_of(check).chance) for check in checks)

    @cached_property
    def summary(self) -> list[str]:
        """The difficulty if it is not among the choices, the cost, the time and the tries."""
        check, parts = self.check, []
        if check is None:
            return []
        task = check.difficulty
        if (
            task
            and (task.number or self.form.picks_difficulty)
            and not (self.listed or self.hidden)
        ):
            parts.append(f"{task.name}, {self.system.difficulty_text(task.number, check.settings)}")
        needs = [f"{check.price} G"] if check.price else []
        picked = (1, check.subject)
        needs += [f"{n.amount} {n.label}" for n in check.needs if (n.amount, n.label) != picked]
        if needs and self.complete:
            parts.append(f"needs {', '.join(needs)}")
        if check.veiled:
            parts.append(VEILED)
        if check.minutes:
            parts.append(duration(check.minutes))
        if check.days:
            parts.append(count(check.days, "day"))
        if check.tries:
            parts.append(f"{check.tries.left} of {count(check.tries.limit, 'try', 'tries')} left")
        return parts

    @property
    def dice(self) -> list[BoundField]:
        fields = (self.form[name] for name in ("die", "second_die") if name in self.form.fields)
        return [field for field in fields if self.form.may_type or field.errors]

    @property
    def errors(self) -> list[str]:
        """What stops the roll, apart from what is already said beside a field."""
        form = self.form
        unseen = (field for field in form if field.is_hidden or field.name == "task")
        found = [*form.non_field_errors(), *(error for field in unseen for error in field.errors)]
        said = {"", *(error for errors in form.errors.values() for error in errors)}
        more = (text for text in dict.fromkeys([self.refusal, self.obstacle]) if text not in said)
        return [*map(str, found), *more]

    @property
    def button(self) -> str:
        return "Roll" if self.form.procedure.rolls else "Do it"

    @cached_property
    def stakes(self) -> list[dict[str, Any]]:
        if self.check is None or not self.complete:
            return []
        return stakes_of(self.check, odds=not (self.hidden or self.listed))
