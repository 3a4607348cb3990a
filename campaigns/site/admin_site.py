"""The admin site, in which a form sent twice is acted on once."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from characters.web.submissions import once
from rules import site


class Site(site.Site):
    def once(self, request: HttpRequest, work: Callable[[], HttpResponse]) -> HttpResponse:
        return once(request, work)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method != "POST" or hasattr(view, "locks_for_itself"):
                response: HttpResponse = view(request, *args, **kwargs)
                return response
            return self.once(request, lambda: view(request, *args, **kwargs))

        return super().admin_view(guarded, cacheable)
