"""A site that was played hard on 0.1.0 opens whole, and play goes on from where it stopped.

The backup holds every kind of roll, use, secret and request in all four systems. The JSON file
beside it is what 0.1.0 showed each member, read by `Visitor`. Neither may be made again by later
code: when a page changes, change `Visitor`. Do not serve this backup, which has unsent webhook
posts for a made-up address.
"""

import json
import lzma
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from campaigns.models import Membership
from campaigns.timeline.items import listed, load
from characters.models import Event, Roll, Viewer
from characters.rolls.visibility import visible_to
from tests.campaigns.site.visitor import Visitor, words

pytestmark = pytest.mark.slow

BACKUPS = Path(__file__).with_name("backups")
SHOWN = json.loads((BACKUPS / "0.1.0-played.json").read_text(encoding="utf-8"))
NAMED = SHOWN["named"]
TABLES = {
    # Its name, ana's character and ben's.
    "d12": ("Twelve Sides", "Odile", "Bram"),
    "boogey": ("The Long Road", "Sir Bob", "Nyx"),
    "frogg": ("Frog Song", "Fiddlewick", "Quina"),
    "ffrpg": ("The Returners", "Kessa", "Moth"),
}


def id_of(name):
    return SHOWN["sheets"][name]["id"]


def sheet(name):
    return f"/characters/{id_of(name)}/"


def campaign(name):
    return f"/campaigns/{SHOWN['campaigns'][name]['id']}/"


def roll(name):
    return f"/rolls/{NAMED[name]}/"


def request(system, name):
    return f"{campaign(TABLES[system][0])}requests/{NAMED[name]}/"


def last_answer(visitor, address):
    """The verdict of the roll that a request's page links to last."""
    link = visitor.open(address).select(".request a[href^='/rolls/']")[-1]
    return visitor.verdict(link["href"].split("/")[2])


@pytest.fixture
def members(transactional_db, tmp_path, client_for, django_user_model):
    file = tmp_path / "backup.sqlite3"
    file.write_bytes(lzma.decompress((BACKUPS / "0.1.0-played.sqlite3.xz").read_bytes()))
    call_command("restore", str(file), stdout=StringIO())
    users = django_user_model.objects
    return {name: Visitor(client_for(users.get(username=name))) for name in SHOWN["members"]}


def test_each_member_sees_what_the_release_showed_them(members):
    call_command("verify", stdout=StringIO())
    visitors = list(members.values())
    for number, (uuid, verdicts) in enumerate(SHOWN["rolls"].items()):
        shown = list(zip(visitors, verdicts, strict=True))
        # To save time, the members take turns at the rolls that they all saw alike.
        for visitor, verdict in shown if len(set(verdicts)) > 1 else [shown[number % len(shown)]]:
            assert visitor.verdict(uuid) == verdict, uuid

    for name, shown in SHOWN["sheets"].items():
        readers = [member for member in members if members[member].may_open(sheet(name))]
        assert readers == shown["readers"], name
        if readers:
            last = members[readers[-1]]
            ratings = {skill: n.strip("SL %") for skill, n in shown["ratings"].items()}
            now = members[readers[0]].ratings(shown["id"])
            asked = {skill: text for skill, text in now.items() if text == "Asked for"}
            assert now == ratings | asked, name
            # Other players are now kept from the names of items that were made in secret.
            assert members[readers[0]].numbers(shown["id"]) == shown["numbers"], name
            assert last.may_open(f"{sheet(name)}items/")
            assert members[readers[0]].may_open(f"{sheet(name)}history/")

    for name, shown in SHOWN["campaigns"].items():
        for page in ("", "recap/"):
            readers = [m for m in members if members[m].may_open(campaign(name) + page)]
            assert readers == shown["readers"], (name, page)

    for name, *_ in TABLES.values():
        notes = {m: words(members[m].open(f"{campaign(name)}notes/")) for m in ("gm", "ana")}
        assert all("The road so far" in page for page in notes.values())
        assert [member for member, page in notes.items() if "The traitor" in page] == ["gm"]
    assert "21 unsent" in words(members["gm"].open(f"{campaign('The Long Road')}discord/"))


def test_play_goes_on_from_the_old_rows(members, load_dice):
    """One test, because a restore takes seconds. No step may draw a warning."""
    gm, ana, ben = members["gm"], members["ana"], members["ben"]
    take_edits_back(gm, ana)
    void_every_use(gm)
    rejudge(gm)
    reveal(gm, ana, ben)
    answer_requests(gm, ana, ben, load_dice)
    bring_back(gm, ana, ben)
    call_command("verify", stdout=StringIO())


def take_edits_back(gm, ana):
    for _, hers, his in TABLES.values():
        ana.press(f"{sheet(hers)}history/", "Take back", near="A goblin")
        gm.press(f"{sheet(his)}history/", "Take back", near="The reward")
        for name, hp_lost in ((hers, 12), (his, 0)):
            was = SHOWN["sheets"][name]["numbers"]
            assert gm.numbers(id_of(name)) == was | {
                "hp": was["hp"] + hp_lost,
                "gil": was["gil"] - 30,
            }


def void_every_use(gm):
    """These sheets were changed by nothing else, so they end as they began."""
    for uuid in reversed(SHOWN["uses"]):
        gm.press(f"/rolls/{uuid}/", "Void")
    assert {name: gm.numbers(id_of(name)) for name in SHOWN["before_uses"]} == SHOWN["before_uses"]


