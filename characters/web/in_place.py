"""Spares htmx the second request of a post and redirect, which on a phone is half of the wait."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect, QueryDict
from django_htmx.middleware import HtmxDetails

from characters.web.fragments import Handler
from characters.web.submissions import stays_here


def answer_in_place(get_response: Handler) -> Handler:
    """A form that leads back to its own page is answered with what that GET would give."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        done = "acted_on" in vars(request) and isinstance(response, HttpResponseRedirect)
        if not (done and HtmxDetails(request) and stays_here(request, response["Location"])):
            return response
        query = urlsplit(response["Location"]).query
        request.method, request.META["QUERY_STRING"] = "GET", query
        request.GET, request.POST = QueryDict(query), QueryDict()
        return get_response(request)

    return middleware
