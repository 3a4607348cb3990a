"""The bar alone, for a page that is open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.calls.waiting import calls_for


def bar(request: HttpRequest) -> HttpResponse:
    context = {"my_calls": calls_for(request), "plain": "plain" in request.GET}
    return render(request, "campaigns/calls/bar.html", context)
