"""Uploading portraits and covers, and who then sees them."""

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from campaigns.access import CampaignSeat
from campaigns.models import Campaign
from characters.models import Character, Picture
from characters.pictures import fields
from characters.rolls.pins import pin
from tests.builds import BUILDS
from tests.crawling import crawl
from tests.forms import forms_on
from tests.pictures import opened, plain, upload
from tests.playing import act, add_character, fresh, last_roll, roll


class Portrait:
    do = "portrait"

    def __init__(self, character):
        self.character, self.page = character, f"{character.get_absolute_url()}portrait/"

    @property
    def url(self):
        return fresh(self.character).portrait_url

    def send(self, client, colour="red"):
        return act(client, self.page, self.do, picture=upload(plain(colour)))

    def removal(self, client):
        forms = forms_on(self.page, client.get(self.page).text)
        return next(form.values() for form in forms if form.do == f"remove_{self.do}")


class Cover(Portrait):
    do = "cover"

    def __init__(self, character):
        self.character, self.page = character, f"{character.campaign.get_absolute_url()}settings/"

    @property
    def url(self):
        return fresh(self.character).campaign.cover_url


@pytest.fixture(params=[Portrait, Cover])
def picture(request, bob):
    return request.param(bob)


def is_blue(response):
    return opened(response.content).getpixel((5, 5))[2] > 200


def test_a_picture_is_uploaded_replaced_and_removed(picture, the_gm, neighbour):
    picture.send(the_gm)
    first = picture.url
    assert f'src="{first}"' in neighbour.get("/").text
    response = neighbour.get(first)
    assert response["Content-Type"] == "image/webp"
    assert "private" in response["Cache-Control"]
    assert "Cookie" in response["Vary"]

    picture.send(the_gm, "blue")
    second = picture.url
    assert is_blue(neighbour.get(second))
    assert (neighbour.get(first).status_code, Picture.objects.count()) == (404, 1)

    the_gm.post(picture.page, picture.removal(the_gm))
    assert (picture.url, neighbour.get(second).status_code) == ("", 404)
    assert not Picture.objects.exists()


def test_a_refused_file_says_why_and_keeps_the_picture(picture, the_gm):
    picture.send(the_gm)
    before = picture.url
    response = act(the_gm, picture.page, picture.do, picture=upload(b"\0\0\0\x18ftypheic"))
    assert (response.status_code, response.text.count("HEIC")) == (422, 1)
    assert picture.url == before


def test_the_same_file_is_a_repeat_and_another_is_not(picture, the_gm):
    def send(colour):
        sent = {"do": picture.do, "token": "one", "picture": upload(plain(colour))}
        assert the_gm.post(picture.page, sent).status_code == 302
        return picture.url

    assert send("red") == send("red")
    assert is_blue(the_gm.get(send("blue")))


def test_a_stale_tab_does_not_remove_a_newer_picture(picture, the_gm):
    picture.send(the_gm)
    stale = picture.removal(the_gm)
    picture.send(the_gm, "blue")
    response = the_gm.post(picture.page, stale)
    assert (response.status_code, "replaced since" in response.text) == (422, True)
    assert is_blue(the_gm.get(picture.url))


def test_an_archived_campaign_keeps_its_pictures_as_they_are(picture, the_gm):
    picture.send(the_gm)
    Campaign.objects.update(archived=True)
    assert 'type="file"' not in the_gm.get(picture.page).text
    response = picture.send(the_gm, "blue")
    assert (response.status_code, "is archived" in response.text) == (422, True)
    assert not is_blue(the_gm.get(picture.url))
    assert Picture.objects.count() == 1


def test_a_deleted_campaigns_pictures_are_gone_until_it_is_restored(picture, the_gm, campaign):
    picture.send(the_gm)
    url = picture.url
    act(the_gm, f"{campaign.get_absolute_url()}settings/", "delete")
    assert the_gm.get(url).status_code == 404
    the_gm.post(f"{campaign.get_absolute_url()}restore/")
    assert the_gm.get(url).status_code == 200


