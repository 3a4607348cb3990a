"""The campaign's page: the party, the dice box, notes and live updates."""

import re

import pytest

from campaigns.models import Campaign
from characters.models import Roll
from tests.builds import BUILDS
from tests.forms import forms_on
from tests.playing import (
    HTMX,
    act,
    add_character,
    ask,
    change,
    confirm,
    fresh,
    hidden,
    pass_days,
    poll,
    roll,
    text,
)


@pytest.fixture
def nyx(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Nyx", hp=10)


@pytest.fixture
def url(campaign):
    return campaign.get_absolute_url()


def party(client, how, *characters, **fields):
    url = f"{characters[0].campaign.get_absolute_url()}party/"
    return act(client, url, "party", how=how, who=[c.pk for c in characters], **fields)


def test_the_gm_hurts_the_party_and_undoes_it_in_one_step(the_gm, url, bob, nyx):
    page = party(the_gm, "-hp", bob, nyx, amount=25)
    assert [fresh(c).sheet.hp for c in (bob, nyx)] == [45, 0]
    act(the_gm, f"{url}party/", "take_back", entry=hidden(page, "entry"))
    assert [fresh(c).sheet.hp for c in (bob, nyx)] == [70, 10]


def test_rest_and_statuses_reach_only_those_chosen(the_gm, bob, nyx):
    party(the_gm, "add", nyx, status="Poison", level=2)
    act(the_gm, f"{bob.campaign.get_absolute_url()}rest/", "rest", who=[bob.pk, nyx.pk])
    assert Campaign.objects.get().day == 1
    assert (fresh(nyx).sheet.hp, fresh(nyx).sheet.statuses) == (70, {"Poison": 2})
    assert fresh(bob).sheet.statuses == {}
    party(the_gm, "cure", bob, nyx, status="poison")
    assert fresh(nyx).sheet.statuses == {}


def test_a_rest_passes_the_day_once_even_if_nobody_is_hurt(the_gm, url, bob):
    for _ in range(2):
        act(the_gm, f"{url}rest/", "rest", who=[bob.pk], today=1)
    assert Campaign.objects.get().day == 2


def test_a_rest_from_an_earlier_day_heals_nobody(the_gm, url, nyx):
    pass_days(the_gm, nyx.campaign)
    assert act(the_gm, f"{url}rest/", "rest", who=[nyx.pk], today=1).status_code == 422
    assert fresh(nyx).sheet.hp == 10
    act(the_gm, f"{url}rest/", "rest", who=[nyx.pk], today=2)
    assert (fresh(nyx).sheet.hp, Campaign.objects.get().day) == (70, 3)


def test_an_npc_has_a_card_and_is_hurt_with_the_party_for_gms_alone(me, the_gm, gm, url, bob):
    ogre = add_character(bob.campaign, gm, BUILDS["boogey"], name="Ogre", npc=True)
    party(the_gm, "-hp", bob, ogre, amount=25)
    assert [fresh(c).sheet.hp for c in (bob, ogre)] == [45, 45]
    assert f"{ogre.get_absolute_url()}change/" in the_gm.get(url).text
    for page in (url, f"{bob.get_absolute_url()}history/"):
        assert "Ogre" not in me.get(page).text


@pytest.mark.parametrize(
    "page",
    ["", "party/", "rest/", "dice/", "levels/", "waiting/", "requests/", "odds/?skill=heal"],
)
def test_an_archived_table_offers_no_form(me, the_gm, url, bob, page):
    def offered():
        return [form.do for form in forms_on(url, the_gm.get(url + page).text) if form.do]

    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, secrecy="private", die=1)
    ask(the_gm, bob.campaign, "stealth", bob)
    assert offered()
    Campaign.objects.update(archived=True)
    assert offered() == []


