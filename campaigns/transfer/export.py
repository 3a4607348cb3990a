"""The pages that give a sheet as a file or as forum text, and a whole campaign as one download."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.access import open_as_gm
from campaigns.transfer.archive import zipped
from characters.files.export import as_json, file_of
from characters.files.forum_text import as_bbcode, as_markdown, post_of
from characters.rolls.visibility import see_sheet
from characters.web.access import open_sheet
from rules.text import file_name


def _attachment(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name)}


@require_safe
def character_file(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    character = seat.character
    return HttpResponse(
        as_json(file_of(character, see_sheet(character, seat.viewer))),
        content_type="application/json",
        headers=_attachment(f"{file_name(character.name)}.json"),
    )


@require_safe
def copy(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_sheet(request, pk)
    sheet = see_sheet(seat.character, seat.viewer)
    post = post_of(seat.character.name, sheet, seat.campaign.book, seat.campaign.day, str(pk))
    texts = {"BBCode": as_bbcode(post), "Markdown": as_markdown(post)}
    return render(request, "campaigns/transfer/copy.html", {"seat": seat, "texts": texts})


@require_safe
def campaign_archive(request: HttpRequest, pk: UUID) -> StreamingHttpResponse:
    seat = open_as_gm(request, pk)
    return StreamingHttpResponse(
        zipped(seat),
        content_type="application/zip",
        headers=_attachment(f"{file_name(seat.campaign.name)}.zip"),
    )
