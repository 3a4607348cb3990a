"""Times the main requests against an empty signed-in view: `python -m tests.benchmarks.pages`."""

import argparse
import gc
import gzip
import random
import re
import statistics
import sys
import time
from functools import partial
from io import BytesIO
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.test import override_settings

from characters.ledger import dice
from tests.benchmarks.site import throwaway_site

TARGETS = {
    "Poll with nothing new": 0.5,
    "Roll, with Frogg's growth": 6,
    "The largest sheet (FFRPG)": 8,
    "Party odds, 8 characters": 20,
    "The GM's table, 8 characters": 15,
    "A busy table, with a fight on": 15,
    "The GM's page for that fight": 15,
    "The timeline of a newcomer": 20,
    "The timeline of a skill that nobody rolled": 20,
    "Whispers, where there are none": 20,
    "The story, where there is none": 20,
    "A search that finds nothing": 20,
}
CACHED = [name for name, target in TARGETS.items() if target in (8, 15)]
AGED_TARGET = 1.2


def send(application, url, cookie, form=None, **headers):
    """One request through the whole WSGI application, as a browser would send it."""
    path, _, query = url.partition("?")
    body, statuses = urlencode(form or {}).encode(), []
    environ = {
        "REQUEST_METHOD": "POST" if form else "GET",
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "CONTENT_TYPE": "application/x-www-form-urlencoded",
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_COOKIE": cookie,
        "HTTP_ACCEPT_ENCODING": "gzip",
        "wsgi.input": BytesIO(body),
        "wsgi.url_scheme": "http",
        **headers,
    }
    response = application(environ, lambda status, headers: statuses.append(status))
    content = b"".join(response)
    response.close()
    assert statuses[0].startswith("20"), (url, statuses)
    return content


def requests_at(application, rolls):
    from campaigns.samples.parties import PARTIES  # noqa: PLC0415
    from tests.benchmarks.evenings import furnish, start_fighting  # noqa: PLC0415
    from tests.benchmarks.tables import CSRF, age, cookie_of, make_table  # noqa: PLC0415
    from tests.builds import BUILDS  # noqa: PLC0415
    from tests.playing import add_character  # noqa: PLC0415

    dice.cast = partial(random.Random(1).randint, 1)
    frogg = make_table("frogg", 8, 100)
    ffrpg = make_table("ffrpg", 8, 100, PARTIES["ffrpg"].characters[0][0])
    busy = furnish("ffrpg", 1)
    start_fighting(busy, 1)
    for table in (frogg, ffrpg, busy):
        age(table, rolls)
    # A natural 1 always grows the skill, so each roll also writes the sheet and its ledger.
    dice.cast = lambda sides: 1
    roller, reader, gm = map(cookie_of, (frogg.party[0].owner, ffrpg.party[0].owner, ffrpg.gm))
    sheet, dashboard = ffrpg.party[0].get_absolute_url(), ffrpg.campaign.get_absolute_url()
    check = f"{frogg.party[0].get_absolute_url()}check/?skill=athletics"
    htmx = {"HTTP_HX_REQUEST": "true"}

    def roll():
        form = {"csrfmiddlewaretoken": CSRF, "token": uuid4(), "quick": ""}
        return send(application, check, roller, form, **htmx)

    page = gzip.decompress(send(application, sheet, reader)).decode()
    token = re.search(r'data-token="(.*?)"', page)[1]
    assert b"grows by 3" in gzip.decompress(roll())
    made = [
        lambda: send(application, sheet, reader, HTTP_X_LIVE=token, HTTP_HX_TRIGGER="live", **htmx),
        roll,
        lambda: send(application, sheet, reader),
        lambda: send(application, f"{dashboard}odds/?skill=acrobatics", gm),
        lambda: send(application, dashboard, gm),
        partial(send, application, busy.campaign.get_absolute_url(), cookie_of(busy.gm)),
        partial(send, application, f"{busy.campaign.get_absolute_url()}fight/", cookie_of(busy.gm)),
    ]
    newcomer = add_character(frogg.campaign, frogg.party[1].owner, BUILDS["frogg"])
    sparse = ("skill=nature", "show=whispers", "show=story", "q=chocobo")
    for query in (f"character={newcomer.pk}", *sparse):
        url = f"{frogg.campaign.get_absolute_url()}?{query}"
        made.append(partial(send, application, url, cookie_of(frogg.gm)))
    assert made[0]() == b""
    return dict(zip(TARGETS, made, strict=True))


def medians(requests, rounds):
    """Takes the requests in turn, so that whatever else the machine does falls on all alike."""
    times = [[] for _ in requests]
    for _ in range(rounds):
        for request, taken in zip(requests, times, strict=True):
            start = time.perf_counter()
            request()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[rounds // 10 :]) for taken in times]


def forget():
    """Empties every cache of what people wrote or rolled. Compiled templates and rules stay."""
    from campaigns.notes import copying, rendering  # noqa: PLC0415
    from campaigns.requests import odds  # noqa: PLC0415
    from campaigns.timeline import text  # noqa: PLC0415
    from characters.rolls import cards  # noqa: PLC0415
    from characters.sheet import skill_rows  # noqa: PLC0415

    for module in (cards, copying, odds, rendering, skill_rows, text):
        for function in vars(module).values():
            if hasattr(function, "cache_clear") and function.__module__ == module.__name__:
                function.cache_clear()
    cache.clear()


def application_and_empty_view():
    """The yardstick passes every middleware, and finds its session and user as Django itself does.

    So it stays the same length when the site's own way of finding those is made quicker.
    """
    from campaigns.accounts.models import User  # noqa: PLC0415
    from campaigns.site.server.server import OBJECTS_BETWEEN_COLLECTIONS  # noqa: PLC0415
    from tests.benchmarks.tables import cookie_of  # noqa: PLC0415

    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    backend = "django.contrib.auth.backends.ModelBackend"
    settings.ROOT_URLCONF = "tests.benchmarks.urls"
    settings.AUTHENTICATION_BACKENDS = [*settings.AUTHENTICATION_BACKENDS, backend]
    with override_settings(SESSION_ENGINE="django.contrib.sessions.backends.db"):
        plain = WSGIHandler()
    cookie = cookie_of(User.objects.create(username="yardstick"), backend)
    return WSGIHandler(), partial(send, plain, "/empty/", cookie)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400)
    parser.add_argument("--rolls", type=int, default=100_000, help="in the aged campaigns")
    options = parser.parse_args()
    write = sys.stdout.write
    with throwaway_site():
        application, empty = application_and_empty_view()
        aged, young = requests_at(application, options.rolls), requests_at(application, 100)
        write(f"| Request | ms | × empty | Target | × itself at {options.rolls:,} rolls |\n")
        write("|---|---|---|---|---|\n")
        for name, target in TARGETS.items():
            turns = [empty, young[name], empty, aged[name]]
            _, own, base, old = medians(turns, options.rounds)
            ratio = f"{own / base:.2f}{' (miss)' * (own / base > target)}"
            growth = f"{old / own:.2f}{' (miss)' * (old / own > AGED_TARGET)}"
            write(f"| {name} | {own * 1000:.2f} | {ratio} | {target} | {growth} |\n")
        for name in CACHED:
            _, own, base = medians([forget, young[name], empty], options.rounds)
            write(f"| {name}, nothing cached | {own * 1000:.2f} | {own / base:.2f} | | |\n")


if __name__ == "__main__":
    main()
