"""What the timeline shows, how it pages and searches, and what is new."""

import html
import re

from django.utils import timezone

from campaigns.models import Request
from campaigns.timeline import pages, services
from campaigns.timeline.services import Draft
from characters.models import Character, Event
from characters.web import live
from tests.builds import BUILDS
from tests.forms import fields_of
from tests.playing import (
    HTMX,
    act,
    add_character,
    amend,
    items_in,
    pass_days,
    poll,
    post,
    roll,
    text,
    timeline,
)


def hurt(client, *characters, amount=30, **fields):
    url = f"{characters[0].campaign.get_absolute_url()}party/"
    act(client, url, "party", how="-hp", amount=amount, who=[c.pk for c in characters], **fields)


def contest(client, hero, **fields):
    url = f"{hero.campaign.get_absolute_url()}contest/?skill=stealth"
    client.post(url, fields_of(client.get(url)) | {"stranger_rating": 30, "strangers": 2} | fields)


def every_page(client, url):
    """Follows the link to earlier items, as scrolling does."""
    page = client.get(url)
    found = items_in(page)
    while link := re.search(r'hx-get="([^"]*/timeline/[^"]*)"', page.text):
        page = client.get(html.unescape(link[1]), headers=HTMX)
        found = items_in(page) + found
    return found


def test_damage_days_and_levels_are_items(the_gm, neighbour, campaign, url, bob):
    hurt(the_gm, bob, reason="A dart")
    pass_days(the_gm, campaign, 2)
    act(the_gm, f"{url}levels/", "level", who=bob.pk, stat_points=3)
    assert timeline(neighbour, campaign) == [
        "Sir Bob HP −30 · A dart 70 → 40",
        "Day 3",
        "Sir Bob reached level 2",
    ]


