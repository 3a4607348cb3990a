"""A house rulebook follows its book wherever its GMs have not edited it, and can go back to it."""

from dataclasses import replace
from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.members import services as members
from rules.copying import copy_rulebook
from rules.models import Rulebook, Skill
from rules.shipped.following import pass_on
from rules.shipped.merge import Merge
from rules.shipped.sync import sync_shipped
from tests.playing import fresh, own_rulebook, poll, text
from tests.rules.editing import (
    add_page,
    apply_file,
    confirm,
    go_back,
    revert,
    rules_of,
    save,
    upload,
    url,
)

FISHING = {"name": "Fishing", "category": "primary", "attribute": "AGI"}


@pytest.fixture
def shipped(rulebooks):
    return rulebooks["boogey"]


def skill_page(book, key="heal"):
    return url(book.skills.get(key=key))


def same_rules(one, other):
    return replace(rules_of(one), name="") == replace(rules_of(other), name="")


def listed(client, campaign):
    found = client.get(reverse("campaign_rules_changes", args=[campaign.pk])).context["differences"]
    return [(one.name, [(d.before, d.after) for d in one.details]) for one in found]


def retire_in_bulk(host, book):
    picked = book.skills.get(key="heal").pk
    host.post("/admin/rules/skill/", {"action": "retire", "_selected_action": [picked]})


WAYS = {
    "form": lambda host, book: save(host, skill_page(book), {"attribute": "AGI"}),
    "new skill": lambda host, book: save(
        host, add_page(book, "skill"), FISHING, tasks=[{"name": "Pond", "number": 20}]
    ),
    "numbers": lambda host, book: host.post(url(book, "numbers"), {"tagged_bonus": 20}),
    "bulk": retire_in_bulk,
    "spreadsheet": lambda host, book: confirm(
        host, book, upload(host, book, "Skill,Task,Modifier\nHeal,Burns,20")
    ),
    "file": lambda host, book: apply_file(host, book, "[skills.heal.uses.revive]\ntrained = true"),
}


@pytest.mark.parametrize("way", WAYS)
def test_an_admins_edit_and_its_revert_reach_a_house(ours, shipped, host, me, campaign, way):
    before = rules_of(ours)
    WAYS[way](host, shipped)
    assert rules_of(ours) != before
    assert same_rules(ours, shipped)
    assert listed(me, campaign) == []
    assert revert(host, shipped).status_code == 302
    assert listed(me, campaign) == []


def test_a_gms_field_stays_and_is_all_that_is_listed(ours, shipped, host, editor, me, campaign):
    save(editor, skill_page(ours), {"name": "Mend"})
    editor.post(url(ours, "numbers"), {"tagged_bonus": 20})
    save(host, skill_page(shipped), {"name": "Cure", "attribute": "AGI"})
    heal = rules_of(ours).skills["heal"]
    assert (heal.name, heal.attribute) == ("Mend", "AGI")
    assert [details for _, details in listed(me, campaign)] == [[("25", "20")], [("Cure", "Mend")]]


def test_a_copy_of_an_edited_book_follows_its_next_edit(shipped, host, campaign):
    save(host, skill_page(shipped), {"name": "Cure"})
    ours = own_rulebook(campaign)
    revert(host, shipped)
    assert rules_of(ours).skills["heal"].name == "Heal"


def test_open_pages_hear_of_it(ours, shipped, host, bob, me, django_capture_on_commit_callbacks):
    page = me.get(bob.get_absolute_url())
    with django_capture_on_commit_callbacks(execute=True):
        save(host, skill_page(shipped), {"name": "Leechcraft"})
    assert "Leechcraft" in poll(me, page).text


def test_a_houses_own_skill_outlasts_the_books_namesake(ours, shipped, host, editor):
    save(editor, add_page(ours, "skill"), FISHING)
    own = rules_of(ours).skills["fishing"]
    save(host, add_page(shipped, "skill"), FISHING, tasks=[{"name": "Pond", "number": 20}])
    revert(host, shipped)
    assert rules_of(ours).skills["fishing"] == own


