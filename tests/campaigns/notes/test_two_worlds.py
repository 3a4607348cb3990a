"""A private note changes nothing for anyone else, and no secret changes a recap."""

import pytest

from campaigns.models import Note
from tests.campaigns.notes.pages import forms_of, notes_url, rewrite, send, write
from tests.campaigns.recaps.pages import drafted, save, say
from tests.crawling import body_of
from tests.pictures import plain, upload
from tests.playing import act, poll, roll
from tests.two_worlds import THING, assert_alike

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("stage", ["boogey"], indirect=True)]


def search(world, query):
    for watcher in world.watchers:
        world.note("search", watcher.get(notes_url(world.campaign), {"q": query}))


@pytest.mark.parametrize(
    ("author", "audience", "watchers"),
    [("me", "author", ["gm", "neighbour"]), ("gm", "author", ["me"]), ("gm", "gms", ["me"])],
)
def test_a_withheld_note_leaves_no_trace(stage, author, audience, watchers):
    def play(world, secret):
        writer, campaign = getattr(world, author), world.campaign
        write(world.neighbour, campaign, "Kain’s debts", "- [ ] Rope")
        world.tabs += [(each, each.get(notes_url(campaign))) for each in world.watchers]
        if secret:
            kept, gone = (
                write(
                    writer,
                    campaign,
                    "Kain",
                    "- [ ] Warn them",
                    audience,
                    picture=upload(plain(hue)),
                )
                for hue in ("red", "blue")
            )
            url = kept.get_absolute_url()
            for do in ("tick", "pin_note"):
                send(writer, url, forms_of(writer, url, do)[0])
            rewrite(writer, kept, body="Kain did it")
            act(writer, gone.get_absolute_url(), "delete", deleted="on")
        for watcher, page in world.tabs:
            world.note("poll", poll(watcher, page))
        search(world, "kain")
        if world.gm in world.watchers:
            download = world.gm.get(f"{world.url}download/")
            world.note("download", download, body_of(download))

    assert_alike(stage, watchers, lambda world: play(world, True), lambda world: play(world, False))


def test_a_recap_is_the_same_whatever_the_secrets(stage, load_dice):
    def play(world, secret, die):
        gm, me, campaign = world.gm, world.me, world.campaign
        say(gm, campaign, "Rain")
        load_dice(die)
        roll(me, world.hero, "athletics", secrecy="blind", reason=secret)
        made = THING | {"name": secret}
        roll(me, world.hero, "arcana", "make-item", secrecy="private", die=11, **made)
        roll(gm, world.npc, "stealth", secrecy="unseen")
        act(gm, f"{world.npc.get_absolute_url()}items/", "add_item", name=secret, quantity=1)
        for _ in secret:
            say(gm, campaign, secret, to=world.hero.owner_id, picture=upload(plain("red")))
            say(me, campaign, secret, "talk", to="gms")
        form = drafted(gm, campaign)
        world.do(gm, save, campaign, form)
        assert "Rain" in Note.objects.get().body
        search(world, "ka")

    assert_alike(stage, ["neighbour"], lambda w: play(w, "Ka", 1), lambda w: play(w, "Cid", 99))
