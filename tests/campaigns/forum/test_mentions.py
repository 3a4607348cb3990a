"""Discord pings a member who asked for it when something open waits for them, and nobody else."""

import pytest

from campaigns.forum import messages
from campaigns.forum.messages import MOST_MENTIONS
from campaigns.members import services as members
from campaigns.models import Membership
from campaigns.requests import contests
from campaigns.requests import services as requests
from campaigns.requests.contests import Side
from campaigns.requests.services import Terms, ask_for
from campaigns.timeline import services as posts
from campaigns.timeline.services import Draft
from characters.ledger.events import EVERYONE, Kind, record
from tests.builds import BUILDS
from tests.campaigns.fights.turning import Played, foes
from tests.playing import act, add_character, last_roll, roll

MINE, THEIRS = "80351110224678912", "1080351110224678913"
STEALTH = Terms(skill="stealth")


@pytest.fixture
def people(campaign):
    return f"{campaign.get_absolute_url()}members/"


@pytest.fixture
def known(hooked, people, me, neighbour):
    """The hooked campaign, once both players have given their IDs."""
    act(me, people, "discord_id", discord_id=f" {MINE} ")
    act(neighbour, people, "discord_id", discord_id=THEIRS)
    return hooked


@pytest.fixture
def watcher(campaign, other_player):
    return add_character(campaign, other_player, BUILDS["boogey"], name="Watcher")


@pytest.mark.parametrize(
    "typed", ["bob#1234", "1234", f"<@{MINE}>", f"0{MINE}", "9" * 19, "١" * 18, f"{MINE} 1"]
)
def test_anything_but_an_id_is_refused_and_the_old_one_stays(known, people, me, player, typed):
    response = act(me, people, "discord_id", discord_id=typed)

    assert response.status_code == 422
    assert 'aria-invalid="true"' in response.text
    assert known.memberships.get(user=player).discord_id == MINE


def test_an_id_is_shown_only_to_its_member(known, people, me, as_gm):
    assert MINE in me.get(people).text
    assert THEIRS not in me.get(people).text + as_gm.get(people).text


def test_a_request_pings_only_those_who_are_asked(known, gm, bob, watcher, discord):
    ask_for(gm, known, [bob.pk], Terms(skill="stealth", reason=f"<@{THEIRS}> @here"))
    ask_for(gm, known, [bob.pk, watcher.pk], STEALTH)
    discord.send()

    assert [body["allowed_mentions"] for body in discord.bodies] == [
        {"parse": [], "users": [MINE]},
        {"parse": [], "users": [MINE, THEIRS]},
    ]
    assert discord.messages[0].startswith(f"<@{MINE}>\n**Roll requested")
    assert discord.messages[0].count("<@") == 1


def test_a_nudge_pings_those_yet_to_roll_each_time(known, gm, me, bob, watcher, discord, wait):
    request = ask_for(gm, known, [bob.pk, watcher.pk], STEALTH)
    roll(me, bob, "stealth")
    discord.send()
    for _ in range(2):
        wait(3600)
        requests.nudge(gm, request)
        discord.send()

    assert discord.pinged == [[THEIRS], [], [THEIRS], [THEIRS]]
    assert set(discord.methods) == {"POST"}
    assert "Watcher to roll Stealth" in discord.messages[2]
    assert "Bob" not in discord.messages[2]


def test_a_nudge_with_nobody_to_ping_is_not_posted(known, people, gm, me, bob, discord):
    requests.nudge(gm, ask_for(gm, known, [bob.pk], STEALTH))
    act(me, people, "discord_id", discord_id="")
    discord.send()

    assert discord.pinged == [[]]


def test_a_contest_pings_each_side_at_its_turn_and_ends_with_one_summary(
    known, gm, me, neighbour, bob, watcher, discord
):
    sides = [Side(bob.name, bob)], [Side(watcher.name, watcher)]
    contests.start_contest(gm, known, *sides, "perception", STEALTH)
    discord.send()
    roll(me, bob, "stealth", die="2")
    discord.send()
    roll(neighbour, watcher, "perception", die="99")
    discord.send()

    assert discord.pinged == [[MINE], [], [THEIRS], [], []]
    assert "Watcher to roll Perception" in discord.messages[2]
    assert ["See the contest" in message for message in discord.messages] == [*[False] * 4, True]


def test_an_edit_repeats_the_mentions(known, gm, bob, discord):
    request = ask_for(gm, known, [bob.pk], STEALTH)
    discord.send()
    requests.cancel(gm, request)
    discord.send()

    assert (discord.methods, discord.pinged) == (["POST", "PATCH"], [[MINE], [MINE]])


def test_someone_who_has_been_removed_is_not_pinged(known, gm, player, discord):
    record(gm, known, Kind.DAY, EVERYONE, calls=[player.pk])
    discord.send()
    record(gm, known, Kind.DAY, EVERYONE, calls=[player.pk])
    members.remove(gm, known.memberships.get(user=player))
    discord.send()

    assert discord.pinged == [[MINE]]


@pytest.mark.parametrize("with_posts", ["on", "off"])
def test_a_reply_pings_the_roller_and_has_its_words_only_if_posts_go(
    known, as_gm, page, gm, me, bob, discord, with_posts
):
    act(as_gm, page, "posts", wanted=with_posts)
    roll(me, bob, "athletics")
    posts.write(gm, known, Draft(text="The rope holds", roll=last_roll().uuid))
    discord.send()

    assert discord.pinged == [[], [MINE]]
    assert ("The rope holds" in discord.messages[1]) == (with_posts == "on")


def test_a_secret_sends_not_even_a_mention(known, as_gm, page, gm, player, me, bob):
    act(as_gm, page, "posts", wanted="on")
    requests.nudge(gm, ask_for(gm, known, [bob.pk], Terms(skill="stealth", secrecy="private")))
    roll(me, bob, "stealth")
    posts.write(gm, known, Draft(text="Seen", roll=last_roll().uuid))
    posts.delete(gm, posts.write(gm, known, Draft(text="Psst", whisper_to=frozenset([player.pk]))))

    assert not known.deliveries.exists()


def test_the_longest_request_fits_beside_the_most_mentions(hooked, gm, bob, discord, monkeypatch):
    ids = [str(10**18 + number) for number in range(MOST_MENTIONS + 1)]
    monkeypatch.setattr(
        messages, "still_called", lambda event: [Membership(discord_id=each) for each in ids]
    )
    guards = [Side("*" * 80, rating=30)] * contests.MOST_A_SIDE
    terms = Terms(skill="stealth", reason="🐸" * 300)
    contests.start_contest(gm, hooked, [Side(bob.name, bob)], guards, "perception", terms)
    discord.send()

    assert discord.pinged == [ids[:-1]]
    assert len(discord.messages[0].encode("utf-16-le")) // 2 <= 2000


def test_a_turn_in_a_fight_pings_its_player_while_it_lasts(known, bob, discord, load_dice):
    load_dice(1)
    fight = Played(known, foes(speed=8))
    fight.next(4)
    discord.send()

    (ping,) = (message for message in discord.messages if "<@" in message)
    assert ping.startswith(f"<@{MINE}>\n**Round 2: Sir Bob’s turn")
