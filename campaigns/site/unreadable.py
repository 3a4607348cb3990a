"""Answers a page that is about the very row that cannot be read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from characters.models.stored import Unreadable


class UnreadableMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Unreadable):
            return None
        return render(request, "campaigns/site/unreadable.html", {"reason": error}, status=503)
