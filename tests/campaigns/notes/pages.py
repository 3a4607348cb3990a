"""Writes and reads notes through their pages."""

from uuid import uuid4

from bs4 import BeautifulSoup

from tests.forms import forms_on
from tests.playing import act


def notes_url(campaign):
    return f"{campaign.get_absolute_url()}notes/"


def write(client, campaign, title="Plan", body="", audience="everyone", **more):
    fields = {"title": title, "body": body, "audience": audience, **more}
    assert act(client, notes_url(campaign), "add_note", **fields).status_code == 200
    return campaign.notes.latest("created_at")


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def forms_of(client, url, do):
    """What each such form on a page would send."""
    return [form.values() for form in forms_on(url, client.get(url).text) if form.do == do]


def send(client, url, form, **typed):
    return client.post(url, form | {"token": uuid4(), **typed}, follow=True)


def rewrite(client, note, **typed):
    url = note.get_absolute_url()
    return send(client, url, forms_of(client, url, "rewrite")[0], **typed)


def titles(client, campaign, query=""):
    page = soup(client.get(notes_url(campaign), {"q": query}))
    return [each.text for each in page.select(".note h2.name, #other-notes a")]


def boxes(client, url):
    """Each box's name, and whether it is ticked."""
    found = soup(client.get(url)).select("[role=checkbox]")
    return [(box["aria-label"], box["aria-checked"] == "true") for box in found]


def copied(client, note, dialect):
    return soup(client.get(note.get_absolute_url())).select_one(f"#as-{dialect}").text
