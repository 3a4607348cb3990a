"""Times imports, reverts and downloads through their pages: `python -m tests.benchmarks.imports`.

Each runs at its limit and at a tenth of it. A step that saves includes the page that it leads to.
"""

import argparse
import json
import re
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from tests.benchmarks.site import throwaway_site
from tests.benchmarks.stopwatch import heading, timed

HOUSES = 100
# For each kind of spreadsheet: the most rows that fit, its header, and a row.
SHEETS = {
    "items": (2000, "Name,Price,Tier,Formula,Note", "Ware {n},{value},2,{n} + d8,Of brass"),
    "spells": (1000, "Spell,MP cost,Formula,School", "Spell {n},{value},{n} + d8,Black"),
    "skills": (400, "Skill,Attribute,Category,Description", "Skill {n},STR,General,Takes {value}"),
    "tables": (4000, "Skill,Name,Modifier", "{skill},Task {n},{small}"),
    "weapon-classes": (100, "Weapon class,Hands,Note", "Class {n},1,Weighs {value}"),
}


class Person:
    def __init__(self, user):
        from tests.benchmarks.visitor import Visitor  # noqa: PLC0415

        self.visitor = Visitor(WSGIHandler(), user)

    def get(self, name, url):
        with timed(name):
            response = self.visitor.get(url)
        assert response.status_code == 200, name
        return response

    def post(self, name, url, values):
        from tests.benchmarks.tables import CSRF  # noqa: PLC0415

        with timed(name):
            sent = values | {"csrfmiddlewaretoken": CSRF, "token": uuid4().hex}
            response = self.visitor.post(url, sent, "")
        assert response.status_code < 300, (name, response.text)
        return response

    def imports(self, name, url, text, **button):
        """Uploads a file, and agrees to its preview."""
        from tests.forms import fields_of  # noqa: PLC0415

        file = SimpleUploadedFile("file", text.encode())
        preview = self.post(f"{name}: preview", url, {"file": file})
        self.post(f"{name}: save", url, fields_of(preview) | button)

    def edits_rules(self, name, book, view, text):
        before = version_of(book)
        self.imports(name, admin(book, view), text)
        assert version_of(book) != before, f"{name} was refused."

    def reverts(self, name, book, nth=0):
        history, before = self.visitor.get(admin(book, "history")), version_of(book)
        url = re.findall(r'href="([^"]*/history/\d+/)"', history.text)[nth]
        self.post(f"{name}: revert", url, {"version": str(before)})
        assert version_of(book) != before, f"{name} was not reverted."


def version_of(book):
    book.refresh_from_db()
    return book.version


def admin(book, view, *more):
    return reverse(f"admin:rules_rulebook_{view}", args=[book.pk, *more])


def new_house(system="ffrpg"):
    from tests.benchmarks.tables import make_table  # noqa: PLC0415
    from tests.playing import own_rulebook  # noqa: PLC0415

    table = make_table(system, 1, 0)
    return Person(table.gm), own_rulebook(table.campaign), table.campaign


def spreadsheet(kind, book, rows, shift):
    _, header, row = SHEETS[kind]
    skills = [each.name for each in book.skills.all() if each.tasks.count() < 20]
    lines = (
        row.format(n=n, value=n + shift, small=n % 50 + shift, skill=skills[n % len(skills)])
        for n in range(rows)
    )
    return "\n".join([header, *lines])


def spreadsheets(share):
    for kind, (most, *_) in SHEETS.items():
        gm, book, _ = new_house()
        held = {"items": book.wares, "spells": book.spells, "weapon-classes": book.weapon_classes}
        rows = int((most - (held[kind].count() if kind in held else 0)) * share)
        new, altered = (spreadsheet(kind, book, rows, shift) for shift in (1, 2))
        name = f"{rows} {kind}"
        gm.edits_rules(f"{name}, new", book, "spreadsheets", new)
        gm.edits_rules(f"{name}, altered", book, "spreadsheets", altered)
        gm.reverts(f"{name}, altered", book)
        gm.get(f"{name}: XLSX", admin(book, "export", kind, "xlsx"))
        gm.reverts(f"{name}, new", book, nth=2)


