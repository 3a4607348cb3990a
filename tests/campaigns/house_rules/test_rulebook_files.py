"""A rulebook downloads and uploads as one file."""

import tomllib
from copy import copy
from dataclasses import replace

import pytest
from django.db import models

from rules.admin.draft import Draft, used_fields
from rules.admin.rulebook_files.reading import read
from rules.admin.systems import has_rows
from rules.contents import released, values_of
from rules.copying import copy_rulebook
from rules.engine.systems import SYSTEMS
from rules.models import ROW_MODELS, Number
from rules.shipped.files import shipped_rulebook
from tests.playing import own_rulebook
from tests.rules.editing import agree, apply_file, go_back, revert, rules_of, save, send_file, url

FRIDAY = 'name = "Friday rules"\nextends = "boogey"\n\n[numbers]\ntagged_bonus = 20\n'
SEEDS = """
attributes.LCK = {name = "Luck"}
statistics.fortune = {name = "Fortune", formula = "LCK * 2"}
tables.pies = {name = "Pies", choices.plum = {name = "Plum", values = "Taste = sweet"}}
weapon_classes.pans = {name = "Pans", scales = [2, 3]}
wares.pan = {name = "Pan", slot = "weapon", bonuses = {Fortune = 2}}
spells.zap = {name = "Zap", effect = "magical", formula = "MAG + d6", statuses = ["Stop 2"]}
traits.bold = {name = "Bold", points = 1, effects.hp = {changes = "hp", amount = "2"}}
abilities.tough = {name = "Tough", effects.proof = {changes = "immune", subject = "Venom"}}
rests.nap = {name = "Nap", share = 20, lasting = ["Stone"]}
level_formulas.ours = {gives = "xp", from_level = 50, formula = "9 * Level"}
[skills.SKILL]
tasks.ours = {name = "Ours", number = 10}
[skills.SKILL.uses.ours]
name = "Ours"
inputs.stake = {name = "Stake"}
rewards.win = {amount = "Stake + Fortune"}
"""


def file_of(client, book):
    return client.get(url(book, "download")).getvalue()


def on_a_new_site(data, system):
    return read(data.decode(), system, "Any", released(shipped_rulebook(system))).result()


def other_values(field, value):
    if isinstance(field, models.BooleanField):
        return [not value]
    if isinstance(field, models.IntegerField):
        return [1] if value is None else [None] * field.null + [value + 1, value - 1]
    if isinstance(value, dict):
        return [value | {"Zoë luck": -1}]
    return (
        [[*value, "Zoë"], [7]] if isinstance(value, list) else [f'{value} "Zoë" \\', f"{value} Zoë"]
    )


def edit_everything(book, gm):
    """In each table, gives one row a new value in every field that takes one, and adds a row."""
    draft = Draft(book)

    def passes(row, values):
        errors = draft.edit(row, values) or ("uses" in row.path and any(draft.faults()))
        return not errors and not (
            values.keys() & {"name", "value", "plain", "formula", "from_level"}
            and any(draft.clashes())
        )

    for model in ROW_MODELS:
        rows = [row for row in draft.every_row() if type(row) is model]
        if not rows:
            continue
        row, twin = rows[0], model(**values_of(rows[-1]) | {"position": None})
        for name in used_fields(book, model) if model.frozen else {"value", "cost"} & {*vars(row)}:
            before = values_of(row)
            for value in other_values(model._meta.get_field(name), before[name]):
                if name != "retired" and passes(row, {name: value}):
                    break
                draft.put(row, before)
        if model.frozen:
            setattr(twin, model.parent_field, getattr(rows[-1], model.parent_field))
            twin.key = "TWIN" if row.key.isupper() else "copy"
            twin.name = "Twin" + model.__name__
            draft.add(twin)
            if not passes(twin, {}):
                draft.put(twin, {"retired": True})
            if not passes(rows[-1], {"retired": True}):
                draft.put(rows[-1], {"retired": False})
    edited = {type(change.row) for change in draft.changes()}
    assert draft.save(gm, "")
    return edited


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_rulebook_round_trips_with_edits_in_every_table(campaign_in, editor, gm, system):
    ours = own_rulebook(campaign_in(system))
    untouched = rules_of(ours)
    assert tomllib.loads(file_of(editor, ours).decode()) == {"name": ours.name, "extends": system}
    apply_file(editor, ours, SEEDS.replace("SKILL", list(untouched.skills)[-1]))
    ours.refresh_from_db()
    tables = {model for model in ROW_MODELS if model is Number or has_rows(system, model)}
    assert edit_everything(ours, gm) == tables
    data, edited = file_of(editor, ours), rules_of(ours)

    assert repr(on_a_new_site(data, system)) == repr(edited)
    assert send_file(editor, ours, data).context["total"] == 0
    other = own_rulebook(campaign_in(system))
    agree(editor, other, send_file(editor, other, data))
    assert repr(rules_of(other)) == repr(edited)
    assert revert(editor, other).status_code == 302
    assert rules_of(other).numbers == untouched.numbers
    assert go_back(editor, ours).status_code == 302
    assert revert(editor, ours).status_code == 302
    assert repr(rules_of(ours)) == repr(edited)


