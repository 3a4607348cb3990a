"""Seeded nonsense in every field of every form never breaks a page."""

import random
from contextlib import suppress
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Campaign
from campaigns.samples import add_samples
from campaigns.site.first_admin import first_admin_path
from rules.engine import dicebox, formulas
from rules.engine.errors import Refused
from tests.crawling import body_of
from tests.forms import forms_from

pytestmark = pytest.mark.slow

MARKUP = "<i onclick=x>\"'{{7*7}}"
NONSENSE = [
    *("", " ", "0", "-1", "1", "20", "101", "999", "1e9", "9" * 30, "999999999", "٣", "²", "NaN"),
    *("a\x00b", "\u202e\u200b", "💎" * 80, "x" * 5000, "İß", "a:b/c", "@STR", "lore:", "%", "../"),
    *(MARKUP, "on", "null", "[]", "0" * 32, "a\r\nb"),
]


def nonsense_for(form, chance):
    options = form.options()
    sent = {
        name: chance.choice(values) or chance.choice(["", "1", "2"]) * (len(options) < 40)
        for name, values in options.items()
        if values and (name != "preview" or chance.random() < 0.2)
    }
    sent["token"] = uuid4()
    for name in chance.sample(sorted(sent), min(2, len(sent))):
        sent[name] = sent[name] if name == "do" else chance.choice(NONSENSE)
    return sent


def fuzz(client, forms, seed):
    chance = random.Random(seed)
    for form in forms:
        sent = nonsense_for(form, chance)
        with transaction.atomic():
            if form.method == "post":
                response = client.post(form.to, sent, follow=True)
            else:
                response = client.get(f"{form.to.partition('?')[0]}?{urlencode(sent)}")
            assert response.status_code < 500, (form.to, sent)
            if "html" in response["Content-Type"]:
                assert "<i onclick" not in body_of(response), (form.to, sent)
            transaction.set_rollback(True)


@pytest.mark.parametrize("system", ["zodiac-d12", "frogg", "ffrpg"])
def test_nonsense_in_a_campaigns_forms_gives_no_server_error(
    system, rulebooks, gm, the_gm, load_dice
):
    load_dice(3)
    add_samples(gm)
    campaign = Campaign.objects.get(rulebook__system=system)
    starts = [campaign.get_absolute_url(), "/campaigns/new/", "/characters/new/"]
    starts += [f"{starts[0]}{kind}/?skill=acrobatics" for kind in ("contest", "groupwork")]
    forms = forms_from(the_gm, starts, ("/campaigns/", "/characters/", "/rolls/"))
    assert len(forms) > 35
    fuzz(the_gm, forms * 4, system)


def test_nonsense_in_a_site_admins_forms_gives_no_server_error(campaign, admin_user, client_for):
    client = client_for(admin_user)
    forms = forms_from(client, ["/admin/", "/site/", "/accounts/password/"], ("/admin/",))
    assert len(forms) > 25
    fuzz(client, forms, "admin")


def test_nonsense_in_a_strangers_forms_gives_no_server_error(campaign, client):
    starts = ["/accounts/login/", f"/join/{campaign.invite_code}/", "/rules/", first_admin_path()]
    forms = forms_from(client, starts, ("/rules/",))
    assert len(forms) > 3
    fuzz(client, forms * 10, "stranger")


@given(st.text("0123456789dD+-−% x", max_size=70) | st.text(max_size=70))
def test_the_dice_box_reads_or_refuses_anything(formula):
    with suppress(Refused):
        dice = (parsed := formulas.parse(formula)).dice
        dicebox.values_for(parsed, None)
        assert 1 <= len(dice) <= formulas.parsing.MOST_DICE
        assert all(2 <= sides <= formulas.parsing.MOST_SIDES for sides in dice)
