"""Gives characters actions and items, and uses them through the pages."""

from dataclasses import replace
from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup

from characters.sheet import edits
from rules.engine.changes import diff
from tests.forms import fields_of
from tests.playing import HTMX, act, fresh, gm_of, hidden, last_roll


def having(character, **parts):
    """The character, once a GM has set some parts of its sheet."""
    edits.edit(
        gm_of(character.campaign), character, lambda was: diff(was, replace(was, **parts)), "Set up"
    )
    return fresh(character)


def action_url(character, key="", page=""):
    query = f"?{urlencode({'action': key})}" if key else ""
    return f"{character.get_absolute_url()}action/{page}{query}"


def write_action(client, character, key="", **fields):
    """Opens the form, changes some of its boxes and saves it."""
    url = action_url(character, key, "write/")
    shown = fields_of(client.get(url)) | {"do": "write_action", "key": key, "token": uuid4()}
    return client.post(url, shown | fields, follow=True)


def key_of(character, name):
    return next(key for key, each in fresh(character).sheet.actions.items() if each.name == name)


def _sent(client, url, fields):
    """Goes ahead if that ends a draft with points unspent."""
    sent = {"token": uuid4(), **fields}
    response = client.post(url, sent, headers=HTMX, follow=True)
    if response.status_code == 409:
        return client.post(url, sent | {"accepted": hidden(response, "accepted")}, headers=HTMX)
    return response


def tap(client, character, key, **fields):
    return _sent(client, action_url(character), {"act": key, **fields})


def use(client, character, key, *targets, **fields):
    """Rolls from the action's drawer."""
    return _sent(client, action_url(character, key), {"targets": [t.pk for t in targets], **fields})


def apply_to(client, character, way="apply", made=None, **fields):
    made = made or last_roll()
    url = made.get_absolute_url()
    return act(client, url, "apply", roll=made.uuid, to=character.pk, way=way, **fields)


def listed_actions(client, character, part="#action-list > [id^=action-]"):
    page = BeautifulSoup(client.get(character.get_absolute_url()).text, "html.parser")
    return [" ".join(row.get_text(" ").split()) for row in page.select(part)]