def test_an_npcs_part_of_a_change_is_for_gms(the_gm, me, campaign, bob, gm):
    spy = add_character(campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    hurt(the_gm, bob, spy)
    hurt(the_gm, spy)
    assert " ".join(timeline(the_gm, campaign)).count("Spy") == 2
    assert ["Spy" in item for item in timeline(me, campaign)] == [False]


def test_a_contest_is_one_card_at_its_latest_step(me, the_gm, neighbour, campaign, bob):
    contest(the_gm, bob, secrecy="open")
    post(neighbour, campaign, "Good luck")
    roll(me, bob, "stealth")
    luck, card = timeline(neighbour, campaign)
    assert "Good luck" in luck
    assert "Contest" in card


def test_a_revealed_contest_takes_the_place_of_its_blind_roll(
    me, the_gm, neighbour, campaign, url, bob
):
    contest(the_gm, bob, secrecy="blind")
    roll(me, bob, "stealth")
    mine = me.get(url)
    assert ["Contest" in item for item in items_in(mine)] == [False]
    assert timeline(neighbour, campaign) == []
    act(the_gm, url, "request", request=Request.objects.get().pk, how="reveal")
    for client in (me, neighbour):
        assert ["Contest" in item for item in timeline(client, campaign)] == [True]
    gone = re.search(r'data-merge="([^"]*)"', poll(me, mine).text)[1]
    assert f"item-{bob.rolls.get().uuid}" in gone


def test_a_revealed_roll_stands_where_it_was_revealed(me, the_gm, neighbour, campaign, bob):
    roll(me, bob, "athletics", secrecy="private")
    post(me, campaign, "Later")
    amend(the_gm, "release", how="reveal")
    for client in (me, neighbour, the_gm):
        assert ["Athletics" in item for item in timeline(client, campaign)] == [False, True]


def test_an_open_page_is_sent_only_what_changed(me, the_gm, campaign, url, bob):
    roll(me, bob, "athletics")
    post(me, campaign, "Old")
    page = me.get(url)
    post(the_gm, campaign, "New")
    amend(the_gm, "void")
    update = poll(me, page)
    voided, new = items_in(update)
    assert ("Void" in voided, "New" in new, update.text.count("data-append")) == (True, True, 1)


def test_it_filters_by_kind_character_skill_and_day(me, neighbour, the_gm, campaign, bob, nyx):
    roll(me, bob, "athletics", reason="First")
    pass_days(the_gm, campaign)
    roll(me, bob, "stealth", reason="Second")
    roll(neighbour, nyx, "stealth", reason="Third")
    hurt(the_gm, bob, nyx, reason="Fourth")
    post(neighbour, campaign, "Fifth", voice=nyx.pk)
    post(me, campaign, "Sixth", to="gms")
    for query, expected in [
        (f"character={bob.pk}", "First Second Fourth"),
        (f"character={nyx.pk}", "Third Fourth Fifth"),
        ("skill=stealth", "Second Third"),
        ("day=1", "First"),
        ("show=story", "Fifth"),
        ("show=whispers", "Sixth"),
        ("show=changes", "Fourth"),
        (f"show=rolls&character={nyx.pk}", "Third"),
        (f"character={nyx.pk}&day=1", ""),
        ("day=soon", ""),
    ]:
        items = timeline(me, campaign, query)
        found = [re.search("First|Second|Third|Fourth|Fifth|Sixth", item)[0] for item in items]
        assert found == expected.split(), query


def test_a_filter_names_the_deleted_and_an_npc_only_to_gms(me, gm, the_gm, campaign, url, nyx):
    spy = add_character(campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    Character.objects.filter(pk=nyx.pk).update(deleted_at=timezone.now())
    assert "Nyx" in text(me.get(f"{url}?character={nyx.pk}"))
    assert "Spy" not in text(me.get(f"{url}?character={spy.pk}"))
    assert the_gm.get(f"{url}?character={spy.pk}").context["showing"] == "Spy (NPC)"


def test_a_skills_filter_takes_in_its_specialisations(me, the_gm, hero_in):
    skills = {"Survival (Desert)": 1, "Survival (Forest)": 1, "Acrobatics": 1}
    hero = hero_in("zodiac-d12", skills=skills)
    for ref in ("survival:Desert", "acrobatics", "survival:Forest"):
        assert roll(me, hero, ref).status_code == 200
        pass_days(the_gm, hero.campaign)
    refs = ("survival", "survival:Forest", "surviv", "survival:", ":Forest")
    assert [len(timeline(me, hero.campaign, f"skill={ref}")) for ref in refs] == [2, 1, 0, 0, 0]


def test_a_filter_pages_back_across_a_long_silence(me, the_gm, campaign, url, bob, nyx):
    contest(the_gm, bob, actor=bob.pk)
    for number in range(30):
        roll(me, bob, "stealth", reason=f"Step {number}")
        post(the_gm, campaign, f"Part {number}", voice="talk" if number % 3 else "narration")
        if number in (3, 14):
            quiet = {"campaign": campaign, "kind": Event.Kind.SETTINGS, "everyone": True}
            Event.objects.bulk_create(Event(**quiet) for _ in range(600))
    for query in ("skill=stealth", f"character={bob.pk}", f"character={bob.pk}&skill=stealth"):
        first, *rolls = every_page(me, f"{url}?{query}")
        assert "Contest" in first
        assert [int(re.search(r"Step (\d+)", each)[1]) for each in rolls] == list(range(1, 30))
    story = every_page(me, f"{url}?show=story")
    assert [int(re.search(r"Part (\d+)", each)[1]) for each in story] == list(range(0, 30, 3))
    assert "Nothing matches" in text(me.get(f"{url}?character={nyx.pk}"))


def test_it_pages_back_without_gaps_or_repeats(me, player, campaign, url):
    for number in range(43):
        services.write(player, campaign, Draft(text=f"Jump {number}"))
    assert len(timeline(me, campaign)) == pages.PAGE
    assert [item.split()[-1] for item in every_page(me, url)] == [str(n) for n in range(43)]


def test_search_ignores_case_and_accents_and_reads_on_to_the_start(
    me, player, campaign, url, bob, monkeypatch
):
    monkeypatch.setattr(pages, "SEARCHED_AT_ONCE", 4)
    roll(me, bob, "athletics", reason="The café’s roof")
    for words in ["Ночь in the CAFÉ", *["Nothing"] * 9, "100%_sure"]:
        services.write(player, campaign, Draft(text=words))
    for query, count in [("cafe", 2), ("ночь+café", 1), ("%25_", 1), ("bob+roof", 1), ("tea", 0)]:
        assert len(every_page(me, f"{url}?q={query}")) == count, query


def test_what_others_did_is_new_until_it_is_read(me, the_gm, campaign, url, bob):
    post(the_gm, campaign, "One")
    post(me, campaign, "Mine")
    hurt(the_gm, bob)
    assert "Since you left · 2 new" in text(me.get(url))
    shown = Event.objects.first().uuid
    post(the_gm, campaign, "After the page was drawn")
    me.post(f"{url}read/", {"event": shown})
    # A stale tab cannot make it all new again.
    me.post(f"{url}read/", {"event": Event.objects.last().uuid})
    assert re.search("Since you left · 1 new gm .* After the page", text(me.get(url)))


def test_what_is_unread_stays_so_when_it_is_amended(me, the_gm, bob, url):
    roll(the_gm, bob, "stealth")
    page = me.get(url)
    amend(the_gm, "void")
    assert "data-unread" in poll(me, page).text
    me.post(f"{url}read/", {"event": Event.objects.first().uuid})
    assert "data-unread" not in poll(me, page).text


def test_a_deleted_post_is_not_new_until_it_is_brought_back(me, gm, player, campaign, url):
    whisper = services.write(gm, campaign, Draft(text="Psst", whisper_to=frozenset([player.pk])))
    page = me.get(url)
    services.delete(gm, whisper)
    for shown in (me.get(url), me.get("/"), poll(me, page)):
        assert "1 new" not in text(shown)
        assert "data-unread" not in shown.text
    assert "Deleted a post" not in text(me.get("/"))
    services.restore(gm, whisper)
    assert all("1 new" in text(me.get(address)) for address in (url, "/"))


def test_the_first_page_reaches_back_to_the_first_unread_item(me, gm, campaign):
    for number in range(30):
        services.write(gm, campaign, Draft(text=f"Line {number}"))
    assert len(timeline(me, campaign)) == 30


def test_a_page_that_missed_very_much_starts_again_and_can_page_back(
    me, gm, campaign, url, monkeypatch
):
    monkeypatch.setattr(pages, "MOST_UNREAD", 21)
    monkeypatch.setattr(live, "MOST_NEWS", 21)
    page = me.get(url)
    for number in range(23):
        services.write(gm, campaign, Draft(text=f"Line {number}"))
    update = poll(me, page)
    assert len(items_in(update)) == 21
    assert ("data-merge" in update.text, "/timeline/?before=" in update.text) == (False, True)


def test_outfitting_a_new_character_stays_out_of_the_timeline(me, neighbour, campaign, bob):
    items = f"{bob.get_absolute_url()}items/"
    act(me, items, "add_item", name="Rope", quantity=1)
    roll(me, bob, "athletics")
    act(me, items, "add_item", name="Lamp", quantity=1)
    told = " ".join(timeline(neighbour, campaign))
    assert ("Rope" in told, "Lamp" in told) == (False, True)
    assert "Rope" in me.get(f"{bob.get_absolute_url()}history/").text
