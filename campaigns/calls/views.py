"""The bar alone, for a page that is open."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.calls.waiting import calls_for


def bar(request: HttpRequest) -> HttpResponse:
    """`reading` is an address whose news the reader sees as it arrives, and needs no call to."""
    calls = [call for call in calls_for(request) if call.url != request.GET.get("reading")]
    context = {"my_calls": calls, "shown_campaign": request.GET.get("campaign", "")}
    return render(request, "campaigns/calls/bar.html", context)