def test_decoding_holds_no_transaction(picture, the_gm, monkeypatch):
    depths = []
    monkeypatch.setattr(
        fields, "encode", lambda data, side: depths.append(len(connection.atomic_blocks)) or data
    )
    picture.send(the_gm)
    assert depths == [len(connection.atomic_blocks)]


def test_pages_load_no_picture_and_no_more_queries(picture, the_gm, bob):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for url in ("/", bob.get_absolute_url(), f"{bob.campaign.get_absolute_url()}members/"):
                the_gm.get(url)
        return [query["sql"] for query in made]

    picture.send(the_gm)
    queries()
    shown = queries()
    the_gm.post(picture.page, picture.removal(the_gm))
    queries()
    assert len(shown) == len(queries())
    assert not any(Picture._meta.db_table in sql for sql in shown)


def test_the_party_sees_a_portrait_wherever_it_sees_the_character(bob, me, neighbour):
    portrait, table = Portrait(bob), bob.campaign.get_absolute_url()
    portrait.send(me)
    for page in (bob.get_absolute_url(), table, f"{table}members/"):
        assert portrait.url in neighbour.get(page).text, page


def test_a_deleted_characters_portrait_is_gone(bob, me):
    portrait = Portrait(bob)
    portrait.send(me)
    url = portrait.url
    act(me, f"{bob.get_absolute_url()}manage/", "delete")
    assert (me.get(url).status_code, portrait.url) == (404, "")


def test_an_npcs_portrait_is_for_gms(campaign, bob, gm, the_gm, me):
    npc = add_character(campaign, gm, BUILDS["boogey"], npc=True, name="Villain")
    Portrait(npc).send(the_gm)
    roll(the_gm, npc, "stealth", secrecy="open")
    url, picture_id = fresh(npc).portrait_url, str(fresh(npc).portrait_id)
    assert (the_gm.get(url).status_code, me.get(url).status_code) == (200, 404)
    assert me.get(url.replace(str(npc.pk), str(bob.pk))).status_code == 404
    assert url in the_gm.get(campaign.get_absolute_url()).text
    starts = ["/", campaign.get_absolute_url(), last_roll().get_absolute_url()]
    for page, _, body in crawl(me, starts, lambda url: url.endswith("/members/")):
        assert picture_id not in body, page


def test_a_public_roll_shows_no_picture(bob, me, client):
    Campaign.objects.update(public_links=True)
    Portrait(bob).send(me)
    roll(me, bob, "stealth")
    page = client.get(last_roll().get_absolute_url())
    assert (page.status_code, ".webp" in page.text) == (200, False)


def test_a_crest_shows_a_portrait_only_to_a_seat_that_may_open_its_sheet(bob, me, campaign_in):
    Portrait(bob).send(me)

    def shown(campaign, *, is_gm, npc):
        who = fresh(bob)
        who.npc = npc
        context = Context({"who": who, "seat": CampaignSeat(None, campaign, is_gm, 0)})
        return "<img" in Template("{% crest who %}").render(context)

    assert shown(bob.campaign, is_gm=False, npc=False)
    assert shown(bob.campaign, is_gm=True, npc=True)
    assert not shown(bob.campaign, is_gm=False, npc=True)
    assert not shown(campaign_in("boogey"), is_gm=True, npc=False)


def test_a_portrait_leaves_with_its_player(bob, me, the_gm):
    portrait = Portrait(bob)
    portrait.send(me)
    act(me, f"{bob.campaign.get_absolute_url()}members/", "leave")
    assert (me.get(portrait.url).status_code, the_gm.get(portrait.url).status_code) == (200, 404)


def test_a_moved_character_has_its_pins_and_a_portrait_of_its_own(bob, me, campaign_in):
    pin(bob.owner, bob, "athletics")
    portrait, there = Portrait(bob), campaign_in("boogey")
    portrait.send(me, "blue")
    url = f"{there.get_absolute_url()}import/?from={bob.pk}"
    form = next(f for f in forms_on(url, me.get(url).text) if "seen" in f.values())
    me.post(form.to, form.values() | {"save": ""})
    me.post(portrait.page, portrait.removal(me))
    moved = Character.objects.get(campaign=there)
    assert is_blue(me.get(moved.portrait_url))
    assert moved.pins == [["athletics", ""]]
