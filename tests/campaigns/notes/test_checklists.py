"""A note's boxes are ticked in place, whatever else is happening to it."""

import pytest

from campaigns.models import Note
from campaigns.settings import services as campaigns
from tests.campaigns.notes.pages import boxes, forms_of, notes_url, rewrite, send, write
from tests.playing import act, poll

LIST = "Buy:\n- [ ] Rope\n- [x] **Tent**\n- [ ] Ether"


def body():
    return Note.objects.get().body


@pytest.fixture
def note(me, campaign):
    return write(me, campaign, body=LIST)


@pytest.mark.parametrize("listed", [True, False])
def test_any_reader_ticks_and_unticks_and_others_see_it(me, neighbour, campaign, note, listed):
    url = notes_url(campaign) if listed else note.get_absolute_url()
    page = me.get(url)
    rope, tent, _ = forms_of(neighbour, url, "tick")
    for form in (rope, rope, tent, tent):
        assert send(neighbour, url, form).status_code == 200
    assert boxes(me, url) == [("Rope", True), ("Tent", False), ("Ether", False)]
    assert body() == "Buy:\n- [x] Rope\n- [ ] **Tent**\n- [ ] Ether"
    assert 'aria-checked="true" aria-label="Rope"' in poll(me, page).text


def test_two_people_with_the_same_page_both_count(me, the_gm, note):
    url = note.get_absolute_url()
    mine, theirs = forms_of(me, url, "tick"), forms_of(the_gm, url, "tick")
    for client, form in ((me, mine[0]), (the_gm, theirs[2]), (the_gm, theirs[0])):
        send(client, url, form)
    assert [done for _, done in boxes(me, url)] == [True, True, True]


def test_a_stale_tab_ticks_the_line_that_it_showed_or_nothing(me, neighbour, note):
    url = note.get_absolute_url()
    rope, _, ether = forms_of(neighbour, url, "tick")
    rewrite(me, note, body="- [ ] Poison\n- [ ] Ether\n- [ ] Map")
    assert send(neighbour, url, rope).status_code == 422
    send(neighbour, url, ether)
    assert body() == "- [ ] Poison\n- [x] Ether\n- [ ] Map"


def test_twins_are_told_apart_until_one_is_added(me, campaign):
    note = write(me, campaign, body="- [ ] Potion\n- [ ] Potion")
    url = note.get_absolute_url()
    first, second = forms_of(me, url, "tick")
    send(me, url, second)
    assert body() == "- [ ] Potion\n- [x] Potion"
    rewrite(me, note, body=f"- [ ] Potion\n{body()}")
    assert send(me, url, first).status_code == 422


def test_an_open_edit_is_saved_and_keeps_the_ticks_made_meanwhile(me, neighbour, note):
    url = note.get_absolute_url()
    [edit] = forms_of(me, url, "rewrite")
    for form in forms_of(neighbour, url, "tick")[:2]:
        send(neighbour, url, form)
    typed = "- [ ] Map\r\n- [x] Ether\r\n- [ ] Rope\r\n- [x] **Tent**"
    assert send(me, url, edit, body=typed).status_code == 200
    assert body() == "- [ ] Map\n- [x] Ether\n- [x] Rope\n- [ ] **Tent**"


def test_only_real_items_are_boxes_and_only_their_own_marks_change(me, campaign):
    typed = (
        "[{}] prose\r\r```\n- [ ] code\n```\n\n> 1. [{}] Quoted [ ] \u2028twice\n\n"
        '* [{}] Outer\n  + [{}] Inner "<b>"\n* \\[ ] escaped\n* [x](/link)\n* [ ]'
    )
    url = write(me, campaign, body=typed.format(*"    ")).get_absolute_url()
    for form in forms_of(me, url, "tick"):
        send(me, url, form)
    assert body() == typed.format(*" xxx")
    assert boxes(me, url)[1:] == [("Outer", True), ('Inner "<b>"', True)]


@pytest.mark.parametrize("how", ["private", "deleted", "archived"])
def test_a_note_that_is_out_of_reach_takes_no_tick(me, neighbour, gm, campaign, note, how):
    url = notes_url(campaign)
    rope = forms_of(neighbour, url, "tick")[0]
    if how == "private":
        rewrite(me, note, audience="author")
    elif how == "deleted":
        act(me, note.get_absolute_url(), "delete", deleted="on")
        assert send(me, url, rope).status_code == 422
    else:
        campaigns.configure(gm, campaign, archived=True)
    assert send(neighbour, url, rope).status_code == 422
    assert body() == LIST
