"""Every edit has an author, and can be reverted."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.playing import own_rulebook, text
from tests.rules.editing import add_page, revert, revert_page, rules_of, save, url


@pytest.mark.parametrize(
    ("system", "path", "changes", "new_rows", "told"),
    [
        ("ffrpg", "skills/swords", {"name": "Blades"}, {}, "Name: Swords → Blades"),
        ("ffrpg", "skills/stealth", {"tasks-0-number": 25}, {}, "Conditional Modifier: 20 → 25"),
        ("ffrpg", "jobs/thief", {"affinity": "social"}, {}, "→ Social"),
        ("ffrpg", "jobs/thief", {"expertise_skill": "awareness"}, {}, "→ Awareness"),
        ("boogey", "skills/heal", {"uses-0-retired": "on"}, {}, "Retired the use"),
        ("boogey", "supports/lucky", {}, {"bonuses": [{"skill": "heal"}]}, "Added the bonus"),
        ("zodiac-d12", "", {"name": "Ours", "bands-0-number": 3}, {}, "→ Ours"),
        ("zodiac-d12", "", {}, {"costs": [{"level": n, "cost": 20} for n in (9, 10)]}, "SL 10"),
    ],
)
def test_an_edit_is_signed_and_reverts_whole(
    campaign_in, editor, system, path, changes, new_rows, told
):
    ours = own_rulebook(campaign_in(system))
    table, _, key = path.partition("/")
    row, before = getattr(ours, table).get(key=key) if path else ours, rules_of(ours)
    save(editor, url(row), changes, **new_rows)
    edited, history = rules_of(ours), text(editor.get(url(row, "history")))
    assert edited != before
    assert "· gm" in history
    assert told in history
    revert(editor, ours)
    assert rules_of(ours) == before
    revert(editor, ours)
    assert rules_of(ours) == edited


def test_reverting_a_new_skill_retires_it(ours, editor):
    save(editor, add_page(ours, "skill"), {"name": "Fish", "category": "lore", "attribute": "AGI"})
    revert(editor, ours)
    assert rules_of(ours).skills["fish"].retired


def test_a_revert_previews_its_effect_on_the_party(bob, ours, editor):
    save(editor, url(ours.categories.get(key="primary")), {"base": 30})
    [(character, impact)] = editor.get(revert_page(editor, ours)).context["impacts"]
    assert character.name == bob.name
    assert ("Athletics", "57%", "47%") in [(s.label, s.before, s.after) for s in impact.shifts]


def test_a_deleted_row_comes_back(ours, editor):
    address = url(ours.skills.get(key="heal"))
    save(editor, address, tasks=[{"name": "Burns", "number": 20}])
    before = rules_of(ours)
    save(editor, address, {f"tasks-{len(before.skills['heal'].tasks) - 1}-DELETE": "on"})
    assert "Deleted the table row “Burns” in Heal" in text(editor.get(url(ours, "history")))
    revert(editor, ours)
    assert rules_of(ours) == before


def test_a_revert_leaves_later_edits_alone_and_never_makes_a_clash(ours, editor):
    heal = url(ours.skills.get(key="heal"))
    save(editor, heal, {"name": "Mend"})
    save(editor, heal, {"attribute": "AGI"})
    save(editor, url(ours.skills.get(key="nature")), {"name": "Heal"})
    assert "“Heal” already exists" in text(revert(editor, ours, 2))
    revert(editor, ours)
    revert(editor, ours, 3)
    skill = rules_of(ours).skills["heal"]
    assert (skill.name, skill.attribute) == ("Heal", "AGI")


def test_a_revert_waits_for_a_second_look_if_the_rules_have_changed(ours, editor):
    save(editor, url(ours.skills.get(key="heal")), {"name": "Mend"})
    page = editor.post(revert_page(editor, ours), {"version": ours.version})
    assert "Check this again" in page.text
    assert rules_of(ours).skills["heal"].name == "Mend"


def test_retiring_in_bulk_is_one_edit_and_an_untouched_save_is_none(ours, editor):
    before, picked = rules_of(ours), [skill.pk for skill in ours.skills.all()[:3]]
    editor.post("/admin/rules/skill/", {"action": "retire", "_selected_action": picked})
    save(editor, url(ours.skills.get(key="heal")))
    assert len(editor.get(url(ours, "history")).context["edits"]) == 1
    revert(editor, ours)
    assert rules_of(ours) == before


def test_a_page_of_history_has_its_own_edits_each_with_the_value_before_it(
    ours, editor, monkeypatch
):
    monkeypatch.setattr("rules.admin.history.EDITS_ON_A_PAGE", 2)
    for name in ("Mend", "Patch", "Tend"):
        save(editor, url(ours.skills.get(key="heal")), {"name": name})
    newer, older = (text(editor.get(f"{url(ours, 'history')}?page={n}")) for n in (1, 2))
    renamings = ("Patch → Tend", "Mend → Patch", "Heal → Mend")
    assert [each in newer for each in renamings] == [True, True, False]
    assert [each in older for each in renamings] == [False, False, True]


def test_retiring_more_rows_costs_no_more_queries(ours, editor):
    def queries(skills):
        with CaptureQueriesContext(connection) as captured:
            editor.post("/admin/rules/skill/", {"action": "retire", "_selected_action": skills})
        return len(captured)

    first, second, *rest = ours.skills.values_list("pk", flat=True)
    queries([first])
    assert queries([second]) == queries(rest)
    assert all(skill.retired for skill in rules_of(ours).skills.values())
