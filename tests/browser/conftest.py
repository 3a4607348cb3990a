"""Opens the live site in Chromium, and fails a test whose page throws or breaks the CSP."""

from dataclasses import dataclass
from pathlib import Path
from threading import Thread

import pytest
from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connections
from playwright.sync_api import sync_playwright

from campaigns.live.hub import Hub
from campaigns.management.commands.serve import listen
from campaigns.site.server.edge import Edge
from campaigns.site.server.server import server_for
from tests.campaigns.site.servers import eventually
from tests.chromium import CHROMIUM, launch

REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  console.error(`Content Security Policy: ${event.violatedDirective} on ${event.documentURI}`);
});
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None:
        pytest.skip("The browser tests need chromium, and there is none on PATH.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = launch(playwright)
        yield browser
        browser.close()
        # Django keeps separate connections for an event loop, and they end with it.
        connections.close_all()


@dataclass
class Site:
    url: str
    edge: Edge
    hub: Hub


@pytest.fixture(scope="package")
def serving():
    """What `serve` runs, in a thread, so that a test can load its dice."""
    edge, hub = Edge(get_internal_wsgi_application()), Hub()
    server = server_for(edge, hub)
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield Site(f"http://localhost:{listener.getsockname()[1]}", edge, hub)
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(serving, transactional_db):
    with serving.hub.running():
        yield serving
    # A request from a page that has closed must not meet the emptying of the database.
    eventually(lambda: not serving.edge.waiting)


@pytest.fixture
def page_problems():
    """What has gone wrong in this test's pages. Anything left in it fails the test."""
    problems = []
    yield problems
    assert problems == []


@pytest.fixture
def open_page(browser, site, client_for, page_problems):
    """`open_page(user)` is a blank page in a browser profile of its own, signed in as that user."""
    contexts = []

    def note(message):
        url = message.location["url"]
        if "Content Security Policy" in message.text:
            page_problems.append(message.text)
        # Under `serve`, a template that names a missing static file fails to render at all.
        elif "status of 404" in message.text and settings.STATIC_URL in url:
            page_problems.append(f"Missing static file: {url}")

    def open_page(user=None, width=360, scheme="dark", javascript=True):
        context = browser.new_context(
            base_url=site.url,
            viewport={"width": width, "height": 740 if width < 600 else 900},
            color_scheme=scheme,
            java_script_enabled=javascript,
        )
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note)
        context.on(
            "weberror", lambda event: page_problems.append(f"Page error: {event.error.stack}")
        )
        if user is not None:
            name = settings.SESSION_COOKIE_NAME
            value = client_for(user).cookies[name].value
            context.add_cookies([{"name": name, "value": value, "url": site.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
