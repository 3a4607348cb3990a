"""A new system is one module, one data file and one line of registration."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.samples import add_samples
from characters.files.forum_text import as_markdown, post_of
from characters.models import Character
from rules.engine.systems import SYSTEMS
from rules.shipped.sync import sync_shipped
from tests.campaigns.transfer.pages import import_url, send, upload
from tests.playing import act, build, fields_of, fresh, last_roll, own_rulebook, roll, text
from tests.rules.editing import add_page, download, filled, save, url
from tests.rules.toy.pebbles import Pebbles

PIP = {"PEP": 3, "WIT": 2, "skill-climb": 1, "skill-riddle": 3}


@pytest.fixture
def pebbles(rulebooks, monkeypatch, the_gm):
    """A campaign of the toy system, started from the new-campaign page."""
    monkeypatch.setitem(SYSTEMS, "pebbles", Pebbles())
    sync_shipped()
    page = the_gm.get(reverse("new_campaign"))
    assert Pebbles.blurb in text(page)
    send(the_gm, page, name="The Quarry", system="pebbles")
    return Campaign.objects.get()


@pytest.fixture
def pip(pebbles, the_gm):
    act(the_gm, reverse("new_character", args=[pebbles.pk]), "new_character", name="Pip", npc="off")
    character = Character.objects.get()
    assert build(the_gm, character, **PIP).status_code == 200
    return fresh(character)


def test_the_builder_offers_its_steps_and_holds_its_limits(pip, the_gm):
    assert (pip.sheet.attributes, pip.problems) == ({"PEP": 3, "WIT": 2}, [])
    page = text(build(the_gm, pip, **{"skill-climb": 2}))
    assert "Wittiness (WIT)" in page
    assert "Pebbles 1 over" in page


@pytest.mark.parametrize(("die", "passed"), [(3, False), (4, True)])
def test_a_roll_follows_its_rules(pip, the_gm, load_dice, die, passed):
    load_dice(die)
    roll(the_gm, pip, "climb", task="steep")
    assert last_roll().verdict.outcome.passed is passed
    assert f"rolled {die} + 4" in text(the_gm.get(last_roll().get_absolute_url()))


@pytest.mark.parametrize("pasted", [False, True])
def test_a_character_comes_back_from_its_export(pip, pebbles, the_gm, pasted):
    exported = the_gm.get(reverse("character_file", args=[pip.pk])).content
    if pasted:
        exported = as_markdown(post_of(pip.name, pip.sheet, pebbles.book)).encode()
    send(the_gm, upload(the_gm, import_url(pebbles), exported), npc="off")
    assert Character.objects.exclude(pk=pip.pk).get().sheet == pip.sheet


def test_the_sheet_command_works_out_its_file(pip, the_gm, tmp_path, capsys):
    file = tmp_path / "pip.json"
    file.write_bytes(the_gm.get(reverse("character_file", args=[pip.pk])).content)
    call_command("sheet", file)
    assert json.loads(capsys.readouterr().out)["ratings"] == {"Climb": 4, "Riddle": 5}


def test_a_gm_edits_its_rules_and_the_next_roll_follows(pip, pebbles, the_gm):
    ours = own_rulebook(pebbles)
    shown = filled(the_gm, url(ours.skills.get(key="climb")))
    assert not {"category", "learned", "point_cost"} & shown.keys()
    tasks = [{"name": "Sheer", "number": 9}]
    save(the_gm, url(ours.skills.get(key="climb")), {"attribute": "WIT"}, tasks=tasks)
    save(the_gm, add_page(ours, "skill"), {"name": "Skim", "attribute": "PEP"})
    roll(the_gm, pip, "climb", task="task:sheer")
    check = last_roll().prepared
    assert (check.basis.rating.value, check.difficulty.number) == (3, 9)
    assert "skill-skim" in fields_of(the_gm.get(reverse("build", args=[pip.pk])))
    assert b"Height" in download(the_gm, ours, "tables", "csv")


def test_its_other_pages_open(pip, pebbles, the_gm):
    pages = [reverse(name, args=[pebbles.pk]) for name in ("campaign", "find", "levels")]
    pages += [f"{reverse(n, args=[pebbles.pk])}?skill=climb" for n in ("odds", "contest")]
    pages += [reverse(name, args=[pip.pk]) for name in ("sheet", "items", "history")]
    pages += [
        "/rules/",
        "/rules/pebbles/",
        "/rules/pebbles/skills/climb/",
        url(own_rulebook(pebbles)),
    ]
    assert {page: the_gm.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)


def test_a_contest_needs_no_ruling_of_its_own(pip, pebbles, the_gm):
    contest = f"{reverse('contest', args=[pebbles.pk])}?skill=climb"
    sides = {"actor": pip.pk, "against": "riddle", "stranger_rating": 5, "secrecy": "open"}
    page = act(the_gm, contest, "contest", hidden="off", **sides)
    assert (len(page.redirect_chain), page.status_code) == (1, 200)


def test_the_samples_leave_out_a_system_that_has_none(pebbles, gm):
    assert {sample.system.key for sample in add_samples(gm)} == set(SYSTEMS) - {"pebbles"}
