"""A beat that asks for a check, whose success and failure bring what the GM wrote."""

from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any
from uuid import UUID

from django import forms

from campaigns.access import CampaignSeat
from campaigns.models import Beat
from campaigns.models.plans import PlannedCheck, Stake
from campaigns.prep.kinds.asking import (
    AskingForm,
    requests_went,
    secrecy_text,
    task_text,
    terms_of,
)
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, made_by
from campaigns.prep.kinds.stakes import OUTCOMES, rewards_of
from campaigns.prep.party import Party
from campaigns.requests.services import Terms, ask_for, roll_unseen, their
from characters.models import Character, Secrecy
from characters.models.campaign import User
from characters.rolls.scenes import scene_of
from characters.web.fields import Paragraphs, Words
from rules.engine.checks import Attempt, Check
from rules.engine.contests import PASSING
from rules.engine.errors import Refused
from rules.engine.formulas import LONGEST_FORMULA
from rules.engine.resolve import prepare, target_of
from rules.engine.rulebook import Reward
from rules.engine.wording import dotted, percent

LONGEST_WORDS = 1000
PARTS = [each.name for each in fields(Stake)]


def _stake_fields() -> dict[str, forms.Field]:
    line = partial(Words, LONGEST_FORMULA, required=False)
    return {
        "words": Paragraphs(LONGEST_WORDS, rows=2, label="They read"),
        "damage": line(label="Damage"),
        "healing": line(label="Healing"),
        "gil": line(label="Gil", help_text="A minus takes it away."),
        "xp": line(label="XP"),
        "statuses": line(label="Statuses", help_text="As in “Poison, Blind 2”."),
        "items": Paragraphs(LONGEST_WORDS, rows=2, label="Items", help_text="One to a line."),
    }


class CheckForm(AskingForm):
    plan_type = PlannedCheck

    def prepare(self) -> None:
        super().prepare()
        for outcome in OUTCOMES:
            self.fields |= {f"{outcome}_{name}": box for name, box in _stake_fields().items()}
            typed = asdict(getattr(self.stored, outcome))
            self.initial |= {f"{outcome}_{name}": text for name, text in typed.items()}

    def stakes(self) -> list[dict[str, Any]]:
        """For each outcome, its boxes by name, and whether any beyond the words is in use."""
        found = []
        for outcome in OUTCOMES:
            boxes = {name: self[f"{outcome}_{name}"] for name in PARTS}
            used = any(box.value() for name, box in boxes.items() if name != "words")
            found.append({"outcome": outcome, "used": used, **boxes})
        return found

    def plan(self, data: dict[str, Any]) -> PlannedCheck:
        stakes = {o: Stake(**{name: data[f"{o}_{name}"] for name in PARTS}) for o in OUTCOMES}
        plan: PlannedCheck = super().plan(data | stakes)
        _require_workable(self.party.characters, _terms(self.party, plan))
        return plan


def _terms(party: Party, plan: PlannedCheck) -> Terms:
    return replace(terms_of(party.campaign, plan), stakes=rewards_of(party.campaign.book, plan))


def _check(character: Character, terms: Terms) -> Check:
    ref, fixed = their(character, terms.skill), terms.difficulty
    attempt = Attempt(skill=ref, fixed=fixed, asked=True, stakes=terms.stakes)
    return prepare(scene_of(character), attempt)


def _chances(rolling: list[Character], terms: Terms) -> dict[Character, Fraction | Refused]:
    found: dict[Character, Fraction | Refused] = {}
    for character in rolling:
        try:
            found[character] = target_of(_check(character, replace(terms, stakes=()))).chance
        except Refused as refusal:
            found[character] = refusal
    return found


def _able(chances: dict[Character, Fraction | Refused]) -> dict[Character, Fraction]:
    return {each: chance for each, chance in chances.items() if isinstance(chance, Fraction)}


def _require_workable(rolling: list[Character], terms: Terms) -> None:
    """Tries each formula on each sheet, so that no player's roll is refused for one."""
    if _formulas(terms):
        _try_formulas(_able(_chances(rolling, terms)), terms)


def _formulas(terms: Terms) -> list[Reward]:
    return [row for row in terms.stakes if row.amount and not row.amount.isdigit()]


def _try_formulas(able: Iterable[Character], terms: Terms) -> None:
    for character in able:
        for row in _formulas(terms):
            try:
                _check(character, replace(terms, stakes=(row,)))
            except Refused as refusal:
                why = str(refusal).partition("worked out. ")[2] or refusal
                said = f"“{row.amount}” cannot be worked out for {character.public_name}. {why}"
                raise Refused(said, f"{row.when}_{row.key}") from None


class CheckKind(BeatKind):
    key, label, icon, verb, form = "check", "Check", "dices", "Ask", CheckForm

    def summary(self, party: Party, beat: Beat) -> str:
        campaign, terms = party.campaign, terms_of(party.campaign, beat.plan)
        rolling = party.chosen(beat.plan.who)
        able = _able(_chances(rolling, terms))
        best = max(able, key=able.__getitem__, default=None)
        odds = f"{best.public_name} {percent(able[best])}" if best else "nobody is trained"
        return dotted(
            campaign.system.name(campaign.book, terms.skill),
            task_text(campaign, terms.difficulty) if terms.difficulty else "",
            f"best: {odds}" if best and len(rolling) > 1 else odds,
            secrecy_text(terms),
        )

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        terms = _terms(party, beat.plan)
        chances = _chances(party.chosen(beat.plan.who), terms)
        able = _able(chances)
        lines = [
            Odds(each.public_name, percent(able[each]), character=each)
            if each in able
            else Odds(each.public_name, "—", (str(chance),), each)
            for each, chance in chances.items()
        ]
        if len(able) > 1:
            anyone, everyone = 1 - prod(1 - each for each in able.values()), prod(able.values())
            all_pass = f"{percent(Fraction(everyone))} that all do"
            lines.append(Odds("Someone passes", percent(Fraction(anyone)), (all_pass,)))
        _try_formulas(able, terms)
        if first := next(iter(able), None):
            check, whose = _check(first, terms), f", for {first.public_name}" * (len(able) > 1)
            lines += [
                Odds(branch.label + whose, details=tuple(e.text for e in branch.effects), icon=icon)
                for label, icon in (("Success", "check"), ("Failure", "x"))
                for branch in check.branches
                if branch.label == label
            ]
        return lines

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        campaign, terms = party.campaign, _terms(party, beat.plan)
        rolling = party.chosen(beat.plan.who)
        _require_workable(rolling, terms)
        ids = [each.pk for each in rolling]
        if terms.secrecy != Secrecy.UNSEEN:
            return [ask_for(gm, campaign, ids, terms).pk]
        rolled = roll_unseen(gm, campaign, ids, terms)
        return list(campaign.rolls.values_list("uuid", flat=True)[:rolled])

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        found = requests_went(seat, beats)
        unseen = [beat for beat in beats if beat.made[0] not in found]
        rolls = seat.campaign.rolls.filter(uuid__in=made_by(unseen), voided=False) if unseen else ()
        for beat in unseen:
            own = [each for each in rolls if str(each.uuid) in beat.made and not each.unreadable]
            results = [(each.name, each.verdict.outcome.passed) for each in own]
            text = dotted("Rolled unseen", PASSING.summary(results, 0)) if own else "No roll stands"
            found[beat.made[0]] = Went(text, undone=not own)
        return found
