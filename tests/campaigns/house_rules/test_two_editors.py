"""Two people with one admin page open keep each other's changes."""

import pytest

from campaigns.models import Campaign
from campaigns.settings import services as campaigns
from tests.playing import gm_of
from tests.rules.editing import filled, rules_of, save, url, values


def again(client, refusal):
    """Presses Save on a page that was refused, as it stands."""
    data = values(refusal.context["adminform"].form) | {"seen": refusal.context["seen"]}
    for inline in refusal.context["inline_admin_formsets"]:
        for form in [inline.formset.management_form, *inline.formset.forms]:
            data |= values(form)
    return client.post(refusal.wsgi_request.get_full_path(), data)


@pytest.fixture
def heal(ours):
    return ours.skills.get(key="heal")


@pytest.fixture
def splint(editor, heal):
    """The prefix of a house row's fields, at the end of Heal's table."""
    save(editor, url(heal), tasks=[{"name": "Splint", "number": 5}])
    return f"tasks-{heal.tasks.count() - 1}"


def splints(heal):
    return list(heal.tasks.filter(name="Splint").values_list("number", flat=True))


def test_a_stale_page_saves_only_what_it_touched(ours, editor, heal, splint):
    stale = filled(editor, url(heal), {"attribute": "AGI", f"{splint}-name": "Sling"})
    theirs = {"name": "Mend", "blind": "on", "note": "One\r\nTwo"}
    theirs |= {"daily_limit": 3, "uses-0-retired": "on"}
    save(editor, url(heal), theirs | {f"{splint}-number": 15}, tasks=[{"name": "New", "number": 1}])

    assert editor.post(url(heal), stale).status_code == 302
    skill = rules_of(ours).skills["heal"]
    assert (skill.name, skill.attribute, skill.daily_limit) == ("Mend", "AGI", 3)
    assert (skill.blind, skill.uses[0].retired) == (True, True)
    assert skill.note == "One\nTwo"
    assert [(task.name, task.number) for task in skill.tasks[-2:]] == [("Sling", 15), ("New", 1)]


def test_a_stale_page_keeps_an_unticked_box_and_a_list_of_lines(rulebooks, host):
    book = rulebooks["ffrpg"]
    address = url(book.skills.get(key="lore"))
    stale = filled(host, address, {"name": "Learning"})
    save(host, address, {"groupwork": "", "samples": "Herbs\r\nSalves"})
    assert host.post(address, stale).status_code == 302
    skill = rules_of(book).skills["lore"]
    assert (skill.name, skill.groupwork, skill.samples) == ("Learning", False, ("Herbs", "Salves"))


@pytest.mark.parametrize("table", ["", "skills", "categories", "supports"])
def test_an_untouched_stale_page_of_any_kind_changes_nothing(ours, editor, table):
    address = url(getattr(ours, table).first() if table else ours)
    stale = filled(editor, address)
    save(editor, address, {"name": "Renamed", "retired": "on", "bands-0-name": "Child's play"})
    renamed = rules_of(ours)
    assert editor.post(address, stale).status_code == 302
    assert rules_of(ours) == renamed


def test_a_field_that_both_changed_is_refused_once_by_name(ours, editor, heal):
    stale = filled(editor, url(heal), {"name": "Cure", "daily_limit": 2, "note": "Mine"})
    save(editor, url(heal), {"name": "Mend", "daily_limit": 2, "attribute": "AGI"})

    refusal = editor.post(url(heal), stale)
    errors = refusal.context["adminform"].errors
    assert list(errors) == ["name"]
    assert "Mend" in errors["name"][0]
    assert 'value="Cure"' in refusal.text
    assert rules_of(ours).skills["heal"].name == "Mend"

    assert again(editor, refusal).status_code == 302
    skill = rules_of(ours).skills["heal"]
    assert (skill.name, skill.note, skill.attribute) == ("Cure", "Mine", "AGI")


@pytest.mark.parametrize(
    ("theirs", "mine", "meanwhile", "at_last"),
    [
        (("number", 10), ("number", 20), [10], [20]),
        (("number", 10), ("DELETE", "on"), [10], []),
        (("DELETE", "on"), ("number", 20), [], [20]),
    ],
)
def test_a_table_row_that_both_changed_is_refused_once(
    editor, heal, splint, theirs, mine, meanwhile, at_last
):
    stale = filled(editor, url(heal), {f"{splint}-{mine[0]}": mine[1]})
    save(editor, url(heal), {f"{splint}-{theirs[0]}": theirs[1]})
    refusal = editor.post(url(heal), stale)
    assert len(refusal.context["errors"]) == 1
    assert splints(heal) == meanwhile
    assert again(editor, refusal).status_code == 302
    assert splints(heal) == at_last


@pytest.mark.parametrize("deleted_too", ["", "on"])
def test_a_row_deleted_meanwhile_stays_deleted_and_the_rest_is_saved(
    editor, heal, splint, deleted_too
):
    mine = {f"{splint}-DELETE": deleted_too}
    stale = filled(editor, url(heal), mine, tasks=[{"name": "Stitches", "number": 30}])
    save(editor, url(heal), {f"{splint}-DELETE": "on"})
    assert editor.post(url(heal), stale).status_code == 302
    assert splints(heal) == []
    assert heal.tasks.get(name="Stitches").number == 30


def test_a_stale_account_page_does_not_let_someone_back_in(host, player):
    address = f"/admin/accounts/user/{player.pk}/change/"
    stale = filled(host, address, {"username": "Rydia"})
    save(host, address, {"is_active": ""})
    assert host.post(address, stale).status_code == 302
    player.refresh_from_db()
    assert (player.username, player.is_active) == ("Rydia", False)


def test_a_stale_campaign_page_keeps_what_its_gm_has_done(host, campaign, player):
    address = f"/admin/campaigns/campaign/{campaign.pk}/change/"
    stale = filled(host, address, {"new_gm": player.pk})
    campaigns.configure(gm_of(campaign), campaign, name="The Short Road", archived=True)
    campaigns.delete(gm_of(campaign), campaign)
    assert host.post(address, stale).status_code == 302
    after = Campaign.objects.get()
    assert (after.name, after.archived, bool(after.deleted_at)) == ("The Short Road", True, True)
    assert after.memberships.get(user=player).is_gm
