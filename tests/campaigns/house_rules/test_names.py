"""Names in any script are sorted, found and kept apart."""

import re
from itertools import groupby

import pytest

from campaigns.settings import services as campaigns
from tests.playing import act, change
from tests.rules.editing import add_page, rules_of, save

NAMES = ["Dance", "eau", "Éléments", "Etiquette", "Zither", "करण", "किरण"]


def add_skills(client, book, names):
    for name in names:
        fields = {"name": name, "category": book.categories.first().key, "attribute": "AGI"}
        save(client, add_page(book, "skill"), fields)


@pytest.fixture(params=["rules/skill", "accounts/user", "campaigns/campaign"])
def listed(request, host, ours, gm, django_user_model):
    """`listed(**query)` is which of NAMES one of the admin's lists shows, in its order."""
    for name in reversed(NAMES):
        django_user_model.objects.create_user(name)
        campaigns.create_campaign(gm, name, ours)
    add_skills(host, ours, reversed(NAMES))
    only_ours = {"rulebook__id__exact": ours.pk} if request.param == "rules/skill" else {}

    def listed(**query):
        table = host.get(f"/admin/{request.param}/", query | only_ours).context["cl"]
        return [str(row) for row in table.result_list if str(row) in NAMES]

    listed.name_column = 0 if request.param == "campaigns/campaign" else 1
    return listed


def test_the_admin_sorts_and_searches_without_accents_but_with_vowel_signs(listed):
    assert listed(o=f"{listed.name_column}") == NAMES
    assert listed(o=f"-{listed.name_column}") == NAMES[::-1]
    assert listed(q="elements") == listed(q="ÉLÉM") == ["Éléments"]
    assert listed(q="étiq") == ["Etiquette"]
    assert (listed(q="किरण"), listed(q="करण")) == (["किरण"], ["करण"])


def test_names_that_differ_only_by_a_mark_are_different_skills(editor, ours):
    names = ["Pêche", "Péché", "किरण", "करण"]
    add_skills(editor, ours, names)
    assert [skill.name for skill in rules_of(ours).skills.values()][-4:] == names


def test_the_reference_finds_a_name_without_its_accents(editor, ours, campaign):
    add_skills(editor, ours, ["Éléments"])
    page = editor.get(f"{campaign.get_absolute_url()}rules/", {"q": "elements"})
    assert page.context["results"][0][1][0].title == "Éléments"


@pytest.mark.parametrize(
    "address",
    [
        "rules/skill/?category_name=",
        "rules/skill/?name=",
        "rules/rulebook/?system=",
        "accounts/user/?username=",
        "campaigns/campaign/?q=",
    ],
)
def test_a_nul_in_a_filter_or_search_is_a_bad_request(host, rulebooks, address):
    assert host.get(f"/admin/{address}a%00").status_code == 400


def test_the_gms_finder_finds_a_name_without_its_accents(editor, ours, campaign, bob):
    add_skills(editor, ours, ["Éléments"])
    assert "Éléments" in editor.get(f"{campaign.get_absolute_url()}find/", {"q": "elements"}).text


def test_a_sheet_lists_its_skills_numbers_and_items_alphabetically(me, hero_in):
    names = ["Dragons", "eau", "Éléments", "Zèbres"]
    hero = hero_in("ffrpg", skills={f"Lore ({name})": 20 for name in reversed(names)})
    address = hero.get_absolute_url()
    for name in reversed(names):
        act(me, f"{address}items/", "add_item", name=name, quantity=1)
        change(me, hero, "add_number", name=name, value=1)
    for page, times in (("", 2), ("items/", 1), ("change/", 1), ("file/", 3)):
        found = re.findall("|".join(names), me.get(address + page).getvalue().decode())
        assert [name for name, _ in groupby(found)][: times * len(names)] == names * times, page
