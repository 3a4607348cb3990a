"""A GM writes a scene, and with two players on phones plays a prepared evening to its end."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Ask
from campaigns.requests.services import cancel
from campaigns.samples import add_samples
from campaigns.samples.parties import PARTIES
from tests.acting import having
from tests.browser.tapping import close_drawer, go_ahead, settled, tap
from tests.builds import BUILDS
from tests.campaigns.prep.steps import add_beat, add_scene
from tests.campaigns.site.servers import eventually
from tests.playing import add_character, ask, roll


def test_the_odds_follow_the_typing_and_a_beat_can_be_dragged(open_page, the_gm, gm, bob):
    scene = add_scene(the_gm, bob.campaign)
    add_beat(the_gm, scene, "narration", text="Dusk")
    page = open_page(gm, 1280)
    page.goto(scene.get_absolute_url())
    page.get_by_role("link", name="Check").click()
    page.get_by_label("Skill", exact=True).select_option("athletics")
    # Sir Bob's Athletics is 47, and Difficult puts 20 on the die.
    expect(page.locator("#outlook")).to_contain_text("47%")
    page.get_by_label("Difficulty", exact=True).select_option("difficult")
    expect(page.locator("#outlook")).to_contain_text("27%")
    tap(page.get_by_role("button", name="Save"))

    heads = page.locator("#beats .head")
    heads.last.drag_to(
        heads.first, source_position={"x": 9, "y": 9}, target_position={"x": 9, "y": 1}
    )
    expect(heads).to_contain_text(["Athletics", "Dusk"])


def test_a_beat_stays_in_reach_on_a_crowded_table(open_page, the_gm, gm, bob):
    campaign = bob.campaign
    party = [add_character(campaign, bob.owner, BUILDS["boogey"], name=n) for n in "ABCDEF"]
    having(bob, hp=1)
    for each in party[:3]:
        roll(the_gm, each, "heal", "first-aid", target=bob.pk, secrecy="blind", die=1)
        ask(the_gm, campaign, "athletics", each)
    beat = add_beat(the_gm, add_scene(the_gm, campaign), "narration", text="Dusk")
    page = open_page(gm, 1280)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(campaign.get_absolute_url())
    for part in (f"#fire-{beat.pk} button", "#to_do .count", "#requests .count"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


class Evening:
    def __init__(self, campaign, table, phones):
        self.campaign, self.table, self.phones = campaign, table, phones

    def play_scene(self, scene):
        """Every beat but the fights that are for a party that was spotted."""
        expect(self.table.locator("#scene_panel h2")).to_have_text(scene.name)
        for beat in scene.beats.exclude(notes__startswith="Only if"):
            tap(self.table.locator(f"#fire-{beat.pk} button"))
            if beat.kind == "fight":
                self.fight()
            expect(self.table.locator(f"#beat-{beat.pk}.done")).to_have_count(1)
            self.answer()
            if beat.kind == "shop":
                self.buy_a_potion()

    def answer(self):
        while ask := Ask.objects.filter(state="open").first():
            phone = self.phones[ask.character.owner_id]
            tap(phone.locator(f"#first-call form:has([value='{ask.uuid}']) button"))
            expect(phone.locator("dialog[open]")).to_have_count(1)
            if phone.locator("#confirmation").is_visible():
                go_ahead(phone)
            expect(phone.locator("#drawer .verdict")).to_be_visible()
            close_drawer(phone)

    def buy_a_potion(self):
        buyer = self.campaign.characters.party().last()
        phone = self.phones[buyer.owner_id]
        phone.goto(f"{buyer.get_absolute_url()}items/shop/")
        tap(phone.get_by_role("button", name="More: Potion"))
        tap(phone.get_by_role("button", name="Buy"))
        eventually(lambda: self.campaign.characters.get(pk=buyer.pk).sheet.gil < buyer.sheet.gil)

    def fight(self):
        """Until each side has struck. The GM then deals what is left."""
        table, struck = self.table, set()
        table.wait_for_url("**/fight/")
        fight = self.campaign.fights.get(running=True)
        boss = fight.combatants.filter(foe=True).first().character
        for phone in self.phones.values():
            phone.goto(table.url)
        table.keyboard.press("n")
        eventually(lambda: self.campaign.fights.get(pk=fight.pk).acting)
        expect(table.locator("#next-turn")).to_contain_text("Next turn")
        while len(struck) < 2:
            fight.refresh_from_db()
            actor = fight.acting.character
            page = table if actor.npc else self.phones[actor.owner_id]
            page.locator(f"#act:has([name=turn][value='{fight.turn}'])").wait_for(state="attached")
            if page.locator("#do-act").count() and actor.npc not in struck:
                tap(page.locator("#do-act"))
                expect(page.locator("#pane-results")).to_be_visible()
                struck.add(actor.npc)
            settled(table)
            table.keyboard.press("n")
            eventually(lambda: self.campaign.fights.get(pk=fight.pk).turn != fight.turn)
            expect(table.locator(f"[name=turn][value='{fight.turn}']")).to_have_count(0)
        table.get_by_label(f"Change the HP of {boss.name}").fill("999")
        tap(table.get_by_role("button", name="Damage → 0"))
        tap(table.locator("#open-ending.primary"))
        tap(table.get_by_role("button", name="Give and end"))
        tap(table.get_by_role("link", name="Back to exploring"))


@pytest.mark.parametrize("system", ["ffrpg", "frogg"])
def test_a_prepared_evening_needs_no_paper(
    system, open_page, rulebooks, gm, player, other_player, load_dice, monkeypatch
):
    monkeypatch.setattr("campaigns.samples.PARTIES", {system: PARTIES[system]})
    (campaign,) = add_samples(gm, [player, other_player])
    for request in campaign.requests.filter(open=True):
        cancel(gm, request)
    load_dice(50)
    table, phones = (
        open_page(gm, 1280),
        {each.pk: open_page(each) for each in (player, other_player)},
    )
    for page in (table, *phones.values()):
        page.goto(campaign.get_absolute_url())
    evening = Evening(campaign, table, phones)
    for number, scene in enumerate(campaign.scenes.all()):
        if number:
            tap(table.get_by_role("button", name="Next scene"))
        evening.play_scene(scene)

    tap(table.get_by_role("link", name="Rest"))
    tap(table.get_by_role("button", name="Rest and pass the day"))
    expect(table.locator("#drawer")).to_be_hidden()
    table.wait_for_function("() => !history.state")
    tap(table.get_by_role("link", name="Levels"))
    if campaign.system.gm_sets_stat_points:
        table.get_by_label("Stat points that it brings").fill("5")
    tap(table.get_by_role("button", name="Grant a level"))
    expect(table.locator("#toasts")).to_contain_text("is level 2")
    assert {each.sheet.level for each in campaign.characters.party()} == {2}


def test_a_scene_leaves_room_for_more_requests_than_are_listed(
    open_page, the_gm, gm, bob, monkeypatch
):
    monkeypatch.setattr("campaigns.table.panels.MOST_REQUESTS", 1)
    add_beat(the_gm, add_scene(the_gm, bob.campaign), "narration", text="Dusk")
    for reason in ("Gate", "Wall"):
        ask(the_gm, bob.campaign, "stealth", bob, reason=reason)
    page = open_page(gm, 1280)
    page.goto(bob.campaign.get_absolute_url())
    expect(page.locator("#scene_panel")).to_contain_text("Dusk")
    expect(page.locator("#open-requests").get_by_text("Wall")).to_be_visible()
