"""Fills in each note's audience and the text that a search reads."""

from django.db import migrations

from characters.files.markup import from_markdown_text
from rules.engine.names import unaccented


def fill_in(apps, schema_editor):
    notes = apps.get_model("campaigns.Note").objects.using(schema_editor.connection.alias)
    notes.filter(gm_only=False).update(audience="everyone")
    for pk in list(notes.values_list("pk", flat=True)):
        title, body = notes.values_list("title", "body").get(pk=pk)
        notes.filter(pk=pk).update(searched=unaccented(f"{title} {from_markdown_text(body)}"))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_notes")]

    operations = [migrations.RunPython(fill_in)]
