"""A notice says what waits for its person, and only while it still does."""

import pytest

from campaigns.members import services as members
from campaigns.models import Notice
from campaigns.requests import contests
from campaigns.requests import services as requests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms
from campaigns.settings import services as campaigns
from campaigns.timeline import services as posts
from campaigns.timeline.services import Draft
from characters.ledger.events import EVERYONE, Kind, record
from tests.builds import BUILDS
from tests.campaigns.fights.blows import bitten
from tests.campaigns.fights.turning import Played, foes
from tests.playing import act, add_character, confirm, last_roll, roll


@pytest.fixture
def whisper(gm, campaign, player):
    def whisper(text):
        return posts.write(gm, campaign, Draft(text=text, whisper_to=frozenset([player.pk])))

    return whisper


def test_a_request_goes_to_the_one_who_is_asked(me, the_gm, neighbour, service, phone, ask_bob):
    others = [service.phone_of(client) for client in (the_gm, neighbour)]
    ask_bob(reason="Past the dogs")
    assert service.requests == []

    assert (service.send(), service.send()) == (1, 0)
    [notice] = phone.shown
    assert "Stealth" in notice["title"]
    assert notice["body"] == "Sir Bob in The Long Road: “Past the dogs”"
    assert "Past the dogs" in me.get(notice["url"]).text
    assert [other.shown for other in others] == [[], []]


def test_a_nudge_is_another_notice_for_the_same_page(gm, service, phone, ask_bob):
    requests.nudge(gm, ask_bob())
    service.send()

    asked, nudged = phone.shown
    assert asked["url"] == nudged["url"]
    assert asked["title"] != nudged["title"]


def test_the_other_side_is_told_at_its_turn_and_not_of_a_secret_opponent(
    campaign, gm, other_player, bob, me, neighbour, service
):
    watcher = add_character(campaign, other_player, BUILDS["boogey"], name="Watcher")
    phone, terms = service.phone_of(neighbour), Terms(skill="stealth", secrecy="private")
    sides = [Side(bob.name, bob)], [Side(watcher.name, watcher)]
    contests.start_contest(gm, campaign, *sides, "perception", terms)
    assert service.send() == 0
    roll(me, bob, "stealth")
    service.send()

    [notice] = phone.shown
    assert "Perception" in notice["title"]
    assert "Bob" not in str(notice)
    assert "Stealth" not in str(notice)


def test_a_whisper_is_worded_as_it_stands_when_sent(gm, me, service, phone, whisper, load_dice):
    load_dice(4)
    post = whisper("A *draft* [[2d6+3]]")
    posts.edit(
        gm, post, posts.fingerprint(post), "A **key** & [[2d6+3]] G", None, keep_picture=True
    )
    service.send()

    [notice] = phone.shown
    assert notice["body"] == "A key & 11 (2d6 + 3) G"
    assert me.get(notice["url"]).status_code == 200


def test_a_reply_goes_to_the_roller(campaign, other_player, bob, me, service, phone):
    roll(me, bob, "athletics")
    posts.write(other_player, campaign, Draft(text="Nice", roll=last_roll().uuid))
    posts.write(other_player, campaign, Draft(text="For nobody in particular"))
    service.send()

    [notice] = phone.shown
    assert ("Athletics" in notice["title"], notice["body"]) == (True, "Nice")


def test_any_event_that_calls_makes_a_notice(campaign, gm, player, service, phone):
    record(gm, campaign, Kind.DAY, EVERYONE, calls=[player.pk])
    service.send()

    assert [notice["url"] for notice in phone.shown] == [campaign.get_absolute_url()]


@pytest.mark.parametrize("letter", ["🐸", "\x01", '"'])
def test_the_longest_notice_fits_a_push(campaign, gm, player, service, phone, letter):
    campaigns.configure(gm, campaign, name=letter * 80)
    draft = Draft(
        text=letter * 9000, voice="speech", name=letter * 80, whisper_to=frozenset([player.pk])
    )
    posts.write(gm, campaign, draft)
    service.send()

    assert phone.shown[0]["body"].endswith("…")
    assert len(service.requests[0].content) <= 4096


@pytest.mark.parametrize("how", ["answered", "skipped", "cancelled", "handed over"])
def test_a_request_that_no_longer_waits_is_not_sent(
    gm, other_player, bob, me, the_gm, campaign, service, phone, ask_bob, how
):
    request = ask_bob()
    if how == "answered":
        roll(me, bob, "stealth")
    elif how == "skipped":
        requests.skip(gm, request.asks.get())
    elif how == "cancelled":
        requests.cancel(gm, request)
    else:
        page = f"{campaign.get_absolute_url()}members/"
        confirm(the_gm, act(the_gm, page, "assign", character=bob.pk, to=other_player.username))
    assert Notice.objects.count() == 1
    service.send()

    assert (service.requests, Notice.objects.count()) == ([], 0)


@pytest.mark.parametrize("how", ["deleted", "removed", "campaign deleted"])
def test_a_whisper_that_they_can_no_longer_read_is_not_sent(
    campaign, gm, player, service, phone, whisper, how
):
    post = whisper("Psst")
    if how == "deleted":
        posts.delete(gm, post)
    elif how == "removed":
        members.remove(gm, campaign.memberships.get(user=player))
    else:
        campaigns.delete(gm, campaign)
    assert Notice.objects.count() == 1
    service.send()

    assert (service.requests, Notice.objects.count()) == ([], 0)


def test_a_whisper_to_the_gms_is_not_sent_to_one_who_has_been_demoted(
    campaign, gm, player, other_player, the_gm, service, phone
):
    gms_phone, membership = service.phone_of(the_gm), campaign.memberships.get(user=player)
    members.set_gm(gm, membership, is_gm=True)
    posts.write(other_player, campaign, Draft(text="Psst", whisper_to=frozenset()))
    members.set_gm(gm, membership, is_gm=False)
    service.send()

    assert (len(gms_phone.shown), phone.shown) == (1, [])


def test_a_turn_goes_to_its_player_and_then_to_the_gm(
    campaign, player, bob, the_gm, service, phone, load_dice
):
    load_dice(8, 1)
    gms, fight = service.phone_of(the_gm), Played(campaign, foes(speed=8))
    for by in (None, player):
        fight.next(by=by)
        service.send()

    assert [(each["title"], each["body"]) for each in phone.shown + gms.shown] == [
        ("Sir Bob’s turn", "The Long Road · Round 1"),
        ("Goblin’s turn", "The Long Road · Round 1"),
    ]
    assert the_gm.get(gms.shown[0]["url"]).resolver_match.url_name == "fight"


def test_an_offer_goes_to_its_player(bob, service, phone):
    bitten(bob)
    service.send()

    assert [each["body"] for each in phone.shown] == ["Goblin’s Bite hit Sir Bob for 21 damage"]