def rejudge(gm):
    gm.press(roll("failed rod"), "Re-judge", difficulty=5)
    bram = gm.numbers(id_of("Bram"))
    rod = next(item for item in bram["items"] if item["name"] == "Fire rod")
    assert (bram.get("spare_parts"), rod["charges"], rod["days_left"]) == (None, 10, 6)

    # A margin of 20 brews at 66% of the price, which was 200 G.
    gil = gm.numbers(id_of("Quina"))["gil"]
    gm.press(roll("brew"), "Re-judge", task="easy")
    assert gm.numbers(id_of("Quina"))["gil"] == gil + 68

    gm.press(roll("claimed synergy"), "Re-judge", strike_claim="on")
    assert gm.verdict(NAMED["claimed synergy"]).startswith("Failure by 5:")


def reveal(gm, ana, ben):
    for system in TABLES:
        for secret in ("private", "blind", "unseen", "hidden"):
            uuid = NAMED[f"{system} {secret}"]
            gm.press(f"/rolls/{uuid}/", "Reveal")
            assert ana.verdict(uuid) == ben.verdict(uuid) == SHOWN["rolls"][uuid][0]

    gm.press(roll("boogey npc"), "Reveal")
    assert ana.verdict(NAMED["boogey npc"]) == "Failure: 60"
    gm.press(request("boogey", "secret contest"), "Reveal all")
    assert last_answer(ana, request("boogey", "secret contest")) == "Failure by 33: 80 47"

    gm.press(roll("held first aid"), "Reveal")
    assert gm.numbers(id_of("Nyx"))["hp"] == 30 + 22

    was = gm.numbers(id_of("Fiddlewick"))
    gm.press(roll("held pay"), "Reveal")
    gm.press(roll("pending growth"), "Give the growth")
    assert gm.numbers(id_of("Fiddlewick")) == was | {
        "gil": was["gil"] + 55,
        "growth": was["growth"] | {"Heal": 3},
    }


def answer_requests(gm, ana, ben, load_dice):
    for system, skill, die, headline in [
        ("d12", "Acrobatics", 4, "Success by 0"),
        ("boogey", "Athletics", 54, "Success by 13"),
        ("frogg", "Athletics", 54, "Success by 13"),
        ("ffrpg", "Lockpicking", 54, "Success by 26"),
    ]:
        load_dice(die)
        ben.press(sheet(TABLES[system][2]), f"Roll {skill}", near="The last jump")
        assert last_answer(ana, request(system, f"{system} request")).startswith(f"{headline}:")

    # Sir Bob's Stealth passed before the backup, and adds 20 to the die.
    load_dice(30)
    ben.press(sheet("Nyx"), "Roll Perception")
    assert last_answer(ana, request("boogey", "open contest")) == "Failure by 14: 30 20 50 36"

    # Escape 30, with 10 for its synergy with AGI and 30 for the help.
    load_dice(55)
    gm.press(request("ffrpg", "groupwork"), "Extraordinary help")
    ana.press(sheet("Kessa"), "Roll Escape")
    assert "Success by 15" in words(ben.open(request("ffrpg", "groupwork")))


def bring_back(gm, ana, ben):
    ben.press("/deleted/", "Bring", near="Ghost")
    gm.press("/deleted/", "Bring", near="A False Start")
    assert [ana.numbers(id_of(name))["gil"] for name in ("Ghost", "Tadpole")] == [500, 500]

    history = gm.open(f"/admin/rules/rulebook/{NAMED['house rules']}/history/")
    renaming = history.select_one("section:-soup-contains('Nature → Woodcraft')")
    gm.press(renaming.select_one("a:-soup-contains('Revert')")["href"], "Revert")
    skills = ana.ratings(id_of("Sir Bob")).keys()
    assert skills & {"Nature", "Woodcraft", "Legends"} == {"Nature", "Legends"}


def test_past_rolls_and_entries_are_events_in_order_and_as_secret(members, django_user_model):
    log = list(Event.objects.order_by("id"))
    assert [event.created_at for event in log] == sorted(event.created_at for event in log)
    assert [e.subject for e in log if e.kind == "roll"] == [
        r.uuid for r in Roll.objects.order_by("id")
    ]
    for user in django_user_model.objects.all():
        known = Event.objects.visible_to(Viewer(user.pk)).filter(kind="roll")
        assert {e.subject for e in known} == {
            r.uuid for r in Roll.objects.filter(visible_to(Viewer(user.pk)))
        }
    sheets = Event.objects.filter(kind="sheet")
    assert set(sheets.filter(everyone=True)) == set(sheets.filter(entries__character__npc=False))
    assert sheets.filter(everyone=False).exists()


def test_each_past_roll_is_in_the_timeline_of_whoever_may_know_of_it(members):
    for seat in Membership.objects.all():
        table, viewer = seat.campaign, Viewer(seat.user_id, seat.is_gm)
        items = load(table, viewer, listed(table, viewer))
        cards = [each for each in items if each.call]
        shown = [each.roll.uuid for each in items if each.roll]
        shown += [ask.roll.uuid for each in cards for ask in each.call.asks if ask.roll]
        assert sorted(shown) == sorted(r.uuid for r in table.rolls.filter(visible_to(viewer)))
        assert all(each.day for each in cards)
        assert seat.is_gm or NAMED["secret contest"] not in [str(each.id) for each in cards]
    stealth = members["ana"].open(f"{campaign(TABLES['boogey'][0])}?skill=stealth")
    assert stealth.find(id=f"item-{NAMED['open contest']}")
