"""The fight's page: what a GM does on it, and what each member is shown."""

from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.fights import roster
from campaigns.models import Campaign, Fight
from tests.acting import write_action
from tests.builds import BUILDS
from tests.campaigns.fights.pages import (
    fight_url,
    fighter,
    hurt,
    override,
    rows,
    rows_in,
    send,
    start,
)
from tests.campaigns.fights.pane import Pane
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.crawling import body_of
from tests.forms import forms_on
from tests.pictures import plain, upload
from tests.playing import act, add_character, change, items_in, poll, text, timeline


@pytest.fixture
def campaign(hero_in, load_dice):
    load_dice(5)
    return hero_in("ffrpg", name="Kessa").campaign


def test_a_typed_line_gives_rows_and_a_bad_one_is_kept(campaign, the_gm):
    page = start(the_gm, campaign, "Goblin ×3, HP 40, EVA 20, Awareness 35")
    assert list(rows_in(page)) == ["Kessa", "Goblin A", "Goblin B", "Goblin C"]
    assert "HP 40 /40" in rows_in(page)["Goblin B"]

    refused = send(the_gm, campaign, "quick_add", monsters="Ogre, HP lots of them!")
    assert refused.status_code == 422
    assert ">Ogre, HP lots of them!</textarea>" in refused.text
    assert send(the_gm, campaign, "quick_add", monsters=" ").status_code == 422
    assert "Ogre" in rows_in(send(the_gm, campaign, "quick_add", monsters="Ogre, HP 90"))
    assert "Not added: “Rat, HP 5”" in text(start(the_gm, campaign, "Rat, HP 5"))


def test_an_amount_is_damage_half_or_healing(campaign, the_gm):
    start(the_gm, campaign, "Goblin, HP 40")
    left = []
    for amount, how in [(12, "damage"), (7, "half"), (2, "heal"), ("+3", ""), ("−4", ""), (6, "")]:
        hurt(the_gm, "Goblin", amount, how)
        left.append(fighter("Goblin").sheet.hp)
    assert left == [28, 25, 27, 30, 26, 20]
    assert {hurt(the_gm, "Goblin", bad).status_code for bad in ("", "ten", 0)} == {422}


def test_typed_damage_wakes_a_sleeper_and_healing_does_not(campaign_in, the_gm):
    start(the_gm, campaign_in("ffrpg"), "Goblin, HP 40, ARM 1")
    hurt(the_gm, "Goblin", 5)
    change(the_gm, fighter("Goblin"), "add_status", name="Sleep", timer=4)
    hurt(the_gm, "Goblin", 1, "heal")
    assert fighter("Goblin").sheet.timers == {"Sleep": 4}
    hurt(the_gm, "Goblin", 6)
    assert (fighter("Goblin").sheet.hp, fighter("Goblin").sheet.statuses) == (30, {})


def test_a_players_page_follows_a_foes_word_and_hears_of_nothing_less(campaign, the_gm, me):
    start(the_gm, campaign, "Goblin, HP 40")
    page, seen = me.get(fight_url(campaign)), []
    for amount in (1, 28, 1, 10):
        hurt(the_gm, "Goblin", amount)
        news = poll(me, page)
        page = news if news.status_code == 200 else page
        seen.append(rows_in(news).get("Goblin"))
    assert seen == ["Goblin Wounded", None, "Goblin Near death", "Goblin Fallen"]
    assert items_in(page) == ["Goblin falls"]


def test_a_monsters_statuses_show_and_its_numbers_once_it_is_scanned(campaign, the_gm, me):
    start(the_gm, campaign, "Goblin, HP 40\nLurker, HP 9, hidden")
    page, goblin = me.get(fight_url(campaign)), fighter("Goblin")
    assert change(the_gm, goblin, "add_status", name="Blind", timer=3).status_code == 200
    assert rows_in(poll(me, page))["Goblin"] == "Goblin Blind 3 left Unhurt"
    assert me.get(f"{goblin.get_absolute_url()}change/").status_code == 404

    override(the_gm, "Goblin", how="scan")
    page = me.get(fight_url(campaign))
    hurt(the_gm, "Goblin", 1)
    assert "HP 39 /40" in rows_in(poll(me, page))["Goblin"]
    assert rows_in(the_gm.get(fight_url(campaign, "players-view/"))) == rows(me, campaign)
    assert "Lurker" not in rows(me, campaign)


def test_the_timeline_undoes_damage_once(campaign, the_gm, me):
    start(the_gm, campaign, "Goblin, HP 40")
    page = hurt(the_gm, "Goblin", 40)
    (undo,) = (f for f in forms_on(fight_url(campaign), page.text) if f.do == "take_back")
    for _ in range(2):
        the_gm.post(undo.to, undo.values() | {"token": uuid4()})
    assert fighter("Goblin").sheet.hp == 40
    news = poll(the_gm, page)
    assert "HP −40" in text(news)
    assert "take_back" not in news.text
    assert timeline(me, campaign)[-2:] == ["Goblin falls", "Goblin is up again"]


def test_two_presses_for_one_turn_move_it_once_and_it_can_be_undone(campaign, the_gm):
    start(the_gm, campaign, "Goblin, HP 40, SPD 1")
    send(the_gm, campaign, "next")
    turn = Fight.objects.get().turn
    answers = [send(the_gm, campaign, "next", turn=turn) for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 422]
    assert "Acting" in rows_in(answers[1])["Goblin"]
    assert "Acting" in rows_in(send(the_gm, campaign, "undo_turn"))["Kessa"]


