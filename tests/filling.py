"""Types something sensible into any form."""

from contextlib import contextmanager

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from characters.web.actions import Action
from tests.forms import TYPED
from tests.passwords import PASSWORD
from tests.pictures import plain, upload

HOOK = "https://discord.com/api/webhooks/1/"
NEW_PASSWORDS = ("a-new-password", "another-password")
# The first and second thing to type in a box, where any words or number would not do.
TO_TYPE = {
    "discord_id": ("1" * 18, "2" * 18),
    "address": (f"{HOOK}a", f"{HOOK}b"),
    "markup": ("10", "20"),
    "stock": ("Alpha, 1", "Beta, 2"),
    "monsters": ("Alpha, HP 1", "Beta, HP 2"),
    "count": ("31", "32"),
    "bonuses": ("+1 STR", "+2 STR"),
    "formula": ("2d6", "3d6"),
    "old_password": (PASSWORD, PASSWORD),
    "password": (PASSWORD, PASSWORD),
    **dict.fromkeys(("password1", "password2", "new_password1", "new_password2"), NEW_PASSWORDS),
}
TO_UPLOAD = {
    "bestiary": b"Name,HP\nOgre,9",
    "import": b"Name: Orla\nSTR 10, MAG 5, VIT 10, SPR 5, AGI 10",
}
LEFT_ALONE = ("difficulty", "die", "second_die", "key", "text")


@contextmanager
def then_undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def filled(form, turn):
    """The form's values, with something typed in each empty box and ticked in each empty list."""
    sent, typed = form.values(), []
    boxes = [box for box in form.fields(TYPED) if box["name"] not in LEFT_ALONE]
    for box in boxes[:1] if len(boxes) > 8 else boxes:
        name = box["name"]
        if "__prefix__" in name or (sent[name][0] not in ("", "0") and box.get("inputmode")):
            continue
        numeric = box.get("inputmode") or name.split("-")[0] in ("amount", "value", "adjustment")
        sent[name] = [TO_TYPE.get(name, ("1", "2") if numeric else ("Alpha", "Beta"))[turn]]
        typed += sent[name] * (box.get("type") not in ("password", "url"))
    if form.fields("[name=picture]"):
        sent["picture"] = [upload(plain(("red", "blue")[turn]))]
    if form.fields("[name=file]") and (content := TO_UPLOAD.get(form.to.split("/")[-2])):
        sent["file"] = [SimpleUploadedFile("upload.csv", content)]
    options = form.options()
    for name in {
        "who",
        "spell",
        "system",
        "what",
        "to",
        "character",
        "target",
        "pupil",
    } & options.keys():
        if not any(sent.get(name, ())):
            sent[name] = [value for value in options[name] if value][-1:]
    if form.do == "rejudge":
        sent["task"] = [options["task"][-1 - turn]]
    if "password" in sent:
        sent["username"], typed = [("player", "gm")[turn]], []
    return sent, typed


def actions(kind=Action):
    own = {kind.do} if hasattr(kind, "do") else set()
    return own.union(*map(actions, kind.__subclasses__()))
