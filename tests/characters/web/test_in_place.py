"""htmx gets the page that a form leads back to in the form's own reply."""

from uuid import uuid4

from tests.playing import HTMX, text


def add_note(client, campaign, token, headers):
    form = {"do": "add_note", "token": token, "title": "Plan", "audience": "everyone"}
    return client.post(f"{campaign.get_absolute_url()}notes/?q=plan", form, headers=headers)


def test_the_reply_shows_the_work_and_says_so_once(me, campaign):
    reply = add_note(me, campaign, uuid4(), HTMX)
    assert (reply.status_code, reply.text.count("notice success")) == (200, 1)
    assert str(campaign.notes.get().pk) in reply.text
    assert "notice success" not in me.get(campaign.get_absolute_url()).text


def test_a_plain_form_is_still_redirected_so_that_a_reload_sends_nothing(me, campaign):
    reply = add_note(me, campaign, uuid4(), {})
    assert reply.status_code == 302
    assert me.get(reply["Location"]).text.count("notice success") == 1


def test_a_repeat_is_led_to_the_same_page_and_does_nothing(me, campaign):
    token = uuid4()
    add_note(me, campaign, token, HTMX)
    again = add_note(me, campaign, token, HTMX)
    assert "Plan" in text(me.get(again["Location"]))
    assert campaign.notes.count() == 1
