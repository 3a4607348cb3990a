"""A beat that posts narration, an NPC's words or a handout."""

from typing import Any
from uuid import UUID

from django.utils.text import Truncator

from campaigns.access import CampaignSeat
from campaigns.models import Beat, Post
from campaigns.models.plans import Narration
from campaigns.prep.beat_form import BeatForm, who_field
from campaigns.prep.kinds.kind import BeatKind, Odds, Went, made_by
from campaigns.prep.party import Party
from campaigns.prep.services import picture_of
from campaigns.timeline import services as posts
from campaigns.timeline.text import as_plain, formulas
from characters.models import Character
from characters.models.campaign import User
from characters.web.fields import Either, Paragraphs, Words
from rules.addresses import address
from rules.engine import dicebox
from rules.engine.errors import Refused
from rules.engine.formulas import parse
from rules.engine.wording import dotted, listed


class NarrationForm(BeatForm):
    plan_type, pictured = Narration, True
    text = Paragraphs(posts.LONGEST_POST, help_text="Markdown, with any dice as [[2d6]].")
    speaker = Words(label="Spoken by", required=False, help_text="An NPC’s name. Optional.")
    whisper = Either("Everyone", "Only some", label="Who reads it")
    who = who_field("Whisper it to", "")

    def plan(self, data: dict[str, Any]) -> Narration:
        kept = self.seat.beat.picture_id and not data.get("remove_picture")
        if not (data["text"] or data["picture"] or kept):
            raise Refused(posts.EMPTY, "text")
        if data["whisper"] and not data["who"]:
            raise Refused("Choose who is to read it.", "who")
        _require_plain_dice(data["text"])
        plan: Narration = super().plan(data if data["whisper"] else {**data, "who": []})
        return plan

    def usual_name(self, plan: Narration) -> str:
        return Truncator(as_plain(plan.text, ())).chars(40) or "A handout"


def _require_plain_dice(text: str) -> None:
    for typed in formulas(text):
        try:
            if (formula := parse(typed)).names:
                raise Refused("Narration has no sheet, so use only dice and numbers.")
            dicebox.values_for(formula, None)
        except Refused as refusal:
            raise Refused(f"[[{typed}]] cannot be rolled. {refusal}", "text") from None


def _readers(party: Party, plan: Narration) -> list[Character]:
    return party.chosen(plan.who) if plan.whisper else []


class NarrationKind(BeatKind):
    key, label, icon, verb, form = "narration", "Narration", "quote", "Post", NarrationForm

    def summary(self, party: Party, beat: Beat) -> str:
        plan, readers = beat.plan, _readers(party, beat.plan)
        what = f"{plan.speaker} speaks" if plan.speaker else "Narration" if plan.text else "Handout"
        whom = f"whispered to {listed(each.public_name for each in readers)}" if readers else ""
        return dotted(what, "with a picture" if beat.picture_id and plan.text else "", whom)

    def outlook(self, party: Party, beat: Beat) -> list[Odds]:
        return []

    def fire(self, gm: User, party: Party, beat: Beat) -> list[UUID]:
        plan, readers = beat.plan, _readers(party, beat.plan)
        draft = posts.Draft(
            text=plan.text,
            voice=Post.Voice.SPEECH if plan.speaker else Post.Voice.NARRATION,
            name=plan.speaker,
            whisper_to=frozenset(each.owner_id for each in readers) if plan.whisper else None,
            webp=picture_of(beat),
        )
        return [posts.write(gm, party.campaign, draft).pk]

    def went(self, seat: CampaignSeat, beats: list[Beat]) -> dict[str, Went]:
        found = seat.campaign.posts.filter(pk__in=made_by(beats)).values_list("pk", "deleted_by")
        return {
            str(pk): Went(
                "Posted, and then deleted" if deleter else "Posted",
                address("post", seat.campaign.pk, pk),
                undone=bool(deleter),
            )
            for pk, deleter in found
        }
