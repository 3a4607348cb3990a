"""Importing and moving a character, through the pages."""

import random

import pytest

from campaigns.models import Campaign
from campaigns.settings import services as campaigns
from campaigns.table.days import advance_day
from characters.ledger.ledger import replay
from characters.models import Character
from characters.web.ids import stamp_of
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook, Skill
from tests.builds import BUILDS, file_of
from tests.campaigns.transfer.pages import FILES, import_url, kept, send, upload
from tests.characters.files.nonsense import nonsense
from tests.forms import fields_of
from tests.playing import (
    act,
    add_character,
    check_url,
    confirm,
    fresh,
    gm_of,
    last_roll,
    roll,
    text,
)

SOLO = "/characters/import/"
STATS = "STR 9, VIT 8, AGI 7, SPD 6, MAG 4, SPR 7"
BOB = (FILES / "posts" / "sir-bob.txt").read_text()


def newest():
    return Character.objects.last()


def saved(client, character):
    return client.get(f"{character.get_absolute_url()}file/").json()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_file_comes_out_as_it_went_in_even_after_the_builder(
    campaign_in, client_for, player, system
):
    client, campaign = client_for(player), campaign_in(system, day=30)
    page = upload(client, import_url(campaign), kept(system))
    assert "Nothing was left over" in text(page)
    assert not Character.objects.exists()
    assert send(client, page).url == newest().get_absolute_url()
    hero = newest()
    assert (hero.owner, hero.draft, replay(hero)) == (player, True, hero.sheet)
    assert saved(client, hero) == kept(system) | {"version": 2}

    builder = client.get(f"{hero.get_absolute_url()}build/")
    assert send(client, builder, name="Renamed").status_code == 200
    after = saved(client, hero)
    # The builder gives its first HP to a sheet that came with none.
    first_hp = {key: after[key] for key in ("hp", "max_hp") if key in after}
    assert after == first_hp | kept(system) | {"version": 2, "name": "Renamed"}


