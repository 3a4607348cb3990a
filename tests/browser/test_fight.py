"""A GM and two players on phones play a short fight, and nobody reloads."""

from playwright.sync_api import expect

from characters.builder.services import finish_draft
from characters.models import Character
from rules.engine.actions.action import Action, Does
from rules.engine.sheet import Item, Slot
from tests.acting import having
from tests.browser.tapping import tap
from tests.builds import BUILDS
from tests.playing import add_character, fresh

KNIFE = Item(name="Knife", slot=Slot.WEAPON, equipped=True, item_class="Knives", tier=1)
FIRE = Action(name="Fire", mp=7, check="M.ACC", effect=Does.MAGICAL, formula="4*MAG + d8")
# It comes as the result does, where Attack was, and finds End turn there.
SECOND_TAP = """() => document.addEventListener("submit", ({ submitter }) => {
  const { x, y } = submitter.getBoundingClientRect();
  const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x + 9, clientY: y + 9 };
  document.addEventListener("patched", () => queueMicrotask(() => {
    const end = [...document.querySelectorAll("button")].find((b) => /End turn/.test(b.innerText));
    if (end) window.dropped ??= !end.dispatchEvent(new MouseEvent("click", tap));
  }));
}, { once: true, capture: true })"""


def button(page, name):
    return page.locator("#pane").get_by_role("button", name=name, exact=True)


def target(page, name):
    return page.locator("#likely label", has_text=name)


def test_a_short_fight(open_page, gm, player, other_player, hero_in, load_dice):
    load_dice(4)
    build = BUILDS["ffrpg-3e"]
    dario = having(hero_in("ffrpg-3e"), items={"knife": KNIFE})
    slower = build["attributes"] | {"SPD": 5}
    mira = add_character(dario.campaign, other_player, build, name="Mira", attributes=slower)
    mira = having(mira, actions={"fire": FIRE}, mp=10, max_mp=10)
    for each in (dario, mira):
        finish_draft(gm, each)
    table, first, second = open_page(gm, width=1280), open_page(player), open_page(other_player)
    for page in (table, first, second):
        page.goto(f"{dario.campaign.get_absolute_url()}fight/")
    line = "Goblin ×2, HP 28, EVA 20, SPD 1, Club 10 + d6"
    table.locator("#start-fight [name=monsters]").fill(line)
    tap(table.locator("#start-fight .primary"))

    # Mira chooses while she waits, and the others' moves leave her choice alone.
    tap(second.get_by_role("link", name="Magic"))
    tap(target(second, "Goblin B"))
    expect(second.locator("#pane-foot")).to_contain_text("Fire → Goblin B")
    tap(table.get_by_role("button", name="Begin"))

    expect(first.get_by_role("heading", name="Your turn")).to_be_visible()
    load_dice(20, 4)
    tap(target(first, "Goblin A"))
    first.evaluate(SECOND_TAP)
    tap(button(first, "Attack"))
    expect(first.locator("#pane-results .verdict")).to_be_in_viewport()
    assert first.evaluate("window.dropped")
    expect(target(second, "Goblin A")).to_contain_text("Near death")
    tap(button(first, "End turn"))

    expect(second.get_by_role("heading", name="Your turn")).to_be_visible()
    load_dice(20, 4)
    tap(button(second, "Cast"))
    tap(button(second, "End turn"))

    expect(table.locator("#pane-title")).to_have_text("Goblin A")
    load_dice(4)
    tap(target(table, "Mira"))
    tap(table.locator("#act summary", has_text="Options"))
    table.locator("#act [name=die]").fill("20")
    tap(button(table, "Attack"))
    expect(second.locator(".masthead .gauge")).to_contain_text("56")
    tap(button(table, "Next turn"))

    expect(first.locator("#round-title")).to_have_text("Round 2")
    table.reload()
    expect(table.locator("#act [name=die]")).to_have_value("")
    load_dice(20, 4)
    tap(button(first, "Attack"))
    expect(table.locator("#round")).to_contain_text("No foes standing")
    assert [each.sheet.hp for each in Character.holders.filter(monster=True)] == [0, 0]
    assert (fresh(mira).sheet.hp, fresh(mira).sheet.mp) == (56, 3)
