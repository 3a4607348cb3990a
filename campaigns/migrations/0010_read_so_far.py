"""Gives each past event its game day, and marks as read what came before a member's last visit."""

from django.db import migrations
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps, schema_editor):
    alias = schema_editor.connection.alias
    events, rolls, entries, memberships = (
        apps.get_model(name).objects.using(alias)
        for name in (
            "characters.Event",
            "characters.Roll",
            "characters.Entry",
            "campaigns.Membership",
        )
    )
    of_roll = rolls.filter(uuid=OuterRef("subject")).values("day")[:1]
    of_entry = entries.filter(event=OuterRef("pk")).values("day")[:1]
    of_request = rolls.filter(ask__request=OuterRef("subject")).order_by("-id").values("day")[:1]
    events.update(day=Coalesce(*map(Subquery, (of_roll, of_entry, of_request)), 0))
    seen = events.filter(campaign=OuterRef("campaign"), created_at__lte=OuterRef("seen_at"))
    memberships.update(read_to=Coalesce(Subquery(seen.order_by("-pk").values("pk")[:1]), 0))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_timeline"), ("characters", "0011_timeline")]

    operations = [migrations.RunPython(fill_in)]
