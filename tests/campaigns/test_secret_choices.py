"""A form that arrives without its choice of secrecy is refused, and opens nothing."""

import pytest

from campaigns.models import Note, Request
from characters.models import Character, Roll
from tests.playing import act, fields_of, text

CALLS = {
    "odds/?skill=awareness": {},
    "contest/?skill=awareness": {"stranger_rating": 30},
    "groupwork/?skill=awareness": {},
}


def send_without(client, url, missing, **typed):
    """Sends a page's form less one field, which must be refused. Returns the whole form."""
    form = fields_of(client.get(url)) | typed
    cut = {name: value for name, value in form.items() if name != missing}
    assert client.post(url, cut).status_code == 422
    return form


@pytest.mark.parametrize("missing", ["secrecy", "hidden"])
@pytest.mark.parametrize("page", CALLS)
def test_a_request_needs_its_secrecy_and_whether_the_difficulty_is_hidden(
    the_gm, hero_in, page, missing
):
    url = hero_in("ffrpg").campaign.get_absolute_url() + page
    whole = send_without(the_gm, url, missing, **CALLS[page])
    assert not Request.objects.exists()
    the_gm.post(url, whole)
    assert Request.objects.count() == 1


@pytest.mark.parametrize(
    ("page", "missing", "typed", "model"),
    [
        ("notes/", "audience", {"title": "The twist"}, Note),
        ("characters/new/", "npc", {"name": "The Stranger"}, Character),
        ("dice/", "secrecy", {"formula": "d20"}, Roll),
    ],
)
def test_nothing_is_made_without_its_secrecy(the_gm, campaign, page, missing, typed, model):
    url = campaign.get_absolute_url() + page
    whole = send_without(the_gm, url, missing, **typed)
    assert not model.objects.exists()
    the_gm.post(url, whole)
    assert model.objects.count() == 1


def test_a_rewritten_note_is_shared_only_by_choosing_to(me, the_gm, campaign):
    notes = f"{campaign.get_absolute_url()}notes/"
    act(the_gm, notes, "add_note", title="The twist", audience="gms")
    url = f"{notes}{Note.objects.get().pk}/"
    whole = send_without(the_gm, url, "audience", do="rewrite", body="Geese")
    the_gm.post(url, whole)
    assert Note.objects.get().body == "Geese"
    assert me.get(url).status_code == 404
    the_gm.post(url, fields_of(the_gm.get(url)) | {"do": "rewrite", "audience": "everyone"})
    assert "The twist" in text(me.get(url))


@pytest.mark.parametrize(
    ("page", "form", "model"),
    [
        ("notes/", {"do": "add_note", "title": "The twist", "audience": "gms"}, Note),
        ("characters/new/", {"do": "new_character", "name": "Spy", "npc": "on"}, Character),
    ],
)
def test_a_secret_from_someone_who_is_no_longer_a_gm_is_not_shared(me, campaign, page, form, model):
    assert me.post(campaign.get_absolute_url() + page, form).status_code == 422
    assert not model.objects.exists()


def test_a_refused_request_does_not_fall_back_to_everyone(the_gm, bob):
    url = f"{bob.campaign.get_absolute_url()}odds/?skill=insight"
    page = the_gm.post(url, {"do": "ask", "who": bob.pk})
    assert "secrecy" not in fields_of(page)
    assert "hidden" not in fields_of(page)
