"""Adds whom an event calls, its day, and whether a GM owes something for a roll."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_timeline"),
        ("characters", "0010_pictures"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="roll",
            name="roll_revealed",
        ),
        migrations.AddField(
            model_name="event",
            name="called",
            field=models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name="event",
            name="day",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="event",
            name="private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="roll",
            name="owed",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="event",
            name="subject",
            field=models.UUIDField(db_index=True, null=True),
        ),
        migrations.AddIndex(
            model_name="roll",
            index=models.Index(
                condition=models.Q(("owed", True)), fields=["campaign", "-id"], name="roll_owed"
            ),
        ),
    ]
