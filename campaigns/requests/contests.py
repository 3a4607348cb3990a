"""Sets up a contest or groupwork. `workflow` carries each on as its rolls arrive."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.models import Ask, Campaign, Request
from campaigns.requests import workflow
from campaigns.requests.services import Terms, add_ask, begin, can_try, their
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

MOST_RESISTERS = 30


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
        return prepare(scene_of(self.character), attempt)

    def resists(self, campaign: Campaign, acting: str, against: str) -> bool:
        """A target who lacks the usual opposing skill may get no roll at all."""
        character, book = self.character, campaign.book
        if character is None:
            return True
        usual = campaign.system.skill(book, acting).opposed_by == key_of(against)
        entitled = not usual or campaign.system.resists(book, character.sheet, against)
        return entitled and can_try(character, against)


def told_apart(actor: Side, resisters: list[Side]) -> tuple[Side, list[Side]]:
    """Numbers the NPCs that share a name in this contest. A player's side keeps its label."""
    sides = [actor, *resisters]
    names = numbered([side.name for side in sides])
    first, *rest = (
        replace(side, name=name) if side.npc else side
        for side, name in zip(sides, names, strict=True)
    )
    return first, rest


def carried(campaign: Campaign, acting: str, against: str) -> int:
    skill = campaign.system.skill(campaign.book, acting)
    return skill.carry_over if skill.opposed_by == key_of(against) else 0


def start_contest(
    gm: User, campaign: Campaign, actor: Side, resisters: list[Side], against: str, terms: Terms
) -> Request:
    with locked_campaign(gm, campaign, Role.GM) as fresh:
        actor.check(fresh, terms.skill)
        if not resisters:
            raise Refused("Choose who resists.", "resisters")
        if len(resisters) > MOST_RESISTERS:
            raise Refused(f"At most {MOST_RESISTERS} can resist in one contest.", "resisters")
        if actor.character and any(side.character == actor.character for side in resisters):
            raise Refused(f"{actor.name} cannot be on both sides.", "resisters")
        actor, resisters = told_apart(actor, resisters)
        names = (fresh.system.name(fresh.book, ref) for ref in (terms.skill, against))
        amount = carried(fresh, terms.skill, against)
        title = " against ".join(names)
        request = begin(gm, fresh, Request.Kind.CONTEST, title, terms, carry_over=amount)
        _add(request, actor, terms, part=Ask.Part.ACTS)
        theirs = replace(terms, skill=against, difficulty=None, hidden=False)
        for side in resisters:
            # An NPC waits too, so that the actor does not roll knowing what there is to beat.
            state = Ask.State.WAITING if amount or side.npc else Ask.State.OPEN
            if not side.resists(fresh, terms.skill, against):
                state = Ask.State.EXCUSED
            _add(request, side, theirs, part=Ask.Part.RESISTS, state=state)
        workflow.start(gm, request)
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
        if not (fresh.system.groupwork_bonuses and skill.groupwork):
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
        helpers = asks.filter(state=Ask.State.OPEN)
        workflow.log(gm, request, [lead, *helpers])
        helpers.update(state=Ask.State.EXCUSED)
        workflow.let_roll(lead, bonus, dependent=True)
