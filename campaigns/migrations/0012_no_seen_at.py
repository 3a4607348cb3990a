"""Drops the time of a last visit, which `read_to` replaces."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_live"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="membership",
            name="seen_at",
        ),
    ]
