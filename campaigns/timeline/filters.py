"""Narrows the timeline to a kind of item, a character, a skill, a day or some words."""

from django import forms
from django.db.models import Exists, OuterRef, Q

from campaigns.access import CampaignSeat
from campaigns.models import Ask, Post
from campaigns.models.campaign import LAST_DAY
from campaigns.timeline.changes import entries_for
from campaigns.timeline.items import ROLLED, Item
from characters.ledger.events import Kind
from characters.models import Roll
from characters.models.event import EventQuerySet
from characters.web.fields import WholeNumber, Words
from characters.web.regions import REQUESTS
from rules.engine.names import alphabetical, unaccented
from rules.engine.wording import dotted

_SHOWN = {
    "": ("All", Q()),
    "story": ("Story", Q(kind=Kind.POST) & ~Q(post__voice=Post.Voice.TALK)),
    "whispers": ("Whispers", Q(kind=Kind.POST, everyone=False)),
    "rolls": ("Rolls", Q(kind__in=(*ROLLED, *REQUESTS))),
    "changes": ("Sheets", Q(kind=Kind.SHEET)),
}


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

    def narrow(self, events: EventQuerySet, seat: CampaignSeat) -> EventQuerySet:
        """By all but the words, which `matches` looks for."""
        if not self.is_valid():
            return events.none()
        data, subject = self.cleaned_data, OuterRef("subject")
        asks = Ask.objects.filter(request=subject)
        if data["before"]:
            cursor = seat.campaign.events.filter(uuid=data["before"]).values("pk")
            events = events.filter(pk__lt=cursor[:1])
        if who := data["character"]:
            entries = entries_for(seat.campaign.pk, seat.viewer).filter(event=OuterRef("pk"))
            events = events.filter(
                Q(character=who)
                | Exists(entries.filter(character=who))
                | Exists(asks.filter(character=who))
            )
        if data["day"]:
            events = events.filter(day=data["day"])
        if ref := data["skill"]:
            of_skill = Q(skill=ref) | Q(skill__startswith=f"{ref}:")
            rolls = Roll.objects.filter(of_skill, uuid=subject)
            events = events.filter(Exists(rolls) | Exists(asks.filter(of_skill)))
        return events.filter(_SHOWN[data["show"]][1])

    @property
    def words(self) -> list[str]:
        return unaccented(self.cleaned_data["q"]).split() if self.is_valid() else []

    def described(self, seat: CampaignSeat) -> str:
        data, campaign = self.cleaned_data, seat.campaign
        named = campaign.characters.filter(pk=data["character"], npc=False).first()
        parts = [
            data["q"] and f"“{data['q']}”",
            data["show"] and _SHOWN[data["show"]][0],
            campaign.label(named) if named else data["character"] and "One character",
            data["skill"] and campaign.system.name(campaign.book, data["skill"]),
            data["day"] and f"Day {data['day']}",
        ]
        return dotted(*parts) or "An earlier page"

    def matches(self, item: Item) -> bool:
        text = unaccented(" ".join(item.words))
        return all(word in text for word in self.words)
