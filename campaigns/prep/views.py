"""The GM's prep: the scenes, one scene with its beats, and the page that writes a beat."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from campaigns.access import CampaignSeat, open_as_gm
from campaigns.models import Beat, PreparedScene
from campaigns.prep import forms
from campaigns.prep.beat_form import BeatForm, BeatSeat, SceneSeat
from campaigns.prep.kinds import KINDS
from campaigns.prep.rows import SCENE_CHANGES, Outlook, outlook_of, places_of, rows_of
from campaigns.prep.services import beats_in
from campaigns.requests.buttons import RequestButton
from campaigns.timeline.text import as_html
from characters.ledger.events import Kind
from characters.pictures.storage import serve
from characters.sheet.manage_forms import TakeBack
from characters.web.actions import Action, Actions
from characters.web.regions import Region, render_live
from rules.engine.errors import Refused

DELETED_LISTED = 20


def _apart(parts: list[Any]) -> tuple[list[Any], list[Any]]:
    """Those that stand, and the latest of the deleted."""
    deleted = sorted((each for each in parts if each.deleted_at), key=lambda each: each.deleted_at)
    return [each for each in parts if not each.deleted_at], deleted[::-1][:DELETED_LISTED]


def _beats(seat: SceneSeat) -> dict[str, Any]:
    beats, deleted = _apart(list(seat.scene.beats.all()))
    rows = rows_of(seat, beats, with_odds=True)
    return {
        "rows": list(zip(rows, places_of(beats), strict=True)),
        "deleted_beats": deleted,
        "notes": as_html(seat.scene.notes, ()),
        "editable": seat.can_play and not seat.scene.deleted_at,
    }


def prep(request: HttpRequest, pk: UUID, scene_pk: UUID | None = None) -> HttpResponse:
    """Without a scene in its address, it shows the one on the table, or else the first."""
    seat = open_as_gm(request, pk)
    every = list(seat.campaign.scenes.all())
    scenes, deleted = _apart(every)
    shown = [each for each in every if (each.pk == scene_pk if scene_pk else each.on_table)]
    if scene_pk and not shown:
        raise Http404
    scene: PreparedScene | None = next(iter(shown + scenes), None)
    kinds: list[type[Action]] = [forms.AddScene, forms.Move, forms.Delete, forms.Restore]
    regions = [Region("scenes", {Kind.PREP})]
    if scene:
        seat = at_scene = seat.widened(SceneSeat, scene=scene)
        kinds += [forms.EditScene, forms.CopyScene, forms.Fire, forms.PutOnTable]
        kinds += [RequestButton, TakeBack]
        regions.append(Region("scene", SCENE_CHANGES, lambda: _beats(at_scene)))
    else:
        regions.append(Region("scene", {Kind.PREP}))
    actions = Actions(request, seat, kinds)
    if response := actions.handle():
        return response
    context = {
        "forms": actions,
        "scene": scene,
        # So that a form still reaches this scene after another has gone on the table.
        "page_url": scene.get_absolute_url() if scene else "",
        "scenes": list(zip(scenes, places_of(scenes), strict=True)),
        "deleted_scenes": deleted,
        "kinds": KINDS.values(),
    }
    template = "campaigns/prep/prep.html"
    return render_live(request, seat, template, regions, context, status=actions.status)


def new_beat(request: HttpRequest, pk: UUID, scene_pk: UUID, kind: str) -> HttpResponse:
    seat = open_as_gm(request, pk)
    if kind not in KINDS:
        raise Http404
    scene = get_object_or_404(seat.campaign.scenes, pk=scene_pk)
    return _write(request, seat, Beat(scene=scene, kind=kind), [])


def beat(request: HttpRequest, pk: UUID, beat_pk: UUID) -> HttpResponse:
    seat = open_as_gm(request, pk)
    found = get_object_or_404(beats_in(seat.campaign), pk=beat_pk)
    if found.unreadable:
        raise found.unreadable
    return _write(request, seat, found, [forms.CopyBeat])


def _write(
    request: HttpRequest, at_table: CampaignSeat, beat: Beat, more: list[type[Action]]
) -> HttpResponse:
    seat, kind = at_table.widened(BeatSeat, scene=beat.scene, beat=beat), KINDS[beat.kind]
    actions = Actions(request, seat, [kind.form, *more])
    if "preview" in request.POST:
        form: Action = kind.form(seat, request.POST)
    elif response := actions.handle():
        return response
    else:
        form = actions[BeatForm.do]
    assert isinstance(form, BeatForm)
    try:
        written = form.written()
        outlook = written and outlook_of(form.party, written, with_odds=True)
    except Refused as refusal:
        outlook = Outlook(problem=str(refusal))
    context = {"seat": seat, "kind": kind, "form": form, "forms": actions, "outlook": outlook}
    return render(request, "campaigns/prep/beat.html", context, status=actions.status)


@require_safe
def picture(request: HttpRequest, pk: UUID, picture_pk: UUID) -> HttpResponse:
    campaign = open_as_gm(request, pk).campaign
    owners = (campaign.scenes, beats_in(campaign))
    owned = any(each.filter(picture=picture_pk).exists() for each in owners)
    return serve(picture_pk if owned else None, picture_pk)
