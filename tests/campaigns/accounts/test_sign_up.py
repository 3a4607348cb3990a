"""Making an account."""

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.models import NAME_TAKEN, User
from tests.passwords import PASSWORD

pytestmark = pytest.mark.django_db

RYDIA = {"username": "Rydia", "password1": PASSWORD, "password2": PASSWORD}


def test_sign_up_is_closed_unless_the_site_opens_it(client):
    assert client.post(reverse("signup"), RYDIA).status_code == 404
    assert reverse("signup") not in client.get(reverse("login")).text
    assert not User.objects.exists()


def test_open_sign_up_makes_an_ordinary_user_and_signs_them_in(client, settings):
    settings.OPEN_SIGNUP = True
    assert reverse("signup") in client.get(reverse("login")).text
    assert "Password again" in client.get(reverse("signup")).text
    assert client.post(reverse("signup"), RYDIA).url == reverse("home")
    user = get_user(client)
    assert (user.username, user.is_staff, user.is_superuser) == ("Rydia", False, False)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"username": "PLAYER"}, "username"),
        ({"username": ""}, "username"),
        ({"username": "two words"}, "username"),
        ({"username": "nul\0"}, "username"),
        ({"username": "x" * 41}, "username"),
        ({"password2": "something-else"}, "password2"),
        ({"password1": "password", "password2": "password"}, "password2"),
    ],
)
def test_a_bad_entry_is_refused_beside_its_field(player, change, field):
    form = SignUpForm(RYDIA | change)
    assert list(form.errors) == [field]


def test_a_name_taken_after_validation_is_a_form_error(client, settings, monkeypatch):
    settings.OPEN_SIGNUP = True
    save = SignUpForm.save

    def after_someone_else(form, commit):
        User.objects.create_user("rydia")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", after_someone_else)
    assert client.post(reverse("signup"), RYDIA).context["form"].errors == {
        "username": [NAME_TAKEN]
    }
