"""Who is here, across processes, each of which has a hub."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from campaigns.live import presence
from campaigns.live.hub import Hub
from campaigns.members import services as members
from campaigns.models import Membership
from campaigns.models.presence import Presence
from tests.listening import Listener
from tests.playing import poll


@pytest.fixture(autouse=True)
def no_earlier_polls():
    presence.polled.clear()


@pytest.fixture
def listed(the_gm, campaign):
    def listed():
        page = the_gm.get(reverse("here", args=[campaign.pk]))
        return [name.text for name in BeautifulSoup(page.text, "html.parser").select(".rows b")]

    return listed


def call_the_roll(*tabs):
    for tab in tabs:
        tab.hub.call_the_roll()


def test_only_the_gm_hears_that_someone_has_come_or_gone(
    campaign, the_gm, me, neighbour, listed, monkeypatch
):
    table, beside = Listener(the_gm, campaign), Listener(neighbour, campaign, visible=False)
    call_the_roll(table, beside)
    assert (table.heard(), listed()) == ([], [])
    phone = Listener(me, campaign)
    call_the_roll(phone, table, beside, table)
    assert (table.heard(), listed()) == (["here"], ["player"])
    phone.tab.visible = False
    monkeypatch.setattr(presence, "SECONDS_TO_LEAVE", 0)
    call_the_roll(phone, table, beside)
    assert (table.heard(), listed()) == (["here"], [])
    assert phone.heard() == beside.heard() == []


def test_a_demoted_gm_hears_no_more_of_it(campaign, gm, player, me, neighbour):
    membership = Membership.objects.get(user=player)
    members.set_gm(gm, membership, is_gm=True)
    table = Listener(me, campaign)
    members.set_gm(gm, membership, is_gm=False)
    call_the_roll(Listener(neighbour, campaign), table)
    assert "here" not in table.heard()


def test_being_on_another_campaign_or_at_home_is_not_being_here(campaign, campaign_in, me, player):
    other = campaign_in("frogg")
    call_the_roll(Listener(me), Listener(me, other))
    assert presence.here([campaign.pk, other.pk]) == {campaign.pk: set(), other.pk: {player.pk}}


def test_going_to_another_page_writes_nothing(campaign, me, listed, django_assert_num_queries):
    phone = Listener(me, campaign)
    call_the_roll(phone)
    phone.hub.tabs.clear()
    with django_assert_num_queries(1) as queries:
        call_the_roll(phone)
    assert queries[0]["sql"].startswith("SELECT")
    assert listed() == ["player"]


def test_a_crashed_worker_leaves_no_ghost_and_one_that_slept_reports_again(
    campaign, me, neighbour, listed, monkeypatch
):
    crashed, asleep = Listener(me, campaign), Listener(neighbour, campaign)
    call_the_roll(crashed, asleep)
    assert listed() == ["other_player", "player"]
    Presence.objects.update(until=timezone.now() - timedelta(seconds=1))
    assert listed() == []
    monkeypatch.setattr(presence, "SECONDS_BETWEEN_RENEWALS", 0)
    for _ in range(2):
        call_the_roll(asleep)
        assert (listed(), Presence.objects.count()) == (["other_player"], 1)
        Presence.objects.all().delete()


def test_a_page_that_has_to_poll_is_here_too(campaign, me, listed):
    assert poll(me, me.get(campaign.get_absolute_url())).status_code == 204
    Hub().call_the_roll()
    assert listed() == ["player"]


@pytest.mark.parametrize(("socket", "status"), [("open", 204), ("told", 200)])
def test_a_page_with_a_socket_is_counted_by_that_alone(campaign, me, listed, socket, status):
    me.defaults["HTTP_X_SOCKET"] = socket
    assert poll(me, me.get(campaign.get_absolute_url())).status_code == status
    Hub().call_the_roll()
    assert listed() == []
