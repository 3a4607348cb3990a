"""Adds posts, and how far each member has read."""

import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import characters.models.stored


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_deliveries"),
        ("characters", "0010_pictures"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="discord_id",
            field=models.CharField(blank=True, max_length=20, verbose_name="Discord ID"),
        ),
        migrations.AddField(
            model_name="membership",
            name="read_to",
            field=models.BigIntegerField(default=0, editable=False),
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "voice",
                    models.CharField(
                        choices=[
                            ("narration", "Narration"),
                            ("speech", "Speech"),
                            ("talk", "Table talk"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=80)),
                ("by_gm", models.BooleanField()),
                ("text", models.TextField(blank=True)),
                ("dice_data", models.JSONField(default=list)),
                ("edited_at", models.DateTimeField(null=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "deleted_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="post",
                        to="characters.event",
                    ),
                ),
                (
                    "picture",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="characters.picture",
                    ),
                ),
                (
                    "roll",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="replies",
                        to="characters.roll",
                    ),
                ),
            ],
            options={"db_table": "campaigns_timeline_post"},
            bases=(characters.models.stored.StoresJson, models.Model),
        ),
    ]
