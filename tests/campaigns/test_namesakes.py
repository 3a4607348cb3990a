"""Two characters with one name can be told apart."""

import pytest

from campaigns.models import Ask
from tests.builds import BUILDS
from tests.playing import act, add_character, ask, check_url, fields_of, roll, text

LISTS = (
    "",
    "party/",
    "filter/",
    "levels/",
    "members/",
    "odds/?skill=stealth",
    "contest/?skill=stealth",
    "groupwork/?skill=stealth",
)


@pytest.mark.parametrize("page", LISTS)
def test_each_list_names_their_players_and_numbers_one_players_pair(
    the_gm, hero_in, player, other_player, page
):
    campaign = hero_in("ffrpg").campaign
    add_character(campaign, other_player, BUILDS["ffrpg"], name="KESSA")
    add_character(campaign, player, BUILDS["ffrpg"])
    add_character(campaign, player, BUILDS["ffrpg"], name="Moth")
    shown = text(the_gm.get(campaign.get_absolute_url() + page))
    for label in ("Kessa (player 1)", "KESSA (other_player)", "Kessa (player 2)"):
        assert label in shown
    assert "Moth (player" not in shown


def test_a_request_and_the_home_page_say_which_is_meant(me, the_gm, player, bob):
    second = add_character(bob.campaign, player, BUILDS["boogey"])
    assert "Sir Bob (player 2) · Yet to roll" in text(ask(the_gm, bob.campaign, "heal", second))
    assert "Sir Bob (player 1)" in text(me.get("/"))


def test_a_label_fits_wherever_a_name_does(the_gm, campaign, player):
    pair = [add_character(campaign, player, BUILDS["boogey"], name="B" * 80) for _ in range(2)]
    ask(the_gm, campaign, "heal", *pair)
    assert [len(name) for name in {each.name for each in Ask.objects.all()}] == [80, 80]


def test_an_npc_of_the_same_name_changes_nothing_for_a_player(me, the_gm, gm, bob):
    url = bob.campaign.get_absolute_url()
    add_character(bob.campaign, gm, BUILDS["boogey"], npc=True)
    ask(the_gm, bob.campaign, "heal", bob)
    for page in ("/", url, f"{url}filter/"):
        assert "Sir Bob" in text(me.get(page))
        assert "Sir Bob (" not in text(me.get(page))
    assert "Sir Bob (NPC)" in text(the_gm.get(f"{url}filter/"))


def test_a_contest_numbers_only_the_npcs_that_are_in_it(me, the_gm, gm, bob):
    guards = [
        add_character(bob.campaign, gm, BUILDS["boogey"], name="Guard", npc=True) for _ in range(3)
    ]
    url = f"{bob.campaign.get_absolute_url()}contest/?skill=stealth"
    page = the_gm.get(url)
    assert "Guard (NPC 3)" in text(page)
    the_gm.post(url, fields_of(page) | {"resisters": [guard.pk for guard in guards[1:]]})
    assert [each.name for each in Ask.objects.all()] == ["Sir Bob", "Guard 1", "Guard 2"]
    assert "NPC" not in text(me.get(bob.campaign.get_absolute_url()))


def test_growth_by_day_tells_them_apart(me, the_gm, hero_in, other_player):
    hero = hero_in("frogg")
    add_character(hero.campaign, other_player, BUILDS["frogg"])
    roll(me, hero, "athletics", die=1)
    page = text(the_gm.get(f"{hero.campaign.get_absolute_url()}levels/"))
    assert f"{hero.name} (player) +3" in page


def test_a_deleted_namesake_leaves_the_name_plain(me, the_gm, player, bob):
    second = add_character(bob.campaign, player, BUILDS["boogey"])
    act(me, f"{second.get_absolute_url()}manage/", "delete")
    assert "Sir Bob (" not in text(the_gm.get(bob.campaign.get_absolute_url()))


def test_gifts_healing_and_the_feed_tell_them_apart(me, the_gm, other_player, bob):
    add_character(bob.campaign, other_player, BUILDS["boogey"])
    for url in (f"{bob.get_absolute_url()}items/?give=gil", check_url(bob, "heal", "first-aid")):
        assert "Sir Bob (other_player)" in text(me.get(url))
    roll(me, bob, "athletics")
    assert "Sir Bob (player) · Athletics" in text(the_gm.get(bob.campaign.get_absolute_url()))
