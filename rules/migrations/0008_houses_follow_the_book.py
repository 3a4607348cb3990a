"""A house row's `last_shipped` held what the release said, even if it was copied from a row that a
site admin had edited. It becomes what the row was really given, as far as history can tell."""

from collections import defaultdict
from itertools import pairwise

from django.db import migrations

# Each table, and the field that holds its parent.
TABLES = {
    "Category": "rulebook_id",
    "Skill": "rulebook_id",
    "Task": "skill_id",
    "Use": "skill_id",
    "Input": "use_id",
    "Reward": "use_id",
    "Band": "rulebook_id",
    "CostStep": "rulebook_id",
    "Support": "rulebook_id",
    "Bonus": "support_id",
    "Job": "rulebook_id",
    "Race": "rulebook_id",
}


def given(row, records, fields):
    """Its values before any GM's edit, with what releases have corrected since."""
    values = {name: getattr(records[0] if records else row, name) for name in fields}
    for before, after in pairwise(records):
        if after.history_change_reason == "Changed by a new release":
            changed = (name for name in fields if getattr(before, name) != getattr(after, name))
            values |= {name: getattr(after, name) for name in changed}
    return values


def remember_what_was_given(apps, schema_editor):
    books = apps.get_model("rules", "Rulebook").objects
    shipped = set(books.filter(shipped=True).values_list("pk", flat=True))
    # Each parent of rows: its rulebook, and what it is in any of that system.
    places = {pk: (pk, (system,)) for pk, system in books.values_list("pk", "system")}
    for table, parent in TABLES.items():
        model = apps.get_model("rules", table)
        fields = [f.name for f in model._meta.fields if f.editable and not f.is_relation]
        history, held = defaultdict(list), defaultdict(list)
        past = list(apps.get_model("rules", f"Historical{table}").objects.order_by("history_id"))
        for record in past:
            history[record.id].append(record)
        # The rows that an admin's own use has just gained have no history.
        for record in [*past, *model.objects.filter(last_shipped={})]:
            book, place = places.get(getattr(record, parent), (None, ()))
            if book in shipped:
                held[*place, record.key].append(record)
        for pk, parent_pk, key in list(model.objects.values_list("pk", parent, "key")):
            book, place = places[parent_pk]
            if table in ("Skill", "Use", "Support"):
                places[pk] = book, (*place, table, key)
            records, versions = history[pk], held[*place, key]
            added_by_a_gm = records and records[0].history_change_reason != "The original"
            if book in shipped or not versions or added_by_a_gm:
                continue
            row = model.objects.get(pk=pk)
            # A leaver's copy has house rules and no history, so the book must have held the value.
            theirs = {
                name: value
                for name, value in given(row, records, fields).items()
                if any(getattr(version, name) == value for version in versions)
            }
            if row.last_shipped or len(theirs) == len(fields):
                model.objects.filter(pk=pk).update(last_shipped=row.last_shipped | theirs)
    # The start that follows then merges each of them.
    books.filter(shipped=False).update(last_shipped={})


class Migration(migrations.Migration):
    dependencies = [("rules", "0007_no_product")]

    operations = [migrations.RunPython(remember_what_was_given, migrations.RunPython.noop)]
