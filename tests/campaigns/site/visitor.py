"""Reads and works a site by its pages alone, knowing nothing of the code behind them."""

import json
import re
from dataclasses import dataclass

from bs4 import BeautifulSoup
from django.test import Client
from django.utils.html import strip_tags

FILE_KEYS = [
    *("name", "level", "level_ups", "stat_points", "attributes", "growth", "level_rolls"),
    *("hp", "max_hp", "mp", "max_mp", "gil", "spare_parts", "statuses", "numbers", "notes"),
]
ITEM_KEYS = ["name", "quantity", "charges", "days_left", "note"]


def words(element):
    return " ".join(element.get_text().split())


def _only(keys, values):
    return {key: values[key] for key in keys if values.get(key)}


@dataclass
class Visitor:
    client: Client

    def may_open(self, address):
        status = self.client.get(address).status_code
        assert status in (200, 404), (address, status)
        return status == 200

    def open(self, address, part="main"):
        """That element of the page, or None if the page is kept from this visitor."""
        response = self.client.get(address)
        assert response.status_code in (200, 404), (address, response.status_code)
        if response.status_code == 404:
            return None
        return BeautifulSoup(re.search(f"(?s)<{part}.*?</{part}>", response.text)[0], "html.parser")

    def verdict(self, roll):
        """A roll's headline and the numbers of its working, such as "Success by 5: 42 47"."""
        page = self.open(f"/rolls/{roll}/")
        if page is None:
            return None
        result = page.select_one(f"#result-{roll}")
        margin = re.search(
            r" by \d+", " ".join(map(words, result.select(".verdict > :is(strong, p)")))
        )
        headline = "Void " * ("void" in result["class"]) + words(result.strong)
        headline += margin[0] if margin else ""
        numbers = " ".join(re.findall(r"\d+", " ".join(map(words, result.select(".working")))))
        return f"{headline}: {numbers}" if numbers else headline

    def numbers(self, character):
        """What the character's file holds."""
        file = json.loads(self.client.get(f"/characters/{character}/file/").getvalue())
        items = [_only(ITEM_KEYS, item) for item in file.get("items", [])]
        return _only(FILE_KEYS, file) | {"items": sorted(items, key=str)}

    def ratings(self, character):
        page = self.open(f"/characters/{character}/")
        if page is None:
            return None
        skills = {row.a.contents[0].strip(): _rating(row) for row in page.select("li[data-name]")}
        attributes = page.select("#attribute-rolls button")
        return skills | dict(re.findall(r"Roll (\w+), (\d+)%", " ".join(map(str, attributes))))

    def press(self, address, button, near="", **typed):
        """Sends the form of the first such button in the smallest part that says `near`.

        A warning that something no longer fits is a 409, and fails the test.
        """
        found = [
            each
            for each in self.open(address, "body").select("form :is(button, [type=submit])")
            if (each.get("aria-label") or words(each) or each.get("value", "")).startswith(button)
        ]
        assert found, f"{address} has no {button} button."
        pressed = min(found, key=lambda each: _distance(each, near))
        form = pressed.find_parent("form")
        data = _values(form) | typed
        if pressed.get("name"):
            data[pressed["name"]] = pressed.get("value", "")
        response = self.client.post(form.get("action") or address, data)
        assert response.status_code in (200, 302), strip_tags(response.text)


def _rating(row):
    """It is under the skill's name, unless the number beside the name is the same."""
    if not row.select(".rating"):
        return "Asked for"
    under = re.match(r"(?:Rating |SL )?(\d+)%?( ·|$)", words(row.small)) if row.small else None
    return under[1] if under else words(row.select_one(".rating")).strip("SL %")


def _distance(element, text):
    return next(len(words(part)) for part in element.parents if text in words(part))


def _values(form):
    values = {}
    for field in form.select("[name]:is(input, select, textarea):not([disabled])"):
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.name == "textarea":
            value = field.get_text()
        elif field.get("type") not in ("checkbox", "radio"):
            value = field.get("value", "")
        elif field.has_attr("checked"):
            value = field.get("value", "on")
        else:
            continue
        values.setdefault(field["name"], []).append(value)
    return values
