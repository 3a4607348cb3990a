"""Sets up a contest or groupwork. `workflow` carries each on as its rolls arrive."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.models import Ask, Campaign, Request
from campaigns.requests import workflow
from campaigns.requests.services import Terms, add_ask, begin, can_try, their
from characters.ledger.batches import batched
from characters.ledger.locking import (
    Role,
    characters_in,
    locked_campaign,
)
from characters.models import Character
from characters.models.campaign import User
from characters.models.labels import numbered
from characters.rolls.scenes import scene_of
from rules.engine.checks import Attempt, Check
from rules.engine.contests import stranger_check
from rules.engine.errors import Refused
from rules.engine.names import key_of
from rules.engine.resolve import prepare
from rules.engine.rulebook import Task
from rules.engine.terms import Term

MOST_A_SIDE = 30


@dataclass(frozen=True)
class Side:
    """One party to a contest: a character, or just a name and a rating."""

    name: str
    character: Character | None = None
    rating: int | None = None

    @property
    def npc(self) -> bool:
        return self.character is None or self.character.npc

    def check(self, campaign: Campaign, ref: str, difficulty: Task | None = None) -> Check:
        if self.character is None:
            settings = campaign.rule_settings
            return stranger_check(campaign.book, settings, ref, self.rating or 0, difficulty)
        attempt = Attempt(skill=their(self.character, ref), fixed=difficulty)
        try:
            return prepare(scene_of(self.character), attempt)
        except Refused as refusal:
            raise Refused(f"{self.name} cannot roll. {refusal}") from None

    def resists(self, campaign: Campaign, acting: str, against: str) -> bool:
        """A target who lacks the usual opposing skill may get no roll at all."""
        character, book = self.character, campaign.book
        if character is None:
            return True
        usual = campaign.system.skill(book, acting).opposed_by == key_of(against)
        entitled = not usual or campaign.system.resists(book, character.sheet, against)
        return entitled and can_try(character, against)


def line_up(actors: list[Side], resisters: list[Side]) -> tuple[list[Side], list[Side]]:
    """Checks both sides, and numbers the NPCs that share a name. A player's keeps its label."""
    for field, verb, sides in (("actor", "act", actors), ("resisters", "resist", resisters)):
        if not sides:
            raise Refused(f"Choose who {verb}s.", field)
        if len(sides) > MOST_A_SIDE:
            raise Refused(f"At most {MOST_A_SIDE} can {verb} in one contest.")
    everyone = [*actors, *resisters]
    for side in actors:
        if side.character and sum(side.character == other.character for other in everyone) > 1:
            raise Refused(f"{side.name} cannot be on both sides.")
    names = numbered([side.name for side in everyone])
    named = [
        replace(side, name=name) if side.npc else side
        for side, name in zip(everyone, names, strict=True)
    ]
    return named[: len(actors)], named[len(actors) :]


def carried(campaign: Campaign, acting: str, against: str) -> int:
    skill = campaign.system.skill(campaign.book, acting)
    return skill.carry_over if skill.opposed_by == key_of(against) else 0


def start_contest(
    gm: User,
    campaign: Campaign,
    actors: list[Side],
    resisters: list[Side],
    against: str,
    terms: Terms,
    *,
    pairwise: bool = False,
    caller_rolls: bool = False,
) -> Request:
    """Everyone rolls once, and each actor meets each resister.

    An NPC who acts rolls at once, unless the caller rolls for it.
    """
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        actors, resisters = line_up(actors, resisters)
        for side in actors:
            side.check(fresh, terms.skill)
        names = (fresh.system.name(fresh.book, ref) for ref in (terms.skill, against))
        amount = carried(fresh, terms.skill, against)
        title = " against ".join(names)
        rules = {"carry_over": amount, "stand_offs": fresh.system.stand_offs and not amount}
        request = begin(gm, fresh, Request.Kind.CONTEST, title, terms, pairwise=pairwise, **rules)
        with batched():
            for side in actors:
                _add(request, side, terms, part=Ask.Part.ACTS)
            theirs = replace(terms, skill=against, difficulty=None, hidden=False)
            for side in resisters:
                # An NPC waits too, so that no actor rolls knowing what there is to beat.
                state = Ask.State.WAITING if amount or side.npc else Ask.State.OPEN
                if not side.resists(fresh, terms.skill, against):
                    state = Ask.State.EXCUSED
                _add(request, side, theirs, part=Ask.Part.RESISTS, state=state)
        (workflow.announce if caller_rolls else workflow.start)(gm, request)
        return request


def _add(request: Request, side: Side, terms: Terms, **more: str) -> None:
    add_ask(request, side.character, terms, name=side.name, rating=side.rating, **more)


def start_groupwork(
    gm: User,
    campaign: Campaign,
    leader: UUID,
    helpers: Iterable[UUID],
    terms: Terms,
    *,
    bonus: Term | None,
    helper_skill: str = "",
) -> Request:
    """Without a bonus, the helpers roll first and the leader waits for the GM to pick one."""
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        skill = fresh.system.skill(fresh.book, terms.skill)
        if not (fresh.groupwork_bonuses and skill.groupwork):
            raise Refused(f"{skill.name} is work for one: it allows no groupwork.")
        leads = [character for character in characters_in(fresh, [leader]) if not character.npc]
        helps = [c for c in characters_in(fresh, list(helpers)) if c.pk != leader and not c.npc]
        if not leads or not can_try(leads[0], terms.skill):
            raise Refused("Choose a leader who can try it.", "leader")
        if bonus is None and not helps:
            raise Refused("Choose the helpers who are to roll, or pick the bonus now.", "helpers")
        title = fresh.system.name(fresh.book, terms.skill)
        request = begin(gm, fresh, Request.Kind.GROUPWORK, title, terms)
        lead = add_ask(request, leads[0], terms, part=Ask.Part.LEADS, state=Ask.State.WAITING)
        theirs = replace(terms, skill=helper_skill or terms.skill, difficulty=None, hidden=False)
        with batched():
            for character in helps:
                rolls = bonus is None and can_try(character, theirs.skill)
                state = Ask.State.OPEN if rolls else Ask.State.EXCUSED
                add_ask(request, character, theirs, part=Ask.Part.HELPS, state=state)
        if bonus:
            workflow.let_roll(lead, bonus, dependent=False)
        workflow.start(gm, request)
        return request


def pick_bonus(gm: User, request: Request, bonus: Term) -> None:
    """Lets the leader roll. Helpers who have not rolled by now are not waited for."""
    with locked_campaign(gm, request.campaign, Role.GM) as fresh:
        if fresh.requests.filter(pk=request.pk, cancelled=True).exists():
            raise Refused("This groupwork has been cancelled.")
        asks = fresh.asks.filter(request=request)
        lead = asks.filter(part=Ask.Part.LEADS, state=Ask.State.WAITING).first()
        if lead is None:
            raise Refused("The bonus has been picked already.")
        helpers = workflow.open_asks_of(request)
        asks.filter(state=Ask.State.OPEN).update(state=Ask.State.EXCUSED)
        workflow.let_roll(lead, bonus, dependent=True)
        workflow.log(gm, request, helpers, due=[lead])
