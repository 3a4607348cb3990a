"""The timeline's open posts go to Discord if the GM wants, and their messages follow them."""

import pytest

from campaigns.timeline import services as posts
from campaigns.timeline.services import Draft
from tests.playing import act


@pytest.fixture
def write(hooked, as_gm, page, gm):
    """Writes as the GM, who has asked for posts to go to Discord."""
    act(as_gm, page, "posts", wanted="on")
    return lambda text, **draft: posts.write(gm, hooked, Draft(text=text, **draft))


def body_of(message):
    return "  \n".join(message.split("  \n")[1:-1])


def test_posts_stay_out_until_the_gm_asks(hooked, gm, me, page, discord):
    assert act(me, page, "posts", wanted="on").status_code == 403
    post = posts.write(gm, hooked, Draft(text="Hello"))
    posts.delete(gm, post)

    assert not hooked.deliveries.exists()


def test_each_voice_goes_under_its_name_with_its_dice(write, bob, discord, load_dice):
    load_dice(4)
    write("The roof falls for [[2d6+3]].", voice="narration")
    write("Halt!", voice="speech", name="@Guard")
    write("Ouch.", voice="speech", character=bob.pk)
    write("Pizza?")
    discord.send()

    assert [message.split("**")[1] for message in discord.messages] == [
        "gm",
        "\\@Guard",
        "Sir Bob",
        "gm",
    ]
    assert body_of(discord.messages[0]) == "The roof falls for **11** (2d6 + 3)."
    assert discord.pinged == [[]] * 4


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("_So_ **very** ~~dead~~ tired", "*So* **very** ~~dead~~ tired"),
        ("One\ntwo\n\n# Three", "One\ntwo\n\nThree"),
        ("> Old\n> words\n\n* a\n* b\n\n3. c", "> Old\n> words\n\n- a\n- b\n\n3. c"),
        ("@everyone <@1> `<@&2>` &#64;here", "\\@everyone \\<\\@1\\> \\<\\@\\&2\\> \\@here"),
        ("[safe](https://example.com)", "safe (https\\://example.com)"),
        ("```\n  ||a\n```", " \\|\\|a"),
        ("a | b\n--|--\n1 | 2", "a · b\n1 · 2"),
    ],
)
def test_emphasis_quotes_and_lists_stay_and_all_else_is_text(write, discord, typed, sent):
    write(typed)
    discord.send()

    assert body_of(discord.messages[0]) == sent


@pytest.mark.parametrize(
    "text",
    ["**" + "🐸" * 9000 + "**", "@" * 9000, "1. a\n" * 1900, "> " * 9 + "a\n" * 4000],
    ids=["bold", "marks", "list", "quotes"],
)
def test_a_long_post_is_cut_and_keeps_its_dice_and_its_link(write, discord, load_dice, text):
    load_dice(4)
    post = write(f"{text}\n\n[[2d6+3]]")
    discord.send()

    [message] = discord.messages
    assert 1000 < len(message.encode("utf-16-le")) // 2 <= 2000
    assert message.count("**") % 2 == 0
    assert "…  \n2d6 + 3 → 11" in message
    assert message.endswith(f"/posts/{post.pk}/)")


def test_editing_deleting_and_restoring_edit_the_message(write, gm, discord):
    post = write("First")
    discord.send()
    posts.edit(gm, post, posts.fingerprint(post), "Second", None, keep_picture=True)
    discord.send()
    for change in (posts.delete, posts.restore):
        change(gm, post)
        discord.send()

    assert discord.methods == ["POST", "PATCH", "PATCH", "PATCH"]
    assert list(map(body_of, discord.messages)) == [
        "First",
        "Second",
        "*This post was deleted.*",
        "Second",
    ]


def test_a_post_deleted_before_it_went_never_goes(write, hooked, gm, discord):
    posts.delete(gm, write("Oops"))
    discord.send()

    assert (discord.requests, hooked.deliveries.count()) == ([], 0)


def test_turning_posts_off_drops_the_unsent_and_still_edits_the_sent(
    write, gm, as_gm, page, discord
):
    sent = write("Sent")
    discord.send()
    write("Unsent")
    act(as_gm, page, "posts", wanted="off")
    posts.delete(gm, sent)
    discord.send()

    assert discord.methods == ["POST", "PATCH"]
