"""Times a tap until its roll is on the GM's open table: `python -m tests.benchmarks.tap`.

Both pages are in Chromium, against `serve` on loopback, and are timed by its clock.
"""

import argparse
import statistics
import sys

from playwright.sync_api import sync_playwright

from tests.benchmarks.site import HOST, serving, throwaway_site
from tests.chromium import launch

TARGET_MS = 150
WARM_UP = 3
NOTE_TAPS = 'addEventListener("click", () => { window.tappedAt = Date.now(); }, true)'
NOTE_ROLLS = """() => {
  const rolls = () => [...document.querySelectorAll("#timeline [data-at]")].map((card) => card.id);
  const known = new Set(rolls());
  window.shownAt = [];
  new MutationObserver(() => {
    const fresh = rolls().filter((id) => !known.has(id));
    fresh.forEach((id) => known.add(id));
    if (fresh.length) shownAt.push(Date.now());
  }).observe(document.body, { childList: true, subtree: true });
}"""


def open_as(browser, cookie, url, width):
    context = browser.new_context(viewport={"width": width, "height": 900})
    pairs = (each.split("=") for each in cookie.split("; "))
    context.add_cookies(
        [{"name": name, "value": value, "domain": HOST, "path": "/"} for name, value in pairs]
    )
    page = context.new_page()
    page.goto(url)
    return page


def time_taps(table, sheet, taps):
    sheet.evaluate(NOTE_TAPS)
    table.evaluate(NOTE_ROLLS)
    for _ in range(taps):
        # So that each tap meets an idle machine, and is not taken for a slip.
        sheet.wait_for_timeout(1500)
        sheet.locator("#tap-acrobatics").click()
        # Not at each frame, which would take time from what is measured.
        shown = table.wait_for_function("() => shownAt.pop()", polling=500).json_value()
        yield shown - sheet.evaluate("tappedAt")
        sheet.locator("#results").wait_for()
        sheet.keyboard.press("Escape")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=40)
    parser.add_argument("serve", nargs="*", help="options for serve, after --")
    options = parser.parse_args()
    with throwaway_site():
        from tests.benchmarks.tables import cookie_of, make_table  # noqa: PLC0415

        made = make_table("boogey", players=5, rolls=25)
        hero = made.party[0]
        tabs = [
            (cookie_of(made.gm), made.campaign.get_absolute_url(), 1280),
            (cookie_of(hero.owner), hero.get_absolute_url(), 360),
        ]
        with serving(options.serve) as (_, port), sync_playwright() as playwright:
            browser = launch(playwright)
            pages = [
                open_as(browser, cookie, f"http://{HOST}:{port}{path}", width)
                for cookie, path, width in tabs
            ]
            times = sorted(list(time_taps(*pages, WARM_UP + options.taps))[WARM_UP:])
    write = sys.stdout.write
    write("| Tap to the GM's open table | ms | Target |\n|---|---|---|\n")
    late = times[len(times) * 95 // 100]
    for name, ms in {"Median": statistics.median(times), "95th percentile": late}.items():
        write(f"| {name} | {ms:.0f}{' (miss)' * (ms > TARGET_MS)} | {TARGET_MS} |\n")


if __name__ == "__main__":
    main()