def files(share):
    gm, book, _ = new_house()
    sizes = {"wares": 1900, "spells": 900, "skills": 400}
    rows = [
        f'[{table}.k{n}]\nname = "Row {n}"\n'
        + ('attribute = "STR"\ncategory = "general"' if table == "skills" else f"mp = {n}")
        for table, most in sizes.items()
        for n in range(int(most * share))
    ]
    rows += [
        f'[skills.k{n // 5}.tasks.t{n}]\nname = "Task {n}"\nnumber = {n % 50}'
        for n in range(int(1800 * share))
    ]
    name = f"A rulebook file of {len(rows)} rows"
    gm.edits_rules(name, book, "file", "\n".join(['extends = "ffrpg"', *rows]))
    gm.get(f"{name}: download", admin(book, "download"))
    gm.reverts(name, book)


def bestiaries(share):
    gm, _, campaign = new_house()
    url, rows = reverse("bestiary", args=[campaign.pk]), range(int(500 * share))
    for shift, how in enumerate(("new", "altered"), 1):
        lines = (f"Beast {n},{n % 50 + shift},{n + shift},Bite 2*STR + d6" for n in rows)
        gm.imports(
            f"{len(rows)} monsters, {how}", url, "\n".join(["Name,Level,HP,Actions", *lines])
        )
    assert campaign.bestiary.count() == len(rows)
    gm.get(f"{len(rows)} monsters: XLSX", reverse("bestiary_file", args=[campaign.pk, "xlsx"]))


def characters(share):
    from characters.files.export import as_json, file_of  # noqa: PLC0415
    from characters.files.format import MOST_ITEMS  # noqa: PLC0415

    for system in ("frogg", "ffrpg"):
        gm, book, campaign = new_house(system)
        url, many = reverse("import_character", args=[campaign.pk]), range(int(400 * share))
        names = [
            f"Craft {uuid4().hex[:8].translate({48 + n: 103 + n for n in range(10)})}" for _ in many
        ]
        category = book.categories.first()
        lines = (f"{name},STR,{category or ''}" for name in names)
        header = "Skill,Attribute,Category"
        gm.edits_rules("Its skills", book, "spreadsheets", "\n".join([header, *lines]))
        head = "Name: Wedge\nSTR 9, VIT 9, AGI 9, SPD 9, MAG 9, SPR 9\nSkills:"
        text = "\n".join([head, *(f"{name} 30" for name in names)])
        gm.imports(f"A {system} paste of {len(many)} skills", url, text, save="")
        pasted = campaign.characters.get(name="Wedge")
        items = [{"name": f"Trinket {n}"} for n in range(int(MOST_ITEMS * share))]
        file = json.loads(as_json(file_of(pasted, pasted.sheet))) | {"items": items}
        gm.imports(f"Its file, with {len(items)} items", url, json.dumps(file), save="")
        assert campaign.characters.filter(name="Wedge").count() == 2


def campaigns(share):
    from tests.benchmarks.evenings import furnish  # noqa: PLC0415

    table = furnish("ffrpg", round(10 * share))
    url = reverse("campaign_archive", args=[table.campaign.pk])
    Person(table.gm).get(f"A campaign of {len(table.party)} characters: download", url)


def shipped(share):
    from campaigns.accounts.models import User  # noqa: PLC0415
    from campaigns.settings.services import create_campaign  # noqa: PLC0415
    from rules.copying import copy_rulebook  # noqa: PLC0415
    from rules.models import Rulebook, Task  # noqa: PLC0415

    host = User.objects.create(username=uuid4().hex[:12], is_superuser=True, is_staff=True)
    book, houses = Rulebook.objects.get(system="ffrpg", shipped=True), int(HOUSES * share)
    for _ in range(houses - Rulebook.objects.filter(system="ffrpg", shipped=False).count()):
        create_campaign(host, "Bench", copy_rulebook(book, "House"))
    tasks = list(Task.objects.of(book).select_related("skill"))
    for rows in (tasks[:1], tasks):
        lines = (f'"{t.skill}","{t.name}",{t.number - 1}' for t in rows)
        name = f"{len(rows)} shipped table rows, {houses} house rulebooks"
        text = "\n".join([SHEETS["tables"][1], *lines])
        Person(host).edits_rules(name, book, "spreadsheets", text)
        Person(host).reverts(name, book)


# The shipped rulebook is first, since the others leave house rulebooks behind.
PARTS = {f.__name__: f for f in (shipped, spreadsheets, files, bestiaries, characters, campaigns)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--shares", nargs="+", type=float, default=[0.1, 1], help="of each limit")
    options = parser.parse_args()
    with throwaway_site():
        for part in options.parts:
            heading(part.capitalize())
            for share in options.shares:
                PARTS[part](share)


if __name__ == "__main__":
    main()
