"""Keeps and serves a picture, for an owner that has already checked who is asking."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from characters.models import Picture
from rules.engine.errors import Refused

CACHED_SECONDS = 24 * 60 * 60


@contextmanager
def replacing(old: UUID | None, webp: bytes | None) -> Iterator[UUID | None]:
    """Yields the new picture's id for its owner to take, and then erases the old picture."""
    yield Picture.objects.create(webp=webp).pk if webp else None
    if old:
        Picture.objects.filter(pk=old).delete()


def require_shown(current: UUID | None, shown: UUID) -> None:
    """A removal cannot be undone, so it must be of the picture that its sender saw."""
    if current not in (None, shown):
        raise Refused("The picture has been replaced since, so it was not removed.")


def serve(current: UUID | None, asked: UUID) -> HttpResponse:
    if asked != current:
        raise Http404
    response = HttpResponse(get_object_or_404(Picture, pk=asked).webp, content_type="image/webp")
    patch_cache_control(response, private=True, max_age=CACHED_SECONDS, immutable=True)
    return response
