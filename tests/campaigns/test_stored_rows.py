"""Rows that another version stored: older ones play on, and an unreadable one costs only itself."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from campaigns.models import Ask
from characters.models import Character, Entry, Roll
from tests.builds import BUILDS
from tests.campaigns.forum.discord import ADDRESS, Discord
from tests.crawling import body_of
from tests.playing import act, add_character, amend, ask, change, fresh, last_roll, roll, text

ROLL_FAULTS = {
    "a lost ruling": ("check_data", lambda check: check | {"rulings": ["repealed"]}),
    "a lost kind of use": ("check_data", lambda check: check | {"kind": "juggle"}),
    "a lost system": ("check_data", lambda check: check | {"system": "gurps"}),
    "a newer verdict": ("verdict_data", lambda verdict: verdict | {"version": 99}),
    "an amendment": ("amendments", lambda _: [{"what": "Voided"}]),
    "dice": ("dice", lambda _: {"first": 1}),
}


def rewrite(row, field, how):
    rows = type(row).objects.filter(pk=row.pk)
    rows.update(**{field: how(rows.values_list(field, flat=True).get())})


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Character, Entry, Roll)]


def page(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return body_of(response)


def verify():
    """What it printed, and whether it failed."""
    output = StringIO()
    try:
        call_command("verify", stdout=output)
    except CommandError as error:
        return output.getvalue().splitlines(), error.returncode
    return output.getvalue().splitlines(), 0


def without(key, data):
    """The JSON as a version that lacked this key would have stored it."""
    if isinstance(data, dict):
        return {name: without(key, value) for name, value in data.items() if name != key}
    return [without(key, value) for value in data] if isinstance(data, list) else data


@pytest.fixture
def hero(hero_in):
    return hero_in("frogg")


def brew(client, hero, **fields):
    roll(client, hero, "alchemy", "brew", name="Tonic", price=200, die=1, **fields)
    return last_roll()


@pytest.mark.parametrize(("field", "fault"), ROLL_FAULTS.values(), ids=list(ROLL_FAULTS))
def test_an_unreadable_roll_costs_one_card(field, fault, hero, me, the_gm):
    table, sheet = hero.campaign.get_absolute_url(), hero.get_absolute_url()
    act(the_gm, f"{table}discord/", "address", address=ADDRESS)
    broken = brew(me, hero)
    roll(me, hero, "athletics", reason="Up the mast")
    rewrite(broken, field, fault)

    for client in (me, the_gm):
        for url in (table, sheet, f"{table}recap/"):
            assert "Up the mast" in page(client, url)
            assert "cannot be read" in page(client, url)
        assert "cannot be read" in page(client, broken.get_absolute_url())
        assert "Tonic" in page(client, f"{sheet}items/")
        assert "Alchemy" in page(client, f"{sheet}history/")
    download = page(the_gm, f"{table}download/")
    assert "Up the mast" in download
    assert "cannot be read" in download
    discord = Discord()
    discord.send()
    assert ["cannot be read" in message for message in discord.messages] == [True, False]

    before = stored()
    assert amend(the_gm, "void", broken).status_code == 422
    assert stored() == before
    (line,), status = verify()
    assert (status, line.startswith(f"characters_roll {broken.pk} ")) == (1, True)


def test_an_unreadable_secret_roll_stays_secret(hero, me, neighbour):
    broken = brew(me, hero, secrecy="private")
    rewrite(broken, *ROLL_FAULTS["a lost ruling"])
    assert "cannot be read" not in page(neighbour, hero.campaign.get_absolute_url())
    assert neighbour.get(broken.get_absolute_url()).status_code == 404


def test_an_unreadable_entry_costs_one_line_and_gives_no_secret_away(hero, me, neighbour, the_gm):
    made = brew(me, hero, secrecy="private")
    amend(the_gm, "release", how="apply")
    entry = made.entries.first()
    assert "Tonic" in str(entry.lines)
    change(me, hero, "add_status", name="Poison", level=1)
    rewrite(entry, "change_data", lambda changes: [*changes, {"field": "luck", "amount": 1}])
    history = page(neighbour, f"{hero.get_absolute_url()}history/")
    assert (history.count("cannot be read"), "Poison" in history) == (1, True)
    assert "Tonic" not in history
    history = f"{hero.get_absolute_url()}history/"
    assert all("cannot be read" in page(client, history) for client in (me, the_gm))
    (line,), status = verify()
    assert (status, line.startswith(f"characters_entry {entry.pk}:")) == (1, True)


def test_rows_from_before_an_items_new_field_are_undone_without_a_warning(hero, me, the_gm):
    sheet = hero.get_absolute_url()
    made = brew(me, hero)
    act(me, f"{sheet}items/", "add_item", name="Rope", quantity=1)
    added = hero.entries.first()
    old = [(hero, "data"), (made, "check_data"), (made, "verdict_data")]
    for row, field in (*old, *((entry, "change_data") for entry in hero.entries.all())):
        rewrite(row, field, lambda data: without("recharge_cost", without("version", data)))

    assert act(me, f"{sheet}history/", "take_back", entry=added.uuid).status_code == 200
    assert amend(the_gm, "void", made).status_code == 200
    assert (fresh(hero).sheet.items, fresh(hero).sheet.gil) == ({}, 500)
    assert verify()[1] == 0


def test_an_unknown_key_survives_the_next_write(hero, me):
    act(me, f"{hero.get_absolute_url()}items/", "add_item", name="Rope", quantity=1)
    ((key, rope),) = fresh(hero).data["items"].items()
    unknown = {"limit_break": 3, "items": {key: rope | {"weight": 2}}}
    rewrite(hero, "data", lambda data: data | unknown)
    change(me, hero, "adjust", what="gil/", amount=40, sign=-1)
    data = fresh(hero).data
    assert (data["gil"], data["limit_break"], data["items"][key]["weight"]) == (460, 3, 2)


def test_a_sheet_from_a_newer_version_is_never_overwritten(hero, the_gm, other_player):
    friend = add_character(hero.campaign, other_player, BUILDS["frogg"], name="Quina")
    rewrite(hero, "data", lambda data: data | {"version": 99})
    before, table = stored(), hero.campaign.get_absolute_url()
    everyone = [friend.pk, hero.pk]
    refused = act(the_gm, f"{table}party/", "party", how="-gil", amount=5, who=everyone)
    assert (refused.status_code, "newer Crystal Table" in text(refused)) == (422, True)
    assert stored() == before
    assert "Quina" in page(the_gm, table)


def test_verify_names_a_sheet_that_differs_from_its_ledger_and_an_unreadable_ask(hero, the_gm):
    ask(the_gm, hero.campaign, "athletics", hero)
    assert verify()[1] == 0
    rewrite(hero, "data", lambda data: data | {"gil": 9999})
    rewrite(asked := Ask.objects.get(), "given_data", lambda _: [{"label": "Help"}])
    (unreadable, differing), status = verify()
    assert (status, unreadable.startswith(f"campaigns_ask {asked.pk}:")) == (1, True)
    assert all(part in differing for part in (str(hero.pk), "gil", "9999", "500"))


def test_verify_does_not_pass_an_empty_site(db):
    assert verify() == ([], 1)


def test_an_unreadable_sheet_costs_one_line_away_from_its_own_pages(
    hero, me, the_gm, neighbour, other_player
):
    friend = add_character(hero.campaign, other_player, BUILDS["frogg"], name="Quina", hp=10)
    rewrite(hero, "data", lambda data: data | {"version": 99})
    table = hero.campaign.get_absolute_url()
    own = me.get(hero.get_absolute_url())
    assert (own.status_code, "newer Crystal Table" in text(own)) == (503, True)
    assert "newer Crystal Table" in text(roll(me, hero, "athletics"))
    assert not Roll.objects.exists()

    assert hero.name in page(me, "/")
    assert "newer Crystal Table" in page(neighbour, table)
    for url in ("download/", "odds/?skill=athletics"):
        assert "newer Crystal Table" in page(the_gm, table + url)
    for url in ("find/", "party/", "levels/", "contest/?skill=athletics"):
        page(the_gm, table + url)
    assert roll(neighbour, friend, "heal", "first-aid", target=friend.pk).status_code == 200
    assert act(the_gm, table, "day", days=1, today=1).status_code == 200


def test_an_unreadable_ask_costs_one_line(hero, me, the_gm):
    ask(the_gm, hero.campaign, "athletics", hero, hidden="off")
    rewrite(Ask.objects.get(), "difficulty_data", lambda _: {"version": 99})
    assert "newer Crystal Table" in page(the_gm, hero.campaign.get_absolute_url())
    for url in ("/", hero.get_absolute_url(), hero.campaign.get_absolute_url()):
        page(me, url)
