"""The notices' page in a browser whose push manager is pretend, so that it contacts no service."""

import json

import pytest
from playwright.sync_api import expect

from campaigns.models import Device, PushKey
from tests.campaigns.notices.phones import PAGE, SITE, Phone, encoded

PUSH_MANAGER = """
const made = { toJSON: () => (%s), unsubscribe: async () => true };
PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? made : null);
PushManager.prototype.subscribe = async (options) => {
  localStorage.siteKey = options.applicationServerKey;
  return made;
};
"""
IPHONE = """
Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  for (const end = Date.now() + 2000; Date.now() < end;) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const [notice] = await worker.getNotifications();
    if (notice) return [notice.title, notice.body, notice.data];
  }
}"""


@pytest.fixture
def page(open_page, player, settings):
    settings.PUBLIC_URL, settings.BEHIND_HTTPS = SITE, True
    return open_page(player)


def test_a_tap_turns_notices_on_and_the_worker_shows_a_push(page, site):
    phone = Phone()
    keys = {"p256dh": encoded(phone.point), "auth": encoded(phone.secret)}
    page.add_init_script(PUSH_MANAGER % json.dumps({"endpoint": phone.endpoint, "keys": keys}))
    page.context.grant_permissions(["notifications"])
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")

    page.goto(PAGE)
    page.get_by_role("button", name="Turn on").click()
    expect(page.locator("#is-on")).to_be_visible()
    assert Device.objects.get().endpoint == phone.endpoint
    assert page.evaluate("localStorage.siteKey") == PushKey.objects.get().for_browsers
    assert workers[-1]["scopeURL"] == f"{site.url}/"

    notice = {"title": "Stealth", "body": "Sir Bob", "url": "/"}
    push = {"registrationId": workers[-1]["registrationId"], "data": json.dumps(notice)}

    def deliver():
        tools.send("ServiceWorker.deliverPushMessage", {"origin": site.url, **push})
        return page.evaluate(SHOWN)

    # Chromium forgets a notice that is asked for while it is still being put up.
    assert next(filter(None, (deliver() for _ in range(8)))) == list(notice.values())

    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("button", name="Turn on")).to_be_visible()


def test_an_iphone_outside_its_home_screen_is_told_why_not(page):
    page.add_init_script(IPHONE)
    page.goto(PAGE)

    expect(page.locator("#needs-home-screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on")).to_be_hidden()
