"""Reads a page's forms, and fills them in as a browser would."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup, SoupStrainer, Tag

from rules.engine.names import key_of
from rules.models import Skill
from tests.crawling import crawl, shape

TYPED = "textarea, input:not([type]), input[type=text], input[type=password], input[type=url]"


@dataclass
class Form:
    page: str
    element: Tag

    @property
    def to(self):
        return urldefrag(urljoin(self.page, self.element.get("action", ""))).url

    @property
    def method(self):
        return self.element.get("method", "get")

    @property
    def do(self):
        return "".join(self.values().get("do", ()))

    def fields(self, selector="input, select, textarea"):
        found = self.element.select(selector)
        return [field for field in found if field.get("name") and not field.has_attr("disabled")]

    def values(self):
        """What it sends if nothing is touched."""
        sent = {}
        for field in self.fields():
            kind = field.get("type")
            if kind in ("submit", "file") or (
                kind in ("checkbox", "radio") and not field.has_attr("checked")
            ):
                continue
            sent.setdefault(field["name"], []).extend(_values_of(field))
        return sent

    def options(self):
        """Every value that each field or button offers."""
        offered = {}
        for field in self.fields("input, select, textarea, button"):
            values = [each.get("value", "") for each in field.select("option") or [field]]
            offered.setdefault(field["name"], []).extend(values)
        return offered

    def buttons(self):
        """What each of its buttons adds, those that stand outside it included."""
        submits = "button:not([type=button], [disabled]), input[type=submit]"
        found = [each for each in self.element.select(submits) if not each.get("form")]
        if self.element.get("id"):
            *_, page = self.element.parents
            found += page.find_all("button", form=self.element["id"])
        return [{b["name"]: b.get("value", "")} if b.get("name") else {} for b in found]


def _values_of(field):
    if field.name == "textarea":
        return [re.sub(r"\r?\n", "\r\n", field.text.removeprefix("\n"))]
    if field.name == "select":
        chosen = field.select("option[selected]") or field.select("option")[:1]
        return [option["value"] for option in chosen]
    return [field.get("value", "on" if field.get("type") == "checkbox" else "")]


def _only(body, *tags):
    return BeautifulSoup(body, "html.parser", parse_only=SoupStrainer(tags))


def fields_of(response):
    """What a browser would send for all the fields of a page or a fragment."""
    return Form("", _only(response.text, "input", "select", "textarea")).values()


def forms_on(url, body):
    return [Form(url, each) for each in _only(body, "form", "button").select("form")]


def forms_found(client, starts, within):
    """The forms on one of each kind of page that following links can reach."""
    shapes = set()
    with_uses = set(Skill.objects.exclude(uses=None).values_list("key", flat=True))

    def follow(url):
        # Each sheet and roll has links of its own, and so has each sheet's skill that has uses.
        query = dict(parse_qsl(urlsplit(url).query))
        lists_uses = "/check/" in url and "use" not in query
        lists_uses = lists_uses and key_of(query.get("skill", "")) in with_uses
        new = shape(url) not in shapes or lists_uses or (url.count("/") == 3 and not query)
        shapes.add(shape(url))
        # The admin's lists come in many orders and mixes of filters, all with the same forms.
        reordered = query.keys() & {"o", "_changelist_filters"}
        mixed = url.startswith("/admin/") and len(query) > 1
        return new and url.startswith(within) and not (reordered or mixed)

    for url, response, body in crawl(client, starts, follow):
        if "html" in response["Content-Type"]:
            yield from forms_on(url, body)


def forms_from(client, starts, within):
    """One of each kind of form that following links can reach."""
    forms = {}
    for form in forms_found(client, starts, within):
        forms.setdefault((shape(form.to), form.do), form)
    # Signing out has no field, and a backup cannot be made inside a test's transaction.
    return [form for form in forms.values() if not form.to.endswith(("/logout/", "/backup/"))]
