"""An open page is sent only the requests and notes that changed, and reads as a fresh one."""

import random

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Ask
from tests.builds import BUILDS
from tests.campaigns.notes.pages import notes_url, rewrite, write
from tests.playing import act, add_character, amend, ask, change, poll


class OpenPage:
    def __init__(self, client, url, listing):
        self.client, self.url, self.listing = client, url, listing
        self.reply = client.get(url)
        self.rows, self.kept = self.rows_in(self.reply), 0

    def rows_in(self, reply):
        """Each row's words, or None for one that is to be kept. None if the list was not sent."""
        page = BeautifulSoup(reply.text, "html.parser")
        if (found := page.select_one(self.listing)) is None:
            return None
        rows = found.find_all(id=True, recursive=False)
        return {r["id"]: None if r.has_attr("data-keep") else r.get_text().split() for r in rows}

    def catch_up(self):
        if (reply := poll(self.client, self.reply)).status_code == 200:
            self.reply = reply
            if (sent := self.rows_in(reply)) is not None:
                self.kept += list(sent.values()).count(None)
                self.rows = {key: words or self.rows[key] for key, words in sent.items()}
        assert [*self.rows.items()] == [*self.rows_in(self.client.get(self.url)).items()]


def play(pages, steps, seed):
    chance = random.Random(seed)
    for number in range(24):
        chance.choice(steps)(chance, number)
        for page in pages:
            if chance.random() < 0.6:
                page.catch_up()
    assert all(page.kept for page in pages)


@pytest.mark.parametrize("seed", [1, 2])
def test_requests(me, the_gm, bob, monkeypatch, seed):
    monkeypatch.setattr("campaigns.table.panels.MOST_REQUESTS", 3)
    monkeypatch.setattr("campaigns.requests.request_page.PAGE", 3)
    campaign, url = bob.campaign, bob.campaign.get_absolute_url()

    def add(chance, number):
        secrecy = chance.choice(["open", "open", "blind", "unseen"])
        ask(the_gm, campaign, "stealth", bob, reason=f"Door {number}", secrecy=secrecy)

    def steer(chance, number):
        if waiting := list(Ask.objects.filter(state=Ask.State.OPEN)):
            one, how = chance.choice(waiting), chance.choice(["roll", "excuse", "cancel", "nudge"])
            do = "answer" if how in ("roll", "excuse") else "request"
            act(the_gm, url, do, ask=one.uuid, request=one.request_id, how=how)

    for number in range(5):
        add(random.Random(number), number)
    lists = [(url, "#open-requests"), (f"{url}requests/", "#requests .feed")]
    play([OpenPage(who, *each) for who in (me, the_gm) for each in lists], [add, steer], seed)


@pytest.mark.parametrize("seed", [1, 2])
def test_requests_as_their_rolls_and_sheets_change(me, the_gm, bob, other_player, seed):
    campaign, url = bob.campaign, bob.campaign.get_absolute_url()
    waits = add_character(campaign, other_player, BUILDS[campaign.rulebook.system])
    for secrecy in ("open", "blind", "open", "private"):
        ask(the_gm, campaign, "stealth", bob, waits, secrecy=secrecy)
        asked = Ask.objects.filter(character=bob).latest("pk")
        act(the_gm, url, "answer", ask=asked.uuid, how="roll")

    def alter(chance, number):
        made = chance.choice(list(campaign.rolls.all()))
        do = chance.choice(["rejudge", "rejudge", "release", "void"])
        amend(the_gm, do, made, how="reveal", difficulty=chance.choice([-90, 90]))

    def pay_and_take_back(chance, number):
        change(me, bob, "adjust", what="gil/", amount=1, sign=1)
        act(the_gm, url, "take_back", entry=bob.entries.latest("pk").uuid)

    def rename(chance, number):
        act(the_gm, f"{waits.get_absolute_url()}manage/", "rename", name=f"Ann {number}")

    lists = [(url, "#open-requests"), (f"{url}requests/", "#requests .feed")]
    pages = [OpenPage(who, *each) for who in (me, the_gm) for each in lists]
    play(pages, [alter, alter, alter, pay_and_take_back, rename], seed)
    assert {"Re-judged", "Revealed"} <= {a.what for r in campaign.rolls.all() for a in r.amended}


@pytest.mark.parametrize("seed", [1, 2])
def test_notes(me, the_gm, campaign, monkeypatch, seed):
    monkeypatch.setattr("campaigns.notes.views.SHOWN_IN_FULL", 3)
    url = notes_url(campaign)

    def add(chance, number):
        write(
            the_gm, campaign, f"Plan {number}", audience=chance.choice(["everyone"] * 3 + ["gms"])
        )

    def any_note(chance):
        return chance.choice(list(campaign.notes.filter(deleted_at=None).order_by("created_at")))

    def edit(chance, number):
        audience = chance.choice(["everyone", "everyone", "gms", "author"])
        rewrite(the_gm, any_note(chance), body=f"Step {number}", audience=audience)

    def pin(chance, number):
        act(the_gm, url, "pin_note", note=any_note(chance).pk, pinned=chance.choice(["", "on"]))

    def delete(chance, number):
        act(the_gm, any_note(chance).get_absolute_url(), "delete", deleted="on")

    for number in range(8):
        add(random.Random(number), number)
    pages = [OpenPage(who, url, "#note_list") for who in (me, the_gm)]
    play(pages, [add, add, edit, edit, pin, delete], seed)