def test_a_name_that_gave_way_still_follows(ours, shipped, host, editor):
    save(editor, skill_page(ours, "nature"), {"name": "Cure"})
    save(host, skill_page(shipped), {"name": "Cure"})
    assert rules_of(ours).skills["heal"].name == "Cure 2"
    save(host, skill_page(shipped), {"name": "Physic"})
    assert rules_of(ours).skills["heal"].name == "Physic"


def test_a_correction_that_would_make_a_cycle_is_held_back(ours, shipped, host, editor):
    two = 'statistics.might = {name = "Might", formula = "%s"}\nstatistics.guard.name = "Guard"'
    apply_file(host, shipped, two % "STR")
    apply_file(editor, ours, 'statistics.guard.formula = "Might + 1"')
    apply_file(host, shipped, two % "Guard * 2" + "\nnumbers.rating_cap = 90")
    rules = rules_of(ours)
    assert (rules.statistics["might"].formula, rules.numbers["rating_cap"]) == ("STR", 90)
    apply_file(host, shipped, two % "VIT")
    assert rules_of(ours).statistics["might"].formula == "VIT"


def test_a_correction_never_shows_players_a_houses_secret(ours, shipped, host, editor):
    use = '[skills.heal.uses.leeches]\nname = "Leeches"\n'
    apply_file(host, shipped, f"{use}for_gm = true")
    apply_file(editor, ours, f'{use}on_failure = "The leech is a spy."')
    apply_file(host, shipped, use)
    assert rules_of(ours).skills["heal"].uses[-1].for_gm


def test_more_houses_take_no_more_queries(ours, shipped, host):
    def queries(name):
        with CaptureQueriesContext(connection) as made:
            apply_file(host, shipped, f'skills.heal.uses.revive.name = "{name}"')
        return len(made)

    few = [queries(name) for name in ("Wake", "Raise")]
    for _ in range(5):
        copy_rulebook(shipped, "More")
    assert [queries(name) for name in ("Stir", "Rouse")][-1] == few[-1]


def test_houses_that_a_crash_left_behind_catch_up_at_the_next_start(ours, shipped, host):
    with mock.patch("rules.shipped.following.pass_on"):
        save(host, skill_page(shipped), {"name": "Cure"})
    assert not same_rules(ours, shipped)
    sync_shipped()
    assert same_rules(ours, shipped)


def test_an_edit_that_overtakes_another_passes_both_on(ours, shipped, host):
    with mock.patch("rules.shipped.following.pass_on") as late:
        save(host, skill_page(shipped), {"name": "Cure"})
    apply_file(host, shipped, "numbers.tagged_bonus = 20", keep="on")
    pass_on(*late.call_args.args)
    assert rules_of(ours).skills["heal"].name == "Cure"
    assert same_rules(ours, shipped)


def test_a_gms_edit_while_the_merge_is_worked_out_is_kept(ours, shipped, host, editor, monkeypatch):
    def overtaken(merge, books, real=Merge.into):
        monkeypatch.setattr(Merge, "into", real)
        saving = real(merge, books)
        save(editor, skill_page(ours), {"name": "Mend"})
        return saving

    monkeypatch.setattr(Merge, "into", overtaken)
    save(host, skill_page(shipped), {"name": "Cure", "attribute": "AGI"})
    heal = rules_of(ours).skills["heal"]
    assert (heal.name, heal.attribute) == ("Mend", "AGI")


def test_going_back_lists_a_deleted_use_without_its_rows(ours, editor):
    apply_file(editor, ours, 'skills.heal.uses.bet = {name = "Bet", rewards.win.amount = "5"}')
    assert len(editor.get(url(ours, "reset")).context["changes"]["lines"]) == 1


