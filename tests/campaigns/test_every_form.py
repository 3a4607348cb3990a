"""Every form acts once for each thing sent, however often it is sent, and never if cut short."""

from copy import deepcopy
from urllib.parse import urlencode, urlsplit

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import resolve

from campaigns.site.first_admin import first_admin_path
from campaigns.site.server.edge import Edge
from tests.campaigns.site.sending import post
from tests.crawling import shape
from tests.filling import actions, filled, then_undone
from tests.forms import forms_from, forms_on
from tests.passwords import PASSWORD
from tests.situations import SITUATIONS, equipped, kicked

pytestmark = pytest.mark.slow

NOT_EFFECTS = {"Session", "Submission", "AccessAttempt", "LogEntry", "Event"}
BOOKKEEPING = {"read_to", "last_login"}


def stored():
    """Every row. A rulebook's version stands for the rows under it."""
    return {
        model: set(map(repr, model._base_manager.order_by().values_list(*columns)))
        for model in apps.get_models()
        if model.__name__ not in NOT_EFFECTS
        and (model._meta.app_label not in ("rules", "auth") or model.__name__ == "Rulebook")
        and (columns := [f.attname for f in model._meta.fields if f.name not in BOOKKEEPING])
    }


def outcome(response):
    return response.status_code, response.get("Location")


def try_out(client, form, button):
    """Whether the form did anything. Each try starts as if no earlier reply had arrived."""

    def send(values):
        browser = Client()
        browser.cookies = deepcopy(client.cookies)
        response = browser.post(form.to, deepcopy(values))
        if response.status_code == 409:
            return send(forms_on(form.to, response.text)[-1].values())
        return response, browser, values

    where, before = (form.to, form.do, button), stored()
    (first, _), (second, typed) = filled(form, 0), filled(form, 1)
    body, reached = urlencode(first | button, doseq=True).encode(), []
    cut = post(Edge(lambda *call: reached.append(call)), form.to, body, cut_at=len(body) - 1)
    assert (cut.status, reached) == (400, []), where

    with then_undone():
        answer, sender, sent = send(first | button)
        once, account = stored(), sender.session.get("_auth_user_id")
        if once == before:
            return False
        repeat, sender, _ = send(sent)
        assert outcome(repeat) == outcome(answer), where
        assert sender.session.get("_auth_user_id") == account, where
        unchanged = stored() == once
        assert unchanged, where
        if first != second:
            other, *_ = send(second | button)
            kept = other.status_code != 302 and all(text in other.text for text in typed[:1])
            shut_out = other.status_code == 404 or "/login/" in other.get("Location", "")
            # The builder answers a clash by showing the numbers as they now stand.
            clashed = any(note.level_tag == "warning" for note in get_messages(other.wsgi_request))
            acted = stored() != once
            assert acted or kept or shut_out or clashed, where
    return True


def try_all(client, forms):
    """The routes and the actions of the forms that did something."""
    worked = set()
    for form in (form for form in forms if form.method == "post"):
        # The admin’s Save buttons differ only in where they lead.
        ours = not form.to.startswith("/admin/")
        buttons = [each for each in form.buttons() if "preview" not in each]
        for button in {
            repr(each): each for each in buttons[:1] + (buttons[1:2] + buttons[-2:]) * ours
        }.values():
            if try_out(client, form, button):
                worked |= {resolve(urlsplit(form.to).path).url_name, form.do}
    return worked


def test_a_gms_forms(the_gm, gm, hero_in, load_dice):
    load_dice(1)
    found = {each: each(the_gm, hero_in(system)) for each, system in SITUATIONS.items()}
    offered = [form for pages in found.values() for form in forms_from(the_gm, pages, ())]
    starts = [*found[kicked], *found[equipped], "/campaigns/new/"]
    starts += ["/characters/new/", "/characters/import/"]
    offered += forms_from(the_gm, starts, ("/campaigns/", "/characters/", "/rolls/"))
    for form in [form for form in offered if form.fields("[name=file]")]:
        offered += forms_on(form.to, the_gm.post(form.to, filled(form, 0)[0]).text)[-1:]
    kinds, worked = {}, set()
    for form in offered:
        kinds.setdefault((shape(form.to), form.do), []).append(form)
    for alike in kinds.values():
        worked |= next(filter(None, (try_all(the_gm, [form]) for form in alike)), set())
    pages = {"build", "check", "action", "new_campaign", "new_solo"}
    pages |= {"import_solo", "import_character"}
    pages |= {"edit_rules", "remove_samples", "restore_campaign", "restore_character"}
    assert (actions() | pages) - worked == set()


def test_a_site_admins_forms(campaign, client_for, django_user_model):
    client = client_for(django_user_model.objects.create_superuser("cid", password=PASSWORD))
    sheets = f"/admin/rules/rulebook/{campaign.rulebook.pk}/spreadsheets/"

    def preview(task):
        upload = SimpleUploadedFile("a.csv", f"Skill,Task,Modifier\nHeal,{task},10".encode())
        forms = forms_on(sheets, client.post(sheets, {"file": upload}).text)
        return next(form for form in forms if "upload" in form.values())

    client.post(sheets, preview("A splinter").values())
    starts = ["/admin/", "/accounts/password/", sheets.replace("spreadsheets", "history")]
    worked = try_all(client, [*forms_from(client, starts, ("/admin/",)), preview("A boil")])
    pages = {"rules_skill_change", "rules_support_change", "rules_rulebook_revert"}
    pages |= {"rules_rulebook_spreadsheets", "accounts_user_add", "campaigns_campaign_change"}
    assert {"password_change", *pages} - worked == set()


def test_a_strangers_forms(campaign, client, client_for, outsider, settings):
    settings.OPEN_SIGNUP = True
    invite = f"/join/{campaign.invite_code}/"
    forms = forms_from(client, ["/accounts/signup/", invite, first_admin_path()], ())
    assert try_all(client, forms) >= {"signup", "join", "first_admin"}
    signed_in = client_for(outsider)
    assert "join" in try_all(signed_in, forms_from(signed_in, [invite], ()))
