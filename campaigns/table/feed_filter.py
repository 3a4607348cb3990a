"""Narrows the feed to a character, a skill or a day."""

from django import forms
from django.db.models import QuerySet

from campaigns.access import CampaignSeat
from campaigns.models.campaign import LAST_DAY
from characters.models import Roll
from characters.web.fields import WholeNumber, Words
from rules.engine.names import alphabetical


class FeedFilter(forms.Form):
    character = forms.UUIDField(required=False)
    skill = Words(required=False)
    day = WholeNumber(1, LAST_DAY, required=False)
    before = forms.UUIDField(required=False)

    def list_choices(self, seat: CampaignSeat) -> None:
        characters = seat.campaign.characters.present()
        readable = characters if seat.is_gm else characters.filter(npc=False)
        book, system = seat.campaign.book, seat.campaign.system
        skills = [
            (ref, system.name(book, ref)) for ref in (*book.skills, *system.attribute_checks())
        ]
        self.fields["character"].widget = forms.Select(
            choices=[("", "Anyone"), *((c.pk, seat.campaign.label(c)) for c in readable)]
        )
        self.fields["skill"].widget = forms.Select(
            choices=[("", "Any skill"), *sorted(skills, key=lambda pair: alphabetical(pair[1]))]
        )

    def narrow(self, rolls: QuerySet[Roll], seat: CampaignSeat) -> QuerySet[Roll]:
        if not self.is_valid():
            return rolls.none()
        data = self.cleaned_data
        if data["before"]:
            rolls = rolls.filter(pk__lt=rolls.filter(uuid=data["before"]).values("pk")[:1])
        if data["character"]:
            rolls = rolls.filter(character_id=data["character"])
        if data["day"]:
            rolls = rolls.filter(day=data["day"])
        skill = seat.campaign.book.skills.get(data["skill"])
        if skill and skill.specialised:
            return rolls.filter(skill=skill.key) | rolls.filter(skill__startswith=f"{skill.key}:")
        return rolls.filter(skill=data["skill"]) if data["skill"] else rolls
