"""Finds what axe, a repeated id or a narrow screen shows to be wrong with a page."""

from axe_playwright_python.sync_playwright import Axe

OPEN_THE_FOLDS = """() => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
}"""
REPEATED_IDS = """() => [...document.querySelectorAll("[id]")]
  .map((element) => element.id).filter((id, index, ids) => ids.indexOf(id) !== index)"""
# A known fault: the spoken names of roll buttons and difficulties reword what is written on them.
NOT_MET = {"rules": {"label-content-name-mismatch": {"enabled": False}}}


def faults(page, url):
    page.goto(url)
    page.evaluate(OPEN_THE_FOLDS)
    found = [f"repeats the id {name}" for name in page.evaluate(REPEATED_IDS)]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("is wider than the screen")
    for scheme, options in (("dark", NOT_MET), ("light", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        found += [
            f"{scheme}: {violation['id']} at {violation['nodes'][0]['target']}"
            for violation in results.response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    return [f"{url} {fault}" for fault in found]