def test_a_gm_overrules_who_is_in_the_fight_and_when(campaign, the_gm, me, gm):
    spy = add_character(campaign, gm, BUILDS["ffrpg"], name="Spy", npc=True)
    start(the_gm, campaign, "Goblin, HP 40, SPD 1\nLurker, HP 9, hidden")
    send(the_gm, campaign, "next")
    override(the_gm, "Goblin", "count", count=33)
    assert " 33 Goblin" in rows(the_gm, campaign)["Goblin"]
    override(the_gm, "Lurker", "give_turn", reveal="True")
    assert "Acting" in rows(me, campaign)["Lurker"]
    send(the_gm, campaign, "add_character", "add/", who=spy.pk, foe="off", hidden="off")
    assert "Ally" in rows(me, campaign)["Spy"]
    override(the_gm, "Goblin", how="removed")
    assert "Goblin" not in rows(the_gm, campaign)
    assert "Bring back Goblin" in the_gm.get(fight_url(campaign, "add/")).text


def test_a_gm_hides_and_shows_the_players_odds(campaign, the_gm, me):
    start(the_gm, campaign, "Goblin, HP 40", odds="off")
    send(the_gm, campaign, "next")
    seen = [me.get(fight_url(campaign)).text.count('class="odds"')]
    for shown in ("on", "off"):
        send(the_gm, campaign, "show_odds", shown=shown)
        seen.append(me.get(fight_url(campaign)).text.count('class="odds"'))
    assert [bars - seen[0] for bars in seen] == [0, 1, 0]


def test_a_stale_reveal_and_turn_reveals_nothing(campaign, the_gm, me):
    start(the_gm, campaign, "Lurker, HP 9, hidden")
    assert override(the_gm, "Lurker", "give_turn", reveal="True", turn=uuid4()).status_code == 422
    assert list(rows(me, campaign)) == ["Kessa"]


def test_open_pages_show_the_way_to_a_fight_that_starts(campaign, the_gm, me):
    urls = campaign.get_absolute_url(), fighter("Kessa").get_absolute_url()
    pages, link = [me.get(url) for url in urls], f'href="{fight_url(campaign)}"'
    start(the_gm, campaign)
    assert [(link in page.text, link in poll(me, page).text) for page in pages] == [
        (False, True)
    ] * 2


def test_a_fight_is_told_in_the_timeline_discord_the_recap_and_the_download(campaign, the_gm, me):
    Campaign.objects.update(webhook_url=ADDRESS)
    start(the_gm, campaign, "Goblin, HP 40", name="The *ford*")
    send(the_gm, campaign, "next")
    hurt(the_gm, "Goblin", 99)
    told = ["The *ford*: the fight begins", "Round 1", "Goblin falls"]
    assert timeline(me, campaign)[-3:] == told
    assert timeline(me, campaign, "q=goblin") == told[2:]

    (discord := Discord()).send()
    escaped = [each.replace("*", r"\*") for each in told]
    assert [each.split("**")[1] for each in discord.messages] == escaped
    table = campaign.get_absolute_url()
    assert f"**{escaped[0]}**. Goblin falls." in the_gm.get(f"{table}wrap-up/").text
    assert "Fight,,Goblin falls,Everyone" in body_of(the_gm.get(f"{table}download/"))


def test_more_monsters_cost_no_more_queries(campaign, the_gm, me):
    def counts():
        for client in (the_gm, me):
            page = client.get(fight_url(campaign))
            override(the_gm, "Rat A", how="scan")
            with CaptureQueriesContext(connection) as queries:
                client.get(fight_url(campaign))
                poll(client, page)
            yield len(queries)

    start(the_gm, campaign, "Rat ×2, HP 5")
    send(the_gm, campaign, "next")
    few = list(counts())
    send(the_gm, campaign, "quick_add", monsters="Bat ×9, HP 5")
    assert list(counts()) == few


def test_a_fight_shows_portraits_but_an_npcs_only_to_gms(campaign, gm, the_gm, me):
    spy = add_character(campaign, gm, BUILDS["ffrpg"], name="Spy", npc=True)
    for each in (fighter("Kessa"), spy):
        act(the_gm, f"{each.get_absolute_url()}portrait/", "portrait", picture=upload(plain("red")))
    own, spys = fighter("Kessa").portrait_url, fighter("Spy").portrait_url
    write_action(the_gm, fighter("Kessa"), name="Kick", effect="physical", formula="4")
    start(the_gm, campaign)
    roster.add_character(gm, campaign, campaign.fights.get().pk, spy.pk, foe=True)
    override(the_gm, "Spy", how="scan")
    override(the_gm, "Kessa", "give_turn")
    gms, players = (Pane(client, campaign.fights.get()) for client in (the_gm, me))
    assert [img["src"] for img in gms.html.select("#likely img")] == [spys]
    assert players.html.select_one("#pane-header img")["src"] == own
    assert spys not in players.response.text


def test_a_crowd_has_its_hp_changed_from_its_bars(campaign, the_gm, monkeypatch):
    monkeypatch.setattr("campaigns.fights.visibility.CROWD", 3)
    assert start(the_gm, campaign, "Imp ×2, HP 9").text.count('class="hurt"') == 3
    page = send(the_gm, campaign, "quick_add", monsters="Ogre, HP 90")
    assert 'class="hurt"' not in page.text
    assert f'href="/characters/{fighter("Ogre").pk}/change/"' in page.text
