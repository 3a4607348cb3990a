"""Follows every link that a user is offered."""

import html
import re
from io import BytesIO
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit
from zipfile import ZipFile

from django.urls import get_resolver

_LINK = re.compile(r'(?:href|hx-get)="([/?][^"]*)"')


def body_of(response):
    """A response's text, unpacked if it is an archive."""
    content = b"".join(response.streaming_content) if response.streaming else response.content
    return _unpacked(content).decode(errors="replace")


def _unpacked(content):
    """A workbook is an archive too. Its properties hold only the moment at which it was made."""
    if not content.startswith(b"PK\x03\x04"):
        return content
    with ZipFile(BytesIO(content)) as archive:
        names = (name for name in archive.namelist() if not name.startswith("docProps/"))
        return b"".join(name.encode() + _unpacked(archive.read(name)) for name in names)


def crawl(client, starts, follow):
    """Yields each address, its response and its text, for the links that `follow` accepts."""
    queue = list(starts)
    for url in queue:
        response = client.get(url)
        body = body_of(response)
        yield url, response, body
        for link in _LINK.findall(body):
            address = urldefrag(urljoin(url, html.unescape(link))).url
            if address not in queue and not address.startswith("/static/") and follow(address):
                queue.append(address)


def shape(url):
    """Pages that differ only in whose they are, or in which plain skill, have the same forms."""
    parts = urlsplit(url)
    query = dict(parse_qsl(parts.query))
    path = ["id" if len(part) == 36 or part.isdigit() else part for part in parts.path.split("/")]
    if "rules" in path and "admin" not in path:
        path = [*path[: path.index("rules") + 1], len(path), *{"rulings", "changes"} & set(path)]
    return tuple(path), query.get("use"), tuple(query)


def routes(patterns=None, prefix=""):
    """Each name, with its whole pattern. The admin has tests of its own."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not hasattr(pattern, "url_patterns"):
            yield pattern.name, prefix + str(pattern.pattern)
        elif pattern.namespace != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