def test_an_upload_is_previewed_and_saved_once_as_one_edit(bob, ours, editor):
    before, preview = rules_of(ours), send_file(editor, ours, FRIDAY)
    assert preview.context["impacts"][0][1].shifts
    assert rules_of(ours) == before
    agree(editor, ours, preview)
    assert agree(editor, ours, preview).context["total"] == 0
    numbers = {**before.numbers, "tagged_bonus": 20}
    assert rules_of(ours) == replace(before, name="Friday rules", numbers=numbers)
    assert tomllib.loads(file_of(editor, ours).decode()) == tomllib.loads(FRIDAY)
    assert len(editor.get(url(ours, "history")).context["edits"]) == 1
    revert(editor, ours)
    assert rules_of(ours) == before


def test_the_preview_names_a_characters_skill_that_would_be_retired(bob, ours, editor):
    preview = send_file(editor, ours, 'extends = "boogey"\nwithout = ["skills.athletics"]')
    [(_, impact)] = preview.context["impacts"]
    assert [(shift.label, shift.after) for shift in impact.shifts] == [("Athletics", "retired")]


def test_one_bad_value_stops_the_whole_file(ours, editor):
    before = rules_of(ours)
    page = send_file(editor, ours, f"{FRIDAY}[skills.heal]\ndaily_limit = 0")
    assert [each.split(":")[0] for each in page.context["problems"]] == ["skills.heal.daily_limit"]
    assert rules_of(ours) == before


def test_another_editors_change_needs_a_second_look(ours, editor):
    preview = send_file(editor, ours, FRIDAY)
    save(editor, url(ours.skills.get(key="heal")), {"name": "Mend"})
    again = agree(editor, ours, preview)
    assert again.context["stale"]
    assert again.context["undone"]["lines"][0][1] == ["Name: Mend → Heal"]
    assert rules_of(ours).numbers["tagged_bonus"] == 25


def test_a_draft_that_was_overtaken_saves_nothing(ours, gm):
    first, second = Draft(ours), Draft(copy(ours))
    first.put(first.book, {"name": "First"})
    second.put(second.book, {"name": "Second"})
    assert (first.save(gm, ""), second.save(gm, "")) == (True, False)
    assert rules_of(ours).name == "First"


@pytest.mark.parametrize(("fields", "name"), [({}, "Heal"), ({"keep": "on"}, "Mend")])
def test_what_a_file_leaves_out_goes_back_to_the_book_unless_kept(ours, editor, fields, name):
    save(editor, url(ours.skills.get(key="heal")), {"name": "Mend"})
    apply_file(editor, ours, 'skills.heal.attribute = "AGI"', **fields)
    heal = rules_of(ours).skills["heal"]
    assert (heal.name, heal.attribute) == (name, "AGI")


def test_a_site_admins_edits_hold_under_a_file_and_travel_in_one(ours, editor, host, rulebooks):
    shipped = rulebooks["boogey"]
    apply_file(host, shipped, "numbers = {rating_cap = 90, secondary_bonus = 10}")
    assert on_a_new_site(file_of(host, shipped), "boogey") == rules_of(shipped)
    apply_file(editor, ours, "numbers = {tagged_bonus = 20, secondary_bonus = 15}")
    data = file_of(editor, ours)
    numbers = {"tagged_bonus": 20, "secondary_bonus": 15, "rating_cap": 90}
    assert tomllib.loads(data.decode())["numbers"] == numbers
    assert on_a_new_site(data, "boogey") == rules_of(ours)


def test_only_a_rulebooks_editors_reach_its_file(ours, me, editor, rulebooks):
    shipped = rulebooks["boogey"]
    for view in ("download", "file", "reset"):
        assert me.get(url(ours, view), follow=True).status_code == 403
        for book in (shipped, copy_rulebook(shipped, "Theirs")):
            assert editor.get(url(book, view)).status_code == 404
