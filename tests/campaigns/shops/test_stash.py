"""Rewards, and the party's stash and purse."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError, call_command

from campaigns.shops.stash import stash_of
from characters.items.inventory import MOST_ITEMS
from characters.ledger.ledger import Ledger
from characters.models import Character
from rules.engine.changes import diff
from rules.engine.sheet import Item
from tests.acting import having
from tests.builds import BUILDS
from tests.campaigns.shops.steps import belongings, take_back
from tests.forms import fields_of
from tests.playing import (
    act,
    add_character,
    amend,
    basket,
    change,
    confirm,
    fresh,
    hidden,
    keep_shop,
    poll,
    reward,
    roll,
    text,
    timeline,
)


def stashed(campaign):
    sheet = stash_of(campaign).sheet
    return sheet.gil, {item.name: item.quantity for item in sheet.items.values()}


@pytest.mark.parametrize(
    ("total", "heads", "share"), [(3 * 90 + 2 * 330, 4, 232), (5 * 90, 4, 112), (1560, 3, 520)]
)
def test_examples_23_and_24_divided_xp_rounds_down(
    campaign_in, the_gm, player, total, heads, share
):
    campaign = campaign_in("ffrpg-3e")
    party = [add_character(campaign, player, BUILDS["ffrpg-3e"]) for _ in range(heads)]
    reward(the_gm, *party, how="divide", xp=total)
    assert [fresh(each).sheet.numbers["XP"] for each in party] == [share] * heads


def test_the_last_thing_in_a_full_stash_can_be_taken_put_back_and_sold(me, gm, the_gm, bob):
    campaign = bob.campaign
    gems = {f"g{n}": Item(name=f"Gem {n:04}", price=10) for n in range(MOST_ITEMS)}
    reward(the_gm, bob, loot="Rope")
    stash = stash_of(campaign)
    Ledger(gm).write(stash, diff(stash.sheet, replace(stash.sheet, items=gems)), "A hoard")
    last = {"Gem 0999": 1}
    basket(me, bob, "stash/?page=20", last)()
    assert belongings(bob) == (500, last)
    having(fresh(bob), items={key: replace(gem, quantity=2) for key, gem in gems.items()})
    basket(me, bob, "stash/?put=1&page=20", last)()
    assert stashed(campaign)[1]["Gem 0999"] == 1
    keep_shop(the_gm, campaign, name="Mott’s")
    basket(me, bob, "shop/?sell=1&page=20", last)()
    assert belongings(bob)[0] == 505


def test_rewards_are_one_step_with_one_undo(me, the_gm, campaign, bob, nyx):
    change(me, bob, "add_number", name="xp", value=40)
    before = [fresh(each).sheet for each in (bob, nyx)]
    page = reward(the_gm, bob, nyx, how="divide", xp=200, gil=101, loot="Potion ×2\nPotion")
    assert [fresh(each).sheet.numbers for each in (bob, nyx)] == [{"xp": 140}, {"XP": 100}]
    assert (belongings(nyx), stashed(campaign)) == ((550, {}), (1, {"Potion": 3}))
    assert "Party stash" in timeline(me, campaign)[-1]
    act(the_gm, page.wsgi_request.path, "take_back", entry=hidden(page, "entry"))
    assert ([fresh(each).sheet for each in (bob, nyx)], stashed(campaign)) == (before, (0, {}))


def test_things_are_put_in_taken_and_shared_out(me, neighbour, campaign, bob, nyx):
    act(me, f"{bob.get_absolute_url()}items/", "add_item", name="Rope", quantity=3)
    url = f"{nyx.get_absolute_url()}items/stash/"
    watching = neighbour.get(url)
    basket(me, bob, "stash/?put=1", {"Rope": 2}, gil=111)()
    assert "Rope" in text(poll(neighbour, watching))
    basket(neighbour, nyx, "stash/", {"Rope": 1}, gil=10)()
    assert act(neighbour, url, "share_out", purse=111).status_code == 422
    act(neighbour, url, "share_out", purse=101)
    assert [belongings(bob), belongings(nyx), stashed(campaign)] == [
        (439, {"Rope": 1}),
        (560, {"Rope": 1}),
        (1, {"Rope": 1}),
    ]


def test_undoing_a_claim_leaves_later_claims_alone(me, neighbour, the_gm, campaign, bob, nyx):
    reward(the_gm, bob, loot="Potion ×3")
    basket(me, bob, "stash/", {"Potion": 1})()
    basket(neighbour, nyx, "stash/", {"Potion": 2})()
    take_back(me, bob, "Taken from")
    assert [belongings(bob)[1], belongings(nyx)[1], stashed(campaign)[1]] == [
        {},
        {"Potion": 2},
        {"Potion": 1},
    ]


def test_not_even_a_gm_undoes_a_claim_that_has_been_spent(me, the_gm, campaign, bob):
    reward(the_gm, bob, gil=100, to_purse="on")
    basket(me, bob, "stash/", {}, gil=100)()
    change(me, bob, "adjust", what="gil/", amount=550, sign=-1)
    assert take_back(the_gm, bob, "Taken from").status_code == 422
    assert (belongings(bob), stashed(campaign)) == ((50, {}), (0, {}))


def test_undoing_loot_that_was_claimed_takes_only_what_is_left(me, the_gm, campaign, bob):
    reward(the_gm, bob, loot="Potion ×5")
    reward(the_gm, bob, xp=1, loot="Potion ×3")
    basket(me, bob, "stash/", {"Potion": 6})()
    confirm(the_gm, take_back(the_gm, bob, "Rewards"))
    assert (belongings(bob)[1], stashed(campaign)[1]) == ({"Potion": 6}, {})


def test_a_void_follows_what_a_roll_made_into_the_stash(me, the_gm, campaign, bob):
    roll(me, bob, "arcana", "make-item", name="Scroll", level=1, die=1)
    (item,) = fresh(bob).sheet.items.values()
    basket(me, bob, "stash/?put=1", {item.name: 1})()
    confirm(the_gm, amend(the_gm, "void", reason="Misread"))
    assert stashed(campaign) == (0, {})


def test_the_stash_is_no_character_even_to_whoever_began_it(me, campaign, bob):
    basket(me, bob, "stash/?put=1", {}, gil=5)()
    stash = stash_of(campaign)
    assert list(campaign.characters.all()) == [bob]
    assert me.get(stash.get_absolute_url()).status_code == 404
    assert "Party stash" not in text(me.get(f"{campaign.get_absolute_url()}members/"))
    url = f"{bob.get_absolute_url()}items/stash/"
    assert act(me, url, "take_back", entry=stash.entries.first().uuid).status_code == 403


def test_the_download_and_verify_cover_the_stash(the_gm, campaign, bob):
    reward(the_gm, bob, gil=7, to_purse="on", loot="Rope")
    download = the_gm.get(f"{campaign.get_absolute_url()}download/")
    with zipfile.ZipFile(io.BytesIO(b"".join(download.streaming_content))) as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("party/"))
        file = json.loads(archive.read(name))
    assert (file["gil"], file["items"][0]["name"]) == (7, "Rope")
    call_command("verify")
    Character.holders.filter(stash=True).update(data=stash_of(campaign).data | {"gil": 8})
    with pytest.raises(CommandError, match="1 fault"):
        call_command("verify")


def test_loot_is_announced_and_counted_until_it_is_claimed(me, the_gm, campaign, bob):
    def counted(page):
        found = BeautifulSoup(page.text, "html.parser").select("#item-tabs .count")
        return [each.text for each in found]

    url = f"{bob.get_absolute_url()}items/"
    watching = me.get(url)
    reward(the_gm, bob, loot="Rope\nPotion\nPotion ×2\nMap\nKey")
    assert "Rope, Potion × 3, Map, Key" in timeline(me, campaign)[-1]
    assert counted(poll(me, watching)) == ["4"]
    assert counted(basket(me, bob, "stash/", {"Map": 1})()) == ["3"]
    assert timeline(me, campaign)[-1].count("Map") == 1


def test_undoing_xp_that_a_level_has_spent_asks_first(hero_in, the_gm):
    hero = hero_in("ffrpg-3e")
    reward(the_gm, hero, xp=600)
    url = f"{hero.campaign.get_absolute_url()}levels/"
    act(the_gm, url, **fields_of(the_gm.get(url)) | {"do": "level"})
    assert (fresh(hero).sheet.level, fresh(hero).sheet.numbers) == (2, {"XP": 100})
    asked = take_back(the_gm, hero, "Rewards")
    assert (asked.status_code, fresh(hero).sheet.numbers) == (409, {"XP": 100})
    assert "−500" in text(asked)
