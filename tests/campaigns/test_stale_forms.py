"""A form that is old, or sent twice, does only what its sender meant."""

from copy import deepcopy
from datetime import timedelta

from django.contrib.auth import get_user
from django.test import Client

from characters.models import Roll, Submission
from characters.web.submissions import forget_old_submissions
from tests.forms import forms_on
from tests.passwords import PASSWORD
from tests.playing import act, change, check_url, fresh, roll, text

NEWCOMER = {"username": "Rydia", "password1": PASSWORD, "password2": PASSWORD}


def form_at(client, url, do=""):
    return [form for form in forms_on(url, client.get(url).text) if form.do == do][-1].values()


def test_stale_settings_change_only_what_was_touched(the_gm, campaign_in):
    campaign = campaign_in("ffrpg", public_links=True)
    url = f"{campaign.get_absolute_url()}settings/"
    stale, newer = (form_at(the_gm, url, "configure") for _ in range(2))
    del newer["public_links"]
    the_gm.post(url, newer | {"baseline": 40, "botch_from": 90})
    the_gm.post(url, stale | {"name": "Renamed"})
    campaign.refresh_from_db()
    assert (campaign.name, campaign.public_links) == ("Renamed", False)
    assert (campaign.baseline, campaign.botch_from) == (40, 90)


def test_a_second_tap_on_join_works_after_the_first_has_changed_the_cookies(campaign):
    browser, url = Client(enforce_csrf_checks=True), f"/join/{campaign.invite_code}/"
    sent = form_at(browser, url) | NEWCOMER
    assert browser.post(url, sent).url == browser.post(url, sent).url


def test_a_repeat_signs_nobody_in_from_another_site_or_with_an_old_password(campaign):
    browser, url = Client(enforce_csrf_checks=True), f"/join/{campaign.invite_code}/"
    sent, cookies = form_at(browser, url) | NEWCOMER, deepcopy(browser.cookies)
    browser.post(url, sent)
    victim = Client(enforce_csrf_checks=True)
    assert victim.post(url, sent).status_code == 403
    rydia = get_user(browser)
    rydia.set_password("something-else")
    rydia.save()
    browser.cookies = cookies
    assert browser.post(url, sent).status_code == 422
    assert not get_user(browser).is_authenticated
    assert not get_user(victim).is_authenticated


def test_one_users_token_is_nothing_to_another(me, the_gm, bob):
    for client in (me, the_gm):
        change(client, bob, "adjust", token="the same", what="gil/", amount=1, sign=1)
    assert fresh(bob).sheet.gil == 502


def test_a_late_repeat_says_that_it_was_one_until_it_is_forgotten(me, bob):
    def pay():
        return text(change(me, bob, "adjust", token="the same", what="gil/", amount=1, sign=-1))

    def age(**span):
        Submission.objects.update(
            created_at=Submission.objects.get().created_at - timedelta(**span)
        )
        forget_old_submissions()

    pay()
    age(days=29)
    assert "already" in pay()
    assert fresh(bob).sheet.gil == 499
    age(days=2)
    assert not Submission.objects.exists()


def test_a_stale_edit_of_a_note_leaves_it_as_secret_as_it_has_become(the_gm, campaign):
    act(
        the_gm,
        f"{campaign.get_absolute_url()}notes/",
        "add_note",
        title="Plan",
        audience="everyone",
    )
    url = f"{campaign.get_absolute_url()}notes/{campaign.notes.get().pk}/"
    stale = form_at(the_gm, url, "rewrite")
    the_gm.post(url, form_at(the_gm, url, "rewrite") | {"audience": "gms"})
    warned = the_gm.post(url, stale | {"title": "The plan"})
    the_gm.post(url, next(f for f in forms_on(url, warned.text) if f.do == "rewrite").values())
    assert campaign.notes.values_list("title", "audience").get() == ("The plan", "gms")


def test_a_private_crafts_name_is_offered_again_only_with_its_secrecy(me, bob):
    roll(me, bob, "arcana", "make-item", name="For Quina", level=1, secrecy="private")
    url = check_url(bob, "arcana", "make-item")
    me.post(url, form_at(me, url))
    assert [(r.answers["name"], r.secrecy) for r in Roll.objects.all()] == [
        ("For Quina", "private")
    ] * 2
