"""Campaigns for the benchmarks. Import this only once Django is set up."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import cycle
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.members import services as members
from campaigns.models import Campaign, Post, Request
from campaigns.settings import services as campaigns
from characters.models import Character, Entry, Event, Roll
from characters.rolls.services import RollOptions, make_roll
from rules.engine.checks import Attempt
from rules.models import Rulebook
from tests.builds import BUILDS
from tests.playing import add_character

CSRF = "c" * 32
ROLLS_A_DAY, OTHERS_A_DAY = 100, 20


@dataclass
class Table:
    campaign: Campaign
    gm: User
    party: list[Character]


def cookie_of(user, backend=settings.PASSWORD_BACKEND):
    client = Client()
    client.force_login(user, backend=backend)
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={client.cookies[name].value}; {settings.CSRF_COOKIE_NAME}={CSRF}"


@transaction.atomic
def make_table(system, players, rolls, build=None):
    gm, *users = (User.objects.create(username=uuid4().hex[:12]) for _ in range(players + 1))
    campaign = campaigns.create_campaign(gm, "Bench", Rulebook.objects.shipped().get(system=system))
    party = []
    for user in users:
        members.join(user, campaign, campaign.invite_code)
        party.append(add_character(campaign, user, build or BUILDS[system]))
    skills = cycle(["acrobatics", "stealth" if system != "zodiac-d12" else "hide", "acrobatics"])
    for _, character in zip(range(rolls), cycle(party), strict=False):
        attempt = Attempt(skill=next(skills), reason="Across the rooftops")
        make_roll(character.owner, character, attempt, RollOptions())
    return Table(campaign, gm, party)


def _write_and_ask(table, event):
    """A day's posts, changes by hand and finished requests."""
    campaign, gm, each = table.campaign, table.gm, range(OTHERS_A_DAY)
    talk = partial(Post, campaign=campaign, author=gm, by_gm=True, voice="talk", text="Onward.")
    told = Event.objects.bulk_create(event(kind="post", subject=uuid4(), actor=gm) for _ in each)
    Post.objects.bulk_create(talk(id=e.subject, event=e) for e in told)
    edits = Event.objects.bulk_create(event(kind="sheet", actor=gm) for _ in each)
    edit = partial(Entry, character=table.party[0], actor=gm, kind="edit", change_data=[], lines=[])
    Entry.objects.bulk_create(edit(event=e, day=e.day) for e in edits)
    asked = partial(Request, campaign=campaign, asker=gm, kind="check", title="Hide", open=False)
    Request.objects.bulk_create(asked(secrecy="open") for _ in each)


@transaction.atomic
def age(table, total):
    """Copies a campaign's rolls, each with its ledger entries, over later game days."""
    rolls = list(table.campaign.rolls.order_by("id"))
    entries = list(Entry.objects.filter(roll__in=rolls).select_related("roll"))
    by_roll = [[entry for entry in entries if entry.roll_id == roll.pk] for roll in rolls]
    days = total // ROLLS_A_DAY
    for day in range(2, days + 1):
        for roll in rolls:
            roll.pk, roll.uuid, roll.day = None, uuid4(), day
        Roll.objects.bulk_create(rolls)
        rolled = partial(Event, campaign=table.campaign, kind="roll", everyone=True, day=day)
        at = timezone.now() - timedelta(days=days - day)
        rolled(kind="day", created_at=at).save()
        _write_and_ask(table, partial(rolled, created_at=at))
        events = Event.objects.bulk_create(
            rolled(subject=roll.uuid, character_id=roll.character_id, created_at=at)
            for roll in rolls
        )
        for roll, event, own in zip(rolls, events, by_roll, strict=True):
            for entry in own:
                entry.pk, entry.uuid, entry.roll, entry.event = None, uuid4(), roll, event
        Entry.objects.bulk_create(entries)
    Campaign.objects.filter(pk=table.campaign.pk).update(day=days)
    table.campaign.memberships.update(read_to=table.campaign.events.first().pk)
