"""A campaign's bestiary, one of its monsters, and its spreadsheet. All are for GMs."""

from contextlib import suppress
from io import BytesIO
from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from campaigns.access import CampaignSeat, open_as_gm
from campaigns.bestiary import editor, forms, spreadsheets
from campaigns.models import KeptMonster
from characters.actions.editor import edit_actions
from characters.ledger.events import Kind
from characters.web.actions import Actions
from characters.web.regions import Context, Region, render_live
from rules.engine.actions.texts import outlook
from rules.engine.errors import Refused
from rules.engine.monsters.facts import Facts
from rules.engine.monsters.profile import Profile
from rules.engine.wording import dotted
from rules.spreadsheets.files import FORMATS
from rules.spreadsheets.uploads import PROBLEMS_SHOWN
from rules.text import file_name

DELETED_LISTED = 30
LIST, MONSTER = "campaigns/bestiary/bestiary.html", "campaigns/bestiary/monster.html"


def _open_monster(request: HttpRequest, pk: UUID, monster_pk: UUID) -> editor.MonsterSeat:
    seat = open_as_gm(request, pk)
    kept = get_object_or_404(seat.campaign.bestiary, pk=monster_pk)
    if kept.unreadable:
        raise kept.unreadable
    return seat.widened(editor.MonsterSeat, kept=kept)


def _summary(facts: Facts, kept: KeptMonster) -> str:
    profile = Profile(facts, kept.monster)
    level = profile.typed("level") and f"Level {profile.typed('level')}"
    words = " ".join(filter(None, [level, profile.text("type"), profile.text("category")]))
    with suppress(Refused):
        hp, xp = profile.value("hp"), profile.value("xp")
        return dotted(words, f"{hp:,} HP" if hp else "No HP yet", f"{xp:,} XP" if xp else "")
    return words


def bestiary(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    actions = Actions(
        request, seat, [forms.KeepMonsters, forms.RestoreMonster, forms.ImportMonsters]
    )
    if request.method == "POST" and "do" not in request.POST:
        return _preview(request, seat)
    if response := actions.handle():
        return response

    def listed() -> Context:
        facts, all_kept = Facts(seat.campaign.book), seat.campaign.bestiary
        present = all_kept.present()
        deleted = all_kept.exclude(deleted_at=None).order_by("-deleted_at")[:DELETED_LISTED]
        return {
            "monsters": [(kept, _summary(facts, kept)) for kept in present.readable()],
            "unreadable": [kept for kept in present if kept.unreadable],
            "deleted": deleted,
            "just_deleted": [
                kept for kept in deleted if str(kept.pk) == request.GET.get("deleted")
            ],
        }

    context = {"forms": actions, "upload": forms.UploadForm()}
    regions = [Region("monsters", {Kind.BESTIARY}, listed)]
    return render_live(request, seat, LIST, regions, context, status=actions.status)


def _preview(request: HttpRequest, seat: CampaignSeat) -> HttpResponse:
    upload, form = forms.UploadForm(request.POST, request.FILES), forms.ImportMonsters(seat)
    context: Context = {"seat": seat, "upload": upload, "form": form}
    try:
        if upload.is_valid():
            found = spreadsheets.preview(seat.campaign, upload.cleaned_data["file"])
            context |= {"preview": found, "problems": found.problems[:PROBLEMS_SHOWN]}
            form.start_from(found.rows)
    except Refused as refusal:
        upload.add_error("file", str(refusal))
    status = 422 if upload.errors or context.get("problems") else 200
    return render(request, "campaigns/bestiary/import.html", context, status=status)


@require_safe
def download(request: HttpRequest, pk: UUID, suffix: str) -> FileResponse:
    campaign = open_as_gm(request, pk).campaign
    if suffix not in FORMATS:
        raise Http404
    write, content_type = FORMATS[suffix]
    return FileResponse(
        BytesIO(write(spreadsheets.exported(campaign))),
        as_attachment=True,
        filename=f"{file_name(campaign.name)}-bestiary.{suffix}",
        content_type=content_type,
    )


def monster(request: HttpRequest, pk: UUID, monster_pk: UUID) -> HttpResponse:
    seat = _open_monster(request, pk, monster_pk)
    if seat.kept.deleted_at and request.method != "POST" and not HtmxDetails(request):
        return redirect(reverse("bestiary", args=[pk], query={"deleted": monster_pk}))
    actions = Actions(request, seat, [editor.EditMonster, editor.CopyMonster, editor.DeleteMonster])
    if "preview" in request.POST:
        actions.made["edit_monster"] = editor.EditMonster(seat, request.POST)
        if HtmxDetails(request):
            return render(request, f"{MONSTER}#values", {"seat": seat, "forms": actions})
    elif response := actions.handle():
        return response

    def its_actions() -> Context:
        try:
            book, sheet = seat.campaign.book, seat.character.sheet
        except Refused as refusal:
            return {"fault": str(refusal)}
        listed = sheet.actions.items()
        return {"actions": [(k, a, outlook(book, sheet, a.formula, a.check)) for k, a in listed]}

    regions = [Region("monster_actions", {Kind.BESTIARY}, its_actions)]
    return render_live(request, seat, MONSTER, regions, {"forms": actions}, status=actions.status)


def monster_action(request: HttpRequest, pk: UUID, monster_pk: UUID) -> HttpResponse:
    seat = _open_monster(request, pk, monster_pk)
    kinds = [editor.WriteMonsterAction, editor.RemoveMonsterAction, editor.TakeMonsterSpell]
    page = seat.kept.get_absolute_url()
    return edit_actions(request, seat, kinds, page, base="campaigns/bestiary/base.html")
