"""A page's socket: idle, among many, hidden, refused by a proxy, cut and half dead."""

from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.playing import ask, change

# It keeps count of the page's requests, and can hide the page, which Playwright never does.
SPY = """
window.asked = [];
window.busy = 0;
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  asked.push(elt.dataset.live);
  busy += 1;
  xhr.addEventListener("loadend", () => { busy -= 1; });
});
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.lastSocket = this;
    this.owed = 0;
    this.addEventListener("message", ({ data }) => { this.owed -= data === "ok"; });
  }
  send(data) {
    this.owed += 1;
    super.send(data);
  }
};
window.hide = (value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture
def proxy(site):
    with Proxy(urlsplit(site.url).port) as proxy:
        Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield proxy
        proxy.shutdown()
        proxy.go_down()


@pytest.fixture
def page(open_page, player):
    page = open_page(player)
    page.context.add_init_script(SPY)
    page.clock.install()
    return page


def at_rest(page):
    """With an open socket, and no request or probe unanswered."""
    page.wait_for_function("() => lastSocket.readyState === 1 && !lastSocket.owed && !busy")


def asks_nothing_for(page, seconds):
    at_rest(page)
    page.evaluate("asked.length = 0")
    for _ in range(seconds // 4):
        page.clock.run_for(4000)
        at_rest(page)
    return page.evaluate("asked") == []


def hurt(client, character):
    change(client, character, "adjust", what="hp/", amount=5, sign=-1)


def shows_hp(page, hp):
    expect(page.locator("#vitals")).to_contain_text(f"{hp} /70")


def test_an_idle_tab_asks_nothing_and_a_hidden_one_only_what_waits(page, the_gm, bob):
    page.goto(bob.get_absolute_url())
    assert asks_nothing_for(page, 40)
    page.evaluate("hide(true)")
    hurt(the_gm, bob)
    ask(the_gm, bob.campaign, "athletics", bob)
    page.wait_for_function("() => asked.length")
    assert set(page.evaluate("asked")) == {"calls"}
    page.evaluate("hide(false)")
    shows_hp(page, 65)


def test_twelve_tabs_in_one_browser_all_stay_live(page, the_gm, bob):
    tabs = [page, *(page.context.new_page() for _ in range(11))]
    for tab in tabs:
        tab.goto(f"{bob.get_absolute_url()}items/")
    for tab in tabs:
        at_rest(tab)
    hurt(the_gm, bob)
    for tab in tabs:
        shows_hp(tab, 65)


def test_a_page_polls_behind_a_proxy_that_drops_the_upgrade_until_it_is_mended(
    page, proxy, the_gm, bob
):
    proxy.drops_upgrades = True
    page.goto(proxy.url + bob.get_absolute_url())
    page.wait_for_function("() => lastSocket.readyState === 3")
    hurt(the_gm, bob)
    shows_hp(page, 65)
    expect(page.locator("#trouble")).to_be_hidden()
    proxy.drops_upgrades = False
    page.clock.fast_forward(30_000)
    assert asks_nothing_for(page, 8)


def test_a_page_catches_up_after_a_restart_and_a_sleep_with_its_text_kept(page, proxy, the_gm, bob):
    page.goto(proxy.url + bob.get_absolute_url())
    page.locator("#writing summary").click()
    notes = page.get_by_role("textbox", name="Notes")
    notes.fill("Half a thou")
    at_rest(page)

    proxy.go_down()
    hurt(the_gm, bob)
    expect(page.locator("#trouble")).to_be_visible()
    proxy.down = False
    page.clock.fast_forward(30_000)
    shows_hp(page, 65)
    expect(page.locator("#trouble")).to_be_hidden()
    at_rest(page)

    proxy.lose_sockets()
    hurt(the_gm, bob)
    for seconds in (30, 8, 1):
        page.clock.fast_forward(seconds * 1000)
    shows_hp(page, 60)
    assert asks_nothing_for(page, 4)
    expect(notes).to_have_value("Half a thou")


def test_the_gms_open_table_shows_who_comes(open_page, page, gm, bob):
    table = open_page(gm, width=1280)
    table.goto(bob.campaign.get_absolute_url())
    expect(table.locator("#here")).to_contain_text("0")
    page.goto(bob.get_absolute_url())
    expect(table.locator("#here")).to_contain_text("1", timeout=10_000)
    table.locator("#open-here").click()
    expect(table.locator("#drawer")).to_contain_text("player")
