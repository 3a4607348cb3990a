"""Adds phone notices, and lets a delivery to Discord be about more than a roll or a request."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def name_subjects(apps, schema_editor):
    alias = schema_editor.connection.alias
    deliveries = apps.get_model("campaigns.Delivery").objects.using(alias)
    roll = apps.get_model("characters.Roll").objects.filter(pk=models.OuterRef("roll"))
    deliveries.exclude(roll=None).update(topic="roll", subject=models.Subquery(roll.values("uuid")))
    deliveries.exclude(request=None).update(topic="request", subject=models.F("request"))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0016_nudged_at"),
        ("characters", "0011_timeline"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("private_pem", models.TextField()),
                ("public_pem", models.TextField()),
                ("for_browsers", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="delivery",
            name="edit",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="delivery",
            name="event",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="characters.event",
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="subject",
            field=models.UUIDField(default=uuid.uuid4),
        ),
        migrations.AddField(
            model_name="delivery",
            name="topic",
            field=models.CharField(
                choices=[
                    ("test", "Test message"),
                    ("roll", "Roll"),
                    ("request", "Request"),
                    ("summary", "Contest’s result"),
                    ("post", "Timeline post"),
                    ("call", "Mention"),
                ],
                default="test",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="outbox",
            name="with_posts",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(name_subjects),
        migrations.RemoveField(
            model_name="delivery",
            name="request",
        ),
        migrations.RemoveField(
            model_name="delivery",
            name="roll",
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("endpoint", models.TextField(unique=True)),
                ("p256dh", models.TextField()),
                ("auth", models.TextField()),
                ("password_stamp", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("trouble", models.TextField(blank=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "device",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="campaigns.device",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.event",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DiscordMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.CharField(max_length=41)),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("test", "Test message"),
                            ("roll", "Roll"),
                            ("request", "Request"),
                            ("summary", "Contest’s result"),
                            ("post", "Timeline post"),
                            ("call", "Mention"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.UUIDField()),
                ("discord_id", models.CharField(blank=True, max_length=20)),
                ("digest", models.CharField(max_length=64)),
                ("mentions", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="discord_messages",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("subject", "topic", "place", "campaign"), name="one_discord_message"
                    )
                ],
            },
        ),
    ]
