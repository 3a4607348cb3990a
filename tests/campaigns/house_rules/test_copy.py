"""A campaign's own copy of its rulebook, and what becomes of it."""

from dataclasses import replace

import pytest

from campaigns.members import services as members
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook
from rules.shipped.sync import sync_rulebook, sync_shipped
from tests.playing import fresh, own_rulebook, text
from tests.rules.editing import rules_of


def edit(row, **values):
    for name, value in values.items():
        setattr(row, name, value)
    row.save()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sheet_carries_over_to_the_copy(hero_in, client_for, player, system):
    hero = hero_in(system)
    before = text(client_for(player).get(hero.get_absolute_url()))
    ours, shipped = own_rulebook(hero.campaign), shipped_rulebook(system)
    assert not ours.shipped
    assert replace(rules_of(ours), name=shipped.name) == shipped
    after = text(client_for(player).get(hero.get_absolute_url()))
    assert after.replace(ours.name, shipped.name) == before
    assert own_rulebook(fresh(hero).campaign) == ours


def test_a_release_corrects_a_copy_wherever_its_gm_has_not(campaign_in):
    ours = own_rulebook(campaign_in("ffrpg"))
    edit(ours.jobs.get(key="thief"), points=999)
    book = shipped_rulebook("ffrpg")
    thief = replace(book.jobs["thief"], name="Rogue", points=1)
    dancer = replace(thief, key="fire-dancer", name="Fire Dancer")
    sync_rulebook(replace(book, jobs={**book.jobs, "thief": thief, dancer.key: dancer}))
    jobs = rules_of(ours).jobs
    assert (jobs["thief"].name, jobs["thief"].points, jobs[dancer.key]) == ("Rogue", 999, dancer)
    assert rules_of(ours).name.endswith("(The Long Road house rules)")


def test_a_copy_that_missed_a_release_catches_up_at_the_next_start(campaign_in):
    ours = own_rulebook(campaign_in("ffrpg"))
    ours.races.filter(key="qu").update(name="Q", last_shipped={"name": "Q"})
    Rulebook.objects.filter(pk=ours.pk).update(last_shipped={"digest": "older"})
    sync_shipped()
    assert rules_of(ours).races["qu"].name == "Qu"


def test_a_leaver_keeps_the_house_rules_as_they_stood(bob, campaign, player):
    ours = own_rulebook(campaign)
    edit(ours.categories.get(key="primary"), base=33)
    heal = ours.skills.get(key="heal")
    heal.uses.create(name="Leeches", on_failure="The leech is a spy.", for_gm=True)
    members.remove(player, campaign.memberships.get(user=player))
    edit(ours.categories.get(key="primary"), base=1)

    taken = fresh(bob).campaign.book
    assert taken.categories["primary"].base == 33
    assert taken.name.endswith("(Sir Bob house rules)")
    leeches = taken.skills["heal"].uses[-1]
    assert (leeches.name, leeches.on_failure) == ("Leeches", "")


def test_a_leaver_from_the_shipped_rules_needs_no_copy(bob, campaign, player, rulebooks):
    members.remove(player, campaign.memberships.get(user=player))
    assert fresh(bob).campaign.rulebook == rulebooks["boogey"]
