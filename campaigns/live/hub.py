"""One process's open tabs, and the thread that tells them when something has changed for them."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Event as Flag
from threading import Thread
from uuid import UUID

from django.db import Error, connection

from campaigns.live import presence
from campaigns.live.news import News, news_in, words_for
from campaigns.live.tabs import Ending, Roles, Tab, Word, identify, standings
from campaigns.live.watches import Watch, start_watch
from campaigns.models import Membership
from campaigns.outages import cannot_save, if_it_can_be_saved
from characters.ledger.events import Kind

MOST_TABS_EACH = 50
SECONDS_BETWEEN_LOOKS = 0.02
SECONDS_BETWEEN_ROLL_CALLS = 2.0
SECONDS_BETWEEN_REVIEWS = 15.0
REVIEWED_AT_ONCE = 128
"""Nobody is told anything meanwhile, and thousands would take too long."""
SECONDS_AFTER_AN_ERROR = 2.0
SECONDS_TO_STOP = 5

logger = logging.getLogger(__name__)


class Hub:
    """Other threads call only `arrive`, `leave` and `running`.

    A tab's session and roles are read again before it is told anything, for all tabs at once.
    """

    def __init__(self) -> None:
        self.tabs: set[Tab] = set()
        self.seated: dict[UUID, set[Tab]] = defaultdict(set)
        """The tabs of each campaign's members."""
        self.door: SimpleQueue[tuple[Tab, bool]] = SimpleQueue()
        self.knocked = Flag()
        self.register = presence.Register()
        self.present: dict[UUID, set[int]] = {}
        """Who is here, as the GMs' tabs last heard."""
        self.stamp: object = None
        self.watch: Watch | None = None
        self.unreviewed: list[Tab] = []
        self.called_at = self.reviewed_at = time.monotonic()

    def arrive(self, tab: Tab) -> None:
        """It is told `OK` once no event can pass it by, or else an ending."""
        self.door.put((tab, True))
        self.knocked.set()

    def leave(self, tab: Tab) -> None:
        self.door.put((tab, False))

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = Flag()
        thread = Thread(target=self._run, args=[stopping], name="live", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            self.knocked.set()
            thread.join(SECONDS_TO_STOP)

    def admit(self, tabs: Collection[Tab]) -> None:
        identify(tabs)
        counts, welcome = Counter(tab.user_id for tab in self.tabs), []
        for tab, standing in standings(tabs).items():
            if isinstance(standing, Ending):
                self._end(tab, standing)
            elif counts[tab.user_id] >= MOST_TABS_EACH:
                self._end(tab, Ending.TRY_LATER)
            else:
                counts[tab.user_id] += 1
                self._seat(tab, standing)
                welcome.append(tab)
        self.present |= presence.here(_run_by(welcome).keys() - self.present.keys())
        for tab in welcome:
            self.tabs.add(tab)
            tab.tell(Word.OK)

    def announce(self, keys: list[int]) -> None:
        news = news_in(keys)
        tabs = {tab for campaign in news for tab in self.seated.get(campaign, ())}
        if changed := [pk for pk in news if any(item.kind == Kind.MEMBERS for item in news[pk])]:
            members = Membership.objects.filter(campaign__in=changed).values_list("user", flat=True)
            users = set(members)
            tabs.update(tab for tab in self.tabs if tab.user_id in users)
        self.review(tabs, news)

    def review(self, tabs: Collection[Tab], news: News) -> None:
        """Ends the tabs that have lost their right, and tells the others what they may know."""
        for tab, standing in standings(tabs).items():
            if isinstance(standing, Ending):
                self._end(tab, standing)
                continue
            if changed := tab.roles != standing:
                self._seat(tab, standing)
            words = words_for(tab, news)
            if changed:
                words |= {Word.CALLS} if tab.campaign else {Word.CALLS, Word.PAGE}
            for word in sorted(words, reverse=True):
                tab.tell(word)

    def review_some(self) -> None:
        """Goes on with a review of all the tabs, or begins one."""
        due = self.unreviewed or list(self.tabs)
        self.unreviewed = due[REVIEWED_AT_ONCE:]
        self.review(self.tabs.intersection(due[:REVIEWED_AT_ONCE]), {})

    def call_the_roll(self) -> None:
        """Reports who is here, and tells each GM who shows a campaign if that has changed."""
        with if_it_can_be_saved():
            self.register.report(
                {(tab.campaign, tab.user_id) for tab in self.tabs if tab.campaign and tab.visible}
            )
        was, self.stamp = self.stamp, presence.stamp()
        if was == self.stamp:
            return
        gms = _run_by(self.tabs)
        before, self.present = self.present, presence.here(gms)
        due = [
            tab
            for campaign, tabs in gms.items()
            for tab in tabs
            if (before.get(campaign, set()) ^ self.present[campaign]) - {tab.user_id}
        ]
        self.review(due, {})
        for tabs in _run_by(self.tabs.intersection(due)).values():
            for tab in tabs:
                tab.tell(Word.HERE)

    def _seat(self, tab: Tab, roles: Roles) -> None:
        for campaign in tab.roles:
            self.seated[campaign].discard(tab)
        tab.roles = roles
        for campaign in roles:
            self.seated[campaign].add(tab)

    def _drop(self, tab: Tab) -> None:
        self.tabs.discard(tab)
        self._seat(tab, {})

    def _end(self, tab: Tab, ending: Ending) -> None:
        self._drop(tab)
        tab.tell(ending)

    def _run(self, stopping: Flag) -> None:
        while not stopping.is_set():
            arrivals = self._answer_the_door()
            try:
                self._attend(arrivals)
            except Exception as error:
                logger.error(
                    "Live updates failed, and pages will poll until they are back: %s",
                    " ".join(str(error).split()),
                    exc_info=not cannot_save(error),
                )
                # They may have missed something, and catch up as they reconnect.
                self._end_all(arrivals)
                stopping.wait(SECONDS_AFTER_AN_ERROR)
        with suppress(Error):
            self.register.clear()
        self._end_all(self._answer_the_door())

    def _answer_the_door(self) -> set[Tab]:
        self.knocked.clear()
        arrivals = set()
        while not self.door.empty():
            tab, arriving = self.door.get()
            if arriving:
                arrivals.add(tab)
            else:
                arrivals.discard(tab)
                self._drop(tab)
        return arrivals

    def _attend(self, arrivals: set[Tab]) -> None:
        if arrivals:
            self.watch = self.watch or start_watch()
            self.admit(arrivals)
        now = time.monotonic()
        if now - self.called_at >= SECONDS_BETWEEN_ROLL_CALLS:
            self.called_at = now
            self.call_the_roll()
        if now - self.reviewed_at >= SECONDS_BETWEEN_REVIEWS:
            self.reviewed_at = now
            self.review_some()
            if not self.tabs:
                self._stop_watching()
        elif self.unreviewed:
            self.review_some()
        if self.watch is None:
            connection.close()
            self.knocked.wait(SECONDS_BETWEEN_ROLL_CALLS)
        elif keys := self.watch.wait(SECONDS_BETWEEN_LOOKS):
            self.announce(keys)

    def _end_all(self, arrivals: set[Tab]) -> None:
        for tab in self.tabs | arrivals:
            self._end(tab, Ending.TRY_LATER)
        self._stop_watching()

    def _stop_watching(self) -> None:
        watch, self.watch = self.watch, None
        if watch:
            watch.close()
        connection.close()


def _run_by(tabs: Collection[Tab]) -> dict[UUID, list[Tab]]:
    """The GMs' tabs, by the campaign that they show."""
    found: dict[UUID, list[Tab]] = {}
    for tab in tabs:
        if tab.campaign and tab.roles[tab.campaign]:
            found.setdefault(tab.campaign, []).append(tab)
    return found
