"""What an open sheet is sent when its HP, MP or gil changes."""

import re
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

from rules.engine.sheet import Item, Slot
from rules.shipped.following import editing
from tests.acting import having, write_action
from tests.builds import BUILDS
from tests.forms import forms_on
from tests.playing import HTMX, change, fresh, own_rulebook, poll

RING = Item(name="Ring", slot=Slot.ACCESSORY, equipped=True, abilities="SOS-Agility Up")
REGIONS = ("heading", "notices", "status", "statistics", "scores", "pinned", "actions", "skills")


def words(response):
    page = BeautifulSoup(response.text, "html.parser")
    found = {name: page.find(id=name) for name in (*REGIONS, "belongings", "notes")}
    return {name: region.get_text(" ").split() for name, region in found.items() if region}


def followed(client, hero, what, amount):
    """The regions that the page was sent. With them it reads as a fresh one does."""
    page = client.get(hero.get_absolute_url())
    change(client, hero, "adjust", what=f"{what}/", amount=amount, sign=-1)
    sent = words(poll(client, page))
    assert words(page) | sent == words(client.get(hero.get_absolute_url()))
    return set(sent)


@pytest.mark.parametrize("system", BUILDS)
@pytest.mark.parametrize(("what", "amount"), [("hp", 35), ("hp", 40), ("mp", 9), ("gil", 50)])
def test_a_gauge_leaves_the_rest_of_the_sheet_alone(me, hero_in, system, what, amount):
    hero = having(hero_in(system), hp=40, max_hp=40, mp=9, max_mp=9, gil=50)
    assert followed(me, hero, what, amount) == {"heading", "notices", "status"}


def test_a_status_that_comes_at_low_hp_reaches_the_statistics(me, hero_in):
    hero = having(hero_in("ffrpg-3e"), hp=40, max_hp=40, items={"ring": RING})
    assert "statistics" in followed(me, hero, "hp", 35)


def test_an_action_that_goes_by_a_gauge_follows_it(me, hero_in):
    hero = having(hero_in("frogg"), gil=50)
    write_action(me, hero, name="Toss", effect="physical", formula="gil / 10")
    assert "actions" in followed(me, hero, "gil", 20)


def test_a_statistic_that_goes_by_a_gauge_follows_it(me, hero_in):
    hero = having(hero_in("frogg"), hp=40, max_hp=40)
    with editing(book := own_rulebook(hero.campaign)):
        book.statistics.create(name="Nerve", formula="HP / 2")
    assert "statistics" in followed(me, hero, "hp", 10)


def test_a_form_that_closes_its_drawer_is_answered_with_its_message_alone(me, hero_in):
    hero = having(hero_in("frogg"), gil=50)
    url, headers = f"{hero.get_absolute_url()}change/", HTMX | {"X-Closes": "true"}
    form = {"do": "adjust", "token": uuid4(), "what": "gil/", "amount": 20, "sign": -1}
    reply = me.post(url, form, headers=headers)
    assert (reply.status_code, "<form" in reply.text) == (200, False)
    assert len(re.findall(r"notice success.*30", reply.text)) == 1
    assert "notice success" not in me.get(hero.get_absolute_url()).text
    me.post(url, form, headers=headers)
    assert fresh(hero).sheet.gil == 30
    refused = me.post(url, form | {"amount": "lots"}, headers=headers)
    assert (refused.status_code, "<form" in refused.text) == (422, True)


def test_a_name_that_only_holds_a_gauges_letters_does_not_follow_it(me, hero_in):
    hero = having(hero_in("frogg"), gil=50, numbers={"Vigil": 3})
    write_action(me, hero, name="Watch", effect="physical", formula="Vigil")
    assert "actions" not in followed(me, hero, "gil", 20)


def test_notes_are_sent_without_the_skills(me, hero_in):
    hero = hero_in("frogg")
    url = hero.get_absolute_url()
    page = me.get(url)
    (form,) = (each.values() for each in forms_on(url, page.text) if each.do == "notes")
    me.post(url, form | {"notes": "Owes Cid"})
    sent = words(poll(me, page))
    assert ("Cid" in sent["notes"], "skills" in sent) == (True, False)
