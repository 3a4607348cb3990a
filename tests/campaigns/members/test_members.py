"""Starting a campaign, inviting people to it, and their comings and goings."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Request
from campaigns.samples.house import add_house_rules
from tests.builds import BUILDS
from tests.campaigns.transfer.pages import send
from tests.passwords import PASSWORD
from tests.playing import (
    act,
    add_character,
    amend,
    ask,
    confirm,
    fields_of,
    fresh,
    last_roll,
    roll,
    text,
)

NEWCOMER = {"username": "Newcomer", "password1": PASSWORD, "password2": PASSWORD}


def people(client, campaign, do, **fields):
    return act(client, f"{campaign.get_absolute_url()}members/", do, **fields)


def hand_over(client, character, to):
    return confirm(
        client, people(client, character.campaign, "assign", character=character.pk, to=to)
    )


def invite(campaign):
    return f"/join/{Campaign.objects.get(pk=campaign.pk).invite_code}/"


def test_a_gm_makes_a_campaign_once_with_its_own_systems_settings(the_gm, rulebooks):
    form = {"name": "Iron Sky", "system": "ffrpg", "baseline": 40, "natural_100_fails": "on"}
    form["token"] = uuid4()
    the_gm.post("/campaigns/new/", form)
    page = the_gm.post("/campaigns/new/", form, follow=True)
    campaign = Campaign.objects.get()
    assert invite(campaign) in page.content.decode()
    assert (campaign.baseline, campaign.botch_from, campaign.natural_100_fails) == (40, 95, False)


def test_a_changed_setting_applies_to_new_rolls_only(me, the_gm, bob):
    roll(me, bob, "athletics", difficulty=-60, die=100)
    url = f"{bob.campaign.get_absolute_url()}settings/"
    act(the_gm, url, "configure", name="Road", natural_100_fails="on", typed_dice="on")
    assert "Success by 7" in text(me.get(last_roll().get_absolute_url()))
    assert "a natural 100 always fails" in text(roll(me, bob, "athletics", difficulty=-60, die=100))


def test_an_invite_lets_a_newcomer_make_an_account(client, campaign):
    page = client.post(invite(campaign), NEWCOMER, follow=True)
    assert "Character’s name" in text(page)
    assert "you are a player" in text(client.get(campaign.get_absolute_url()))


def test_back_does_not_return_to_the_invites_form_with_its_password(client, campaign):
    assert "no-store" in client.get(invite(campaign))["Cache-Control"]
    client.post(invite(campaign), NEWCOMER)
    assert client.get(invite(campaign)).url == campaign.get_absolute_url()


def test_merely_opening_an_invite_joins_nobody(client_for, outsider, campaign):
    client = client_for(outsider)
    assert "Join as outsider" in text(client.get(invite(campaign)))
    assert client.get(campaign.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("how", ["revoke", "renew"])
def test_a_revoked_invite_makes_no_account(client, the_gm, campaign, django_user_model, how):
    link = invite(campaign)
    people(the_gm, campaign, "invite", how=how)
    assert client.post(link, NEWCOMER).status_code == 404
    assert not django_user_model.objects.named("newcomer").exists()


def test_players_are_not_shown_the_invite(me, campaign):
    assert campaign.invite_code not in me.get(f"{campaign.get_absolute_url()}members/").text


def test_a_co_gm_sees_secrets_until_made_a_player_again(the_gm, neighbour, bob):
    roll(the_gm, bob, "perception", secrecy="unseen")
    url = last_roll().get_absolute_url()
    people(the_gm, bob.campaign, "member", name="other_player", how="promote")
    assert neighbour.get(url).status_code == 200
    people(the_gm, bob.campaign, "member", name="other_player", how="demote")
    assert neighbour.get(url).status_code == 404


def test_the_last_gm_cannot_leave(the_gm, campaign):
    assert "needs a GM" in text(people(the_gm, campaign, "leave"))


@pytest.mark.parametrize("how", ["leave", "remove"])
def test_a_leaver_keeps_their_character_but_learns_no_secret(me, the_gm, hero_in, load_dice, how):
    load_dice(1)
    hero = hero_in("frogg", gil=0)
    campaign = hero.campaign
    roll(me, hero, "perform", secrecy="blind")
    ask(the_gm, campaign, "stealth", hero)
    if how == "leave":
        people(me, campaign, "leave")
    else:
        question = people(the_gm, campaign, "member", name="player", how="remove")
        assert f"{hero.name} will leave the campaign with player" in text(question)
        assert fresh(hero).campaign == campaign
        confirm(the_gm, question)
    assert me.get(campaign.get_absolute_url()).status_code == 404
    assert me.get(last_roll().get_absolute_url()).status_code == 404
    assert the_gm.get(hero.get_absolute_url()).status_code == 404
    sheet = text(me.get(hero.get_absolute_url()))
    assert "Perform Tagged" in sheet
    assert "Success" not in sheet
    table = text(the_gm.get(campaign.get_absolute_url()))
    assert "Yet to roll" not in table
    goes = "leaves" if how == "leave" else "is removed from"
    assert f"player {goes} the campaign, with {hero.name}" in table
    assert "has left" in text(amend(the_gm, "release", how="reveal"))
    assert fresh(hero).sheet.gil == 0


def test_an_npc_is_the_gms_alone_until_handed_to_a_player(me, the_gm, gm, campaign):
    npc = add_character(campaign, gm, BUILDS["boogey"], name="The Stranger", npc=True)
    roll(the_gm, npc, "stealth")
    assert me.get(npc.get_absolute_url()).status_code == 404
    assert "Stranger" not in text(me.get(campaign.get_absolute_url()))
    hand_over(the_gm, npc, "player")
    assert "None yet" in text(me.get(npc.get_absolute_url()))
    assert roll(me, npc, "athletics").status_code == 200


def test_a_benched_character_is_left_out_of_the_party(me, the_gm, bob):
    act(me, f"{bob.get_absolute_url()}manage/", "bench", benched="on")
    url = bob.campaign.get_absolute_url()
    assert "Benched: Sir Bob" in text(the_gm.get(url))
    assert "Sir Bob" not in text(the_gm.get(f"{url}odds/?skill=stealth"))


def test_a_deleted_campaign_is_hidden_from_all_and_comes_back_whole(me, the_gm, bob):
    roll(me, bob, "athletics")
    url = bob.campaign.get_absolute_url()
    addresses = (url, bob.get_absolute_url(), last_roll().get_absolute_url())
    assert "The Long Road" in text(act(the_gm, f"{url}settings/", "delete"))
    assert [me.get(address).status_code for address in addresses] == [404] * 3
    the_gm.post(f"{url}restore/")
    assert [me.get(address).status_code for address in addresses] == [200] * 3


def test_public_links_are_off_by_default_and_open_only_open_rolls(client, me, bob):
    roll(me, bob, "stealth", secrecy="private")
    secret = last_roll().get_absolute_url()
    roll(me, bob, "athletics", die=54)
    assert client.get(last_roll().get_absolute_url()).status_code == 302
    Campaign.objects.update(public_links=True)
    assert "rolled 54" in text(client.get(last_roll().get_absolute_url()))
    assert client.get(secret).status_code == client.get(f"/rolls/{uuid4()}/").status_code == 302


def test_an_archived_campaigns_invite_is_not_said_to_work(client, the_gm, campaign):
    settings, link = f"{campaign.get_absolute_url()}settings/", invite(campaign)
    act(the_gm, settings, "archive", archived="on")
    assert "archived" in text(client.get(link))
    assert people(the_gm, campaign, "invite", how="renew").status_code == 422
    page = people(the_gm, campaign, "member", name="player", how="remove")
    assert link not in page.text
    assert "back in." not in text(page)
    act(the_gm, settings, "archive")
    assert link in the_gm.get(f"{campaign.get_absolute_url()}members/").text
    assert client.get(link).status_code == 200


def test_every_sign_in_link_comes_back_to_the_invitation(client, campaign, outsider):
    page = client.get(invite(campaign))
    for _ in range(2):
        (link,) = set(re.findall(r'href="(/accounts/login/[^"]*)"', page.text))
        page = client.get(link)
    signed_in = client.post(link, {"username": "outsider", "password": PASSWORD})
    assert signed_in.url == invite(campaign)


def test_handing_over_starts_blank_marks_npcs_and_asks_first(me, the_gm, gm, campaign):
    npc = add_character(campaign, gm, BUILDS["boogey"], name="The Stranger", npc=True)
    page = the_gm.get(f"{campaign.get_absolute_url()}members/")
    assert (fields_of(page)["character"], fields_of(page)["to"]) == ([""], [""])
    assert "The Stranger (NPC)" in text(page)
    assert people(the_gm, campaign, "assign", character="", to="player").status_code == 422
    assert people(the_gm, campaign, "assign", character=npc.pk, to="player").status_code == 409
    assert me.get(npc.get_absolute_url()).status_code == 404


def test_a_gm_passes_a_players_sheet_to_another(me, neighbour, the_gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    hand_over(the_gm, bob, "other_player")
    assert roll(me, bob, "athletics").status_code == 403
    assert "asked by gm" in text(roll(neighbour, bob, "athletics"))
    again = people(the_gm, bob.campaign, "assign", character=bob.pk, to="other_player")
    assert again.status_code == 422


def test_a_sheet_is_made_an_npc_and_handed_back(me, the_gm, gm, bob):
    ask(the_gm, bob.campaign, "athletics", bob)
    hand_over(the_gm, bob, "(npc)")
    assert me.get(bob.get_absolute_url()).status_code == 404
    assert (fresh(bob).owner, Request.objects.get().open) == (gm, False)
    hand_over(the_gm, bob, "player")
    assert roll(me, bob, "athletics").status_code == 200


def test_a_handed_over_npc_does_not_bring_its_secret_contests(me, the_gm, gm, campaign):
    npc = add_character(campaign, gm, BUILDS["boogey"], name="The Stranger", npc=True)
    url = f"{campaign.get_absolute_url()}contest/?skill=stealth"
    sides = {"actor": npc.pk, "stranger_rating": 30, "secrecy": "blind", "reason": "The murder"}
    the_gm.post(url, fields_of(the_gm.get(url)) | sides)
    hand_over(the_gm, npc, "player")
    contest = f"{campaign.get_absolute_url()}requests/{Request.objects.get().pk}/"
    assert me.get(contest).status_code == 404


def test_an_archived_solo_character_is_listed_on_the_home_page(me, rulebooks):
    me.post("/characters/new/", {"name": "Loner", "system": "boogey"})
    solo = Campaign.objects.get()
    act(me, f"{solo.get_absolute_url()}settings/", "archive", archived="on")
    page = me.get("/")
    assert solo.characters.get().get_absolute_url() in page.text
    assert "Archived" in text(page)


@pytest.mark.parametrize("how", ["leave", "make it solo"])
def test_a_character_goes_solo_with_its_tables_day_settings_and_house_rules(
    me, gm, player, campaign_in, how
):
    campaign = campaign_in("ffrpg", baseline=40, botch_from=99, day=12)
    add_house_rules(gm, campaign)
    campaign = Campaign.objects.get(pk=campaign.pk)
    hero = add_character(campaign, player, BUILDS["ffrpg"], skills={"Chocobo Racing": 30})
    if how == "leave":
        people(me, campaign, "leave")
    else:
        send(me, me.get(f"{reverse('import_solo')}?from={hero.pk}"))
    solo = Campaign.objects.get(solo=True)
    assert (solo.day, solo.baseline, solo.botch_from) == (12, 40, 99)
    assert solo.rulebook != campaign.rulebook
    assert "Chocobo Racing 30" in text(me.get(solo.characters.get().get_absolute_url()))
