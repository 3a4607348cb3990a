"""Who may read and change a note, and finding, pinning and illustrating one."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns.members import services as members
from campaigns.models import Note
from campaigns.notes import checklists, services
from characters.models import Picture
from tests.campaigns.notes.pages import forms_of, notes_url, rewrite, send, soup, titles, write
from tests.forms import forms_on
from tests.pictures import opened, plain, upload
from tests.playing import act, poll, roll, text


def test_a_note_is_markdown_without_html_or_outside_pictures(me, campaign):
    body = "**Bold** <script>x</script> [a](javascript:x) ![b](http://example.com/b.png)"
    write(me, campaign, body=body)
    prose = str(soup(me.get(notes_url(campaign))).select_one(".prose"))
    assert "<strong>Bold</strong> &lt;script&gt;" in prose
    assert 'href="javascript' not in prose
    assert "<img" not in prose


@pytest.mark.parametrize(
    ("author", "audience", "readers", "once_deleted"),
    [
        ("me", "everyone", {"me", "gm", "neighbour"}, {"me", "gm"}),
        ("me", "author", {"me"}, {"me"}),
        ("gm", "gms", {"gm"}, {"gm"}),
        ("gm", "author", {"gm"}, {"gm"}),
    ],
)
def test_a_note_and_its_picture_reach_only_its_readers(
    me, the_gm, neighbour, campaign, author, audience, readers, once_deleted
):
    cast = {"me": me, "gm": the_gm, "neighbour": neighbour}
    note = write(cast[author], campaign, "Kain", audience=audience, picture=upload(plain("red")))
    url = note.get_absolute_url()
    picture = soup(cast[author].get(url)).select_one(".gallery img")["src"]

    def check(expected):
        for name, client in cast.items():
            found = [client.get(each).status_code == 200 for each in (url, picture)]
            found += [titles(client, campaign, query) == ["Kain"] for query in ("", "kain")]
            assert found == [name in expected] * 4, name

    check(readers)
    act(cast[author], url, "delete", deleted="on")
    check(once_deleted)
    act(cast[author], url, "delete")
    check(readers)
    rewrite(cast[author], note, audience="author")
    check({author})


def test_a_gms_private_note_is_kept_from_the_other_gms(me, the_gm, gm, player, campaign):
    members.set_gm(gm, campaign.memberships.get(user=player), is_gm=True)
    write(the_gm, campaign, "Ours", audience="gms")
    write(the_gm, campaign, "Mine", audience="author")
    assert titles(me, campaign) == ["Ours"]


def test_nobody_is_offered_or_given_an_audience_without_them(me, the_gm, campaign):
    def offered(client, url):
        return [each["value"] for each in soup(client.get(url)).select("[name=audience]")]

    note = write(me, campaign)
    assert offered(me, notes_url(campaign)) == ["everyone", "author"]
    assert offered(the_gm, note.get_absolute_url()) == ["everyone", "gms"]
    assert rewrite(the_gm, note, audience="author").status_code == 422
    assert rewrite(me, note, audience="gms").status_code == 422
    assert act(me, notes_url(campaign), "add_note", title="Diary").status_code == 422
    assert Note.objects.get().audience == "everyone"


def test_a_stale_edit_does_not_overwrite_until_the_other_version_is_shown(
    me, the_gm, neighbour, campaign
):
    note = write(me, campaign, body="One")
    url = note.get_absolute_url()
    [stale] = forms_of(me, url, "rewrite")
    rewrite(the_gm, note, body="Two")
    warned = send(me, url, stale, body="Three")
    assert (warned.status_code, Note.objects.get().body) == (422, "Two")
    assert "Two" in text(warned)
    send(me, url, next(f for f in forms_on(url, warned.text) if f.do == "rewrite").values())
    assert Note.objects.get().body == "Three"
    for do in ("rewrite", "delete", "pin_note"):
        assert act(neighbour, url, do, note=note.pk, pinned="on", deleted="on").status_code == 403


def test_words_written_for_gms_are_not_opened_by_a_change_in_another_tab(the_gm, campaign):
    note = write(the_gm, campaign, audience="gms")
    url = note.get_absolute_url()
    [stale] = forms_of(the_gm, url, "rewrite")
    rewrite(the_gm, note, audience="everyone")
    warned = send(the_gm, url, stale, body="It is Kain")
    send(the_gm, url, next(f for f in forms_on(url, warned.text) if f.do == "rewrite").values())
    assert Note.objects.values_list("body", "audience").get() == ("It is Kain", "gms")


def test_open_pages_lose_a_note_that_becomes_private_and_then_hear_no_more(me, the_gm, campaign):
    note = write(me, campaign, "Diary")
    page = the_gm.get(notes_url(campaign))
    rewrite(me, note, audience="author")
    page = poll(the_gm, page)
    assert 'id="note_list"' in page.text
    assert "Diary" not in page.text
    rewrite(me, note, body="More")
    assert poll(the_gm, page).status_code == 204


def test_each_audience_and_each_private_writer_has_a_limit_of_its_own(
    me, the_gm, campaign, monkeypatch
):
    monkeypatch.setattr(services, "MOST_NOTES", 1)
    diary = write(me, campaign, audience="author")
    for audience in ("author", "gms", "everyone"):
        write(the_gm, campaign, audience=audience)
    assert rewrite(me, diary, audience="everyone").status_code == 422
    more = act(me, notes_url(campaign), "add_note", title="More", audience="author")
    assert (more.status_code, Note.objects.count()) == (422, 4)


def test_search_ignores_case_accents_and_order_and_has_no_wildcards(me, campaign):
    write(me, campaign, "Éowyn’s debt", "Owes ØRSTED 50% of the Straße toll. Привет")
    edited = write(me, campaign, "Other", "Nothing")
    for query in ("eowyn's", "ÉOWYN", "toll orsted", "STRASSE", "50%", "ПРИВЕТ", "e\u0301ow"):
        assert titles(me, campaign, query) == ["Éowyn’s debt"], query
    for query in ("toll nothing", "o_es", "o%s", "\\", "\0", "x" * 200):
        assert titles(me, campaign, query) == [], query
    rewrite(me, edited, body="Chocobo")
    assert (titles(me, campaign, "choco"), titles(me, campaign, "nothing")) == (["Other"], [])


def test_a_pinned_note_stays_on_top_for_everyone(me, neighbour, campaign):
    url = notes_url(campaign)
    for title in ("Old", "New"):
        write(me, campaign, title)
    pin = forms_of(me, url, "pin_note")[1]
    for _ in range(2):
        send(me, url, pin)
        assert titles(neighbour, campaign) == ["Old", "New"]
    assert forms_of(neighbour, url, "pin_note") == []
    send(me, url, forms_of(me, url, "pin_note")[0])
    assert titles(neighbour, campaign) == ["New", "Old"]


def test_pictures_are_added_up_to_a_limit_and_erased_when_removed(me, campaign, monkeypatch):
    monkeypatch.setattr(services, "MOST_PICTURES", 2)
    note = write(me, campaign, picture=upload(plain("red", (3200, 800))))
    url = note.get_absolute_url()
    page = rewrite(me, note, picture=upload(plain("blue")))
    first, second = (each["src"] for each in soup(page).select(".gallery img"))
    assert opened(me.get(first).content).size == (1600, 400)
    for file in (plain("green"), b"no picture"):
        refused = rewrite(me, note, body="Typed", picture=upload(file))
        assert refused.status_code == 422
        assert soup(refused).select_one("[name=body]").text.strip() == "Typed"
        assert soup(refused).select_one(".prose") is None
    removal = forms_of(me, url, "remove_picture")[0]
    for _ in range(2):
        assert send(me, url, removal).status_code == 200
    assert [me.get(each).status_code for each in (first, second)] == [404, 200]
    assert Picture.objects.count() == 1


def test_a_picture_cannot_be_read_or_removed_through_another_note(me, the_gm, campaign):
    secret = write(the_gm, campaign, audience="gms", picture=upload(plain("red")))
    picture, own = secret.pictures.get().picture_id, write(me, campaign).get_absolute_url()
    assert me.get(f"{own}{picture}.webp").status_code == 404
    act(me, own, "remove_picture", shown=picture)
    assert Picture.objects.filter(pk=picture).exists()


def test_markdown_is_not_read_again_after_other_changes(me, the_gm, gm, bob, monkeypatch):
    campaign = bob.campaign
    note = write(me, campaign, body="A note that **stays** as it is\n- [ ] Rope")
    pages = [me.get(notes_url(campaign)), me.get(note.get_absolute_url())]
    read, parse = [], checklists.READER.parse
    monkeypatch.setattr(checklists.READER, "parse", lambda text: read.append(text) or parse(text))
    roll(me, bob, "athletics")
    assert not any("stays" in poll(me, page).text for page in pages)
    write(the_gm, campaign, body="Another")
    assert ["stays" in poll(me, page).text for page in pages] == [False, True]
    assert not any("stays" in each for each in read)


def test_an_upgrade_keeps_each_notes_readers_and_makes_it_searchable(me, the_gm, gm, campaign):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE campaigns_note ADD gm_only boolean NOT NULL DEFAULT FALSE")
    step = import_module("campaigns.migrations.0014_note_audiences")
    [start] = step.Migration.dependencies
    loader = MigrationLoader(None)
    apps = loader.project_state(start).apps
    [added, *_] = loader.get_migration(*start).operations
    for title, gm_only in (("Café", False), ("Café twist", True)):
        apps.get_model("campaigns.Note").objects.create(
            campaign_id=campaign.pk,
            author_id=gm.pk,
            title=title,
            gm_only=gm_only,
            audience=added.field.default,
        )
    step.fill_in(apps, SimpleNamespace(connection=connection))
    assert titles(me, campaign, "CAFE") == ["Café"]
    assert titles(the_gm, campaign, "cafe") == ["Café twist", "Café"]
