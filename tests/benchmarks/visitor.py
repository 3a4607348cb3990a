"""Calls the whole WSGI application as a browser would. Import this only once Django is set up."""

import gzip
import re
from copy import deepcopy
from urllib.parse import urljoin

from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.http import HttpResponse
from django.test import RequestFactory

from tests.benchmarks.tables import CSRF, cookie_of


class Visitor:
    """Signed out if `user` is None."""

    def __init__(self, application, user):
        self.application, self.opened = application, {}
        """Each address, with the token of its page if that is live."""
        self.factory = RequestFactory(HTTP_ACCEPT_ENCODING="gzip")
        self.factory.cookies.load(cookie_of(user) if user else {settings.CSRF_COOKIE_NAME: CSRF})

    def get(self, url, headers=None):
        response = self._send(self.factory.get(url, headers=headers))
        if url not in self.opened:
            live = re.search(rb'data-token="(.*?)"', response.content)
            self.opened[url] = live[1].decode() if live else ""
        return response

    def post(self, url, values, live, closes=False):
        """As htmx sends it from an open page, with the page that a redirect leads to.

        Cookies that it sets are then dropped, so that they do not outlast an action that is undone.
        """
        headers, cookies = {"HX-Request": "true", "X-Live": live}, deepcopy(self.factory.cookies)
        headers |= {"X-Closes": "true"} if closes else {}
        response = self._send(self.factory.post(url, deepcopy(values), headers=headers))
        if response.has_header("Location"):
            response = self.get(urljoin(url, response["Location"]), headers)
        self.factory.cookies = cookies
        return response

    def _send(self, request):
        # Either would end the transaction in which an action is tried.
        request_started.disconnect(close_old_connections)
        request_finished.disconnect(close_old_connections)
        reply = self.application(request.environ, lambda status, headers: None)
        content = b"".join(reply)
        reply.close()
        self.factory.cookies.update(reply.cookies)
        if reply.get("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        response = HttpResponse(content, status=reply.status_code, headers=reply.headers)
        response.address = request.get_full_path()
        return response
