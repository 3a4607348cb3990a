"""Finds every page and action of a campaign. Import this only once Django is set up."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.test import Client, override_settings
from django.urls import resolve

from campaigns.accounts.models import User
from campaigns.site.first_admin import first_admin_path
from characters.ledger import dice
from tests.benchmarks.evenings import start_fighting
from tests.benchmarks.tables import CSRF, cookie_of
from tests.benchmarks.visitor import Visitor
from tests.filling import filled, then_undone
from tests.forms import forms_found, forms_on
from tests.passwords import PASSWORD
from tests.playing import fresh
from tests.situations import SITUATIONS, addresses

NOT_PLAY = re.compile(
    "login|signup|first_admin|password_.*|site_care|admin:.*"
    "|download_backup|campaign_archive|.*_file|import_.*|upload"
)
"""Routes and actions that hash a password, move a file or look after the site."""
PICKING = {"quick", "task", "act", "theme", "formula", "add", "scene", "before", "event", "price"}
"""Buttons that do the same work whatever their value."""


@dataclass(frozen=True)
class Case:
    role: str
    url: str
    send: Callable
    do: str = ""
    """Empty for a page."""
    button: str = ""
    situation: str = ""

    @property
    def route(self):
        return resolve(urlsplit(self.url).path).view_name

    @property
    def name(self):
        asked = () if self.do else parse_qsl(urlsplit(self.url).query)
        query = "&".join(f"use={value}" if key == "use" else key for key, value in asked)
        page = f"{self.route}?{query}".rstrip("?")
        return ", ".join(filter(None, (page, self.do, self.button, self.role, self.situation)))

    @property
    def of_play(self):
        stranger = self.role == "stranger" and self.do
        return not (stranger or any(map(NOT_PLAY.fullmatch, (self.route, self.do))))

    def undone(self):
        """A backup cannot be made inside a transaction."""
        return nullcontext() if self.route == "download_backup" else then_undone()


def _cases_of(form, visitor, role):
    values = filled(form, 0)[0]
    if form.method == "get":
        url = f"{form.to.partition('?')[0]}?{urlencode(values, doseq=True)}"
        yield Case(role, url, partial(visitor.get, url))
        return
    do = form.do or ("upload" if form.fields("[name=file]") else "POST")
    for button in form.buttons() or [{}]:
        words = "".join(n if n in PICKING else f"{n}={v}".rstrip("=") for n, v in button.items())
        live, closes = visitor.opened.get(form.page, ""), form.element.has_attr("data-closes")
        send = partial(visitor.post, form.to, values | button, live, closes)
        yield Case(role, form.to, send, do, words)


class Survey:
    """Yields each case once, while the campaign is as that case needs it."""

    def __init__(self, application, table, only):
        self.application, self.table, self.only = application, table, only
        self.system = table.campaign.rulebook.system
        self.hero, self.names, self.reached, self.offered = table.party[0], set(), set(), set()
        users = {"GM": table.gm, "player": self.hero.owner}
        for user in users.values():
            user.set_password(PASSWORD)
            user.save()
        self.visitors = {role: Visitor(application, user) for role, user in users.items()}
        self.the_gm = Client()
        self.the_gm.cookies.load(cookie_of(table.gm))

    def name_of(self, case):
        return f"{case.name}, {self.system}"

    def at_the_table(self, fight_size):
        """Whatever links lead to."""
        campaign = self.table.campaign
        own = [each.get_absolute_url() for each in (self.hero, campaign, *campaign.rolls.all()[:2])]
        within = (*own, "/campaigns/new/", "/rules/", "/accounts/", "/notices/")
        with then_undone():
            if fight_size:
                start_fighting(self.table, fight_size)
            for role, visitor in self.visitors.items():
                yield from self._visit(visitor, role, [*own, "/"], within)

    def in_situations(self):
        for situation, system in SITUATIONS.items():
            if system != self.system:
                continue
            with then_undone():
                with patch.object(dice, "cast", lambda sides: 1):
                    pages = situation(self.the_gm, fresh(self.hero))
                for role, visitor in self.visitors.items():
                    yield from self._visit(visitor, role, pages, situation=situation.__name__)

    def from_outside(self, within):
        """As someone who is signed out, and as the site's admin."""
        admin = User.objects.create(username=f"admin-{self.hero.pk}", is_staff=True)
        admins = User.objects.filter(pk=admin.pk)
        admins.update(is_superuser=True)
        visitor = Visitor(self.application, admin)
        yield from self._visit(visitor, "admin", ["/site/", *within], within)
        with then_undone(), override_settings(OPEN_SIGNUP=True):
            User.objects.create_user("player", password=PASSWORD)
            page = visitor.post("/site/", {"username": "player", "csrfmiddlewaretoken": CSRF}, "")
            admins.update(is_superuser=False)
            stranger = Visitor(self.application, None)
            reset = stranger.get(re.search(r"/accounts/reset/[\w/-]+", page.text)[0])["Location"]
            invite = f"/join/{self.table.campaign.invite_code}/"
            pages = ["/accounts/login/", "/accounts/signup/", invite, reset, first_admin_path()]
            yield from self._visit(stranger, "stranger", pages)
        admins.update(is_superuser=False)

    def by_address(self):
        """Whatever else is in the URL table."""
        with then_undone():
            urls = addresses(self.the_gm, fresh(self.hero))
            left = [url for route, url in urls.items() if route not in self.reached]
            for role, visitor in self.visitors.items():
                yield from self._visit(visitor, role, left)
                for url in (url for url in left if visitor.get(url).status_code == 405):
                    send = partial(visitor.post, url, {"csrfmiddlewaretoken": CSRF}, "")
                    yield from self._try(Case(role, url, send, "POST"), visitor)

    def _visit(self, visitor, role, starts, within=(), situation=""):
        visitor.opened.clear()
        forms = list(forms_found(visitor, starts, within))
        cases = [Case(role, url, partial(visitor.get, url)) for url in visitor.opened]
        cases += [case for form in forms for case in _cases_of(form, visitor, role)]
        self.offered |= {case.do for case in cases}
        for case in cases:
            # A page is timed in each situation, and a named action only in the first.
            again = case.url in starts and case.do in ("", "POST")
            yield from self._try(replace(case, situation=situation * again), visitor)

    def _try(self, case, visitor):
        """The case unless it is refused, and then any action that only its answer offers."""
        if case.name in self.names or not re.search(self.only, self.name_of(case)):
            return
        with case.undone():
            answer = case.send()
        if answer.status_code == 409:
            asked = forms_on(case.url, answer.text)[-1]
            case = replace(case, send=next(_cases_of(asked, visitor, case.role)).send)
        elif answer.status_code >= 400:
            return
        self.names.add(case.name)
        self.reached |= {case.route, case.do}
        yield case
        offered = {do.decode() for do in re.findall(rb'name="do" value="(\w+)"', answer.content)}
        if case.do == "upload" or (case.do and offered - self.offered):
            self.offered |= offered
            with then_undone():
                answer = case.send()
                for form in forms_on(answer.address, answer.text):
                    for following in _cases_of(form, visitor, case.role):
                        yield from self._try(following, visitor)
