"""Deleting an account shows no secret, and the site always keeps an admin."""

import pytest

from tests.builds import BUILDS
from tests.playing import add_character, roll
from tests.rules.editing import submit

LIST = "/admin/accounts/user/"


@pytest.fixture
def admins(host, django_user_model):
    return django_user_model.objects.filter(is_superuser=True, is_active=True)


def delete_in_bulk(client, *users, **fields):
    chosen = [user.pk for user in users]
    return client.post(LIST, {"action": "delete_selected", "_selected_action": chosen, **fields})


def test_the_delete_pages_name_nothing_of_a_campaign(host, campaign, gm, the_gm):
    npc = add_character(campaign, gm, BUILDS["boogey"], npc=True, name="Garland")
    roll(the_gm, npc, "stealth", secrecy="unseen")
    assert npc.rolls.count() == 1
    address = f"{LIST}{gm.pk}/delete/"
    for page in (
        host.get(address),
        host.post(address, {"post": "yes"}),
        delete_in_bulk(host, gm),
        delete_in_bulk(host, gm, post="yes"),
    ):
        assert len(page.context["protected"]) == 1
        assert "Garland" not in page.text
        assert "Stealth" not in page.text
    gm.refresh_from_db()


def test_an_account_that_never_played_can_be_deleted(host, outsider, player, django_user_model):
    host.post(f"{LIST}{outsider.pk}/delete/", {"post": "yes"})
    delete_in_bulk(host, player, post="yes")
    assert not django_user_model.objects.filter(is_superuser=False).exists()


def test_the_only_admin_cannot_be_deleted(host, admins):
    me = admins.get()
    assert f"{LIST}{me.pk}/delete/" not in host.get(f"{LIST}{me.pk}/change/").text
    assert host.post(f"{LIST}{me.pk}/delete/", {"post": "yes"}).status_code == 403
    assert delete_in_bulk(host, me, post="yes").context["protected"]
    assert admins.get() == me


def test_all_the_admins_cannot_be_deleted_at_once(host, admins, django_user_model):
    second = django_user_model.objects.create_superuser("second")
    delete_in_bulk(host, *admins.all(), post="yes")
    assert admins.count() == 2
    delete_in_bulk(host, second, post="yes")
    assert admins.count() == 1


@pytest.mark.parametrize("box", ["is_active", "is_superuser"])
def test_an_admin_steps_down_only_once_there_is_another(host, admins, django_user_model, box):
    address = f"{LIST}{admins.get().pk}/change/"
    second = django_user_model.objects.create_superuser("second", is_active=False)
    assert list(submit(host, address, {box: ""}).context["adminform"].errors) == [box]
    second.is_active = True
    second.save()
    submit(host, address, {box: ""})
    assert admins.get() == second
