"""Drops the time of a roll's reveal, which its amendments hold too."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_stash"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="roll",
            name="revealed_at",
        ),
    ]
