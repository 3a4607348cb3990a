"""The sheet, as the regions of a live page."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property

from characters.ledger.events import Kind
from characters.models import Event, Roll, Viewer
from characters.models.campaign import Campaign, OpenAsk
from characters.rolls.amendment_forms import FROM_A_FEED
from characters.rolls.feeds import feed, named, rolls_for
from characters.rolls.panel import use_links
from characters.rolls.scenes import scene_of, tried_today
from characters.rolls.visibility import see_sheet
from characters.sheet import forms, skill_rows
from characters.sheet.action_rows import row_of
from characters.sheet.belongings import belongings
from characters.web.access import SheetSeat, open_sheet
from characters.web.actions import Actions
from characters.web.ids import stamp_of
from characters.web.regions import REQUESTS, ROLLS, Context, Region, render_live
from characters.web.routine import Routine
from rules.engine.actions.repertoire import Repertoire
from rules.engine.advancement import pools
from rules.engine.checks import Scene
from rules.engine.gauges import GAUGES, goes_by_gauges
from rules.engine.levels.experience import spent_so_far
from rules.engine.names import alphabetical, name_of
from rules.engine.rulebook import Use, UseKind
from rules.engine.statistics import number_for
from rules.engine.traits.held import held

RECENT = 5


def sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    actions = Actions(
        request,
        seat,
        [forms.Notes, forms.SetStatistics, forms.SettleXp, forms.AllowProblems, *FROM_A_FEED],
    )
    if response := actions.handle():
        return response
    regions, context = Parts(seat, actions).regions(), {"sheet": seat.character.sheet}
    return render_live(
        request, seat, "characters/sheet/sheet.html", regions, context, status=actions.status
    )


class Parts:
    """The regions of a sheet, and what each shows."""

    def __init__(self, seat: SheetSeat, actions: Actions) -> None:
        self.seat, self.actions, self.character = seat, actions, seat.character
        self.book, self.system = seat.campaign.book, seat.character.system
        self.routine = Routine(seat, {"notes", *GAUGES.values()})

    def regions(self) -> list[Region]:
        odds = {Kind.SHEET, Kind.TRIES, Kind.DAY, *REQUESTS}
        owned = {Kind.SHEET, Kind.DAY, Kind.REVEAL}
        return [
            Region("notices", {Kind.SHEET}, self.notices),
            Region("status", {Kind.SHEET}, self.status),
            self._steady("statistics", {Kind.SHEET}, self.statistics_window),
            self._steady("scores", odds, self.scores),
            self._steady("pinned", odds, self.pinned),
            self._steady("actions", owned, self.actions_window),
            self._steady("skills", odds, self.skills),
            Region("recent", ROLLS, self.recent),
            self._steady("belongings", owned, self.belongings),
            Region("notes", {Kind.SHEET}, self.notes, update=self.new_notes),
        ]

    def _steady(self, name: str, kinds: set[Kind], load: Callable[[], Context]) -> Region:
        """One that a change of HP, MP, gil or notes leaves alone, unless the rules go by those."""

        def update(news: list[Event]) -> Context | None:
            return load() if self.routine.apart(news)[1] or self._goes_by_gauges else None

        return Region(name, kinds, load, update=update)

    @cached_property
    def _goes_by_gauges(self) -> bool:
        return goes_by_gauges(self.repertoire)

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.character, tried=tried_today(self.seat.campaign))

    @cached_property
    def asks(self) -> list[OpenAsk]:
        return self.seat.campaign.open_asks(self.character.pk) if self.seat.can_play else []

    def notices(self) -> Context:
        character, problems = self.character, self.character.problems
        rolls_due = self.seat.can_play and self.system.rolls_due(character.sheet)
        to_spend = pools(self.book, character.sheet, draft=True) if character.draft else []
        xp = character.experience
        return {
            "xp": xp,
            "xp_left": xp.value - spent_so_far(self.book, character.sheet) if xp.doubt else None,
            "problems": problems,
            "problems_seen": stamp_of(problems),
            "unspent": [pool for pool in to_spend if pool.left > 0],
            "rolls_due": rolls_due,
            "level_rolls": use_links(character, self.scene, _is_level_roll) if rolls_due else [],
        }

    def scores(self) -> Context:
        return {"attributes": skill_rows.attributes(self.scene, self.asks)}

    def skills(self) -> Context:
        return {"skills": skill_rows.skills(self.scene, self.asks)}

    def pinned(self) -> Context:
        pins = self.character.pins
        offers = (self.repertoire.pinned(pin) for ref, pin in pins if not ref)
        # A pile may have run out by the time that its tile is tapped.
        tiles = (replace(each, key=each.pin) if each.piles else each for each in offers if each)
        return {
            "pins": skill_rows.pinned(self.scene, self.asks, pins),
            "pinned_actions": [row_of(self.scene, offer) for offer in tiles],
        }

    @cached_property
    def repertoire(self) -> Repertoire:
        sheet = see_sheet(self.character, self.seat.viewer)
        return Repertoire(self.book, sheet, self.seat.campaign.day)

    def actions_window(self) -> Context:
        return {"actions": [row_of(self.scene, each) for each in self.repertoire.offers.values()]}

    def statistics_window(self) -> Context:
        return forms.statistics_fold(self.book, self.character.sheet, self.actions)

    def status(self) -> Context:
        sheet = self.character.sheet
        xp = self.character.experience
        typed = (row for row in self.book.statistics.values() if not (row.formula or row.retired))
        others = sheet.numbers.keys() - {xp.name, *(number_for(row, sheet) for row in typed)}
        # The masthead has these.
        above = (name_of(self.book.jobs, sheet.job), name_of(self.book.races, sheet.race))
        return {
            "xp": xp,
            "traits": held(self.book, sheet),
            "facts": [fact for fact in self.system.facts(self.book, sheet) if fact[1] not in above],
            "numbers": [(name, sheet.numbers[name]) for name in sorted(others, key=alphabetical)],
        }

    def belongings(self) -> Context:
        return {"belongings": belongings(self.book, self.repertoire.sheet, self.seat.campaign.day)}

    def recent(self) -> Context:
        rolls = _latest(self.seat.campaign, self.seat.viewer, self.character.pk)
        return {"feed": feed(rolls, self.seat.viewer, RECENT)}

    def notes(self) -> Context:
        posted = forms.Notes.do in self.actions.made
        return {
            "posted_notes": self.actions[forms.Notes.do] if posted else None,
            "notes_seen": stamp_of(self.character.sheet.notes),
        }

    def new_notes(self, news: list[Event]) -> Context | None:
        _, others = self.routine.apart(news)
        return self.notes() if others or "notes" in self.routine.touched else None


@named
def _latest(campaign: Campaign, viewer: Viewer, character: UUID) -> QuerySet[Roll]:
    return rolls_for(campaign, viewer).filter(character=character)[: RECENT + 1]


def _is_level_roll(use: Use) -> bool:
    return use.kind is UseKind.LEVEL_ROLL
