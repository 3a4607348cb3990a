"""Makes an account from a form, and signs it in."""

from collections.abc import Callable

from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.forms import SignUpForm
from campaigns.accounts.models import NAME_TAKEN, User
from campaigns.accounts.sessions import sign_in
from campaigns.accounts.throttling import remember_browser
from characters.web.submissions import once


def sign_up(
    request: HttpRequest, form: SignUpForm, welcome: Callable[[User], HttpResponse]
) -> HttpResponse | None:
    """Saves the account and runs `welcome` as one change. None leaves errors on the form."""
    if not form.is_valid():
        return None
    # Hashed first, because on SQLite a transaction holds up every other writer.
    user: User = form.save(commit=False)

    def work() -> HttpResponse:
        user.save()
        response = welcome(user)
        sign_in(request, user)
        return remember_browser(response, user)

    try:
        return once(request, work, signs_in=True)
    except IntegrityError:
        # Someone else took the name while the password was being hashed.
        form.add_error("username", NAME_TAKEN)
        return None