def test_the_dice_box_answers_with_its_result(me, url, load_dice):
    load_dice(4, 6)
    sent = {"do": "dice", "formula": "2d6 + 3", "secrecy": "open"}
    headers = {**HTMX, "HX-Target": "drawer-content"}
    assert "Total 13" in text(me.post(f"{url}dice/", sent, headers=headers, follow=True))


def test_a_charge_that_one_cannot_pay_is_taken_from_none(the_gm, neighbour, bob, nyx):
    change(neighbour, nyx, "adjust", what="gil/", amount=450, sign=-1)
    assert "Nyx: There is only 50 G." in text(party(the_gm, "-gil", bob, nyx, amount=100))
    assert fresh(bob).sheet.gil == 500


def test_a_day_passed_twice_from_one_form_passes_once(the_gm, url):
    for _ in range(2):
        act(the_gm, url, "day", days=3, today=1)
    assert Campaign.objects.get().day == 4


def test_the_party_shows_the_tries_left(me, the_gm, url, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1)
    assert "Arcana: 2 of 3 tries left" in text(the_gm.get(url))


def test_the_dice_box_rolls_into_the_timeline(me, url, load_dice):
    load_dice(4, 6)
    act(me, f"{url}dice/", "dice", formula="2d6 + 3", reason="Damage", secrecy="open")
    assert "Total 13 player · 2d6 + 3 · “Damage” [4, 6] + 3." in text(me.get(url))


@pytest.mark.parametrize("formula", ["101d6", "1d1001", "fireball", "0d6", "2d6 3"])
def test_the_dice_box_refuses_what_is_past_its_limit(me, url, formula):
    assert act(me, f"{url}dice/", "dice", formula=formula, secrecy="open").status_code == 422
    assert not Roll.objects.exists()


def test_a_poll_with_nothing_new_is_one_query_and_no_session(
    client, me, url, django_assert_num_queries
):
    page = me.get(url)
    with django_assert_num_queries(1):
        assert poll(client, page).status_code == 204


def test_a_poll_with_news_needs_the_member(client, me, neighbour, url, bob):
    page = neighbour.get(url)
    roll(me, bob, "athletics", die=54)
    assert "HX-Redirect" in poll(client, page)
    news = poll(neighbour, page)
    assert "rolled 54" in text(news)
    assert poll(neighbour, news).status_code == 204


def test_a_sheet_hears_of_its_own_rolls_and_resends_its_skills_only_when_they_change(
    me, neighbour, the_gm, bob, nyx
):
    roll(me, bob, "athletics")
    roll(neighbour, nyx, "athletics")
    page, watching = me.get(bob.get_absolute_url()), me.get(nyx.get_absolute_url())
    roll(neighbour, nyx, "stealth", die=77)
    assert text(poll(me, page)) == ""
    assert "rolled 77" in text(poll(me, watching))
    roll(the_gm, bob, "heal", die=66)
    page = poll(me, page)
    assert "rolled 66" in text(page)
    assert "Dungeoneering" not in text(page)
    change(me, bob, "add_status", name="Poison")
    assert "Dungeoneering" in text(poll(me, page))


def test_a_dashboard_gets_only_new_rolls_unless_more_has_changed(me, the_gm, url, bob):
    roll(me, bob, "athletics", die=11)
    page = the_gm.get(url)
    roll(me, bob, "athletics", die=22)
    roll(me, bob, "athletics", die=33)
    page = poll(the_gm, page)
    assert re.findall(r"rolled (\d+)|Party", text(page)) == ["22", "33"]
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1)
    assert "Gil 450" in text(poll(the_gm, page))


def regions_in(response):
    return set(re.findall(r'hx-swap-oob="morph:#(\w+)"', response.text))


