"""The composer, a reply, and the forms that change a post."""

from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from campaigns.access import CampaignSeat
from campaigns.models import Membership, Post
from campaigns.timeline import services
from campaigns.timeline.services import LONGEST_POST, Draft
from characters.models import Character, Roll, Secrecy
from characters.pictures.fields import PictureUpload
from characters.web.actions import Action
from characters.web.fields import Paragraphs, Words
from rules.engine.errors import Refused
from rules.queries import columns

EVERYONE, THE_GMS = "all", "gms"
PICTURE_SIDE = 1280
Voice = Post.Voice


@columns("user", "user__username")
def _players(campaign: UUID) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign, is_gm=False).order_by("user__username")


@dataclass(frozen=True)
class ReplySeat(CampaignSeat):
    roll: Roll


@dataclass(frozen=True)
class PostSeat(CampaignSeat):
    post: Post


class Compose(Action[Any]):
    do = "post"
    text = Paragraphs(LONGEST_POST)
    voice = forms.ChoiceField(error_messages={"invalid_choice": "Choose again who is speaking."})
    name = Words(required=False)
    # "Everyone" is a choice too, so that a box which never arrived cannot publish a whisper.
    to = forms.MultipleChoiceField(
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose who is to read it.")
    )
    picture = PictureUpload(PICTURE_SIDE, required=False)

    def prepare(self) -> None:
        self.characters = sorted(self.seat.readable, key=attrgetter("benched", "created_at"))
        self.voices = self._voices()
        self.offer("voice", [(value, label) for value, label, _ in self.voices])
        self.offer("to", self.readers())
        self.initial = {"voice": self.voices[0][0], "to": [self.fields["to"].choices[0][0]]}  # type: ignore[attr-defined]

    def _voices(self) -> list[tuple[str, str, Character | None]]:
        """The usual one is first."""
        seat = self.seat
        speakers = [
            (str(each.pk), seat.campaign.label(each), each)
            for each in self.characters
            if (seat.is_gm if each.npc else each.owner_id == seat.user.pk)
        ]
        talk = (Voice.TALK, "Table talk", None)
        if not seat.is_gm:
            return [*speakers, talk]
        return [(Voice.NARRATION, "Narration", None), talk, *speakers, (Voice.SPEECH, "NPC", None)]

    def readers(self) -> list[tuple[str, str]]:
        """The usual choice is first."""
        others = self.players() if self.seat.is_gm else {}
        return [(EVERYONE, "Everyone"), *others.items(), (THE_GMS, "GMs only")]

    def players(self) -> dict[str, str]:
        """Each named with a character, which is how a table knows them."""
        played = {c.owner_id: c.name for c in reversed(self.characters) if not c.npc}
        return {
            str(pk): f"{played[pk]} · {username}" if pk in played else username
            for pk, username in _players(self.seat.campaign.pk)
        }

    def draft(self, data: dict[str, Any]) -> Draft:
        speaks = data["voice"] not in Voice.values
        players = frozenset(int(each) for each in data["to"] if each.isdigit())
        return Draft(
            text=data["text"],
            voice=Voice.SPEECH if speaks else data["voice"],
            character=UUID(data["voice"]) if speaks else None,
            name=data["name"],
            whisper_to=None if data["to"] == [EVERYONE] else players,
            webp=data["picture"],
        )

    def perform(self, data: dict[str, Any]) -> str:
        services.write(self.seat.user, self.seat.campaign, self.draft(data))
        return ""


class Reply(Compose):
    do = "reply"
    # The words of a GM's button, for an answer that was given aloud.
    aloud = Words(required=False)

    def readers(self) -> list[tuple[str, str]]:
        roll, choices = self.seat.roll, super().readers()
        if roll.secrecy == Secrecy.OPEN:
            return choices
        told = "" if roll.secrecy == Secrecy.UNSEEN else str(roll.player_id)
        return [choice for choice in choices if choice[0] in (told, THE_GMS)]

    def draft(self, data: dict[str, Any]) -> Draft:
        draft = replace(super().draft(data), roll=self.seat.roll.uuid)
        return draft if draft.text else replace(draft, text=data["aloud"])


class EditPost(Action[PostSeat]):
    do = "edit_post"
    text = Paragraphs(LONGEST_POST, label="Post")
    picture = PictureUpload(PICTURE_SIDE, required=False)
    remove_picture = forms.BooleanField(label="Remove the picture", required=False)
    seen = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        post = self.seat.post
        self.initial = {"text": post.text, "seen": services.fingerprint(post)}

    def perform(self, data: dict[str, Any]) -> str:
        seat, keep = self.seat, not data["remove_picture"]
        services.edit(
            seat.user, seat.post, data["seen"], data["text"], data["picture"], keep_picture=keep
        )
        return "Saved."

    def refuse(self, refusal: Refused) -> None:
        super().refuse(refusal)
        self.repost(seen=self.initial["seen"])


class DeletePost(Action[PostSeat]):
    do = "delete_post"

    def perform(self, data: dict[str, Any]) -> str:
        services.delete(self.seat.user, self.seat.post)
        return "Deleted."


class RestorePost(Action[PostSeat]):
    do = "restore_post"

    def perform(self, data: dict[str, Any]) -> str:
        services.restore(self.seat.user, self.seat.post)
        return "Brought back."