def test_sir_bob_pastes_and_rolls_as_the_book_has_it(campaign, client_for, player, load_dice):
    client = client_for(player)
    page = client.post(import_url(campaign), {"text": BOB})
    assert "Athletics Tagged 47%" in text(page)
    send(client, page)
    bob = newest()
    assert (bob.name, bob.problems) == ("Sir Bob of Manwich", [])
    assert "under his 47% in Athletics" in bob.sheet.notes
    load_dice(34)
    assert "Success by 13" in text(roll(client, bob, "athletics"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_saved_as_text_is_read_as_a_paste(campaign, client_for, player, encoding):
    client, saved_text = client_for(player), f"Name: Zoë’s Bob\n{BOB}".replace("\n", "\r\n")
    send(client, upload(client, import_url(campaign), saved_text.encode(encoding)))
    assert (newest().name, newest().problems) == ("Zoë’s Bob", [])


def test_sending_the_preview_twice_makes_one_character(campaign, client_for, player):
    client = client_for(player)
    for url in (import_url(campaign), SOLO):
        page = upload(client, url, kept("boogey"))
        assert send(client, page).url == send(client, page).url
        assert newest().entries.count() == 2
    assert (Character.objects.count(), Campaign.objects.count()) == (2, 2)


def test_what_matches_nothing_is_listed_and_kept_and_changes_no_rulebook(
    campaign_in, client_for, player
):
    client, campaign = client_for(player), campaign_in("ffrpg")
    before = Skill.objects.count(), Rulebook.objects.get(pk=campaign.rulebook_id).version
    file = file_of("ffrpg", skills={"Chocobo Racing": 40, "Knifes": 50})
    page = upload(client, import_url(campaign), file)
    assert 'FFRPG has no skill called "Chocobo Racing"' in text(page)
    send(client, page, **{name: "Knives" for name in fields_of(page) if name.startswith("ask-")})
    assert (newest().sheet.skills, newest().sheet.notes) == ({"knives": 50}, "Chocobo Racing: 40")
    assert before == (Skill.objects.count(), Rulebook.objects.get(pk=campaign.rulebook_id).version)


def test_the_rest_need_not_be_kept(campaign, client_for, player):
    client = client_for(player)
    page = send(client, client.post(import_url(campaign), {"text": BOB}), "update", keep_rest=None)
    send(client, page)
    assert newest().sheet.notes == ""


def test_text_changed_since_its_preview_is_previewed_again(campaign, client_for, player):
    client = client_for(player)
    page = client.post(import_url(campaign), {"text": BOB})
    page = send(client, page, text=BOB.replace("Heal (MAG) 36%", "Heal 39%"), name="Robert")
    assert "Heal Secondary · +3 carried over 39%" in text(page)
    assert not Character.objects.exists()
    send(client, page)
    assert (newest().name, newest().sheet.carried) == ("Robert", {"heal": 3})


def test_a_name_and_missing_attributes_are_asked_for(campaign, client_for, player):
    client = client_for(player)
    page = client.post(import_url(campaign), {"text": "MAG 5 VIT 10 SPR 5 AGI 10 Athletics 47%"})
    page = send(client, page)
    assert (page.status_code, set(page.context["form"].errors)) == (422, {"name", "STR"})
    send(client, send(client, page, STR="10", name="Bob"))
    assert (newest().name, newest().sheet.tagged, newest().sheet.carried) == (
        "Bob",
        ("athletics",),
        {},
    )


def test_an_attribute_that_nobody_wrote_is_never_saved(campaign_in, client_for, player):
    client, sheet = client_for(player), "Name: Orla\nSTR 9, VIT 8, Agilty 7, SPD 6, MAG 4, SPR 7"
    page = send(client, client.post(import_url(campaign_in("ffrpg")), {"text": sheet}))
    assert (set(page.context["form"].errors), "AGI ?" in text(page)) == ({"AGI"}, True)
    assert not Character.objects.exists()
    send(client, page, **dict.fromkeys(page.context["arrival"].doubts.questions, "Agility"))
    assert (newest().sheet.attributes["AGI"], newest().sheet.notes) == (7, "")


def test_the_gm_sees_what_came_from_outside_the_build_and_can_take_it_back(
    campaign, client_for, player, gm
):
    client, as_gm = client_for(player), client_for(gm)
    send(client, upload(client, import_url(campaign), kept("boogey")))
    bob = newest()
    history = f"{bob.get_absolute_url()}history/"
    assert (
        "beyond the build, with Lore tags as for MAG 5 Attribute points granted: 0 → 5 "
        "Religion award: 3 Stealth, carried over: 8"
    ) in text(as_gm.get(history))
    assert "Take back" in text(as_gm.get(history))
    assert "Carried over +8" in text(as_gm.get(check_url(bob, "stealth")))
    act(as_gm, history, "take_back", entry=bob.entries.first().uuid)
    assert (fresh(bob).sheet.awards, fresh(bob).sheet.carried) == ({}, {})


def test_a_build_with_problems_rolls_once_the_gm_allows_them_all(campaign, client_for, player, gm):
    client, as_gm = client_for(player), client_for(gm)
    tagged = ["Heal", "Stealth", "Thievery", "Athletics"]
    page = upload(client, import_url(campaign), file_of("boogey", tagged=tagged))
    assert "Tagged skills: 4 used, but only 3 allowed." in text(page)
    send(client, page)
    bob = newest()
    roll(client, bob, "heal")
    assert (len(bob.problems), last_roll()) == (2, None)
    url = bob.get_absolute_url()
    act(as_gm, url, "allow", seen=stamp_of(bob.problems))
    roll(client, bob, "heal")
    assert last_roll().character == bob


def test_only_a_gm_imports_an_npc_and_a_missing_choice_opens_nothing(campaign, me, the_gm):
    for client, choice in ((me, "on"), (the_gm, None)):
        page = upload(client, import_url(campaign), kept("boogey"))
        assert send(client, page, npc=choice).status_code == 422
    assert not campaign.characters.exists()
    send(the_gm, page, npc="on")
    assert newest().npc


@pytest.mark.parametrize("solo", [False, True])
def test_moving_again_after_back_asks_before_making_a_second_copy(me, bob, campaign_in, solo):
    url = f"{SOLO if solo else import_url(campaign_in('boogey'))}?from={bob.pk}"
    send(me, me.get(url))
    again = send(me, me.get(url))
    assert (again.status_code, Character.objects.count()) == (409, 2)
    confirm(me, again)
    assert Character.objects.count() == 3


def test_a_solo_paste_needs_its_system(rulebooks, client_for, player):
    client = client_for(player)
    assert "Choose one" in text(client.post(SOLO, {"text": BOB}))
    send(client, client.post(SOLO, {"text": BOB, "system": "frogg"}))
    assert (newest().campaign.solo, newest().system.key) == (True, "frogg")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" " * (2 * 1024 * 1024 + 1), "over 2 MB"),
        (b"", "empty"),
        (b"PK\x03\x04\x14\x00\xff\xfe", "not plain text"),
        (b'{"format": ', "not valid JSON"),
        (b"Dear diary", "Nothing in that reads as"),
        (file_of("boogey", version=3), "newer version"),
        (file_of("frogg"), "is for ZODIAC: Frogg's variant"),
        (file_of("boogey") | {"\ud800": 1}, "not a key"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_says_why(campaign, client_for, player, content, cause):
    page = upload(client_for(player), import_url(campaign), content)
    assert (page.status_code, cause in text(page)) == (422, True)


def test_a_refusal_loses_none_of_the_text(campaign, client_for, player):
    client, long = client_for(player), BOB + "\nand so on and so forth" * 1000
    page = send(client, client.post(import_url(campaign), {"text": long}))
    assert "would pass 20,000 characters" in text(page)
    campaigns.configure(gm_of(campaign), campaign, archived=True)
    page = send(client, page, keep_rest=None)
    assert "This campaign is archived" in text(page)
    assert fields_of(page)["text"][0].replace("\r", "").strip() == long


def test_no_paste_gives_a_server_error(campaign, client_for, player):
    client, dice = client_for(player), random.Random(1)
    for _ in range(15):
        page = client.post(import_url(campaign), {"text": nonsense(dice)})
        if send(client, page, name="Anyone").status_code == 302:
            assert client.get(newest().get_absolute_url()).status_code == 200
    assert Character.objects.exists()


def test_a_character_moves_with_its_work_in_progress(campaign_in, client_for, player):
    client = client_for(player)
    old, new = campaign_in("zodiac-d12", day=50), campaign_in("zodiac-d12", day=3)
    campaign_in("boogey")
    send(client, upload(client, import_url(old), kept("zodiac-d12")))
    odile = newest()
    advance_day(gm_of(old), old, 1, 50)
    assert list(client.get(f"{odile.get_absolute_url()}move/").context["campaigns"]) == [
        (new, None)
    ]
    send(client, client.get(f"{import_url(new)}?from={odile.pk}"))
    moved = newest()
    assert (moved.campaign, moved.benched, fresh(odile).benched) == (new, False, True)
    assert saved(client, moved) == saved(client, odile)
    assert sorted(item.ready_day for item in moved.sheet.items.values()) == [0, 0, 4, 5]


def test_a_move_between_rulebooks_keeps_the_ratings_unless_told_not_to(bob, client_for, player):
    client, home = client_for(player), bob.campaign.rulebook
    other = Rulebook.objects.create(system="boogey", name="Ours")
    other.categories.create(key="primary", name="Primary", base=10)
    other.skills.create(key="sport", name="Athletics", category="primary", attribute="STR")
    for row in home.numbers.all():
        other.numbers.create(key=row.key, value=row.value)
    other.refresh_from_db()
    table = campaigns.create_campaign(player, "Elsewhere", other)
    page = client.get(f"{import_url(table)}?from={bob.pk}")
    assert "Athletics Tagged · +10 carried over 47%" in text(page)
    assert 'Ours has no skill called "Heal"' in text(page)
    send(client, send(client, page, keep_ratings=None, bench=None))
    assert (newest().sheet.tagged, newest().sheet.carried) == (("sport",), {})
    assert (fresh(bob).benched, fresh(bob).campaign.rulebook) == (False, home)


def test_only_its_player_and_gms_move_a_character(bob, client_for, gm, other_player, outsider):
    npc = add_character(bob.campaign, gm, BUILDS["boogey"], npc=True)
    for user, character, status in (
        (gm, bob, 200),
        (other_player, bob, 403),
        (other_player, npc, 404),
        (outsider, bob, 404),
    ):
        client = client_for(user)
        assert client.get(f"{character.get_absolute_url()}move/").status_code == status
        assert client.get(f"{SOLO}?from={character.pk}").status_code == status
    assert client_for(outsider).post(import_url(bob.campaign), {"text": BOB}).status_code == 404


def test_a_character_that_a_gm_moves_stays_its_players(bob, campaign_in, the_gm, player):
    page = the_gm.get(f"{import_url(campaign_in('boogey'))}?from={bob.pk}")
    assert f"The copy stays {player.username}’s" in text(page)
    assert send(the_gm, page).url == send(the_gm, page).url
    assert (newest() != bob, newest().owner, fresh(bob).benched) == (True, player, True)


def test_a_gm_is_told_when_the_copy_will_be_theirs_and_the_player_plays_on(bob, the_gm, gm):
    elsewhere = campaigns.create_campaign(gm, "Elsewhere", bob.campaign.rulebook)
    for url in (import_url(elsewhere), SOLO):
        page = the_gm.get(f"{url}?from={bob.pk}")
        assert "The copy will be yours" in text(page)
        send(the_gm, page)
        assert (newest().owner, fresh(bob).benched) == (gm, False)


def test_the_gm_sees_a_retired_skill_and_can_take_it_back(campaign_in, me, the_gm):
    campaign = campaign_in("ffrpg")
    skill = campaign.rulebook.skills.get(key="swords")
    skill.retired = True
    skill.save()
    page = me.post(import_url(campaign), {"text": f"Name: Kes\n{STATS}\nSwords 50, Axes 30"})
    assert "Swords is retired here" in text(page)
    send(me, page)
    kes = newest()
    history = f"{kes.get_absolute_url()}history/"
    assert kes.sheet.skills == {"swords": 50, "axes": 30}
    assert "with what is retired here: Swords" in text(the_gm.get(history))
    act(the_gm, history, "take_back", entry=kes.entries.first().uuid)
    assert fresh(kes).sheet.skills == {"axes": 30}


def test_an_archived_campaign_refuses_an_import_before_its_preview(bob, campaign_in, me):
    closed = campaign_in("boogey")
    campaigns.configure(gm_of(closed), closed, archived=True)
    url = import_url(closed)
    for page in (
        me.get(url, follow=True),
        me.post(url, {"text": BOB}),
        me.get(f"{url}?from={bob.pk}", follow=True),
    ):
        assert "so nothing can be imported" in text(page)
        assert "Before it is saved" not in text(page)
