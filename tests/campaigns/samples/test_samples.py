"""The `demo` command, and the sample campaigns that a new site offers."""

import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Campaign
from campaigns.samples import add_samples
from campaigns.shops.stash import stash_of
from campaigns.site.first_admin import first_admin_path
from characters.files.fitting import idle_parts
from characters.ledger.ledger import replay
from characters.models import Character, Secrecy
from rules.engine import equipment
from rules.engine.gear import equipped
from tests.passwords import PASSWORD
from tests.playing import roll, text

ADMIN = {"username": "host", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def demo(rulebooks, monkeypatch):
    monkeypatch.setattr("campaigns.management.commands.demo.prepare_site", lambda: None)

    def demo(*arguments):
        out = StringIO()
        call_command("demo", *arguments, stdout=out)
        return out.getvalue()

    return demo


def test_demo_makes_a_played_campaign_in_each_system(demo, client, django_user_model):
    password = re.search(r"Password: (\S+)", demo())[1]
    assert client.post("/accounts/login/", {"username": "player1", "password": password}).url == "/"
    assert {each.bestiary.count() for each in Campaign.objects.all()} == {3}
    bob = Character.objects.get(name="Sir Bob")
    assert "Dungeoneering Tagged" in text(client.get(bob.get_absolute_url()))
    assert not django_user_model.objects.filter(is_superuser=True).exists()
    assert not django_user_model.objects.get(username="outsider").memberships.exists()
    assert len({campaign.system.key for campaign in Campaign.objects.all()}) == 5
    for campaign in Campaign.objects.all():
        assert not campaign.public_links
        assert campaign.memberships.count() == 5
        assert set(campaign.rolls.values_list("secrecy", flat=True)) == set(Secrecy)
        assert campaign.requests.filter(kind="contest", open=False).exists()
        assert campaign.requests.filter(open=True).exists()
    for character in Character.objects.all():
        assert character.problems == []
        assert replay(character) == character.sheet
        book, sheet = character.campaign.book, character.sheet
        assert [*equipment.problems(book, sheet), *idle_parts(book, sheet, day=1)] == []
        if sheet.job:
            assert character.pins
            assert {"weapon", "body"} <= {item.slot for item in equipped(sheet).values()}
            assert character.experience.value
    sky = Campaign.objects.get(shops__is_open=True)
    assert [item.name for item in stash_of(sky).sheet.items.values()] == ["Antidote"]


def test_demo_refuses_if_a_name_is_taken(demo, gm):
    with pytest.raises(CommandError, match=r"taken.*gm"):
        demo("--password", PASSWORD)
    assert not Campaign.objects.exists()


def test_a_newcomer_gets_samples_to_roll_in_and_removes_them_in_one_step(client, rulebooks):
    link = first_admin_path()
    assert re.search(r'name="samples"[^>]* checked', client.get(link).text)
    assert "Sir Bob" in text(client.post(link, {**ADMIN, "samples": "on"}, follow=True))
    assert "rolled" in text(roll(client, Character.objects.get(name="Sir Bob"), "athletics"))
    assert "Sir Bob" not in text(client.post("/samples/remove/", follow=True))


def test_the_samples_can_be_declined(client, rulebooks):
    client.post(first_admin_path(), ADMIN)
    assert not Campaign.objects.exists()


def test_a_sample_that_a_friend_has_joined_is_not_removed(the_gm, me, gm, rulebooks):
    joined = add_samples(gm)[0]
    me.post(f"/join/{joined.invite_code}/")
    page = the_gm.post("/samples/remove/", follow=True)
    assert list(Campaign.objects.present()) == [joined]
    assert f"Kept {joined.name}" in text(page)
    assert "/samples/remove/" not in page.text
