"""The shipped books' reference, read without signing in."""

import html
import re

import pytest

from rules.models import Skill, Task, Use
from tests.playing import text

pytestmark = pytest.mark.usefixtures("rulebooks")


def links(response):
    found = re.findall(r'href="(/rules/[^"]*|#[^"]*)"', response.content.decode())
    return [html.unescape(link) for link in found]


def test_every_page_opens_and_every_link_lands(client):
    pages, waiting = {}, ["/rules/", "/rules/?q=e"]
    while waiting:
        path, _, anchor = waiting.pop().partition("#")
        if path not in pages:
            response = client.get(path)
            assert response.status_code == 200, path
            pages[path] = response.content.decode()
            waiting += [path + link if link[0] == "#" else link for link in links(response)]
        assert not anchor or f'id="{anchor}"' in pages[path], (path, anchor)
    assert sum("/skills/" in path for path in pages) == 32 + 14 + 16 + 53 + 54


NUMBERS = [
    ("zodiac-d12/", "Average TN 8 (7–9) 41.7% 58.3% 75% 91.7% 100%"),
    ("zodiac-d12/", "Almost Impossible TN 19 (19–20) 0% 0% 0% 0% 16.7%"),
    ("zodiac-d12/", "SL 8 15 64"),
    ("zodiac-d12/skills/find-remove-trap/", "Remove a trap This use is rolled in the open."),
    ("zodiac-d12/skills/dancing/", "Needs SL 1 to be tried at all."),
    ("boogey/", "Easy 20 easier 40% 55% 70% 95% 100% Standard 20% 35% 50% 75% 99%"),
    ("boogey/", "3 Tagged and 3 Secondary"),
    ("boogey/", "Athletics +5 + STR ÷ 15 Dungeoneering +5"),
    ("boogey/", "Arcana (Make an item) +20"),
    (
        "boogey/skills/heal/",
        "20 harder. Aimed at someone who has fallen. On a success: Restores 1 HP",
    ),
    ("boogey/skills/heal/", "Restores 20 + MAG ÷ 2 HP to the target."),
    ("frogg/skills/perform/", "at least 20 and less than 40: Earns (Level + SPR) × 5 G."),
    ("boogey/skills/stealth/", "Quickness AGI skills +6"),
    ("frogg/", "3 Tagged and 4 Secondary"),
    ("frogg/skills/perform/", "2 tries a game day."),
    ("ffrpg/", "Standard 20% 40% 60% 80% 100% Simple −10 10% 30% 50% 70% 90%"),
    ("ffrpg/", "Ninja Thievery 240"),
    ("ffrpg/", "Tarutaru 6 7 9 11 12 15"),
    ("ffrpg/skills/lockpicking/", "Rusty lock −40 10% 10% 20% 40% 60%"),
    ("ffrpg/skills/two-weapons/", "costs 2 skill points. An Affinity does not lower"),
]


def test_the_pages_give_the_books_numbers(client):
    for path, words in NUMBERS:
        assert words in text(client.get(f"/rules/{path}"))


@pytest.mark.parametrize("path", ["gurps/", "boogey/skills/lockpicking/", "boogey/skills/%00/"])
def test_an_unknown_book_or_skill_is_not_found(client, path):
    assert client.get(f"/rules/{path}").status_code == 404


FIRST_HITS = [
    ("lockp", "/rules/ffrpg/skills/lockpicking/"),
    ("armor break", "/rules/ffrpg/#status-armor-break"),
    ("  NIGHTINGALE  floor", "/rules/ffrpg/skills/stealth/"),
    ("secret hunt", "/rules/boogey/#support-secret-hunt"),
    ("tarutaru", "/rules/ffrpg/#race-tarutaru"),
    ("pickpocket's chance", "/rules/rulings/#pick-pocket"),
    ("dish’s", "/rules/ffrpg/skills/cooking/"),
]


def test_a_search_finds_names_table_rows_and_rulings(client):
    for query, first in FIRST_HITS:
        page = client.get("/rules/", {"q": query}).content.decode()
        assert re.search(r'class="whole" href="([^"]*)"', page)[1] == first


def test_a_books_search_keeps_to_that_book(client):
    assert "Nothing matches" in text(client.get("/rules/boogey/", {"q": "Botch"}))
    assert "Critical Successes and Botches" in text(client.get("/rules/ffrpg/", {"q": "Botch"}))


def test_a_query_stays_text_and_a_long_one_is_refused(client):
    assert b"<script>x" not in client.get("/rules/", {"q": '"><script>x('}).content
    assert "at most 100 characters" in text(client.get("/rules/", {"q": "a " * 51}))


def test_the_pages_follow_the_data(client, rulebooks):
    Task.objects.filter(key="rusty-lock").update(number=5)
    Task.objects.filter(key="basic-lock").update(retired=True)
    Skill.objects.filter(rulebook=rulebooks["ffrpg"], key="poach").update(retired=True)
    rulebooks["ffrpg"].renew_version()
    locks = text(client.get("/rules/ffrpg/skills/lockpicking/"))
    assert "Rusty lock −5 15%" in locks
    assert "Basic lock" not in locks
    assert "Poach" not in text(client.get("/rules/ffrpg/"))
    assert "can no longer be bought" in text(client.get("/rules/ffrpg/skills/poach/"))


def test_the_public_never_read_a_text_for_the_gm(client, rulebooks):
    Use.objects.filter(key="remove").update(on_failure="A tonberry wakes.")
    rulebooks["zodiac-d12"].renew_version()
    assert "tonberry" not in text(client.get("/rules/zodiac-d12/skills/find-remove-trap/"))
    assert "Nothing matches" in text(client.get("/rules/", {"q": "tonberry"}))


@pytest.mark.parametrize("path", ["", "?q=lock", "ffrpg/", "ffrpg/skills/lore/"])
def test_a_page_costs_one_query(client, django_assert_num_queries, path):
    client.get(f"/rules/{path}")
    with django_assert_num_queries(1):
        client.get(f"/rules/{path}")


def test_the_top_bar_links_to_the_rules(client):
    assert "/rules/" in links(client.get("/accounts/login/"))
