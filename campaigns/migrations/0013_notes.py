"""Gives notes an audience, pins, pictures, text to search, and what a recap covers."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_no_seen_at"), ("characters", "0011_timeline")]

    operations = [
        migrations.AddField(
            "note",
            "audience",
            models.CharField(
                choices=[("everyone", "Everyone"), ("gms", "Only GMs"), ("author", "Only me")],
                default="gms",
                max_length=10,
            ),
            preserve_default=False,
        ),
        migrations.AddField("note", "pinned", models.BooleanField(default=False)),
        migrations.AddField("note", "searched", models.TextField(default="")),
        migrations.AddField(
            "note",
            "recap_to",
            models.ForeignKey(
                "characters.event", django.db.models.deletion.PROTECT, related_name="+", null=True
            ),
        ),
        migrations.CreateModel(
            name="NotePicture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        "campaigns.note", django.db.models.deletion.CASCADE, related_name="pictures"
                    ),
                ),
                (
                    "picture",
                    models.OneToOneField(
                        "characters.picture", django.db.models.deletion.PROTECT, related_name="+"
                    ),
                ),
            ],
            options={"ordering": ["id"]},
        ),
    ]
