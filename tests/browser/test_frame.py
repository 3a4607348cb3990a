"""The theme, the drawer and the banner."""

from playwright.sync_api import expect

NIGHT, PARCHMENT = "rgb(6, 10, 30)", "rgb(232, 220, 192)"
DRAWER = """<section id="drawer-content" class="window drawer">
  <h2 id="drawer-title" tabindex="-1" autofocus>Change HP</h2><button data-close>Close</button>
</section>"""


def test_a_theme_is_chosen_without_javascript_or_an_account(open_page):
    page = open_page(scheme="dark", javascript=False)
    page.goto("/accounts/login/")
    for choice, colour in (("Parchment", PARCHMENT), ("System", NIGHT)):
        page.locator(".nav summary").click()
        page.get_by_role("button", name=choice).click()
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_the_drawer_takes_focus_and_gives_it_back(open_page, bob, player):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.route("**/change/*", lambda route: route.fulfill(content_type="text/html", body=DRAWER))
    opener = page.locator("#vitals-hp")
    opener.evaluate("link => link.dataset.drawer = ''")
    drawer = page.get_by_role("dialog", name="Change HP")
    for close in (lambda: page.keyboard.press("Escape"), drawer.get_by_role("button").click):
        opener.press("Enter")
        expect(drawer.get_by_role("heading")).to_be_focused()
        close()
        expect(drawer).to_be_hidden()
        expect(opener).to_be_focused()


def test_the_banner_covers_nothing_and_stays_dismissed(open_page, bob, player):
    page = open_page(player)
    page.goto(bob.get_absolute_url())
    page.context.set_offline(True)
    banner = page.locator("#banner")
    expect(banner).to_be_visible()
    assert banner.bounding_box()["height"] <= page.locator(".masthead").bounding_box()["y"]

    banner.get_by_role("button", name="Dismiss").click()
    for _ in range(2):
        page.wait_for_event("requestfailed")
    expect(banner).to_be_hidden()
