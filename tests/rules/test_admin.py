"""Editing rules through the admin's real pages."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.engine.rulebook import Use
from rules.engine.systems import SYSTEMS
from rules.loader import frozen
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook
from tests.rules.editing import add_page, submit, url


@pytest.fixture
def site(rulebooks, client_for, django_user_model):
    return client_for(django_user_model.objects.create_superuser("host"))


def book(system):
    return Rulebook.objects.get(system=system)


def row(system, path):
    """`path` is like "skills/acting" or "skills/heal/revive", or empty for the rulebook itself."""
    if path.count("/") == 2:
        skill, _, use = path.rpartition("/")
        return row(system, skill).uses.get(key=use)
    table, _, key = path.partition("/")
    return getattr(book(system), table).get(key=key) if path else book(system)


def add_url(model, system):
    return add_page(book(system), model)


@pytest.mark.parametrize(
    ("system", "paths"),
    [
        ("zodiac-d12", ["", "skills/find-remove-trap", "skills/survival", "skills/armorer"]),
        ("frogg", ["", "categories/lore", "skills/endurance", "supports/secret-hunt"]),
        ("ffrpg", ["", "skills/language", "skills/etiquette", "jobs/mime", "races/qu"]),
    ],
)
def test_saving_a_page_untouched_changes_no_rule(site, system, paths):
    for path in paths:
        assert submit(site, url(row(system, path))).status_code == 302, path
    assert frozen(book(system)) == shipped_rulebook(system)


def test_a_new_skill_and_its_table_show_at_once(site):
    frozen(book("ffrpg"))
    fields = {"name": "Chocobo Racing", "category": "wilderness", "attribute": "SPD"}
    tasks = [{"name": "Sprint", "number": 20}, {"name": "Canter", "number": "+10", "position": 1}]
    submit(site, add_url("skill", "ffrpg"), fields | {"samples": "Gold\r\n\r\n Red "}, tasks=tasks)
    skill = frozen(book("ffrpg")).skills["chocobo-racing"]
    assert (skill.category, skill.attribute, skill.samples) == (
        "wilderness",
        "SPD",
        ("Gold", "Red"),
    )
    assert [(task.key, task.number) for task in skill.tasks] == [("canter", 10), ("sprint", 20)]


def test_only_a_house_row_can_be_deleted_from_a_table(site):
    def numbers():
        return [task.number for task in frozen(book("ffrpg")).skills["stealth"].tasks]

    address = url(row("ffrpg", "skills/stealth"))
    submit(site, address, tasks=[{"name": "Gravel", "number": 50}])
    assert numbers() == [20, 40, 60, 50]
    submit(site, address, {"tasks-0-DELETE": "on", "tasks-3-DELETE": "on"})
    assert numbers() == [20, 40, 60]


def test_the_cost_chart_can_grow_and_change(site):
    submit(site, url(book("zodiac-d12")), {"costs-0-cost": 2}, costs=[{"level": 9, "cost": 17}])
    assert frozen(book("zodiac-d12")).costs == (2, 3, 5, 7, 9, 11, 13, 15, 17)


def test_skills_are_retired_in_bulk_and_never_deleted(site):
    swim = row("zodiac-d12", "skills/swim")
    for action, retired in [("retire", True), ("bring_back", False)]:
        site.post("/admin/rules/skill/", {"action": action, "_selected_action": [swim.pk]})
        assert frozen(book("zodiac-d12")).skills["swim"].retired is retired
    assert site.post(url(swim, "delete"), {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("system", "path", "changes", "message"),
    [
        ("zodiac-d12", "", {"bands-6-number": 21}, "less than or equal to 20"),
        ("zodiac-d12", "", {"bands-0-number": 4}, "from 1 to 3"),
        ("zodiac-d12", "", {"bands-0-highest": ""}, "both ends"),
        ("zodiac-d12", "", {"costs-3-retired": "on"}, "SL 4 needs a cost"),
        ("zodiac-d12", "skills/swim", {"name": " SNEAK "}, "already exists"),
        ("zodiac-d12", "skills/swim", {"name": "Swim (Sea)"}, "brackets"),
        ("zodiac-d12", "skills/swim", {"name": "strength"}, "attribute"),
        ("zodiac-d12", "skills/swim", {"note": "Bell\x07"}, "control character"),
        ("zodiac-d12", "skills/swim", {"daily_limit": 10**20}, "less than or equal to 99"),
        ("zodiac-d12", "skills/swim/simple", {"kind": "cure"}, "valid choice"),
        ("zodiac-d12", "skills/swim/simple", {"plain": "on"}, "more than one tap"),
        ("zodiac-d12", "skills/armorer/forge", {"days": "d6"}, "cannot have dice"),
        ("zodiac-d12", "skills/find-remove-trap/remove", {"plain": "on"}, "Only one use"),
        ("boogey", "skills/heal", {"attribute": "SPD"}, "valid choice"),
        ("boogey", "skills/heal", {"category": ""}, "required"),
        ("boogey", "skills/heal", {"opposed_by": "perform"}, "valid choice"),
        ("boogey", "skills/heal/revive", {"counts_as": "alchemy"}, "valid choice"),
        ("boogey", "skills/heal/revive", {"name": "first AID"}, "already exists"),
        ("boogey", "skills/stealth", {"opposed_by": ""}, "takes the carry-over"),
        ("boogey", "supports/attack-up", {"bonuses-0-per": 0}, "greater than or equal to 1"),
        ("boogey", "supports/lucky", {"bonuses-0-skill": "heal"}, "just one"),
        ("boogey", "supports/lucky", {"bonuses-0-kind": "half_cost"}, "only while making"),
        ("ffrpg", "skills/awareness", {"specialised": "on"}, "which specialisation"),
        ("ffrpg", "skills/etiquette", {"stand_in": "etiquette"}, "valid choice"),
        ("ffrpg", "jobs/mime", {"affinity": "primary"}, "valid choice"),
        ("ffrpg", "races/human", {"max_str": 31}, "less than or equal to 30"),
    ],
)
def test_a_value_that_the_engine_cannot_use_is_refused(site, system, path, changes, message):
    response = submit(site, url(row(system, path)), changes)
    assert message in str(response.context["errors"])
    assert frozen(book(system)) == shipped_rulebook(system)


def test_a_new_row_cannot_take_a_name_or_a_level_twice(site):
    response = submit(site, add_url("race", "ffrpg"), {"name": "nu  mou"})
    assert "“Nu Mou” already exists" in response.text
    book("ffrpg").races.create(name="Élvaan")
    assert "already exists" in submit(site, add_url("race", "ffrpg"), {"name": "élvaan"}).text
    response = submit(site, url(book("zodiac-d12")), costs=[{"level": 8, "cost": 1}])
    assert "only once" in response.text


@pytest.mark.parametrize(
    ("system", "shown"),
    [
        ("zodiac-d12", {"learned"}),
        ("boogey", {"category", "carry_over"}),
        ("ffrpg", {"learned", "category", "botch"}),
    ],
)
def test_a_skill_page_has_only_its_systems_fields_and_no_inline_script(site, system, shown):
    response = site.get(url(row(system, "skills/acrobatics")))
    fields = set(response.context["adminform"].form.fields)
    assert fields & {"learned", "category", "carry_over", "botch"} == shown
    scripts = re.findall(r"<script[^>]*>", response.text)
    assert all("src=" in tag or "application/json" in tag for tag in scripts)


def test_adding_asks_for_a_rulebook_that_has_such_rows(site):
    offered = site.get("/admin/rules/job/add/").context["rulebooks"]
    assert offered == [book("ffrpg"), book("ffrpg-3e")]
    offered = site.get("/admin/rules/support/add/").context["rulebooks"]
    assert offered == [book("boogey"), book("frogg")]
    assert site.get(add_url("job", "boogey")).status_code == 404
    assert site.get("/admin/rules/job/add/?rulebook=nonsense").status_code == 404


def test_skills_are_found_by_a_table_row_or_a_category(site):
    def found(query):
        return [
            each.name for each in site.get(f"/admin/rules/skill/?{query}").context["cl"].queryset
        ]

    assert found("q=tightrope") == ["Acrobatics"] * 2
    assert sorted(found("category_name=General")) == sorted(
        ["Acrobatics", "Awareness", "Cooking", "Trade"] * 2
    )


@pytest.mark.parametrize(
    ("system", "typical", "odds"),
    [
        ("zodiac-d12", "SL 2", {8: "58.3%", 14: "8.3%", 15: "0%"}),
        ("boogey", "50%", {-20: "70%", 20: "30%"}),
        ("ffrpg", "50", {-20: "70%", 20: "30%", 100: "10%"}),
    ],
)
def test_each_table_row_shows_its_odds_for_a_typical_rating(site, system, typical, odds):
    skill = row(system, "skills/acrobatics")
    for number in odds:
        skill.tasks.create(name=f"Ours {number}", number=number)
    page = site.get(url(skill)).text
    assert f"Odds at {typical}<" in page
    assert re.findall(r'<output id="[^"]*-odds">([^<]+)<', page)[-len(odds) :] == list(
        odds.values()
    )


def test_a_list_has_only_the_columns_of_its_system(site):
    def columns(system):
        page = site.get(f"/admin/rules/skill/?rulebook__id__exact={book(system).pk}")
        return set(page.context["cl"].list_display) & {"in_category", "attribute", "learned"}

    assert columns("zodiac-d12") == {"learned"}
    assert columns("boogey") == {"in_category", "attribute"}


def test_more_rows_cost_no_more_queries(site):
    heal, lucky, d12 = (
        row("frogg", "skills/heal"),
        row("frogg", "supports/lucky"),
        book("zodiac-d12"),
    )
    lists = ["rulebook", "skill", "category", "support", "job", "race"]
    addresses = [url(heal), url(lucky), url(d12), *(f"/admin/rules/{name}/" for name in lists)]

    def queries(address):
        site.get(address)
        with CaptureQueriesContext(connection) as captured:
            assert site.get(address).status_code == 200
        return len(captured)

    addresses += [url(aid := heal.uses.get(key="first-aid"))]
    addresses += [url(heal, "history"), url(heal.rulebook, "history"), url(d12, "spreadsheets")]
    addresses += ["/admin/", f"{url(d12, 'spreadsheets')}tables.csv"]

    def add_rows(name):
        heal.tasks.create(name=name, number=20)
        heal.uses.create(name=name, support="lucky")
        aid.rewards.create(amount="Level")
        aid.inputs.create(name=name)
        lucky.bonuses.create(skill="heal", amount=1)
        d12.bands.create(name=name, number=5)
        ours = Rulebook.objects.create(system="ffrpg", name=name)
        for table in (ours.skills, ours.categories, ours.races):
            table.create(name=name)
        ours.jobs.create(name=name, points=240)

    add_rows("A")
    before = [queries(address) for address in addresses]
    for name in "BCD":
        add_rows(name)
    assert [queries(address) for address in addresses] == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_shipped_use_has_a_value_in_a_field_that_its_kind_hides(system):
    blank = Use(key="", name="")
    hidden = [
        (use.key, name)
        for skill in shipped_rulebook(system).skills.values()
        for use in skill.uses
        for name in SYSTEMS[system].procedures[use.kind].ignored_fields
        if getattr(use, name) != getattr(blank, name)
    ]
    assert hidden == []