def test_an_action_is_answered_with_its_target_and_what_it_changed(the_gm, url, bob):
    page = the_gm.get(url)
    headers = {
        **HTMX,
        "HX-Target": "tools",
        "X-Live": re.search(r'data-token="(.*?)"', page.text)[1],
    }
    reply = the_gm.post(url, {"do": "day", "days": 1, "today": 1}, headers=headers, follow=True)
    assert re.search(r'</div>\s*<div id="tools"', reply.text)
    assert regions_in(reply) == {"subtitle", "party", "timeline_items", "live", "toasts"}
    assert poll(the_gm, reply).status_code == 204


def test_a_new_gm_is_sent_the_whole_page(me, the_gm, url, bob):
    page = me.get(url)
    act(the_gm, f"{url}members/", "member", name="player", how="promote")
    assert regions_in(poll(me, page)) == {"main"}


def test_a_removed_members_poll_ends(me, the_gm, url):
    page = me.get(url)
    act(the_gm, f"{url}members/", "member", name="player", how="remove")
    assert poll(me, page).status_code == 404


def undo_days(client, url):
    return act(client, url, "undo_days", today=hidden(client.get(url), "today"))


def test_passed_days_are_undone_one_step_at_a_time_and_once(the_gm, campaign, url):
    assert "undo_days" not in the_gm.get(url).text
    pass_days(the_gm, campaign, 3)
    pass_days(the_gm, campaign, 100)
    for _ in range(2):
        act(the_gm, url, "undo_days", today=104)
    assert Campaign.objects.get().day == 4
    assert "undo_days" not in undo_days(the_gm, url).text
    assert undo_days(the_gm, url).status_code == 422
    assert Campaign.objects.get().day == 1


def test_undoing_days_takes_back_the_tries_that_they_returned(me, the_gm, url, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1)
    pass_days(the_gm, bob.campaign)
    assert "Arcana: 2 of 3 tries left" in text(undo_days(the_gm, url))


def test_undoing_days_puts_a_finished_project_back_under_way(me, the_gm, hero_in):
    smith = hero_in("zodiac-d12", skills={"Weaponsmithing": 3})
    url, items = smith.campaign.get_absolute_url(), f"{smith.get_absolute_url()}items/"
    roll(me, smith, "weaponsmithing", "forge", name="Sword", level=1, price=90, die=12)
    pass_days(the_gm, smith.campaign, 2)
    assert "Ready on day 3" not in text(me.get(items))
    assert "Sword" in text(undo_days(the_gm, url))
    assert "Ready on day 3" in text(me.get(items))


def test_undoing_days_that_have_been_played_asks_first(me, the_gm, url, bob):
    pass_days(the_gm, bob.campaign)
    roll(me, bob, "athletics")
    warning = undo_days(the_gm, url)
    assert Campaign.objects.get().day == 2
    confirm(the_gm, warning)
    assert (Campaign.objects.get().day, Roll.objects.get().voided) == (1, False)


def test_a_small_change_sends_one_card_and_any_other_the_party(me, the_gm, url, bob, nyx):
    ask(the_gm, bob.campaign, "stealth", bob)
    page = the_gm.get(url)
    change(me, bob, "adjust", what="gil/", amount=1, sign=-1)
    page = poll(the_gm, page)
    assert regions_in(page) == {"party", "timeline_items"}
    assert ("Gil 499" in text(page), "Nyx" in text(page)) == (True, False)
    act(me, f"{bob.get_absolute_url()}manage/", "rename", name="Rob")
    page = poll(the_gm, page)
    assert regions_in(page) >= {"party", "requests", "to_do"}
    assert "Nyx" in text(page)


def test_the_table_lists_the_newest_requests_and_counts_them_all(the_gm, url, bob, monkeypatch):
    monkeypatch.setattr("campaigns.table.panels.MOST_REQUESTS", 2)
    for reason in ("Gate", "Wall", "Roof"):
        ask(the_gm, bob.campaign, "stealth", bob, reason=reason)
    shown = text(the_gm.get(url))
    assert re.findall("Requests 3|Gate|Wall|Roof|older ones", shown) == [
        *("Requests 3", "Roof", "Wall", "older ones")
    ]
