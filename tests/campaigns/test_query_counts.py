"""No page makes more queries as its rows grow."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Note, Request
from tests.builds import BUILDS
from tests.crawling import body_of
from tests.playing import act, add_character, amend, ask, change, fields_of, last_roll, roll

CAMPAIGN_PAGES = (
    "",
    "waiting/",
    "party/",
    "filter/",
    "dice/",
    "find/",
    "odds/?skill=acrobatics",
    "contest/?skill=acrobatics",
    "levels/",
    "notes/",
    "members/",
    "settings/",
    "recap/",
    "characters/new/",
)
SHEET_PAGES = ("", "check/?skill=acrobatics", "change/", "build/", "items/", "history/", "manage/")


@pytest.mark.parametrize("system", ["zodiac-d12", "frogg", "ffrpg"])
def test_query_counts_do_not_grow(system, hero_in, me, the_gm, gm, player, django_user_model):
    hero = hero_in(system, {"growth_needs_approval": True})
    campaign, sheet = hero.campaign, hero.get_absolute_url()
    table = campaign.get_absolute_url()

    def grow(number):
        user = django_user_model.objects.create_user(f"user{number}")
        campaign.memberships.create(user=user)
        friend = add_character(campaign, user, BUILDS[system])
        add_character(campaign, gm, BUILDS[system], npc=True)
        roll(me, hero_in(system), "acrobatics")
        for secrecy in ("private", "private", ""):
            roll(me, hero, "acrobatics", die=1, secrecy=secrecy)
        amend(the_gm, "release", hero.rolls.filter(secrecy="private").first(), how="reveal")
        contest = f"{table}contest/?skill=acrobatics"
        the_gm.post(
            contest, fields_of(the_gm.get(contest)) | {"stranger_rating": 3, "strangers": 2}
        )
        roll(me, hero, "acrobatics")
        ask(the_gm, campaign, "acrobatics", hero, friend)
        act(the_gm, f"{table}party/", "party", how="+gil", amount=5, who=[hero.pk, friend.pk])
        change(me, hero, "add_status", name=f"Status {number}", level=1)
        act(me, f"{sheet}items/", "add_item", name=f"Item {number}", quantity=1)
        act(me, f"{table}notes/", "add_note", title=f"Note {number}")
        act(me, f"{table}dice/", "dice", formula="d6", secrecy="open")

    def counts():
        urls = ["/", "/deleted/", last_roll().get_absolute_url()]
        urls += [table + page for page in CAMPAIGN_PAGES] + [sheet + page for page in SHEET_PAGES]
        named = {url: url for url in urls[:2] + urls[3:]} | {"roll": urls[2]}
        named["request"] = f"{table}requests/{Request.objects.filter(kind='contest')[0].pk}/"
        named["note"] = f"{table}notes/{Note.objects.first().pk}/"
        found = {}
        for who, client in (("player", me), ("gm", the_gm)):
            for name, url in named.items():
                with CaptureQueriesContext(connection) as queries:
                    body_of(client.get(url))
                found[who, name] = len(queries)
        return found

    grow(0)
    few = counts()
    for number in range(1, 4):
        grow(number)
    assert counts() == few
    assert max(few.values()) <= 16