def test_going_back_is_previewed_harms_no_sheet_and_can_be_undone(
    bob, ours, shipped, host, editor, me, campaign
):
    save(host, skill_page(shipped, "nature"), {"name": "Wilds"})
    apply_file(
        editor,
        ours,
        """numbers.tagged_bonus = 20
        skills.heal = {name = "Mend", tasks.burns = {name = "Burns", number = 20}}
        skills.ours = {name = "Heal", category = "primary", attribute = "AGI"}""",
    )
    edited, sheet = rules_of(ours), fresh(bob).sheet
    [(character, impact)] = editor.get(url(ours, "reset")).context["impacts"]
    shifts = {shift.label: (shift.before, shift.after) for shift in impact.shifts}
    assert (character, shifts["Athletics"]) == (bob, ("42%", "47%"))
    assert rules_of(ours) == edited

    go_back(editor, ours)
    skills = dict(rules_of(ours).skills)
    assert skills.pop("ours").retired
    assert skills == rules_of(shipped).skills
    assert (listed(me, campaign), fresh(bob).sheet) == ([], sheet)
    assert "changes" not in editor.get(url(ours, "reset")).context
    revert(editor, ours)
    assert rules_of(ours) == edited


def test_going_back_waits_for_a_second_look_if_the_rules_have_changed(ours, editor):
    save(editor, skill_page(ours), {"name": "Mend"})
    assert "again" in text(editor.post(url(ours, "reset"), {"version": ours.version}))
    assert rules_of(ours).skills["heal"].name == "Mend"


def test_the_upgrade_tells_what_a_copy_was_given_from_what_its_gm_wrote(shipped):
    def edit(book, key, **values):
        row = book.skills.get(key=key)
        vars(row).update(values)
        row.save()

    def released_copy(source):
        """The released app left each row's memory of the release as it was."""
        book = copy_rulebook(source, "Ours")
        for row in source.skills.all():
            book.skills.filter(key=row.key).update(last_shipped=row.last_shipped)
        return book

    early = released_copy(shipped)
    edit(shipped, "heal", name="Cure", attribute="AGI")
    Skill.objects.create(rulebook=shipped, **FISHING)
    late = released_copy(shipped)
    edit(late, "heal", attribute="SPR", note="Ours")
    leavers = released_copy(late)
    edit(shipped, "heal", name="Physic", note="Theirs")
    edit(shipped, "fishing", name="Angling")

    migration = import_module("rules.migrations.0008_houses_follow_the_book")
    migration.remember_what_was_given(apps, None)
    sync_shipped()
    assert same_rules(early, shipped)
    for book in Rulebook.objects.filter(pk__in=[late.pk, leavers.pk]):
        heal, fishing = map(rules_of(book).skills.get, ("heal", "fishing"))
        assert (heal.name, heal.note, fishing.name) == ("Physic", "Ours", "Angling")
    assert rules_of(late).skills["heal"].attribute == "SPR"


PAYS = """[skills.heal.uses.leeches]
name = "Leeches"
rewards.fee = {amount = "(Level + AGI) × 3"}
rewards.spy = {what = "words", text = "The leech is a spy.", for_gm = true}
"""


def test_a_deleted_use_comes_back_with_its_rewards(ours, editor):
    apply_file(editor, ours, PAYS)
    before, heal = rules_of(ours), ours.skills.get(key="heal")
    save(editor, url(heal), {f"uses-{heal.uses.count() - 1}-DELETE": "on"})
    assert "in Heal: Leeches" in text(editor.get(url(heal, "history")))
    revert(editor, ours)
    assert rules_of(ours) == before


def test_a_reward_for_the_gm_is_in_nothing_that_a_player_gets(bob, ours, editor, me, player):
    apply_file(editor, ours, PAYS)
    told = [str(listed(client, bob.campaign)) for client in (editor, me)]
    assert [("AGI" in each, "spy" in each) for each in told] == [(True, True), (True, False)]
    members.remove(player, bob.campaign.memberships.get(user=player))
    file = me.get(url(fresh(bob).campaign.rulebook, "download")).getvalue().decode()
    assert ("AGI" in file, "spy" in file) == (True, False)
