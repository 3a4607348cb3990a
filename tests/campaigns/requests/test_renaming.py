"""A request that waits calls its characters what the table now calls them."""

import pytest

from campaigns.models import Ask
from tests.builds import BUILDS
from tests.campaigns.requests.steps import answer, page_of, start
from tests.playing import act, add_character, amend, ask, build, poll, roll, text


def rename(client, character, name):
    act(client, f"{character.get_absolute_url()}manage/", "rename", name=name)


@pytest.mark.parametrize("secrecy", ["open", "private"])
@pytest.mark.parametrize("where", ["manage", "builder"])
def test_an_open_request_follows_a_new_name(me, the_gm, bob, secrecy, where):
    ask(the_gm, bob.campaign, "athletics", bob, secrecy=secrecy)
    watched = the_gm.get(page_of())
    if where == "manage":
        rename(me, bob, "Robert")
    else:
        build(me, bob, name="Robert")
    for page in (poll(the_gm, watched), me.get(page_of()), me.get("/")):
        assert ("Robert" in text(page), "Sir Bob" in text(page)) == (True, False)


def test_namesakes_are_told_apart_for_as_long_as_they_are_namesakes(me, the_gm, bob, nyx):
    ask(the_gm, bob.campaign, "athletics", nyx)
    rename(me, bob, "Nyx")
    assert f"Nyx ({nyx.owner.username})" in text(the_gm.get(page_of()))
    rename(me, bob, "Robert")
    assert "Nyx (" not in text(the_gm.get(page_of()))


def test_a_finished_request_keeps_its_name_until_it_is_asked_again(me, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    roll(me, bob, "athletics")
    rename(me, bob, "Robert")
    assert "Robert" not in text(the_gm.get(page_of()))
    amend(the_gm, "void")
    assert "Sir Bob" not in text(answer(the_gm, Ask.objects.get(), "again"))


def test_a_new_name_does_not_tell_that_a_secret_request_waits_for_another(me, the_gm, bob, nyx):
    ask(the_gm, bob.campaign, "athletics", bob, nyx, secrecy="private")
    roll(me, bob, "athletics")
    rename(me, bob, "Robert")
    assert "Robert" not in text(me.get(page_of()))


def test_an_npc_keeps_the_name_that_players_were_told(me, the_gm, gm, bob):
    spy = add_character(bob.campaign, gm, BUILDS["boogey"], name="Stranger", npc=True)
    start(the_gm, bob, "contest", "stealth", actor=bob.pk, resisters=spy.pk, secrecy="open")
    rename(the_gm, spy, "The Vampire")
    rename(me, bob, "Robert")
    page = text(me.get(page_of()))
    assert ("Stranger" in page, "Vampire" in page, "Robert" in page) == (True, False, True)
    roll(me, bob, "stealth")
    assert [each.name for each in bob.campaign.rolls.order_by("pk")] == ["Robert", "Stranger"]
    assert "Vampire" not in me.get(page_of()).text
