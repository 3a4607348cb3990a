"""A use's own page in the admin, and the upgrade that gave stored uses their rows."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from rules.copying import copy_rulebook
from rules.engine.systems import SYSTEMS
from rules.models import Rulebook
from rules.shipped.files import shipped_rulebook
from rules.shipped.sync import sync_shipped
from tests.fixtures import stock
from tests.playing import own_rulebook, text
from tests.rules.editing import add_use_page, filled, revert, rules_of, save, url


@pytest.fixture
def arcana(ours):
    return ours.skills.get(key="arcana")


@pytest.fixture
def making(arcana):
    """It asks for a name and a Tech level, and its first reward is its cost."""
    return arcana.uses.get()


def test_a_use_with_its_rows_is_one_edit_that_reverts_whole(ours, editor, arcana):
    before = rules_of(ours)
    fields = {"name": "Read palms", "rewards-0-amount": "Palms × Level"}
    save(editor, add_use_page(arcana), fields, inputs=[{"name": "Palms"}])
    edited = rules_of(ours)
    assert [row.amount for row in edited.skills["arcana"].uses[1].rewards] == ["Palms × Level"]
    assert "Palms × Level" in text(editor.get(url(arcana, "history")))
    revert(editor, ours)
    assert rules_of(ours) == before
    revert(editor, ours)
    assert rules_of(ours) == edited
    save(editor, url(arcana), {"uses-1-DELETE": "on"})
    assert rules_of(ours) == before
    revert(editor, ours)
    assert rules_of(ours) == edited


def test_what_could_not_be_rolled_is_refused(ours, editor, making):
    before, page = rules_of(ours), filled(editor, url(making))
    refused = [
        ({"rewards-0-amount": "Tech levl"}, "Did you mean Tech level?"),
        ({"inputs-1-name": "Grade"}, "Nothing here is called Tech level"),
        ({"inputs-1-retired": "on"}, "Nothing here is called Tech level"),
        ({"inputs-1-name": "Level"}, "already has a meaning"),
        ({"inputs-1-highest": 0}, "less than the lowest"),
        ({"rewards-0-amount": "Margin"}, "before there is a margin"),
        ({"rewards-0-margin_from": "9", "rewards-0-margin_below": "9"}, "No margin"),
        ({"rewards-0-for_gm": "on"}, "Players see"),
        ({"rewards-0-when": "botch"}, "valid choice"),
        ({"rewards-1-thing": ""}, "which one"),
        ({"kind": "no_roll"}, "always succeeds"),
        ({"plain": "on"}, "one tap"),
    ]
    for changes, words in refused:
        assert words in str(editor.post(url(making), page | changes).context["errors"]), changes
    assert rules_of(ours) == before


def test_two_editors_keep_each_others_rewards(ours, editor, making):
    stale = filled(editor, url(making), {"rewards-1-note": "Mine"})
    rival = filled(editor, url(making), {"rewards-0-amount": "7"})
    save(editor, url(making), {"inputs-1-name": "Grade", "rewards-0-amount": "Grade"})
    assert editor.post(url(making), stale).status_code == 302
    assert "someone changed" in str(editor.post(url(making), rival).context["errors"])
    cost, item, _ = rules_of(ours).skills["arcana"].uses[0].rewards
    assert (cost.amount, item.note) == ("Grade", "Mine")


def test_a_gm_reaches_only_the_uses_of_their_own_rulebook(ours, editor, me, making, rulebooks):
    theirs = rulebooks["boogey"].skills.get(key="arcana")
    mixed = add_use_page(theirs).replace(str(theirs.rulebook_id), str(ours.pk))
    for address in (url(theirs.uses.get()), add_use_page(theirs), mixed, "/admin/rules/use/add/"):
        assert (editor.get(address).status_code, editor.post(address).status_code) == (404, 404)
    assert me.get(url(making)).url.startswith("/admin/login/")


def test_a_players_copy_has_none_of_the_gms_words(ours, editor, making):
    secret = {"what": "words", "text": "A tonberry wakes", "for_gm": "on"}
    save(editor, url(making), {"rewards-1-owed": "Hide a tonberry"}, rewards=[secret])
    copy = rules_of(copy_rulebook(ours, "Solo", for_a_player=True))
    assert copy.skills["arcana"] == shipped_rulebook("boogey").skills["arcana"]


PRODUCTS = {
    "arcana": "Attack Magic",
    "dungeoneering": "Power Attack",
    "nature": "Status Effect",
    "religion": "Healing or Dispel",
    "armorer": "Armor",
    "weaponsmithing": "Weapon",
}
NEW_COLUMNS = {
    "counts_as": "",
    "target": "",
    "takes_difficulty": True,
    "difficulty": "",
    "days": "",
}
LATER_COLUMNS = [
    ("use", "hours", "''"),
    ("use", "in_fight", "''"),
    ("use", "statuses", "'[]'"),
    ("reward", "traits", "''"),
    ("input", "optional", "false"),
    *(("input", column, "''") for column in ("table", "having", "lookup")),
]


@pytest.fixture
def released(shipped_rows, db):
    """The models from just before the upgrade. The columns go with the test's transaction."""
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE rules_use ADD COLUMN product varchar(60) DEFAULT ''")
        # Those models cannot fill the columns that came later.
        for table, column, value in LATER_COLUMNS:
            cursor.execute(f'ALTER TABLE rules_{table} DROP COLUMN "{column}"')
            kind = "boolean" if value == "false" else "text"
            cursor.execute(f'ALTER TABLE rules_{table} ADD "{column}" {kind} DEFAULT {value}')
    # They have lost those columns' values, and are loaded again when a test asks.
    stock(shipped_rows, wanted=False)
    return MigrationLoader(connection).project_state(("rules", "0005_rewards")).apps


