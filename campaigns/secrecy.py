"""Keeps a form from opening what its sender meant to be secret."""

from collections.abc import Iterable

from characters.models import Secrecy
from characters.web.actions import PageForm
from rules.engine.errors import Refused


def offer_secrecy(form: PageForm, modes: Iterable[Secrecy]) -> None:
    """A form that came without one of them is shown again with none chosen, not with Everyone."""
    choices = {mode.value: mode.label for mode in modes}
    lacking = form.is_bound and form.data.get("secrecy") not in choices
    form.offer("secrecy", {"": "Choose…", **choices} if lacking else choices)


def gms_secret(form: PageForm, name: str) -> bool:
    """An `Either` that only GMs are offered. A page opened while one was a GM may still send it."""
    if name not in form.fields and form.data.get(name) == "on":
        raise Refused("Only a GM can keep that from the players, so it was not saved.")
    return bool(form.cleaned_data.get(name))
