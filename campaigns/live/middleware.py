"""Answers a poll that has nothing new, before any session is loaded."""

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from characters.models.campaign import Counters
from characters.web import live
from characters.web.fragments import Handler

# Raw, because building the query would cost more than all the rest of a poll.
_COUNTERS = "SELECT counter, beyond_feed FROM campaigns_membership WHERE id = %s"


def quiet_polls(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        seen = live.seen(request, live.LIFETIME_SECONDS)
        if seen and request.method == "GET":
            with connection.cursor() as cursor:
                cursor.execute(_COUNTERS, [seen.membership])
                row = cursor.fetchone()
            if row and seen.is_current(Counters(*row)):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
            request.META[live.READ_FIRST] = {seen.membership: row and Counters(*row)}
        return get_response(request)

    return middleware
