"""Prepares scenes and fires their beats, through the pages."""

from bs4 import BeautifulSoup

from campaigns.models import Beat
from tests.forms import Form, fields_of
from tests.playing import act


def add_scene(client, campaign, name="The Vault"):
    act(client, f"{campaign.get_absolute_url()}prep/", "add_scene", name=name)
    return campaign.scenes.last()


def _typed(client, url, fields):
    page = BeautifulSoup(client.get(url).text, "html.parser")
    return Form(url, page.select_one("#beat")).values() | fields


def write(client, scene, kind, **fields):
    """Opens the form for a new beat, changes some of its boxes and sends it."""
    url = f"{scene.get_absolute_url()}new/{kind}/"
    return act(client, url, **_typed(client, url, fields) | {"do": "beat"})


def add_beat(client, scene, kind, **fields):
    response = write(client, scene, kind, **fields)
    assert response.status_code == 200, response.context["form"].errors
    return scene.beats.last()


def rewrite(client, beat, **fields):
    url = beat.get_absolute_url()
    return act(client, url, **_typed(client, url, fields) | {"do": "beat"})


def edit_scene(client, scene, **fields):
    url = scene.get_absolute_url()
    shown = {name: fields_of(client.get(url))[name] for name in ("notes", "seen")}
    return act(client, url, "edit_scene", **{"name": scene.name, **shown, **fields})


def fire(client, beat, **fields):
    """From the table."""
    fields.setdefault("fired", Beat.objects.get(pk=beat.pk).fired)
    return act(client, beat.scene.campaign.get_absolute_url(), "fire", beat=beat.pk, **fields)


def shown(response, selector):
    """What each element that matches says."""
    found = BeautifulSoup(response.text, "html.parser").select(selector)
    return [" ".join(each.get_text(" ").split()) for each in found]


def on_table(client, beat):
    """What the table's panel says of it."""
    return shown(client.get(beat.scene.campaign.get_absolute_url()), f"#beat-{beat.pk}")[0]


def odds_of(client, beat):
    return shown(client.get(beat.scene.get_absolute_url()), f"#beat-{beat.pk} .odds-lines li")
