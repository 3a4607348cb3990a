"""The timeline, notes and pictures in a campaign's download."""

import csv
import io
import re
import zipfile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.timeline import batches
from tests.campaigns.notes.pages import write
from tests.campaigns.recaps.pages import save, say
from tests.pictures import opened, plain, upload
from tests.playing import act, fields_of, last_roll, pass_days, roll


def download(client, campaign):
    response = client.get(f"{campaign.get_absolute_url()}download/")
    return zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))


def timeline(zipped):
    text = zipped.read("timeline.csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_it_holds_each_item_in_order_as_the_gm_sees_it(me, the_gm, bob, load_dice, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    campaign, table = bob.campaign, bob.campaign.get_absolute_url()
    load_dice(3)
    say(the_gm, campaign, "Rain, [[d6]]\nand “hail”", picture=upload(plain("red", (7, 5))))
    say(me, campaign, "=1+1", bob.pk, to="gms")
    gone = say(me, campaign, "Oops", "talk", picture=upload(plain("blue")))
    act(me, f"{table}posts/{gone.pk}/", "delete_post")
    roll(me, bob, "athletics", secrecy="blind")
    blind = str(last_roll().uuid)
    url = f"{table}contest/?skill=stealth"
    the_gm.post(url, fields_of(the_gm.get(url)) | {"actor": bob.pk, "stranger_rating": 30})
    roll(me, bob, "stealth")
    act(me, f"{bob.get_absolute_url()}items/", "add_item", name="Rope", quantity=1)
    pass_days(the_gm, campaign)
    save(the_gm, campaign)
    zipped = download(the_gm, campaign)
    rain, whisper, deleted, rolled, *_ = rows = timeline(zipped)
    kinds = "Narration,Speech,Table talk,Roll,Contest,Roll,Roll,Change,Day,Wrap-up"
    assert [row["Kind"] for row in rows] == kinds.split(",")
    assert rain["Text"] == "Rain, **3** (1d6)\nand “hail”"
    assert opened(zipped.read(rain["Picture"])).size == (7, 5)
    assert (whisper["Who"], whisper["Text"]) == ("Sir Bob", "'=1+1")
    assert whisper["Seen by"] == "Whisper: player to the GMs"
    assert (deleted["Text"], deleted["Marks"], deleted["Picture"]) == ("", "deleted", "")
    assert (rolled["Seen by"], rolled["Roll"]) == ("Blind", blind)
    assert [name for name in zipped.namelist() if "pictures/" in name] == [rain["Picture"]]


def test_it_holds_notes_with_their_pictures_and_no_private_one(me, the_gm, campaign):
    def add(client, title, audience):
        return write(client, campaign, title, "- [x] Rope", audience, picture=upload(plain("red")))

    add(me, "../Plan", "everyone")
    add(me, "Plan", "everyone")
    add(the_gm, "Twist", "gms")
    for client in (me, the_gm):
        add(client, "Diary", "author")
    act(me, add(me, "Deleted", "everyone").get_absolute_url(), "delete", deleted="on")
    zipped = download(the_gm, campaign)
    notes = [name for name in zipped.namelist() if name.endswith(".md")]
    assert notes == ["notes/plan.md", "notes/plan-2.md", "gm-notes/twist.md"]
    texts = "".join(zipped.read(name).decode() for name in notes)
    assert texts.count("- [x] Rope") == 3
    pictures = {name for name in zipped.namelist() if name.endswith(".webp")}
    assert pictures == set(re.findall(r"\(\.\./(pictures/.*?)\)", texts))
    assert len(pictures) == 3


def test_more_items_and_notes_take_no_more_queries(me, the_gm, bob):
    def queries_after(rounds):
        for _ in range(rounds):
            say(me, bob.campaign, "Hello", bob.pk, picture=upload(plain("red")))
            roll(me, bob, "athletics")
            act(me, f"{bob.get_absolute_url()}items/", "add_item", name="Rope", quantity=1)
            write(me, bob.campaign, picture=upload(plain("red")))
        with CaptureQueriesContext(connection) as queries:
            download(the_gm, bob.campaign)
        return len(queries)

    assert queries_after(1) == queries_after(3)