def as_released(apps):
    """Gives each use that is now rows its old kind and product back."""
    for name in ("Input", "Reward"):
        apps.get_model("rules", name).objects.all().delete()
    for use in apps.get_model("rules", "Use").objects.exclude(counts_as=""):
        old = {"kind": use.counts_as, "product": PRODUCTS.get(use.skill.key, "")}
        use.last_shipped = {k: v for k, v in use.last_shipped.items() if k not in NEW_COLUMNS} | old
        vars(use).update(NEW_COLUMNS | old)
        use.save()


def test_the_upgrade_turns_shipped_edited_and_own_uses_into_rows(released, campaign_in):
    books = {system: own_rulebook(campaign_in(system)) for system in ("frogg", "zodiac-d12")}
    as_released(released)
    uses = released.get_model("rules", "Use").objects
    ours = uses.filter(skill__rulebook_id__in=[book.pk for book in books.values()])
    for use in list(ours.exclude(kind="check")):
        own = {"kind": use.kind, "product": use.product, "position": 900}
        uses.create(skill=use.skill, key=f"own-{use.key}", name=f"Own {use.name}", **own)
    ours.filter(key="make-item", skill__key="arcana").update(product="Fire Magic")
    ours.filter(key="first-aid").update(kind="scan")
    ours.filter(key="cover").update(kind="cancel_damage")
    ours.filter(key="revive").update(kind="check")

    import_module("rules.migrations.0006_uses_as_rows").convert(released, None)
    Rulebook.objects.update(last_shipped={})
    sync_shipped()

    def workings(use):
        use = SYSTEMS["frogg"].procedures["check"].heeded(use)
        # Released uses made items with no traits, and asked for none.
        inputs = [row for row in use.inputs if not row.optional]
        rewards = [replace(row, traits="") for row in use.rewards]
        return use.kind, inputs, rewards, [getattr(use, name) for name in NEW_COLUMNS]

    for system, book in books.items():
        shipped = shipped_rulebook(system)
        assert rules_of(Rulebook.objects.get(system=system, shipped=True)) == shipped
        for key, skill in shipped.skills.items():
            found = {use.key: use for use in rules_of(book).skills[key].uses}
            for use in (use for use in skill.uses if use.counts_as):
                assert workings(found[f"own-{use.key}"]) == workings(use)
    now = {
        (k, u.key): u for k, skill in rules_of(books["frogg"]).skills.items() for u in skill.uses
    }
    assert now["arcana", "make-item"].rewards[1].note == "Level {level} Fire Magic, one use"
    assert workings(now["heal", "first-aid"]) == workings(now["insight", "scan"])
    assert workings(now["endurance", "cover"]) == workings(now["endurance", "resist"])
    assert workings(now["heal", "revive"]) == workings(now["thievery", "steal"])
