"""Logs each stored roll, each action's ledger entries and each contest as an event."""

from heapq import merge
from itertools import islice

from django.db import migrations
from django.db.models import Max, OuterRef, Subquery

BATCH = 1000


def _rolls(rolls):
    columns = (
        "created_at",
        "campaign_id",
        "roller_id",
        "uuid",
        "character_id",
        "secrecy",
        "player_id",
    )
    for at, campaign, actor, uuid, character, secrecy, player in rolls.values_list(
        *columns
    ).iterator():
        event = {"created_at": at, "kind": "roll", "campaign_id": campaign, "actor_id": actor}
        event |= {"subject": uuid, "character_id": character, "everyone": secrecy == "open"}
        yield event, player if secrecy in ("private", "blind") else None


def _actions(entries):
    """Such an event takes as its id the random token that its entries share."""
    columns = ("token", "created_at", "actor_id", "character_id", "character__npc")
    campaigns = ("roll__campaign_id", "character__campaign_id", "character__campaign__solo")
    found = {}
    for token, at, actor, character, npc, rolled_in, now_in, solo in entries.values_list(
        *columns, *campaigns
    ).iterator():
        first = {
            "created_at": at,
            "kind": "sheet",
            "campaign_id": rolled_in or now_in,
            "actor_id": actor,
        }
        event = found.setdefault(
            token, first | {"uuid": token, "character_id": character, "everyone": False}
        )
        event["everyone"] |= not npc
        if event["character_id"] != character:
            event["character_id"] = None
            # One of them may since have left for a campaign of its own.
            event["campaign_id"] = event["campaign_id"] if solo else rolled_in or now_in
    return ((event, None) for event in found.values())


def _together(requests):
    """A contest or groupwork stands for its rolls in the timeline, where the last of them was."""
    rolled = requests.exclude(kind="check").annotate(at=Max("asks__roll__created_at"))
    columns = ("at", "campaign_id", "asker_id", "id", "secrecy")
    for at, campaign, actor, uuid, secrecy in (
        rolled.filter(at__isnull=False).order_by("at").values_list(*columns)
    ):
        event = {"created_at": at, "kind": "request_step", "campaign_id": campaign}
        yield event | {"actor_id": actor, "subject": uuid, "everyone": secrecy == "open"}, None


def log_the_past(apps, schema_editor):
    alias = schema_editor.connection.alias
    rolls, entries, events = (
        apps.get_model("characters", name).objects.using(alias)
        for name in ("Roll", "Entry", "Event")
    )
    told = events.model.players.through
    past = merge(
        _rolls(rolls.order_by("id")),
        _together(apps.get_model("campaigns", "Request").objects.using(alias)),
        _actions(entries.order_by("id")),
        key=lambda pair: pair[0]["created_at"],
    )
    while batch := list(islice(past, BATCH)):
        made = events.bulk_create(events.model(**event) for event, _ in batch)
        told.objects.using(alias).bulk_create(
            told(event_id=event.pk, user_id=player)
            for event, (_, player) in zip(made, batch, strict=True)
            if player
        )
    sheets = events.filter(kind="sheet")
    entries.update(event=Subquery(sheets.filter(uuid=OuterRef("token")).values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_events")]

    operations = [migrations.RunPython(log_the_past)]
