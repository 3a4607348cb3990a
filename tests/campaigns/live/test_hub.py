"""What a tab is told, and when it is ended."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from campaigns.live.hub import MOST_TABS_EACH, Hub
from campaigns.live.tabs import Ending, Word
from campaigns.members import services as members
from campaigns.models import Membership
from characters.ledger.events import EVERYONE, GMS, Kind, gms_and, only, record
from characters.models import Event, Viewer
from tests.builds import BUILDS
from tests.listening import Listener, newest_event
from tests.playing import add_character, ask, roll


def test_a_roll_is_for_its_campaigns_pages_and_a_request_for_every_page(
    me, the_gm, bob, campaign_in
):
    tabs = [Listener(me, each) for each in (campaign_in("frogg"), bob.campaign, None)]
    roll(me, bob, "athletics")
    assert [set(tab.heard()) for tab in tabs] == [set(), {"page"}, {"page"}]
    ask(the_gm, bob.campaign, "athletics", bob)
    assert [set(tab.heard()) for tab in tabs] == [{"calls"}, *[{"page", "calls"}] * 2]


def test_a_tab_hears_of_exactly_the_events_that_its_user_may_know_of(
    campaign, gm, player, other_player, outsider, client_for
):
    cast = (gm, player, other_player)
    tabs = {user: Listener(client_for(user), campaign) for user in cast}
    stranger, counts = Listener(client_for(outsider)), []
    audiences = (EVERYONE, GMS, gms_and([player.pk]), gms_and([player.pk, other_player.pk]))
    for actor, audience in [*((gm, each) for each in audiences), *((u, only(u)) for u in cast)]:
        event = Event.objects.filter(pk=record(actor, campaign, Kind.POST, audience).pk)
        knowing = {user for user in cast if event.visible_to(Viewer(user.pk, user == gm))}
        assert {user for user in cast if tabs[user].heard()} == knowing
        counts.append(len(knowing))
    assert counts == [3, 1, 2, 3, 1, 1, 1]
    assert stranger.heard() == []


def test_secrets_that_come_with_an_open_event_change_no_message(campaign, gm, other_player, me):
    worlds = []
    for secrets in ([], [GMS, gms_and([other_player.pk]), only(gm)]):
        tab = Listener(me, campaign)
        record(gm, campaign, Kind.SHEET, EVERYONE)
        for audience in secrets:
            record(gm, campaign, Kind.REQUEST, audience)
        tab.hub.announce([each.pk for each in Event.objects.filter(pk__gt=tab.newest)])
        worlds.append(tab.told)
    assert worlds == [["page"], ["page"]]


def test_an_outsider_and_a_stranger_are_refused(campaign, client_for, outsider):
    assert Listener(client_for(outsider), campaign).greeting == Ending.NOT_A_MEMBER
    stranger = Client()
    stranger.session.save()
    assert Listener(stranger).greeting == Ending.SIGNED_OUT
    stranger.cookies[settings.SESSION_COOKIE_NAME] = "madeup"
    assert Listener(stranger).greeting == Ending.SIGNED_OUT


def test_a_review_in_parts_reaches_every_tab(me, campaign, monkeypatch):
    monkeypatch.setattr("campaigns.live.hub.REVIEWED_AT_ONCE", 2)
    hub = Hub()
    tabs = [Listener(me, campaign, hub=hub) for _ in range(5)]
    Session.objects.all().delete()
    for ended in (2, 4, 5):
        hub.review_some()
        assert sum(tab.told == [Ending.SIGNED_OUT] for tab in tabs) == ended


SECOND = timedelta(seconds=1)


def change_password(client, user):
    user.set_password("another")
    user.save()


def deactivate(client, user):
    user.is_active = False
    user.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda client, user: Client.post(client, "/accounts/logout/"),
        lambda client, user: Session.objects.update(expire_date=timezone.now() - SECOND),
        change_password,
        deactivate,
    ],
    ids=["signed out", "expired", "new password", "deactivated"],
)
def test_a_tab_ends_with_its_sign_in_and_hears_nothing_after(campaign, gm, player, me, end):
    busy, idle = Listener(me, campaign), Listener(me)
    end(me, player)
    record(gm, campaign, Kind.POST, EVERYONE)
    assert busy.heard() == [Ending.SIGNED_OUT]
    idle.hub.review_some()
    assert (idle.told, idle.hub.tabs) == ([Ending.SIGNED_OUT], set())
    me.cookies[settings.SESSION_COOKIE_NAME] = busy.tab.session_key
    assert Listener(me).greeting == Ending.SIGNED_OUT


def test_joining_starts_the_news_and_removal_ends_it(campaign, gm, outsider, client_for):
    client = client_for(outsider)
    home = Listener(client)
    members.join(outsider, campaign, campaign.invite_code)
    assert home.heard() == ["page", "calls"]
    table = Listener(client, campaign)
    members.remove(gm, Membership.objects.get(user=outsider))
    assert (table.heard(), home.heard()) == ([Ending.NOT_A_MEMBER], ["page", "calls"])
    record(gm, campaign, Kind.POST, EVERYONE)
    assert table.heard() == home.heard() == []


def test_a_gms_secrets_follow_the_role(campaign, gm, player, me):
    tab = Listener(me, campaign)
    for is_gm, expected in ((True, ["page"]), (False, [])):
        members.set_gm(gm, Membership.objects.get(user=player), is_gm=is_gm)
        assert tab.heard() == ["page", "calls"]
        record(gm, campaign, Kind.ROLL, GMS)
        assert tab.heard() == expected


def test_many_tabs_cost_no_more_queries_than_one_and_a_user_has_a_limit(
    campaign, gm, me, the_gm, django_assert_num_queries
):
    hub = Hub()
    *tabs, extra = (Listener(me, campaign, hub) for _ in range(MOST_TABS_EACH + 1))
    tabs.append(Listener(the_gm, campaign, hub))
    assert ({tab.greeting for tab in tabs}, extra.greeting) == ({Word.OK}, Ending.TRY_LATER)
    record(gm, campaign, Kind.ROLL, EVERYONE)
    events = [newest_event()]
    with django_assert_num_queries(3):
        hub.announce(events)
    assert [tab.told for tab in tabs] == [["page"]] * len(tabs)
    assert extra.told == []


def test_a_sheets_tab_is_only_told_that_others_have_changed(me, the_gm, bob):
    tab = Listener(me, bob.campaign, character=bob.pk)
    other = add_character(bob.campaign, bob.owner, BUILDS[bob.campaign.rulebook.system])
    tab.heard()
    roll(me, other, "athletics")
    assert set(tab.heard()) == {"others"}
    roll(me, bob, "athletics")
    assert set(tab.heard()) == {"page"}
    ask(the_gm, bob.campaign, "athletics", other)
    assert set(tab.heard()) == {"page", "calls"}
