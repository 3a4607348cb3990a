"""The admin site, in which a form sent twice is acted on once."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from characters.web.submissions import once
from rules import site


class Site(site.Site):
    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            # An upload is only previewed, and should not hold the database's lock meanwhile.
            if request.method != "POST" or request.FILES:
                response: HttpResponse = view(request, *args, **kwargs)
                return response
            return once(request, lambda: view(request, *args, **kwargs))

        return super().admin_view(guarded, cacheable)
