"""Answers a poll that has nothing new, before any session is loaded.

`X-Socket` is `open` from a page that has one, and `told` once that has said that there is news.
"""

from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaigns.live import presence
from characters.web import live
from characters.web.fragments import Handler

LIFETIME_SECONDS = 300
"""After this a poll goes through full authorisation even if nothing has changed."""


def quiet_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        socket = request.META.get("HTTP_X_SOCKET")
        polling = request.method == "GET" and socket != "told" and live.is_poll(request)
        position = live.position_of(request, LIFETIME_SECONDS) if polling else None
        if position:
            if not socket:
                presence.polled.add((UUID(position.campaign_id), position.user_id))
            if live.is_current(position):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware
