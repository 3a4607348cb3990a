"""The pages that import a sheet, or move one from another campaign. Each previews first."""

import hashlib
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.functional import cached_property

from campaigns.access import CampaignSeat, open_campaign
from campaigns.members.services import solo_campaign_like
from campaigns.models import Campaign
from campaigns.transfer import services
from campaigns.transfer.forms import PreviewForm, SourceForm, typed_attributes
from campaigns.transfer.preview import preview_of
from characters.files.export import as_json, by_name, file_of
from characters.files.imports import Arrival, arrive, is_file, system_named
from characters.files.ratings import written_ratings
from characters.ledger.warnings import Misfits
from characters.models import Character
from characters.models.campaign import User
from characters.sheet import roster
from characters.web.access import SheetSeat, open_sheet, user_of
from characters.web.actions import confirmation
from characters.web.fragments import as_uuid
from characters.web.submissions import once
from rules.engine.errors import Refused
from rules.engine.rulebook import Rulebook
from rules.engine.systems import editions_of
from rules.loader import played
from rules.models import Rulebook as StoredRulebook
from rules.shipped.files import shipped_rulebook

ARCHIVED = "This campaign is archived, so nothing can be imported. A GM can bring it back."


def move(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    seat.require()
    system = seat.campaign.book.system
    campaigns = Campaign.objects.present().filter(
        memberships__user_id=seat.user.pk,
        rulebook__system__in=editions_of(system),
        archived=False,
        solo=False,
    )
    names = {key: shipped_rulebook(key).name for key in editions_of(system) if key != system}
    others = campaigns.exclude(pk=seat.campaign.pk).select_related("rulebook")
    context = {
        "seat": seat,
        "campaigns": [(each, names.get(each.rulebook.system)) for each in others],
        "editions": names,
    }
    return render(request, "campaigns/transfer/move.html", context)


def import_character(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _Import(request, open_campaign(request, pk), _origin(request)).respond()


def import_solo(request: HttpRequest) -> HttpResponse:
    return _Import(request, None, _origin(request)).respond()


def _origin(request: HttpRequest) -> SheetSeat | None:
    if "from" not in request.GET:
        return None
    seat = open_sheet(request, as_uuid(request.GET["from"]))
    seat.require()
    return seat


@dataclass
class _Import:
    request: HttpRequest
    seat: CampaignSeat | None
    """None for a solo character, whose table is made with it."""
    origin: SheetSeat | None
    """The character that is moving, if one is."""

    @property
    def rules_from(self) -> Campaign | None:
        """A character that goes solo takes the day and the rules of its old table."""
        if self.seat:
            return self.seat.campaign
        return self.origin.character.campaign if self.origin and not self.edition else None

    @property
    def edition(self) -> str:
        """The other edition of its game that a character goes solo in, if one was chosen."""
        chosen, own = (
            self.request.GET.get("edition"),
            self.origin and self.origin.campaign.book.system,
        )
        return chosen if own and chosen and chosen != own and chosen in editions_of(own) else ""

    @property
    def day(self) -> int:
        return self.rules_from.day if self.rules_from else 1

    @property
    def player(self) -> User | None:
        """Whose character a GM is moving, if it is somebody else's."""
        origin = self.origin
        anothers = origin and origin.is_anothers and not origin.character.npc
        return origin.character.owner if origin and anothers else None

    @cached_property
    def player_follows(self) -> bool:
        return bool(self.player and self.seat and self.player.pk in self.seat.campaign.roles)

    def respond(self) -> HttpResponse:
        posted = self.request.method == "POST" and not self.origin
        archived = self.seat is not None and self.seat.campaign.archived
        if self.seat and archived and not posted and not self.origin:
            messages.error(self.request, ARCHIVED)
            return redirect(self.seat.campaign)
        data = (self.request.POST, self.request.FILES) if posted else ()
        source = SourceForm(*data, solo=self.seat is None)
        if not self.origin and not source.is_valid():
            return self._page("source", {"source": source}, 422 if posted else 200)
        try:
            if archived:
                raise Refused(ARCHIVED)
            text = self._moving(self.origin) if self.origin else source.source
            stored = self._rulebook(
                text, self.edition if self.origin else self.request.POST.get("system")
            )
            return self._preview(source, text, stored)
        except Refused as refusal:
            if self.origin:
                messages.error(self.request, str(refusal))
                return redirect("move_character", self.origin.character.pk)
            source.add_error(refusal.field or None, str(refusal))
            return self._page("source", {"source": source}, 422)

    def _moving(self, origin: SheetSeat) -> str:
        character, book, posted = origin.character, origin.campaign.book, self.request.POST
        file = file_of(character, character.sheet)
        if "keep_ratings" in posted or "keep_ratings" not in posted.get("offered", ""):
            file.ratings = by_name(book, written_ratings(book, character.sheet))
        return as_json(file)

    def _rulebook(self, text: str, chosen: str | None) -> StoredRulebook:
        if self.rules_from:
            return self.rules_from.rulebook
        if system := chosen or system_named(text):
            return StoredRulebook.objects.shipped().get(system=system)
        raise Refused("The text does not say which system it is for. Choose one.", "system")

    def _switches(self, arrival: Arrival, book: Rulebook) -> dict[str, tuple[str, bool]]:
        origin, switches = self.origin, {}
        if arrival.rest:
            switches["keep_rest"] = ("Keep these words as notes", True)
        if self.seat and self.seat.is_gm:
            npc = bool(origin and origin.character.npc)
            switches["npc"] = ("An NPC, whose sheet only GMs see", npc)
        if origin and origin.campaign.book != book:
            switches["keep_ratings"] = ("Keep its ratings where the rules here differ", True)
        if origin and not (origin.campaign.archived or origin.character.benched):
            replaced = not self.player or self.player_follows
            switches["bench"] = (f"Bench it in {origin.campaign.name}", replaced)
        return switches

    def _preview(self, source: SourceForm, text: str, stored: StoredRulebook) -> HttpResponse:
        posted, book = self.request.POST, played(stored)
        attributes = typed_attributes(posted)
        arrival = arrive(text, book, self.day, posted.dict(), attributes)
        # An uploaded file comes back as the text that it was turned into, less its last line break.
        basis = [text.strip(), attributes, book.system, sorted(arrival.doubts.questions)]
        seen = hashlib.sha256(ascii([basis, self.player_follows]).encode()).hexdigest()
        saving = "save" in posted and posted.get("seen") == seen
        form = PreviewForm(arrival, self._switches(arrival, book), posted, saving=saving)
        if saving and form.is_valid():
            try:
                data = form.cleaned_data
                return once(self.request, lambda: redirect(self._save(arrival, stored, data)))
            except Misfits as warning:
                return confirmation(self.request, warning)
            except Refused as refusal:
                form.refuse(refusal)
        context = {
            **preview_of(book, arrival.sheet, self.day),
            "source": source,
            "form": form,
            "arrival": arrival,
            "unknown": set(arrival.missing) - set(attributes),
            "unmatched": list(dict.fromkeys(arrival.doubts.unmatched)),
            "book": book,
            "text": "" if self.origin else text,
            "pasted": not is_file(text),
            "seen": seen,
            "player": self.player,
            "player_follows": self.player_follows,
            "changed": "save" in posted and not saving,
        }
        return self._page("preview", context, 422 if saving else 200)

    def _save(self, arrival: Arrival, stored: StoredRulebook, data: dict[str, Any]) -> Character:
        user, name = user_of(self.request), data["name"]
        sheet = arrival.with_rest_as_notes() if data.get("keep_rest") else arrival.sheet
        # Neither campaign's name is the other's business.
        reason = "Moved from another table" if self.origin else "Imported"
        if self.seat:
            npc = data.get("npc", False)
            player = self.player if self.player_follows and not npc else None
            character = services.admit(
                user, self.seat.campaign, name, sheet, reason, npc=npc, player=player
            )
        elif self.origin and not self.edition:
            campaign = solo_campaign_like(self.origin.character.campaign, user, name)
            character = services.admit(user, campaign, name, sheet, reason)
        else:
            character = services.admit_solo(user, stored, name, sheet, reason)
        services.give_pins(user, character, arrival.pins)
        if self.origin:
            accepted = self.request.POST.get("accepted", "")
            services.note_move(user, self.origin.character, character, accepted)
        if self.origin and data.get("bench"):
            roster.bench(user, self.origin.character, "Moved to another table", benched=True)
        return character

    def _page(self, name: str, context: dict[str, Any], status: int) -> HttpResponse:
        frame = "campaigns/base.html" if self.seat else "campaigns/transfer/solo.html"
        context |= {"seat": self.seat, "origin": self.origin, "frame": frame}
        return render(self.request, f"campaigns/transfer/{name}.html", context, status=status)
