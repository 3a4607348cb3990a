"""Apart from the filling in, since PostgreSQL may not alter a table that it has just written to."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0014_note_audiences")]

    operations = [migrations.RemoveField("note", "gm_only")]
