"""Who may open each address. A route with no stated expectation fails."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from campaigns.members import services as members
from campaigns.models import Membership
from characters.web.actions import Action
from tests.crawling import routes
from tests.situations import addresses

CAST = ("gm", "owner", "other player", "removed member", "outsider", "stranger")
SIGN_IN = "sign in"

ANYONE = (200,) * 6
NOBODY = (404,) * 6
SIGNED_IN = (200, 200, 200, 200, 200, SIGN_IN)
MEMBERS = (200, 200, 200, 404, 404, SIGN_IN)
EDITORS = (200, 200, 403, 404, 404, SIGN_IN)
GMS = (200, 403, 403, 404, 404, SIGN_IN)
SITE_ADMINS = (403, 403, 403, 403, 403, SIGN_IN)


def posted(statuses):
    """For an address that takes only a POST, and redirects once it is done."""
    return ("post", *(302 if status == 200 else status for status in statuses))


EXPECTED = {
    "healthz": ANYONE,
    "hosting_guide": SIGNED_IN,
    "calls": SIGNED_IN,
    "read_all": posted(SIGNED_IN),
    "notices": SIGNED_IN,
    "manifest": ANYONE,
    "service_worker": ANYONE,
    "theme": posted(ANYONE),
    "login": (302, 302, 302, 302, 302, 200),
    "logout": ("post", *(SIGN_IN,) * 6),
    "signup": NOBODY,
    "first_admin": NOBODY,
    "password_reset_confirm": NOBODY,
    "password_change": SIGNED_IN,
    "site_care": SITE_ADMINS,
    "download_backup": posted(SITE_ADMINS),
    "home": SIGNED_IN,
    "deleted": SIGNED_IN,
    "new_solo": SIGNED_IN,
    "new_campaign": SIGNED_IN,
    "remove_samples": posted(SIGNED_IN),
    "join": (302, 302, 302, 200, 200, 200),
    **dict.fromkeys(("campaign", "request", "filter", "dice", "notes", "note", "members"), MEMBERS),
    **dict.fromkeys(("new_character", "requests", "recap"), MEMBERS),
    **dict.fromkeys(("waiting", "party", "find", "odds", "contest", "groupwork", "levels"), GMS),
    **dict.fromkeys(("rest", "wrap_up", "campaign_settings", "webhook"), GMS),
    **dict.fromkeys(("cover", "note_picture", "portrait"), MEMBERS),
    **dict.fromkeys(("post", "post_picture", "reply"), MEMBERS),
    "earlier": (302, 302, 302, 404, 404, SIGN_IN),
    "read": posted(MEMBERS),
    "here": GMS,
    **dict.fromkeys(("prep", "scene", "new_beat", "beat", "prep_picture"), GMS),
    "fight": MEMBERS,
    **dict.fromkeys(("bestiary", "bestiary_file", "monster", "monster_action", "end_fight"), GMS),
    **dict.fromkeys(("reinforce", "players_view", "combatant"), GMS),
    "rewards": GMS,
    "campaign_shop": (200, 302, 302, 404, 404, SIGN_IN),
    "campaign_stash": (302, 302, 302, 404, 404, SIGN_IN),
    **dict.fromkeys(("shop", "stash"), MEMBERS),
    "change_portrait": EDITORS,
    **dict.fromkeys(("action", "write_action"), EDITORS),
    "restore_campaign": posted(GMS),
    **dict.fromkeys(("sheet", "check", "items", "history", "manage", "roll"), MEMBERS),
    **dict.fromkeys(("change", "build"), EDITORS),
    **dict.fromkeys(("rules", "rulings", "rules_book", "rules_skill", "rules_catalogue"), ANYONE),
    **dict.fromkeys(("campaign_rules", "campaign_rules_skill", "campaign_catalogue"), MEMBERS),
    **dict.fromkeys(("campaign_rulings", "campaign_rules_changes"), MEMBERS),
    "import_solo": SIGNED_IN,
    **dict.fromkeys(("character_file", "copy_character", "import_character"), MEMBERS),
    "move_character": EDITORS,
    "campaign_archive": GMS,
    "edit_rules": posted(GMS),
    "restore_character": posted(EDITORS),
}

# The forms of the pages that every member may read, and who may send each.
FORMS = {
    "sheet": {"notes": EDITORS, "statistic": EDITORS, "allow": GMS, "release": GMS, "growth": GMS},
    "check": {"pin": EDITORS},
    "items": dict.fromkeys(
        ("add_item", "add_ware", "item", "edit_item", "equip", "give", "statistic"), EDITORS
    ),
    "history": {"take_back": EDITORS},
    "fight": dict.fromkeys(
        ("start_fight", "quick_add", "next", "undo_turn", "show_odds", "hp"), GMS
    ),
    "shop": dict.fromkeys(("buy", "sell", "look_for"), EDITORS),
    "stash": dict.fromkeys(("take_out", "put_in", "share_out", "take_back"), EDITORS),
    "campaign_shop": dict.fromkeys(
        ("open_shop", "restock", "set_price", "withdraw", "close_shop", "reopen_shop"), GMS
    ),
    "manage": {"rename": EDITORS, "bench": EDITORS, "reopen": GMS, "award": GMS, "delete": EDITORS},
    "roll": dict.fromkeys(("void", "rejudge", "believe", "release", "growth"), GMS)
    | {"apply": MEMBERS},
    "campaign": dict.fromkeys(("day", "undo_days", "request", "answer", "release", "growth"), GMS)
    | dict.fromkeys(("minutes", "fire", "put_on_table"), GMS),
    "request": dict.fromkeys(("request", "answer", "release", "growth"), GMS),
    "members": {
        "invite": GMS,
        "member": GMS,
        "assign": GMS,
        "leave": MEMBERS,
        "discord_id": MEMBERS,
    },
}


@pytest.fixture
def cast(hero_in, client_for, me, the_gm, neighbour, gm, outsider, django_user_model):
    hero = hero_in("ffrpg")
    campaign, gone = hero.campaign, django_user_model.objects.create_user("gone")
    members.join(gone, campaign, campaign.invite_code)
    members.remove(gm, Membership.objects.get(user=gone))
    clients = (the_gm, me, neighbour, client_for(gone), client_for(outsider), Client())
    return addresses(the_gm, hero).get, clients


def outcome(response):
    signs_in = response.status_code == 302 and response.url.startswith(reverse("login"))
    return SIGN_IN if signs_in else response.status_code


def test_every_route_has_a_stated_expectation():
    assert sorted(name for name, _ in routes()) == sorted(EXPECTED)


@pytest.mark.slow
def test_each_route_admits_exactly_whom_it_should(cast):
    address, clients = cast
    # Signing out comes last.
    for name in sorted(EXPECTED, key=lambda name: name == "logout"):
        expected, method = EXPECTED[name], "get"
        if expected[0] == "post":
            method, *expected = expected
        got = [outcome(getattr(client, method)(address(name))) for client in clients]
        assert dict(zip(CAST, got, strict=True)) == dict(zip(CAST, expected, strict=True)), name


@pytest.mark.slow
def test_a_page_closed_to_reading_is_closed_to_posting(cast):
    address, clients = cast
    for name, expected in EXPECTED.items():
        if expected in (MEMBERS, EDITORS, GMS):
            for who, client, status in zip(CAST, clients, expected, strict=True):
                if status != 200:
                    response = client.post(address(name), {"token": uuid4(), "preview": ""})
                    assert outcome(response) in (status, 405), (name, who)


@pytest.mark.slow
def test_each_form_on_a_shared_page_admits_exactly_whom_it_should(cast, monkeypatch):
    address, clients = cast
    # So that a form that the user may send changes nothing.
    monkeypatch.setattr(Action, "is_valid", lambda form: False)
    for name, forms in FORMS.items():
        for do, expected in forms.items():
            got = [outcome(client.post(address(name), {"do": do})) for client in clients]
            assert got == [422 if status == 200 else status for status in expected], (name, do)
