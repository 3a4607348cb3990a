"""Sends an import's forms as a browser would."""

import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.forms import fields_of

FILES = Path(__file__).parents[2] / "characters" / "files"


def kept(system):
    return json.loads((FILES / "version-1" / f"{system}.json").read_text())


def send(client, page, button="save", **changes):
    """Sends a page's form as it stands. A change to None unticks a box."""
    data = {**fields_of(page), button: "", **changes}
    url = f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"
    return client.post(url, {name: value for name, value in data.items() if value is not None})


def import_url(campaign):
    return f"{campaign.get_absolute_url()}import/"


def upload(client, url, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(url, {"file": SimpleUploadedFile("sheet.json", content)})
