"""What the forms that write a scene or a beat share."""

from dataclasses import asdict, dataclass, fields
from typing import Any, ClassVar
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat, GmAction
from campaigns.models import Beat, PreparedScene
from campaigns.prep import services
from campaigns.prep.party import Party, party_at
from campaigns.prep.services import EditedSince, Heading, Part
from campaigns.timeline.forms import PICTURE_SIDE
from characters.pictures.fields import PictureUpload
from characters.web.fields import Paragraphs, Words
from rules.engine.errors import Refused

LONGEST_NOTES = 10_000


@dataclass(frozen=True)
class SceneSeat(CampaignSeat):
    scene: PreparedScene


@dataclass(frozen=True)
class BeatSeat(SceneSeat):
    beat: Beat
    """Unsaved, for a new one."""


class PartForm(GmAction):
    name = Words()
    notes = Paragraphs(LONGEST_NOTES, rows=3, label="Your notes", help_text="Only GMs see them.")
    picture = PictureUpload(PICTURE_SIDE, required=False)
    remove_picture = forms.BooleanField(label="Remove the picture", required=False)
    seen = forms.IntegerField(widget=forms.HiddenInput, label="The form")

    def start_from(self, part: Part) -> None:
        self.initial |= {"name": part.name, "notes": part.notes, "seen": part.edits}
        if not part.picture_id:
            del self.fields["remove_picture"]

    def heading(self, data: dict[str, Any], name: str = "") -> Heading:
        webp = data.get("picture") or (b"" if data.get("remove_picture") else None)
        return Heading(data["name"] or name, data["notes"], webp)

    def refuse(self, refusal: Refused) -> None:
        super().refuse(refusal)
        if isinstance(refusal, EditedSince):
            self.repost(seen=self.initial["seen"])


class BeatForm(PartForm):
    """Its other fields are named after those of its plan."""

    do = "beat"
    seat: BeatSeat
    plan_type: ClassVar[type]
    name_hint: ClassVar[str] = "Only GMs see it."
    pictured: ClassVar[bool] = False
    name = Words(required=False)

    @cached_property
    def party(self) -> Party:
        return party_at(self.seat)

    @property
    def is_new(self) -> bool:
        return self.seat.beat._state.adding

    def prepare(self) -> None:
        beat = self.seat.beat
        self.stored = self.plan_type() if self.is_new else beat.plan
        self.initial = asdict(self.stored)
        self.start_from(beat)
        if not self.is_new and beat.name == self.usual_name(self.stored):
            # A name that was never typed goes on following what the beat holds.
            self.initial["name"] = ""
        self.fields["name"].help_text = self.name_hint
        if not self.pictured:
            del self.fields["picture"]
        if "who" in self.fields:
            label = self.seat.campaign.label
            # Someone who is benched stays ticked, rather than dropping out at the next save.
            known = (each for each in self.seat.readable if not each.npc)
            shown = (each for each in known if not each.benched or each.pk in self.stored.who)
            self.offer("who", [(str(each.pk), label(each)) for each in shown])
            self.initial["who"] = [str(pk) for pk in self.stored.who]

    def plan(self, data: dict[str, Any]) -> Any:
        """Raises `Refused` for what could never be fired."""
        given = {each.name: data[each.name] for each in fields(self.plan_type) if each.name in data}
        return self.plan_type(
            **{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()}
        )

    def typed(self, name: str) -> str:
        """The text of a box whose field has read it as a list."""
        return str(self[name].data or "").replace("\r\n", "\n").strip()

    def usual_name(self, plan: Any) -> str:
        raise NotImplementedError

    def written(self) -> Beat | None:
        """The beat as it is filled in so far, unsaved, if that can be read."""
        if not self.is_bound:
            return None if self.is_new else self.seat.beat
        if not self.is_valid():
            return None
        beat = Beat(kind=self.seat.beat.kind)
        beat.plan = self.plan(self.cleaned_data)
        return beat

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        seat, plan = self.seat, self.plan(data)
        heading, beat = self.heading(data, self.usual_name(plan)), seat.beat
        if self.is_new:
            beat = services.add_beat(seat.user, seat.campaign, seat.scene.pk, heading, plan)
        else:
            services.rewrite(seat.user, seat.campaign, beat.pk, data["seen"], heading, plan)
        return redirect(f"{seat.scene.get_absolute_url()}#beat-{beat.pk}")


def who_field(label: str, hint: str = "With nobody ticked, the whole party.") -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        help_text=hint,
        coerce=UUID,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
