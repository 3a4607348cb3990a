"""Uses the pane of a turn as a browser without scripts would."""

from uuid import uuid4

from bs4 import BeautifulSoup

from tests.acting import action_url
from tests.campaigns.fights.pages import fight_url
from tests.forms import Form
from tests.playing import hidden


class Pane:
    def __init__(self, client, fight):
        self.client, self.url = client, fight_url(fight.campaign)
        self.open()

    def open(self, query="", **how):
        return self.read(self.client.get(self.url + query, **how))

    def read(self, response):
        self.response = response
        self.html = BeautifulSoup(response.text, "html.parser").select_one("#acting")
        return self

    def says(self, selector):
        return [" ".join(each.get_text(" ").split()) for each in self.html.select(selector)]

    def tap(self, name):
        links = self.html.select("a[data-choice]")
        link = next(a for a in links if name in (*a.stripped_strings, a.get("aria-label")))
        return self.open(link["href"])

    @property
    def fields(self):
        return Form("", self.html.select_one("#act")).values()

    @property
    def chosen(self):
        return self.says("label:has([checked]) .lines > b")

    @property
    def button(self):
        return "".join(self.says("#pane-foot button"))

    def send(self, **fields):
        sent = self.fields | {"token": uuid4(), **fields}
        return self.client.post(self.response.wsgi_request.get_full_path(), sent, follow=True)

    def press(self, **fields):
        return self.read(self.send(**fields))


def aiming(client, character, key):
    """The pane that a tap on the sheet opens."""
    pane = Pane(client, character)
    return pane.read(client.post(action_url(character), {"act": key}, follow=True))


def strike(client, character, key, target):
    """Goes ahead if it is out of turn."""
    pane = aiming(client, character, key)
    response = pane.send(targets=target.pk)
    if response.status_code == 409:
        return pane.send(targets=target.pk, accepted=hidden(response, "accepted"))
    return response
