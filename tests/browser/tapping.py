"""Taps as a finger would."""

from playwright.sync_api import expect


def settled(page):
    """Waits out the moment in which the page takes a tap for a slip."""
    expect(page.locator("body[data-settling]")).to_have_count(0)


def tap(button):
    button.wait_for()
    settled(button.page)
    button.click()


def go_ahead(page):
    """From the warning that a first roll ends a draft with points unspent."""
    tap(page.get_by_role("button", name="Go ahead"))


def open_step(page, title):
    page.locator(".steps").get_by_role("button", name=title).click()


def finish_building(page):
    open_step(page, "Review")
    page.locator("#done").click()


def open_skill(page, slug):
    """With its options unfolded."""
    page.locator(f"#open-{slug}").click()
    open_options(page)


def open_options(page):
    tap(page.locator(".options > summary"))


def close_drawer(page):
    page.keyboard.press("Escape")
    expect(page.locator("#drawer")).to_be_hidden()
    page.wait_for_function("() => !history.state")
