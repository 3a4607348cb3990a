"""No page makes more queries as its rows grow."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from campaigns.bestiary.lines import groups_from
from campaigns.fights import roster
from campaigns.models import Beat, Note, Post, Request
from characters.pictures.services import set_portrait
from tests.acting import apply_to, key_of, tap, write_action
from tests.builds import BUILDS
from tests.campaigns.prep.steps import add_beat, add_scene, fire
from tests.crawling import body_of
from tests.playing import (
    HTMX,
    act,
    add_character,
    amend,
    ask,
    basket,
    change,
    fields_of,
    fresh,
    keep_shop,
    last_roll,
    post,
    reply,
    reward,
    roll,
)

OF_PLAY = re.compile(r"$|deleted/|campaigns/|characters/|rolls/")
POSTED = {"restore_campaign", "restore_character", "edit_rules", "read"}
PICTURES = {"portrait", "cover", "post_picture", "note_picture", "prep_picture"}
FOR_GMS = {"waiting", "party", "find", "odds", "contest", "groupwork", "levels"}
FOR_GMS |= {
    "rest",
    "campaign_settings",
    "webhook",
    "campaign_archive",
    "here",
    "wrap_up",
    "rewards",
}
FOR_GMS |= {"prep", "scene", "new_beat", "beat"}
FOR_GMS |= {"reinforce", "players_view", "combatant", "end_fight"}
FOR_GMS |= {"bestiary", "bestiary_file", "monster", "monster_action"}
MOST = {"campaign": 31, "fight": 28, "wrap_up": 21, "campaign_archive": 26}
OF_A_SKILL = {"check", "odds", "contest", "groupwork"}


def routes(patterns, prefix=""):
    """Each address's name and pattern, so that a new page is counted without being listed."""
    for each in patterns:
        route = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        elif OF_PLAY.match(route) and each.name not in POSTED | PICTURES:
            yield each.name, route


def pages(hero):
    ids = {"key": "acrobatics", "uuid": last_roll().uuid, "note_pk": Note.objects.first().pk}
    ids["request_pk"] = Request.objects.filter(kind="contest")[0].pk
    ids["post_pk"] = Post.objects.latest("event_id").pk
    ids |= {"monster_pk": hero.campaign.bestiary.readable()[0].pk, "suffix": "csv"}
    beat = Beat.objects.get(name="Ambush 0")
    ids |= {"scene_pk": beat.scene_id, "beat_pk": beat.pk, "kind": "check", "who": hero.pk}
    for name, route in routes(get_resolver().url_patterns):
        ids["pk"] = hero.pk if route.startswith("characters/") else hero.campaign_id
        url = reverse(name, kwargs={key: ids[key] for key in re.findall(r":(\w+)>", route)})
        url += f"?action={min(fresh(hero).sheet.actions)}" * (name == "action")
        yield name, url + "?skill=acrobatics" * (name in OF_A_SKILL)


def test_more_combatants_cost_no_more_queries(hero_in, the_gm, gm, player):
    hero = hero_in("ffrpg")
    table = hero.campaign.get_absolute_url()
    ask(the_gm, hero.campaign, "acrobatics", hero)
    fight = roster.start_fight(
        gm, hero.campaign, roster.FightPlan(foes=groups_from(hero.campaign, "Rat, HP 5"))
    )

    def counts():
        for page in ("", "fight/", "rest/", "odds/?skill=acrobatics"):
            with CaptureQueriesContext(connection) as queries:
                assert the_gm.get(table + page).status_code == 200
            yield len(queries)

    few = list(counts())
    roster.add_foes(gm, hero.campaign, fight.pk, groups_from(hero.campaign, "Bat ×3, HP 5"))
    for name in ("Ash", "Birch"):
        friend = add_character(hero.campaign, player, BUILDS["ffrpg"], name=name)
        roster.add_character(gm, hero.campaign, fight.pk, friend.pk)
    assert list(counts()) == few


@pytest.mark.slow
@pytest.mark.parametrize("system", ["zodiac-d12", "frogg", "ffrpg"])
def test_query_counts_do_not_grow(system, hero_in, me, the_gm, gm, player, django_user_model):
    hero = hero_in(system, {"growth_needs_approval": True})
    campaign, sheet = hero.campaign, hero.get_absolute_url()
    table = campaign.get_absolute_url()

    scene = add_scene(the_gm, campaign)

    def grow(number):
        act(the_gm, f"{table}bestiary/", "keep_monsters", monsters=f"Imp {number}, Level 2, Nip d6")
        add_beat(the_gm, scene, "fight", name=f"Ambush {number}", foes="Rat, HP 5")
        add_beat(the_gm, scene, "check", skill="acrobatics")
        fire(the_gm, add_beat(the_gm, scene, "narration", text="Dusk"))
        user = django_user_model.objects.create_user(f"user{number}")
        campaign.memberships.create(user=user)
        friend = add_character(campaign, user, BUILDS[system])
        set_portrait(user, friend, b"webp")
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
        reward(the_gm, hero, friend, gil=5, loot=f"Loot {number}")
        keep_shop(
            the_gm, campaign, "open_shop" if number < 0 else "restock", stock=f"No. {number}, 1"
        )
        basket(me, hero, "shop/", {f"No. {number}": 1})()
        change(me, hero, "add_status", name=f"Status {number}", level=1)
        act(me, f"{sheet}items/", "add_item", name=f"Item {number}", quantity=1)
        write_action(me, hero, name=f"Move {number}", effect="physical", formula="STR + d6")
        tap(me, hero, key_of(hero, f"Move {number}"))
        apply_to(me, hero, "half")
        act(me, f"{table}notes/", "add_note", title=f"Note {number}", audience="everyone")
        act(me, f"{table}dice/", "dice", formula="d6", secrecy="open")
        post(the_gm, campaign, "Psst [[d6]]", to=player.pk, voice="narration")
        post(me, campaign, "Hello", voice=hero.pk)
        reply(the_gm, "Noted")

    def counts():
        found = {}
        for who, client in (("player", me), ("gm", the_gm)):
            # Each campaign's news is loaded once, and kept until its next event.
            client.get("/")
            for name, url in list(pages(hero)):
                with CaptureQueriesContext(connection) as queries:
                    body_of(response := client.get(url, headers=HTMX if name == "earlier" else {}))
                status = 403 if who == "player" and name in FOR_GMS else 200
                if (who, name) == ("gm", "groupwork") and system != "ffrpg":
                    status = 404
                if name == "campaign_stash" or (who, name) == ("player", "campaign_shop"):
                    status = 302
                assert response.status_code == status, (who, name)
                found[who, name] = len(queries)
        return found

    # Twice, so that the timeline has more than a page.
    grow(-1)
    grow(0)
    few = counts()
    for number in range(1, 3):
        grow(number)
    assert counts() == few
    assert {page: count for page, count in few.items() if count > MOST.get(page[1], 16)} == {}
