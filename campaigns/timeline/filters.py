"""Narrows the timeline to a kind of item, a character, a skill, a day or some words."""

from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import In
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat
from campaigns.models import Ask, Campaign, Post
from campaigns.models.campaign import LAST_DAY
from campaigns.models.post import STORY
from campaigns.timeline.changes import entries_for
from campaigns.timeline.items import ROLLED, Item, listed
from characters.ledger.events import Kind
from characters.models import Character, Entry, Event, Roll, Viewer
from characters.models.skill_key import of_skill
from characters.web.fields import WholeNumber, Words
from characters.web.regions import REQUESTS
from rules.engine.names import alphabetical, key_of, specialisation_of, unaccented
from rules.engine.wording import dotted
from rules.queries import first, rows

_SHOWN = {
    "": ("All", Q()),
    "story": ("Story", Q(kind=Kind.POST) & ~Q(post__voice=Post.Voice.TALK)),
    "whispers": ("Whispers", Q(kind=Kind.POST, everyone=False)),
    "rolls": ("Rolls", Q(kind__in=(*ROLLED, *REQUESTS))),
    "changes": ("Sheets", Q(kind=Kind.SHEET)),
}
_USUAL = 40
"""A character, a skill or a story that is in fewer than one of this many recent events is rare."""


class _Wanted(NamedTuple):
    before: UUID | None
    who: UUID | None
    day: int | None
    skill: str | None
    specialised: str | None
    """The whole reference, if only one of its specialisations is wanted."""


def _of_skill(wanted: _Wanted) -> Q:
    return of_skill(wanted.skill) & (Q(skill=wanted.specialised) if wanted.specialised else Q())


def _leads(campaign: Campaign, wanted: _Wanted) -> QuerySet[Any]:
    """The events of a skill's own rolls and asks, of all that a character has, or of the story."""
    if not (wanted.skill or wanted.who):
        return Post.objects.filter(STORY, campaign=campaign.pk).values("event")
    own = Q(_of_skill(wanted), campaign=campaign.pk) if wanted.skill else Q(character=wanted.who)
    subjects = Roll.objects.filter(own).values("uuid"), Ask.objects.filter(own).values("request")
    leads: list[QuerySet[Any, Any]] = [
        Event.objects.filter(subject__in=each).values("pk") for each in subjects
    ]
    if not wanted.skill:
        leads += [model.objects.filter(own).values("event") for model in (Post, Entry)]
    lead, *others = (each.order_by() for each in leads)
    return lead.union(*others, all=True)


def _has_leads(wanted: _Wanted, show: str) -> bool:
    return bool(wanted.who or wanted.skill) or show == "story"


@rows()
def _narrowed(
    campaign: Campaign,
    viewer: Viewer,
    end: int,
    wanted: _Wanted,
    *,
    show: str,
    most: int,
    rare: bool,
) -> QuerySet[Event]:
    """For whatever has leads, only the recent log is read, or if it is `rare` only those."""
    log, subject = Event.objects.filter(campaign=campaign.pk), OuterRef("subject")
    asks, stretch = Ask.objects.filter(request=subject), Q(pk__lte=end)
    if wanted.before:
        stretch &= Q(pk__lt=log.filter(uuid=wanted.before).values("pk")[:1])
    if rare:
        stretch &= Q(pk__in=_leads(campaign, wanted))
    elif _has_leads(wanted, show):
        oldest = log.filter(stretch).values("pk")[most * _USUAL :][:1]
        stretch &= Q(pk__gt=Coalesce(Subquery(oldest), 0))
    events = listed(campaign, viewer).filter(stretch)
    if who := wanted.who:
        changes = entries_for(OuterRef("campaign"), viewer).filter(event=OuterRef("pk"))
        # Were these filtered by the character, SQLite might walk all of theirs for each event.
        changed, asked = (Q(In(who, each.values("character"))) for each in (changes, asks))
        events = events.filter(Q(character=who) | changed | asked)
    if wanted.day:
        events = events.filter(day=wanted.day)
    if wanted.skill:
        rolls = Roll.objects.filter(_of_skill(wanted), uuid=subject)
        events = events.filter(Exists(rolls) | Exists(asks.filter(_of_skill(wanted))))
    return events.filter(_SHOWN[show][1])[:most]


@rows()
def _known_to(campaign: Campaign, viewer: Viewer, pk: UUID) -> QuerySet[Character]:
    """It may have been deleted."""
    found = Character.objects.filter(campaign=campaign.pk, pk=pk)
    return found if viewer.is_gm else found.filter(npc=False)


class TimelineFilter(forms.Form):
    q = Words(label="Words", required=False)
    show = forms.ChoiceField(
        choices=[(key, label) for key, (label, _) in _SHOWN.items()],
        widget=forms.RadioSelect,
        required=False,
    )
    character = forms.UUIDField(required=False)
    skill = Words(required=False)
    day = WholeNumber(1, LAST_DAY, required=False)
    before = forms.UUIDField(required=False)

    def list_choices(self, seat: CampaignSeat) -> None:
        characters = seat.campaign.characters.present()
        readable = characters if seat.is_gm else characters.filter(npc=False)
        book, system = seat.campaign.book, seat.campaign.system
        skills = [
            (ref, system.name(book, ref)) for ref in (*book.skills, *system.attribute_checks(book))
        ]
        self.fields["character"].widget = forms.Select(
            choices=[("", "Anyone"), *((c.pk, seat.campaign.label(c)) for c in readable)]
        )
        self.fields["skill"].widget = forms.Select(
            choices=[("", "Any skill"), *sorted(skills, key=lambda pair: alphabetical(pair[1]))]
        )

    def events(self, seat: CampaignSeat, most: int) -> list[Event]:
        """Narrowed by all but the words, which `matches` looks for."""
        if not self.is_valid():
            return []
        data, ref = self.cleaned_data, self.cleaned_data["skill"]
        skill = (key_of(ref), ref) if specialisation_of(ref) else (ref or None, None)
        wanted = _Wanted(data["before"], data["character"], data["day"], *skill)
        log = seat.campaign, seat.viewer, seat.log_end
        narrowed = partial(_narrowed, *log, wanted, show=data["show"], most=most)
        found = narrowed(rare=False)
        rare = len(found) < most and _has_leads(wanted, data["show"])
        return narrowed(rare=True) if rare else found

    @cached_property
    def words(self) -> list[str]:
        return unaccented(self.cleaned_data["q"]).split() if self.is_valid() else []

    def described(self, seat: CampaignSeat) -> str:
        data, campaign = self.cleaned_data, seat.campaign
        who = data["character"]
        named = who and first(_known_to(campaign, seat.viewer, who))
        parts = [
            data["q"] and f"“{data['q']}”",
            data["show"] and _SHOWN[data["show"]][0],
            campaign.label(named) if named else who and "One character",
            data["skill"] and campaign.system.name(campaign.book, data["skill"]),
            data["day"] and f"Day {data['day']}",
        ]
        return dotted(*parts) or "An earlier page"

    def matches(self, item: Item) -> bool:
        text = unaccented(" ".join(item.words))
        return all(word in text for word in self.words)
