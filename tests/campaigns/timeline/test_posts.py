"""Writing, editing and deleting posts."""

import re
from uuid import uuid4

import pytest

from campaigns.models import Post
from campaigns.timeline.text import with_totals
from characters.models import Event, Picture
from rules.engine.dicebox import Total
from tests.builds import BUILDS
from tests.forms import fields_of, forms_on
from tests.pictures import opened, plain, upload
from tests.playing import act, add_character, post, text, timeline


def address():
    written = Post.objects.latest("event_id")
    return f"{written.campaign.get_absolute_url()}posts/{written.pk}/"


def edit(client, **fields):
    return act(client, address(), **fields_of(client.get(address())) | {"do": "edit_post"} | fields)


def called():
    return sorted(Event.objects.first().called.values_list("username", flat=True))


def test_each_voice_is_named(me, the_gm, neighbour, campaign, bob, gm):
    spy = add_character(campaign, gm, BUILDS["boogey"], name="Spy", npc=True)
    post(the_gm, campaign, "Rain", voice="narration")
    post(me, campaign, "Hail", voice=bob.pk)
    post(the_gm, campaign, "Psst", voice=spy.pk)
    post(the_gm, campaign, "Halt", voice="speech", name="A guard")
    post(me, campaign, "Pizza?", name="Not me")
    said = [re.sub(r" \d.* UTC", ":", item) for item in timeline(neighbour, campaign)]
    assert said == [
        "Narration: Rain",
        "Sir Bob: Hail",
        "Spy: Psst",
        "A guard: Halt",
        "player: Pizza?",
    ]
    assert str(spy.pk) not in neighbour.get(campaign.get_absolute_url()).text


def test_a_player_has_only_their_own_voices_and_whispers_only_to_gms(
    me, campaign, bob, nyx, other_player
):
    for choice in (
        {"voice": "narration"},
        {"voice": "speech", "name": "The king"},
        {"voice": nyx.pk},
        {"to": other_player.pk},
        {"to": []},
    ):
        refused = post(me, campaign, "Kept words", **choice)
        assert (refused.status_code, "Kept words" in refused.text) == (422, True)
    assert not Post.objects.exists()


def test_a_whisper_reaches_and_calls_only_its_readers(me, the_gm, neighbour, campaign, player):
    post(the_gm, campaign, "The ring", to=player.pk)
    assert called() == ["player"]
    post(me, campaign, "I take it", to="gms")
    assert called() == ["gm"]
    # Without JavaScript, Everyone may stay ticked beside a name.
    post(the_gm, campaign, "It is warm", to=["all", player.pk])
    post(the_gm, campaign, "A reminder", to="gms")
    assert [len(timeline(each, campaign)) for each in (the_gm, me, neighbour)] == [4, 3, 0]
    assert "GM to you" in timeline(me, campaign)[0]
    assert "player to the GMs" in timeline(the_gm, campaign)[1]
    assert me.get(address()).status_code == 404


def test_a_post_is_markdown_and_its_text_stays_text(me, campaign, url):
    post(me, campaign, "# Big\n**Bold** <script>x</script> [a](javascript:x) ![b](http://a.test/b)")
    shown = me.get(url).text.partition('class="post ')[2].partition("</article>")[0]
    assert "<strong>Bold</strong> &lt;script&gt;" in shown
    assert not re.search('<img|<h1|href="javascript', shown)


def test_dice_are_rolled_once_and_outlive_an_edit_and_a_deletion(
    me, neighbour, campaign, load_dice
):
    load_dice(4, 6, 1)
    post(me, campaign, "I swing for [[2d6+3]], not `[[d20]]` [[an aside]]")
    assert "for 13 2d6 + 3: [4, 6] + 3 , not [[d20]] [[an aside]]" in timeline(me, campaign)[0]
    for cheat in ("I swing", "[[2d6+9]]", "`[[2d6+3]]`", "[[d4]] [[2d6+3]]"):
        assert edit(me, text=cheat).status_code == 422
    edit(me, text="I stab for [[ 2D6 + 3 ]] and [[d4]]")
    assert re.search(r"edited .* stab for 13 .* and 1 1d4", timeline(neighbour, campaign)[0])
    act(me, address(), "delete_post")
    [stub] = timeline(neighbour, campaign)
    assert "13 2d6 + 3" in stub
    assert "stab" not in stub


@pytest.mark.parametrize("words", ["[[2d6+]]", "[[101d6]]", "[[d6]]" * 21, "x" * 10_001, "  "])
def test_a_post_past_a_limit_is_refused_and_kept(me, campaign, url, words):
    refused = post(me, campaign, words)
    [form] = [each for each in forms_on(url, refused.text) if each.do == "post"]
    assert (refused.status_code, form.values()["text"]) == (422, [words])
    assert not Post.objects.exists()


def test_a_post_sent_twice_is_written_and_rolled_once(me, campaign):
    token = uuid4()
    for _ in range(2):
        post(me, campaign, "[[d100]]", token=token)
    assert Post.objects.count() == 1


def test_totals_are_written_where_their_dice_stand():
    written = with_totals("`[[d6]]` then [[d6]]", [Total("1d6", 5, "[5]")])
    assert written == "`[[d6]]` then **5** (1d6)"


def test_a_stale_edit_shows_the_newer_text_before_replacing_it(me, campaign):
    post(me, campaign, "One")
    seen = fields_of(me.get(address()))["seen"]
    edit(me, text="Two")
    refused = edit(me, text="Three", seen=seen)
    assert (refused.status_code, "Two" in text(refused)) == (422, True)
    edit(me, text="Three", seen=fields_of(refused)["seen"])
    assert Post.objects.get().text == "Three"


def test_a_gm_can_delete_but_not_edit_and_only_the_deleter_restores(
    me, the_gm, neighbour, campaign
):
    post(me, campaign, "Rude")
    assert edit(the_gm, text="Polite", seen="x").status_code == 403
    assert act(neighbour, address(), "delete_post").status_code == 403
    act(the_gm, address(), "delete_post")
    assert "Rude" not in me.get(address()).text
    assert act(me, address(), "restore_post").status_code == 403
    act(the_gm, address(), "restore_post")
    assert "Rude" in timeline(neighbour, campaign)[0]


def test_a_picture_is_as_private_as_its_post(me, the_gm, neighbour, campaign, url):
    post(me, campaign, "", to="gms", picture=upload(plain("red", (3000, 1500))))
    source = re.search(r'<img src="([^"]*/posts/[^"]*)"', me.get(url).text)[1]
    assert opened(the_gm.get(source).content).size == (1280, 640)
    assert neighbour.get(source).status_code == 404
    act(me, address(), "delete_post")
    assert the_gm.get(source).status_code == 404
    act(me, address(), "restore_post")
    assert edit(me, remove_picture="on").status_code == 422
    edit(me, text="Gone", remove_picture="on")
    assert not Picture.objects.exists()


def test_a_file_that_is_no_picture_loses_no_text(me, campaign):
    refused = post(me, campaign, "The map", picture=upload(b"plain words"))
    assert (refused.status_code, "The map" in refused.text) == (422, True)
