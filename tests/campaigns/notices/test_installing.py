"""The site can be put on a home screen, and its service worker keeps no page."""

import re

from django.contrib.staticfiles import finders
from PIL import Image


def test_the_manifest_names_icons_of_the_sizes_that_it_states(client, db):
    response = client.get("/manifest.webmanifest")
    app = response.json()

    assert response["Content-Type"] == "application/manifest+json"
    assert (app["start_url"], app["scope"], app["display"]) == ("/", "/", "standalone")
    assert {(icon["sizes"], icon["purpose"]) for icon in app["icons"]} == {
        ("192x192", "any"),
        ("512x512", "any"),
        ("512x512", "maskable"),
    }
    for icon in app["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert (image.format, "{}x{}".format(*image.size)) == ("PNG", icon["sizes"])


def test_the_service_worker_needs_no_sign_in_and_handles_no_fetch(client, db):
    response = client.get("/service-worker.js")

    assert response["Content-Type"].startswith("text/javascript")
    assert "no-cache" in response["Cache-Control"]
    assert re.findall(r'addEventListener\("(\w+)"', response.text) == [
        "install",
        "push",
        "notificationclick",
    ]
